import { fromUnits, parseAmount, sum } from '../../src/core/amount.ts';
import { NodeError } from '../../src/sandbox/evm/index.ts';
import { success, type TestApi, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { CREDIT, type Customers, decimalsOf, type Order, USERS } from './customers.ts';
import type { Depositors } from './depositors.ts';
import type { FaultInjector } from './fault-injector.ts';
import { TOKEN_FUNDS, type World } from './world.ts';

type Received = Map<Order, bigint>;

/** Judges by the chains, and returns all that is wrong. */
export async function audit(
  { world, stoppedByOperator, tally }: FaultInjector,
  customers: Customers,
  depositors: Depositors,
  api: TestApi,
) {
  await replayEverything(world);
  const withdrawals = await allWithdrawals(api, 'user');
  const received: Received = new Map();
  const wrongs: string[] = [];
  for (const order of customers.orders) {
    const units = await order.network.local.balanceOf(order.to, order.asset);
    received.set(order, units);
    const withdrawal = withdrawals.get(order.requestId);
    const wrong = wrongWith(order, withdrawal, units, stoppedByOperator);
    if (wrong) wrongs.push(`${wrong}: ${order.requestId}, ${JSON.stringify(withdrawal)}`);
    tally.add(`withdrawals: ${withdrawal?.status}`);
    if (units > 0n) tally.add(`paid on ${order.network.name} by ${withdrawal?.backend}`);
  }
  tally.add('withdrawals', withdrawals.size);
  tally.add('deposits', depositors.sent.length);
  for (const { status } of (await allWithdrawals(api, 'collection')).values()) {
    tally.add(`collections: ${status}`);
  }
  const paid = [...withdrawals.values()].filter(({ outcome }) => outcome === 'paid');
  tally.add('paid in a batch', paid.filter(({ batchPosition }) => batchPosition).length);
  tally.add('configs taken', (await api.events({ type: 'config.changed' })).length);
  if (withdrawals.size !== received.size) wrongs.push('There is not one withdrawal for each order');
  return [
    ...wrongs,
    ...(await wrongWallets(world, depositors, received)),
    ...(await wrongBalances(customers, api, received)),
    ...(await alarms(api)),
  ];
}

export function wrongWith(
  order: Order,
  withdrawal: Withdrawal | undefined,
  received: bigint,
  stoppedByOperator: ReadonlySet<string>,
) {
  if (received > order.units) return 'double payment';
  if (!withdrawal) return 'acknowledged and lost';
  if ([...order.ids].some((id) => id !== withdrawal.id)) return 'acknowledged under another id';
  if (withdrawal.outcome === 'pending') return 'stranded hold';
  if (withdrawal.outcome === 'paid') {
    return received < order.units ? 'finalized and not delivered' : undefined;
  }
  if (received > 0n) return 'wrong release';
  const excused =
    stoppedByOperator.has(withdrawal.id) || withdrawal.reason?.code === 'retries_exhausted';
  return excused ? undefined : 'not paid, for no cause';
}

/** An EVM transaction never expires, so whoever saw one can offer it again at any time. */
async function replayEverything({ evm }: World) {
  const { node } = evm;
  for (const { raw } of [...evm.sent]) {
    await node
      .alone(() => node.accept(raw))
      .catch((error) => {
        if (!(error instanceof NodeError)) throw error;
      });
  }
  await node.mine(3);
}

async function allWithdrawals(api: TestApi, kind: Withdrawal['kind']) {
  const all = new Map<string, Withdrawal>();
  let cursor: string | undefined;
  do {
    const params = { query: { kind, cursor, limit: 1000 } };
    const page = await success(api.as('viewer').GET('/v1/withdrawals', { params }));
    for (const withdrawal of page.data) all.set(withdrawal.requestId, withdrawal);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return all;
}

/** No token went anywhere but to a recipient. */
async function wrongWallets({ networks }: World, depositors: Depositors, received: Received) {
  const wrongs: string[] = [];
  for (const one of networks) {
    const { name, local, sources } = one;
    const left = await Promise.all(sources.map((source) => local.balanceOf(source, local.token)));
    const spent =
      TOKEN_FUNDS * BigInt(sources.length) + depositors.tokensCollected(one) - sum(left);
    const arrived = sum(
      [...received].map(([{ network, asset }, units]) =>
        network.name === name && asset === local.token ? units : 0n,
      ),
    );
    if (spent !== arrived) wrongs.push(`${name}'s wallets spent ${spent}, and ${arrived} arrived`);
  }
  return wrongs;
}

/** Each user is down by just what the chains delivered, and has nothing on hold. */
async function wrongBalances({ assets }: Customers, api: TestApi, received: Received) {
  const wrongs: string[] = [];
  for (const userId of USERS) {
    for (const asset of assets) {
      const paid = [...received]
        .filter(([order]) => order.userId === userId && order.asset === asset)
        .map(([{ network }, units]) => fromUnits(units, decimalsOf(network, asset)));
      const { available, held } = await api.balance(userId, asset);
      if (held !== '0') wrongs.push(`stranded hold: ${held} ${asset} of ${userId}`);
      if (parseAmount(available) !== fromUnits(CREDIT, 0) - sum(paid)) {
        wrongs.push(`wrong balance: ${userId} has ${available} ${asset}`);
      }
    }
  }
  return wrongs;
}

/** Nobody else used the wallets, so Sluice's own reconciliation should have found nothing. */
async function alarms(api: TestApi) {
  const { findings } = await eventually(
    () => api.reconcile(),
    ({ findings }) => findings.every(({ code }) => code !== 'lane_unreachable'),
  );
  const earlier = await api.events({ type: 'reconciliation.finding' });
  return [...findings, ...earlier.map(({ data }) => data)].map(
    (finding) => `alarm: ${JSON.stringify(finding)}`,
  );
}
