import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { Option } from 'commander';
import { unwrap } from '../../client/client.ts';
import { CommandError, usageError } from '../exit.ts';

type Chunks = AsyncIterable<Uint8Array>;

export function outputOption(): Option {
  return new Option(
    '-o, --output <file>',
    'written only if it is whole; by default, standard output',
  );
}

/** Writes a streamed reply to a file, or else to standard output. */
export async function download(
  call: Parameters<typeof unwrap<Chunks | null>>[0],
  file: string | undefined,
): Promise<void> {
  const chunks = failIfCutShort((await unwrap(call)) ?? []);
  const archived = (await call).response.headers.get('sluice-archived-before');
  if (archived)
    console.error(`Events from before ${archived} may be in the archive, and not here.`);
  if (file) await save(chunks, file);
  else await pipeline(chunks, process.stdout, { end: false }).catch(ignoreBrokenPipe);
}

async function* failIfCutShort(body: Chunks | never[]): Chunks {
  try {
    for await (const chunk of body) yield chunk;
  } catch {
    throw new CommandError('unanswered', 'cut_short', 'The export was cut short. Run it again.');
  }
}

function ignoreBrokenPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

async function save(chunks: Chunks, file: string): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(chunks, createWriteStream(draft, { mode: 0o600 }));
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? usageError(`Cannot write ${file}: ${code}.`) : error;
  }
}
