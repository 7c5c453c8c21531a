import { audit } from './checker/audit.ts';
import { EVERY_FACT } from './checker/facts.ts';
import { type Problem, unbooked, undelivered, undone } from './checker/undone.ts';
import type { Backup } from './machine/postgres.ts';
import { hotWallets, RICH } from './plan.ts';
import type { Run } from './run.ts';
import { WHALE, WHALE_UNITS } from './world/clients.ts';
import { COIN, TOKEN } from './world/network.ts';
import { blow, clear } from './world/weather.ts';

/** How long the gateway has to finish everything once the faults have stopped. */
const TIMEOUT_MS = 180_000;
/** For each further load. Those that ask not to be batched go one by one where the window is one. */
const MORE_MS = 20_000;

interface Snapshot {
  tables: Backup;
  workflows: Run['workflows'];
}

/** A storm, perhaps a restore, a calm in which everything must end, and the audit. */
export async function tell(run: Run): Promise<void> {
  const { plan, clients, dice } = run;
  const load = BigInt(plan.load);
  if (plan.testnet) await leaveTestnet(run);
  run.startProcesses();
  const opened = Promise.all([plan.testnet || run.credits.open(), run.depositors.open()]);
  if (plan.restore) await awaitFirstChecks(run, opened);
  void run.expect(
    opened.then(() => Promise.all([clients.play(), run.credits.play(), run.depositors.play()])),
  );

  const backUpAt = dice.between(3000, plan.stormMs - 3000);
  await storm(run, backUpAt);
  const backup = plan.restore && (await backUp(run));
  await storm(run, plan.stormMs - backUpAt);
  clear(run);
  if (backup) {
    await restore(run, backup);
    // Only a declared restore is promised to be safe when endpoints fail.
    if (plan.restore === 'declared') await storm(run, 6000);
    clear(run);
  }

  // One wallet gets enough for all but the whale, which must not hold up the others.
  for (const network of run.networks) {
    const { address } = dice.pick(hotWallets(network.plan));
    network.fund(address, TOKEN, RICH);
    network.fund(address, COIN, RICH);
    for (const wallet of network.plan.wallets) network.fund(wallet.address, COIN, 2000n * load);
  }
  run.config.revert();
  await calm(run, () => undone(run, WHALE));

  const whale = clients.orders.get(WHALE);
  if (whale) {
    const network = run.networkOf(whale.chain);
    const { address } = dice.pick(network.plan.wallets);
    network.fund(address, TOKEN, WHALE_UNITS);
    network.fund(address, COIN, 2000n * load);
  }
  await calm(
    run,
    async () =>
      undone(run) ??
      (await run.server.inspect((postgres) => unbooked(run, postgres))) ??
      (await unreconciled(run)) ??
      (await run.server.inspect((postgres) => undelivered(run, postgres))) ??
      undone(run),
  );
  await run.server.inspect((postgres) => audit(run, postgres));
}

/**
 * A rolling change of config makes the first chain's name stand for another network. What the old
 * process accepts meanwhile must not be paid by the new ones, and is cancelled in the end.
 */
async function leaveTestnet(run: Run): Promise<void> {
  const { scheduler, config } = run;
  run.stormy = false;
  config.edit({ testnet: true });
  run.startProcesses(false, 1);
  await Promise.all([run.credits.open(), scheduler.sleep(500)]);
  config.edit({ testnet: false });
  run.startProcesses();
  await scheduler.sleep(500);
  const id = await run.clients.placeOnTestnet('test');
  await scheduler.sleep(3000);
  await run.insist('operator', 'cancelWithdrawal', { params: { id } });
  await run.insist('operator', 'reload', {});
}

async function storm(run: Run, lengthMs: number): Promise<void> {
  const { scheduler, dice, operators, approvers } = run;
  run.stormy = true;
  for (const end = scheduler.now + lengthMs; scheduler.now < end; ) {
    await scheduler.sleep(dice.between(500, 1500));
    blow(run);
    operators.meddle();
    await run.depositors.payByContract();
    if (dice.chance(0.7)) approvers.attend();
    if (dice.chance(0.3)) await operators.attend();
  }
}

/** People do only their duty, until nothing is left or the time is up. */
async function calm(run: Run, findProblem: () => Problem | Promise<Problem>): Promise<void> {
  const { scheduler, operators, approvers, config } = run;
  const deadline = scheduler.now + TIMEOUT_MS + (run.plan.load - 1) * MORE_MS;
  for (let second = 1; ; second++) {
    const problem = await findProblem();
    if (!problem) return;
    if (scheduler.now >= deadline) return run.fail(...problem);
    await operators.attend();
    approvers.attend();
    if (second % 5 === 0) operators.refill();
    for (const process of run.processes) if (process.revision !== config.revision) process.reload();
    await scheduler.sleep(1000);
  }
}

/** Once no slot is live and the chains are final, a reconciliation must find nothing. */
async function unreconciled(run: Run): Promise<Problem> {
  const live = await run.server.inspect((postgres) =>
    postgres.rows('select from slots where ended_at is null'),
  );
  if (live.length > 0 || !run.networks.every((network) => network.isStill())) {
    return ['never reconciled', 'slots that are still live, or transactions that never land'];
  }
  const answer = await run.api('operator', 'reconcile', {});
  const alarmed = [...run.checker.lanes.values()].some(({ unreconciled }) => unreconciled);
  if (answer?.body.ok && !alarmed) return undefined;
  return ['never reconciled', JSON.stringify(answer?.body)];
}

/**
 * A wallet's history is read from its lane's first check, and an address is watched from when it was
 * given out. So a backup must be later than both.
 */
async function awaitFirstChecks(run: Run, opened: Promise<unknown>): Promise<void> {
  run.stormy = false;
  await opened;
  await calm(run, async () => {
    const unchecked = await run.server.inspect((postgres) =>
      postgres.rows(`select from lanes having count(*) = 0
        or bool_or(reconciled_at is null and not retired)`),
    );
    return unchecked.length > 0 ? ['never reconciled', 'a lane was never checked'] : undefined;
  });
  run.stormy = true;
}

function backUp(run: Run): Promise<Snapshot> {
  return run.server.inspect(async (postgres) => {
    const workflows = [...run.workflows].map(
      ([id, one]) => [id, { ...one, history: [...one.history], executor: undefined }] as const,
    );
    return { tables: await postgres.backUp(), workflows: new Map(workflows) };
  });
}

/** The site is down for long enough that what was in flight lands, expires or is forgotten. */
async function restore(run: Run, { tables, workflows }: Snapshot): Promise<void> {
  const { scheduler, networks, checker } = run;
  run.stopProcesses();
  await scheduler.sleep(40_000);
  for (const network of networks) network.forget();
  checker.forgetUnlanded();
  const facts = await run.server.inspect(async (postgres) => {
    await postgres.restore(tables);
    return postgres.rows(EVERY_FACT);
  });
  checker.restored(facts.map(({ fact }) => fact));
  run.workflows = workflows;
  run.wasRestored = true;
  run.note(`the database is restored, ${run.plan.restore}`);
  // A wallet that is not in the config cannot be asked what it has paid.
  run.config.revert();
  run.startProcesses(run.plan.restore === 'declared');
  // A gateway that was not told takes requests before it has found out, and that is not judged.
  if (run.plan.restore === 'undeclared') run.closedUntil = scheduler.now + 3 * run.plan.leaseMs;
  run.credits.repeatAll();
  void run.depositors.open();
  run.clients.repeatAll();
}
