import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { setImmediate as pause } from 'node:timers/promises';
import type { Chain } from '../../core/chain.ts';
import type { BlockedList } from '../../core/screening.ts';
import { spellingsOf } from './addresses.ts';
import { readAddressList } from './parse.ts';

/** A `problem` reads on from the file's name. */
type ReadText = (path: string, maxMebibytes: number) => { text: string } | { problem: string };

const MAX_MEBIBYTES = 128;
const SPELLINGS_AT_ONCE = 5000;
const MAX_LINES_SHOWN = 100;

/** The blocked list as its file last was. */
export class BlockedListFile implements BlockedList {
  version = '';
  problem: string | null = null;
  warnings: string[] = [];
  size = 0;
  #spellings = new Set<string>();
  #stamp: string;
  #loadedStamp: string;
  #loading = false;

  private constructor(
    private readonly path: string,
    private readonly chains: ReadonlyMap<string, Chain>,
    private readonly readText: ReadText,
  ) {
    this.#stamp = this.#loadedStamp = stampOf(path);
  }

  static async open(
    path: string,
    chains: ReadonlyMap<string, Chain>,
    readText: ReadText,
  ): Promise<BlockedListFile> {
    const list = new BlockedListFile(path, chains, readText);
    await list.#load();
    return list;
  }

  has(chainId: string, address: string): boolean {
    const chain = this.chains.get(chainId);
    const spellings = [address.toLowerCase(), ...spellingsOf(address, chain ? [chain] : [])];
    return spellings.some((spelling) => this.#spellings.has(spelling));
  }

  /**
   * Reads the file if it has changed and then stayed the same since the last call, so that a save
   * which is half done unblocks nobody. Says whether it did.
   */
  async reload(): Promise<boolean> {
    if (this.#loading) return false;
    const before = this.#stamp;
    this.#stamp = stampOf(this.path);
    if (this.#stamp !== before || this.#stamp === this.#loadedStamp) return false;
    this.#loadedStamp = this.#stamp;
    this.#loading = true;
    await this.#load().finally(() => {
      this.#loading = false;
    });
    return true;
  }

  async #load(): Promise<void> {
    const file = this.readText(this.path, MAX_MEBIBYTES);
    if ('problem' in file) {
      this.problem = `${this.path} ${file.problem}`;
      return;
    }
    const { spellings, size, problems, warnings } = await readAddressList(file.text, [
      ...this.chains.values(),
    ]);
    if (file.text.trim() === '' && this.size > 0) {
      problems.push('is empty; leave a heading or a comment in it to unblock everything');
    }
    // A file with a fault can block more, and never less.
    if (problems.length > 0) await visit(this.#spellings, (spelling) => spellings.add(spelling));
    const digest = createHash('sha256');
    await visit(spellings, (spelling) => digest.update(`${spelling}\n`));

    this.problem = problems.length > 0 ? `${this.path} ${firstFew(problems).join('; ')}` : null;
    this.warnings = firstFew(warnings).map((warning) => `${this.path} ${warning}`);
    this.#spellings = spellings;
    this.size = this.problem ? Math.max(size, this.size) : size;
    this.version = digest.digest('hex').slice(0, 12);
  }
}

/** It lets other work run meanwhile. */
async function visit(spellings: Iterable<string>, each: (spelling: string) => void): Promise<void> {
  let count = 0;
  for (const spelling of spellings) {
    each(spelling);
    if (++count % SPELLINGS_AT_ONCE === 0) await pause();
  }
}

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return 'unreadable';
  }
}

function firstFew(lines: readonly string[]): string[] {
  const more = lines.length - MAX_LINES_SHOWN;
  return [...lines.slice(0, MAX_LINES_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])];
}
