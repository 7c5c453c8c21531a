import { setTimeout as sleep } from 'node:timers/promises';
import { Dice } from '../simulation/machine/dice.ts';
import { success, type TestApi } from '../support/api.ts';
import { startPostgres } from '../support/postgres-server.ts';
import { audit } from './audit.ts';
import { Cluster } from './cluster.ts';
import { Customers } from './customers.ts';
import { Depositors } from './depositors.ts';
import { FaultInjector } from './fault-injector.ts';
import { Tally } from './tally.ts';
import { startWorld } from './world.ts';

export interface Plan {
  seed: number;
  withdrawals: number;
  deposits: number;
  kills: number;
  minutes: number;
}

const BATCH = 50;
const KILLS_PER_FREEZE = 4;
const KILLS_PER_RESTART = 10;
const KILLS_PER_RELOAD = 5;
const CATCH_UP_MS = 30_000;
/** How long the backlog may stay the same size, once the faults have stopped. */
const STRANDED_MS = 120_000;

export async function runChaos(plan: Plan, say: (line: string) => void = () => {}) {
  const [dice, tally] = [new Dice(plan.seed), new Tally()];
  const [world, postgres] = await Promise.all([startWorld(), startPostgres()]);
  const cluster = new Cluster({ ...world.settings, database: postgres.url }, dice);
  const customers = new Customers(world.networks, cluster, dice, tally);
  const depositors = new Depositors(world.networks, cluster, dice);
  const injector = new FaultInjector(world, cluster, postgres, dice, tally);
  let wrongs: string[];
  try {
    await cluster.allRunning();
    await customers.credit();
    await depositors.openAccounts();
    await storm(plan, customers, depositors, injector, say);
    await cluster.allRunning();
    tally.add('withdrawals open when the faults stopped', (await backlogOf(cluster)).open);
    await drain(cluster, say);
    const { api } = await cluster.any();
    const unsettled = await settleDeposits(depositors, api, say);
    await drain(cluster, say);
    wrongs = [...unsettled, ...(await audit(injector, customers, depositors, api))];
  } catch (error) {
    wrongs = [`the run broke off: ${(error as Error).stack}`];
  }
  await cluster.close();
  await Promise.all([world.close(), postgres.close()]);
  return { wrongs, tally, log: cluster.log };
}

/** One round for each kill, with its share of the withdrawals arriving meanwhile. */
async function storm(
  plan: Plan,
  customers: Customers,
  depositors: Depositors,
  injector: FaultInjector,
  say,
) {
  const { dice } = injector;
  let raging = true;
  const repeatedly = async (act: () => Promise<unknown>, pauseMs: number) => {
    while (raging) await act().then(() => sleep(dice.between(0, 2 * pauseMs)));
  };
  const orderUpTo = async (total: number) => {
    while (customers.orders.length < total) {
      await customers.order(Math.min(BATCH, total - customers.orders.length));
      await sleep(dice.between(0, 100));
    }
  };
  const depositUpTo = (total: number) =>
    Promise.all(Array.from({ length: total - depositors.sent.length }, () => depositors.send()));
  const rounds = async () => {
    const end = Date.now() + plan.minutes * 60_000;
    for (let round = 1; round <= plan.kills && raging && Date.now() < end; round++) {
      await catchUp(injector.cluster, (2 * plan.withdrawals) / plan.kills);
      await injector.cluster.atLeast(2);
      await Promise.all([
        orderUpTo(Math.ceil((plan.withdrawals * round) / plan.kills)),
        depositUpTo(Math.ceil((plan.deposits * round) / plan.kills)),
        round % KILLS_PER_RELOAD === 1 &&
          sleep(dice.between(0, 1000)).then(() => injector.reload()),
        sleep(dice.between(0, 500)).then(() => injector.kill()),
        round % KILLS_PER_FREEZE === 1 && injector.freeze(),
        round % KILLS_PER_RESTART === 2 &&
          sleep(dice.between(0, 1000)).then(() => injector.restartDatabase()),
      ]);
      say(`${round} kills, ${customers.orders.length} withdrawals`);
    }
  };

  injector.injectCallFaults();
  const strands = [
    rounds(),
    repeatedly(() => injector.stall(), 2000),
    repeatedly(() => injector.reorg(), 5000),
    repeatedly(() => injector.intervene('cancel', { status: 'HELD' }), 2500),
  ];
  await Promise.race(strands).finally(() => {
    raging = false;
    return Promise.all(strands);
  });
  injector.healCalls();
}

async function backlogOf(cluster: Cluster) {
  const { api } = await cluster.any();
  const signal = AbortSignal.timeout(CATCH_UP_MS);
  const { data } = await success(api.as('viewer').GET('/v1/statistics/backlog', { signal }));
  const where = data.map(({ chain, status, count }) => `${count} ${chain} ${status}`).join(', ');
  return { open: data.reduce((total, { count }) => total + count, 0), where };
}

/** Otherwise a slow machine would do most of its paying after the faults had stopped. */
async function catchUp(cluster: Cluster, most: number) {
  for (const end = Date.now() + CATCH_UP_MS; Date.now() < end; await sleep(500)) {
    const backlog = await backlogOf(cluster).catch(() => null);
    if (backlog && backlog.open <= most) return;
  }
}

/** Nobody helps. What is still open when progress stops is left for the audit to report. */
async function drain(cluster: Cluster, say) {
  let last = { open: Number.NaN, at: Date.now() };
  while (Date.now() - last.at < STRANDED_MS) {
    const { open, where } = await backlogOf(cluster);
    if (open === 0) return;
    if (open !== last.open) {
      say(`open: ${where}`);
      last = { open, at: Date.now() };
    }
    await sleep(1000);
  }
}

/** Returns what is still wrong with the deposits once that has stopped changing. */
async function settleDeposits(depositors: Depositors, api: TestApi, say) {
  let last = { count: Number.NaN, at: Date.now() };
  for (;;) {
    const wrongs = await depositors.wrongs(api);
    if (wrongs.length === 0 || Date.now() - last.at > STRANDED_MS) return wrongs;
    if (wrongs.length !== last.count) {
      say(`${wrongs.length} deposits and addresses are not settled`);
      last = { count: wrongs.length, at: Date.now() };
    }
    await sleep(1000);
  }
}
