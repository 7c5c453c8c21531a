import { basename } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { unwrap } from '../../client/client.ts';
import { readTextFile } from '../../config/text-file.ts';
import { CommandError, EXIT, usageError } from '../exit.ts';
import { commaList, listFormatter, wholeNumber } from '../operator/options.ts';
import { confirm, remoteAction, remoteCommand, type Session } from '../operator/session.ts';
import { openPayout } from './approval.ts';
import { type FileOptions, readPayouts } from './payouts.ts';
import { planPayouts, type Total, totalsOf } from './plan.ts';
import { Progress } from './progress.ts';
import { findRepeats } from './repeats.ts';
import { resultsPathOf, writeResults } from './results.ts';
import { formatCounts, type Result, sendPayouts } from './send.ts';

const MAX_MEBIBYTES = 16;
const WARNINGS_SHOWN = 20;

interface PayOptions extends FileOptions {
  yes?: boolean;
  dryRun?: boolean;
  results?: string;
  note?: string;
  wait: number;
}

const totalList = listFormatter<Total>({
  CHAIN: ({ chain }) => chain,
  ASSET: ({ asset }) => asset,
  ROWS: ({ rows }) => rows,
  AMOUNT: ({ amount }) => amount,
  FEES: ({ fees }) => fees,
});

const resultList = listFormatter<Result>({
  ROW: ({ row }) => row,
  WITHDRAWAL: ({ withdrawalId }) => withdrawalId,
  STATUS: ({ status }) => status ?? 'not taken',
  REASON: ({ reason }) => reason?.message,
});

export const payCommand = remoteCommand('pay <file>', 'send a payout file; safe to run again')
  .option('--batch <name>', 'names this payout, where the file has no requestId column', batchName)
  .option('--user <userId>', 'for rows that give none')
  .option('--chain <chain>', 'for rows that give none')
  .option('--asset <asset>', 'for rows that give none')
  .addOption(
    new Option('--decimal <mark>', "the amounts' decimal mark").choices(['point', 'comma']),
  )
  .option('--ignore <headings>', 'columns to leave out, with commas between', commaList)
  .option('--results <file>', "where each row's outcome is written; by default beside the file")
  .option('--note <text>', "for approvers; by default the file's name")
  .option('--dry-run', 'check the rows, show the totals, and send nothing')
  .option('-y, --yes', 'do not ask first')
  .option('--wait <seconds>', 'how long to follow the payments', wholeNumber, 1800)
  .addHelpText(
    'after',
    `
The file is CSV, with these headings in any order:
  requestId,userId,chain,asset,amount,address,memo

Exits 0 if every row is paid, 1 if any is not, and 5 if the rest are still pending.`,
  )
  .action(remoteAction(pay));

async function pay({ client, show }: Session, options: PayOptions, file: string): Promise<void> {
  const read = readTextFile(file, MAX_MEBIBYTES);
  if ('problem' in read) throw usageError(`${file} ${read.problem}.`);
  const payouts = readPayouts(read.text, { ...options, names: await namesAt(client) });
  const progress = new Progress();
  const planned = await planPayouts(client, payouts, progress).finally(() => progress.clear());

  const totals = totalsOf(planned);
  const sentBefore = planned.filter((payout) => payout.sentBefore).length;
  const unsent = planned.length - sentBefore;
  const { warnings, sameBatch } = await findRepeats(client, planned, options.batch);
  const unshown = warnings.length - WARNINGS_SHOWN;
  const preview = [
    ...(unsent > 0 ? [totalList({ data: totals })] : []),
    `Rows to send: ${unsent}. Sent before, and never paid again: ${sentBefore}.`,
    ...warnings.slice(0, WARNINGS_SHOWN).map((warning) => `Warning: ${warning}`),
    ...(unshown > 0 ? [`And ${unshown} more warnings.`] : []),
  ].join('\n');
  if (options.dryRun) return show({ totals, sentBefore, warnings }, () => preview);
  console.error(preview);
  if (sameBatch && options.yes) {
    throw usageError(
      `These rows went out as the batch "${sameBatch}". Use that name to follow them, or another to pay them again. Nothing was sent.`,
    );
  }
  const question = warnings.length > 0 ? 'Send them, in spite of the warnings?' : 'Send them?';
  if (unsent > 0 && !options.yes) await confirm(question, '--yes');

  const note = options.note ?? basename(file);
  const payoutId = await openPayout(client, planned, { batch: options.batch, note });
  const results = await sendPayouts(
    client,
    planned,
    { waitMs: options.wait * 1000, payoutId },
    progress,
  )
    .catch(adviseRunningAgain)
    .finally(() => progress.clear());
  await writeResults(options.results ?? resultsPathOf(file), planned, results);
  show({ totals, sentBefore, warnings, results }, () => report(results));
  if (results.some(({ outcome }) => outcome === 'pending')) process.exitCode = EXIT.pending;
  if (results.some(({ outcome }) => outcome === 'not_paid')) process.exitCode = EXIT.refused;
}

async function namesAt(client: Session['client']): Promise<FileOptions['names']> {
  const params = { query: { limit: 1000 } };
  const { data } = await unwrap(client.GET('/v1/chains', { params }));
  const assets = data.flatMap((chain) => chain.assets.map(({ asset }) => asset));
  return { chains: data.map(({ id }) => id), assets };
}

function report(results: readonly Result[]): string {
  const unpaid = results.filter(({ outcome }) => outcome !== 'paid');
  const pending = unpaid.some(({ outcome }) => outcome === 'pending');
  return [
    ...(unpaid.length > 0 ? [resultList({ data: unpaid })] : []),
    `${formatCounts(results, results.length)}.`,
    ...(pending ? ['Run the same command again to send and follow the rest.'] : []),
  ].join('\n');
}

function adviseRunningAgain(error: unknown): never {
  if (!(error instanceof CommandError)) throw error;
  const advice = 'Some rows may have been sent. Run the same command again: none is paid twice.';
  throw new CommandError(error.exit, error.code, `${error.message}\n${advice}`);
}

function batchName(name: string): string {
  if (/^[\w.-]{1,64}$/.test(name)) return name;
  throw new InvalidArgumentError('It must be up to 64 letters, digits, "_", "." or "-".');
}
