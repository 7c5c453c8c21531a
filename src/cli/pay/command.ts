import { InvalidArgumentError, Option } from 'commander';
import { readTextFile } from '../../config/text-file.ts';
import { CommandError, EXIT, usageError } from '../exit.ts';
import { commaList, listing, wholeNumber } from '../operator/options.ts';
import { confirm, inSession, remoteCommand, type Session } from '../operator/session.ts';
import { type FileOptions, readPayouts } from './payouts.ts';
import { plan, type Total, totalsOf } from './plan.ts';
import { Progress } from './progress.ts';
import { type Result, send, tally } from './send.ts';

const MAX_MEBIBYTES = 16;

interface PayOptions extends FileOptions {
  yes?: boolean;
  dryRun?: boolean;
  wait: number;
}

const totalList = listing<Total>({
  CHAIN: ({ chain }) => chain,
  ASSET: ({ asset }) => asset,
  ROWS: ({ rows }) => rows,
  AMOUNT: ({ amount }) => amount,
  FEES: ({ fees }) => fees,
});

const resultList = listing<Result>({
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
  .action(inSession(pay));

async function pay({ client, show }: Session, options: PayOptions, file: string): Promise<void> {
  const read = readTextFile(file, MAX_MEBIBYTES);
  if ('problem' in read) throw usageError(`${file} ${read.problem}.`);
  const payouts = readPayouts(read.text, options);
  const progress = new Progress();
  const planned = await plan(client, payouts, progress).finally(() => progress.clear());

  const totals = totalsOf(planned);
  const sentBefore = planned.filter((payout) => payout.sentBefore).length;
  const unsent = planned.length - sentBefore;
  const preview = [
    ...(unsent > 0 ? [totalList({ data: totals })] : []),
    `Rows to send: ${unsent}. Sent before, and never paid again: ${sentBefore}.`,
  ].join('\n');
  if (options.dryRun) return show({ totals, sentBefore }, () => preview);
  console.error(preview);
  if (unsent > 0 && !options.yes) await confirm('Send them?', '--yes');

  const results = await send(client, planned, options.wait * 1000, progress)
    .catch(adviseRunningAgain)
    .finally(() => progress.clear());
  show({ totals, sentBefore, results }, () => report(results));
  if (results.some(({ outcome }) => outcome === 'pending')) process.exitCode = EXIT.pending;
  if (results.some(({ outcome }) => outcome === 'not_paid')) process.exitCode = EXIT.refused;
}

function report(results: readonly Result[]): string {
  const unpaid = results.filter(({ outcome }) => outcome !== 'paid');
  const pending = unpaid.some(({ outcome }) => outcome === 'pending');
  return [
    ...(unpaid.length > 0 ? [resultList({ data: unpaid })] : []),
    `${tally(results, results.length)}.`,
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
