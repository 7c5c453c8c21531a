import { setTimeout as sleep } from 'node:timers/promises';
import { Dice } from '../simulation/machine/dice.ts';
import { success } from '../support/api.ts';
import { startPostgres } from '../support/postgres-server.ts';
import { audit } from './audit.ts';
import { Customers } from './customers.ts';
import { Fleet } from './fleet.ts';
import { Mischief } from './mischief.ts';
import { Tally } from './tally.ts';
import { startWorld } from './world.ts';

export interface Plan {
  seed: number;
  withdrawals: number;
  kills: number;
  minutes: number;
}

const BATCH = 50;
const KILLS_PER_FREEZE = 4;
const KILLS_PER_RESTART = 10;
const CATCH_UP_MS = 30_000;
/** How long the backlog may stay the same size, once the faults have stopped. */
const STRANDED_MS = 120_000;

export async function runChaos(plan: Plan, say: (line: string) => void = () => {}) {
  const [dice, tally] = [new Dice(plan.seed), new Tally()];
  const [world, postgres] = await Promise.all([startWorld(), startPostgres()]);
  const fleet = new Fleet({ ...world.settings, database: postgres.url }, dice);
  const customers = new Customers(world.networks, fleet, dice, tally);
  const mischief = new Mischief(world, fleet, postgres, dice, tally);
  let wrongs: string[];
  try {
    await fleet.whole();
    await customers.credit();
    await storm(plan, customers, mischief, say);
    await fleet.whole();
    await drain(fleet, tally, say);
    wrongs = await audit(mischief, customers, (await fleet.any()).api);
  } catch (error) {
    wrongs = [`the run broke off: ${(error as Error).stack}`];
  }
  await fleet.close();
  await Promise.all([world.close(), postgres.close()]);
  return { wrongs, tally, log: fleet.log };
}

/** One round for each kill, with its share of the withdrawals arriving meanwhile. */
async function storm(plan: Plan, customers: Customers, mischief: Mischief, say) {
  const { dice } = mischief;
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
  const rounds = async () => {
    const end = Date.now() + plan.minutes * 60_000;
    for (let round = 1; round <= plan.kills && raging && Date.now() < end; round++) {
      await catchUp(mischief.fleet, (2 * plan.withdrawals) / plan.kills);
      await mischief.fleet.atLeast(2);
      await Promise.all([
        orderUpTo(Math.ceil((plan.withdrawals * round) / plan.kills)),
        sleep(dice.between(0, 500)).then(() => mischief.kill()),
        round % KILLS_PER_FREEZE === 1 && mischief.freeze(),
        round % KILLS_PER_RESTART === 2 &&
          sleep(dice.between(0, 1000)).then(() => mischief.restartDatabase()),
      ]);
      say(`${round} kills, ${customers.orders.length} withdrawals`);
    }
  };

  mischief.spoilCalls();
  const strands = [
    rounds(),
    repeatedly(() => mischief.stall(), 2000),
    repeatedly(() => mischief.reorg(), 5000),
    repeatedly(() => mischief.meddle('cancel', { status: 'HELD' }), 2500),
  ];
  await Promise.race(strands).finally(() => {
    raging = false;
    return Promise.all(strands);
  });
  mischief.healCalls();
}

async function backlogOf(fleet: Fleet) {
  const { api } = await fleet.any();
  const signal = AbortSignal.timeout(CATCH_UP_MS);
  const { data } = await success(api.as('viewer').GET('/v1/statistics/backlog', { signal }));
  const where = data.map(({ chain, status, count }) => `${count} ${chain} ${status}`).join(', ');
  return { open: data.reduce((total, { count }) => total + count, 0), where };
}

/** Otherwise a slow machine would do most of its paying after the faults had stopped. */
async function catchUp(fleet: Fleet, most: number) {
  for (const end = Date.now() + CATCH_UP_MS; Date.now() < end; await sleep(500)) {
    const backlog = await backlogOf(fleet).catch(() => null);
    if (backlog && backlog.open <= most) return;
  }
}

/** Nobody helps. What is still open when progress stops is left for the audit to report. */
async function drain(fleet: Fleet, tally: Tally, say) {
  let last = { open: Number.NaN, at: Date.now() };
  while (Date.now() - last.at < STRANDED_MS) {
    const { open, where } = await backlogOf(fleet);
    if (Number.isNaN(last.open)) tally.add('withdrawals open when the faults stopped', open);
    if (open === 0) return;
    if (open !== last.open) {
      say(`open: ${where}`);
      last = { open, at: Date.now() };
    }
    await sleep(1000);
  }
}
