import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { Chain } from '../core/chain.ts';
import type { BlockedList } from '../core/screening.ts';
import { readAddressList, spellingsOf } from './address-list.ts';
import { readTextFile } from './text-file.ts';

const MAX_MEBIBYTES = 8;
const MAX_PROBLEMS_SHOWN = 10;

/** The blocked list as its file last was. */
export class BlockedListFile implements BlockedList {
  version = '';
  problem: string | null = null;
  size = 0;
  #spellings = new Set<string>();
  #stamp: string;
  #loadedStamp: string;
  #loading = false;

  private constructor(
    private readonly path: string,
    private readonly chains: ReadonlyMap<string, Chain>,
  ) {
    this.#stamp = this.#loadedStamp = stampOf(path);
  }

  static async open(path: string, chains: ReadonlyMap<string, Chain>): Promise<BlockedListFile> {
    const list = new BlockedListFile(path, chains);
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
    const file = readTextFile(this.path, MAX_MEBIBYTES);
    if ('problem' in file) {
      this.problem = `${this.path} ${file.problem}`;
      return;
    }
    const { spellings, size, problems } = await readAddressList(file.text, [
      ...this.chains.values(),
    ]);
    if (file.text.trim() === '' && this.size > 0) {
      problems.push('is empty; leave a heading or a comment in it to unblock everything');
    }
    this.problem = problems.length > 0 ? `${this.path} ${summary(problems)}` : null;
    // A file with a fault can block more, and never less.
    this.#spellings = this.problem ? new Set([...this.#spellings, ...spellings]) : spellings;
    this.size = this.problem ? Math.max(size, this.size) : size;
    this.version = hash('sha256', [...this.#spellings].sort().join('\n')).slice(0, 12);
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

function summary(problems: readonly string[]): string {
  const more = problems.length - MAX_PROBLEMS_SHOWN;
  return problems.slice(0, MAX_PROBLEMS_SHOWN).join('; ') + (more > 0 ? `; and ${more} more` : '');
}
