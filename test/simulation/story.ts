import { reconcileNow } from '../../src/engine/reconciliation.ts';
import { audit } from './checker/audit.ts';
import { EVERY_FACT } from './checker/facts.ts';
import type { Backup } from './machine/postgres.ts';
import { RICH } from './plan.ts';
import type { Run } from './run.ts';
import { WHALE, WHALE_UNITS } from './world/clients.ts';
import { COIN, TOKEN } from './world/network.ts';
import { Operators } from './world/operators.ts';
import { blow, clear } from './world/weather.ts';

/** How long the gateway has to finish everything once the faults have stopped. */
const PATIENCE_MS = 180_000;

/** A storm, perhaps a restore, a calm in which everything must end, and the audit. */
export async function tell(run: Run): Promise<void> {
  const { plan, clients, dice } = run;
  const operators = new Operators(run);
  run.startProcesses();
  void clients.play();

  const backUpAt = dice.between(3000, plan.stormMs - 3000);
  await storm(run, operators, backUpAt);
  const backup = plan.restore && (await backUp(run));
  await storm(run, operators, plan.stormMs - backUpAt);
  clear(run);
  if (backup) {
    await restore(run, backup);
    // Only a declared restore is promised to be safe when endpoints fail.
    if (plan.restore === 'declared') await storm(run, operators, 6000);
    clear(run);
  }

  // One wallet gets enough for all but the whale, which must not hold up the others.
  for (const network of run.networks) {
    const { address } = dice.pick(network.plan.wallets);
    network.fund(address, TOKEN, RICH);
    network.fund(address, COIN, RICH);
    for (const wallet of network.plan.wallets) network.fund(wallet.address, COIN, 2000n);
  }
  await settle(run, operators, (name) => name !== WHALE);
  const whale = clients.orders.get(WHALE);
  if (whale) {
    const network = run.networkOf(whale.chain);
    const { address } = dice.pick(network.plan.wallets);
    network.fund(address, TOKEN, WHALE_UNITS);
    network.fund(address, COIN, 2000n);
    await settle(run, operators, () => true);
  }
  await reconcile(run, operators);
  await run.server.inspect((postgres) => audit(run, postgres));
}

async function storm(run: Run, operators: Operators, lengthMs: number): Promise<void> {
  const { scheduler, dice } = run;
  run.stormy = true;
  for (const end = scheduler.now + lengthMs; scheduler.now < end; ) {
    await scheduler.sleep(dice.between(500, 1500));
    blow(run);
    operators.meddle();
    if (dice.chance(0.3)) await operators.attend();
  }
}

async function settle(run: Run, operators: Operators, counts: (name: string) => boolean) {
  const { scheduler, checker, clients } = run;
  const deadline = scheduler.now + PATIENCE_MS;
  for (;;) {
    await operators.attend();
    await scheduler.sleep(1000);
    const open = [...checker.withdrawals.values()].filter(
      ({ request_id, outcome }) => outcome === 'pending' && counts(request_id),
    );
    if (open.length + clients.waiting === 0) return;
    if (scheduler.now < deadline) continue;
    const some = open.slice(0, 3).map((one) => `${one.request_id} ${one.status} ${one.reason}`);
    return run.fail('no outcome', `${open.length} open (${some}), ${clients.waiting} unanswered`);
  }
}

/** Waits until no slot is live, the chains are final, and a reconciliation finds nothing. */
async function reconcile(run: Run, operators: Operators): Promise<void> {
  const { scheduler, networks } = run;
  const deadline = scheduler.now + PATIENCE_MS;
  let findings: unknown = 'slots that are still live, or transactions that never land';
  for (; scheduler.now < deadline; await scheduler.sleep(1000)) {
    await operators.attend();
    const live = await run.server.inspect((postgres) =>
      postgres.rows('select from slots where ended_at is null'),
    );
    if (live.length > 0 || !networks.every((network) => network.isStill())) continue;
    const signoff = { actor: 'operator', note: null };
    const found = await run.call(({ context }) => reconcileNow(context, signoff));
    const alarmed = [...run.checker.lanes.values()].some(({ unreconciled }) => unreconciled);
    if (found?.length === 0 && !alarmed) return;
    findings = found;
  }
  run.fail('never reconciled', JSON.stringify(findings));
}

/** A wallet's history is read from its lane's first check, so a backup must be later than that. */
function backUp(run: Run): Promise<Backup | undefined> {
  return run.server.inspect(async (postgres) => {
    const [{ ready }] = await postgres.rows(`select bool_and(reconciled_at is not null)
      and (exists (select from movements) or ${run.plan.balances === 'external'}) as ready from lanes`);
    return ready ? postgres.backUp() : undefined;
  });
}

/** The site is down for long enough that what was in flight lands, expires or is forgotten. */
async function restore(run: Run, backup: Backup): Promise<void> {
  const { scheduler, networks, checker } = run;
  run.stopProcesses();
  await scheduler.sleep(40_000);
  for (const network of networks) network.forget();
  checker.forgetUnlanded();
  const facts = await run.server.inspect(async (postgres) => {
    await postgres.restore(backup);
    return postgres.rows(EVERY_FACT);
  });
  checker.restored(facts.map(({ fact }) => fact));
  run.wasRestored = true;
  run.note(`the database is restored, ${run.plan.restore}`);
  run.startProcesses(run.plan.restore === 'declared');
  // A gateway that was not told takes requests before it has found out, and that is not judged.
  if (run.plan.restore === 'undeclared') run.closedUntil = scheduler.now + 3 * run.plan.leaseMs;
  run.clients.repeatAll();
}
