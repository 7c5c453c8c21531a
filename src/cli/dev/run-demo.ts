import { setTimeout as sleep } from 'node:timers/promises';
import { unwrap } from '../../client/client.ts';
import type { Runtime } from '../../core/runtime.ts';
import { table } from '../table.ts';
import { beginAudit, type Comparison } from './audit.ts';
import { tellDepositStory } from './deposit-story.ts';
import { ProgressPrinter } from './progress-printer.ts';
import { collectingSettings } from './sample-settings.ts';
import { creditEverything, SAMPLE_USER, sampleRequest } from './samples.ts';
import { type Sandbox, type SandboxOptions, startSandbox } from './sandbox.ts';
import { EVM_CHAIN } from './world.ts';

const WITHDRAWALS = 9;
const STUCK_LANE = `${EVM_CHAIN}:hot-2`;
const STUCK_AFTER = '4s';
const TIMEOUT_MS = 120_000;
const POLL_MS = 100;

export function startDemoSandbox(runtime: Runtime, database?: string): Promise<Sandbox> {
  const configure: SandboxOptions['configure'] = (world) => {
    const { chains } = world.config;
    chains[EVM_CHAIN] = { ...chains[EVM_CHAIN], stuckAfter: STUCK_AFTER };
    return collectingSettings(world);
  };
  return startSandbox({ runtime, database, evmOnly: true, configure });
}

/** Resolves with whether all were paid, and the chain and the ledger agree. */
export async function runDemo(sandbox: Sandbox, print: (text: string) => void): Promise<boolean> {
  const { client } = sandbox;
  await creditEverything(sandbox, SAMPLE_USER, '1000');
  await untilLanesAreOpen(sandbox);
  const audit = await beginAudit(sandbox);
  await underprice(sandbox, STUCK_LANE);
  print(`
${SAMPLE_USER} makes ${WITHDRAWALS} withdrawals, which three wallets share.
The miner will ignore ${STUCK_LANE} until it offers a higher fee.
`);

  const items = Array.from({ length: WITHDRAWALS }, (_, index) => ({
    ...sampleRequest(sandbox, EVM_CHAIN, `${(index + 1) * 10}`),
    requestId: `payout-${index + 1}`,
  }));
  await unwrap(client.POST('/v1/withdrawals/batch', { body: { items } }));
  const progress = new ProgressPrinter(client, print);
  await until(() => progress.catchUp());

  const comparisons = await audit();
  const params = { query: { outcome: 'paid' } } as const;
  const { data: paid } = await unwrap(client.GET('/v1/withdrawals', { params }));
  comparisons.push(...(await tellDepositStory(sandbox, print)));
  const { findings } = await unwrap(client.POST('/v1/reconciliations'));
  const faults = [
    ...(paid.length === WITHDRAWALS ? [] : [`${paid.length} of ${WITHDRAWALS} were paid`]),
    ...comparisons.filter(differs).map(({ subject }) => `${subject} differs`),
    ...findings.map(({ message }) => message),
  ];
  const rows = comparisons.map(({ subject, chain, ledger }) => [subject, chain, ledger]);
  print(`\n${table([['', 'ON CHAIN', 'IN THE LEDGER'], ...rows])}\n`);
  for (const fault of faults) print(`FAILED: ${fault}.`);
  if (faults.length === 0) print('Each was paid once. The chain and the ledger agree.');
  return faults.length === 0;
}

function differs({ chain, ledger }: Comparison): boolean {
  return chain !== ledger;
}

/** Otherwise the lane that opens first would take all nine. */
function untilLanesAreOpen({ client }: Sandbox): Promise<void> {
  return until(async () => {
    const { data: lanes } = await unwrap(client.GET('/v1/lanes'));
    return lanes.every(({ lastReconciledAt, balances }) => lastReconciledAt && balances.length > 0);
  });
}

/** The miner leaves a lane's transactions pending until they tip more than its first one did. */
async function underprice({ client, evm }: Sandbox, id: string): Promise<void> {
  const lane = await unwrap(client.GET('/v1/lanes/{id}', { params: { path: { id } } }));
  let firstTip: bigint | undefined;
  evm.node.keepsPending = ({ from, tip }) => {
    if (from.toLowerCase() !== lane.sourceAddress.toLowerCase()) return false;
    firstTip ??= tip;
    return tip <= firstTip;
  };
}

/** Gives up in the end, and leaves it to the audit to say what is missing. */
async function until(isDone: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!(await isDone()) && Date.now() < deadline) await sleep(POLL_MS);
}
