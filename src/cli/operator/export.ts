import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { Command, Option } from 'commander';
import { unwrap } from '../../client/client.ts';
import { CommandError, usageError } from '../exit.ts';
import { withPeriod } from './options.ts';
import { inSession, remoteCommand } from './session.ts';
import { withWithdrawalFilters } from './withdrawals.ts';

interface ExportOptions {
  format: 'csv' | 'jsonl';
  output?: string;
  user?: string;
}

type Chunks = AsyncIterable<Uint8Array>;

function exporting(name: 'withdrawals' | 'entries' | 'events', description: string): Command {
  return remoteCommand(name, description)
    .addOption(
      new Option('--format <format>', '--json means jsonl')
        .choices(['csv', 'jsonl'])
        .default('csv'),
    )
    .option(
      '-o, --output <file>',
      'written only if the export is whole; by default, standard output',
    )
    .action(
      inSession(async ({ client, json }, { format, output, user, ...filters }: ExportOptions) => {
        const query = { ...filters, userId: user, format: json ? ('jsonl' as const) : format };
        const call = client.GET(`/v1/exports/${name}`, { params: { query }, parseAs: 'stream' });
        const chunks = whole((await unwrap(call)) ?? []);
        if (output) await save(chunks, output);
        else await pipeline(chunks, process.stdout, { end: false }).catch(unlessReaderLeft);
      }),
    );
}

async function* whole(body: Chunks | never[]): Chunks {
  try {
    for await (const chunk of body) yield chunk;
  } catch {
    throw new CommandError('unanswered', 'cut_short', 'The export was cut short. Run it again.');
  }
}

function unlessReaderLeft(error: NodeJS.ErrnoException): void {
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

export const exportCommand = new Command('export')
  .description('download withdrawals, ledger entries or events as CSV or JSON Lines')
  .addCommand(withWithdrawalFilters(exporting('withdrawals', 'newest first')))
  .addCommand(
    withPeriod(exporting('entries', "the ledger's postings, newest first"))
      .option('--account <account>', 'such as user:alice:available or wallet:ethereum:hot-1')
      .option('--asset <asset>')
      .option('--subject <id>', 'the withdrawal or movement that caused them'),
  )
  .addCommand(
    withPeriod(exporting('events', 'the audit trail, oldest first'))
      .option('--type <type>', 'such as withdrawal.updated')
      .option('--withdrawal-id <id>'),
  );
