import { unwrap } from '../../src/client/index.ts';
import type { AssetSettings } from '../../src/core/chain.ts';
import { describe, type LiveLane, type Order } from './lane.ts';

/** A step that finds a fault throws, which is the verdict FAIL. */
export type Result = [verdict: 'PASS' | 'CANNOT' | 'UNPROVEN', detail: string];
/** Told as a step begins to use the wallet, with the address that is about to be paid. */
export type Announce = (address: string) => unknown;

const RACES = 3;
const SENT = ['BROADCASTED', 'STUCK', 'CONFIRMING'];

/** Holds the lane until the payment is in a block. Waits for finality then overlap. */
async function paid(lane: LiveLane, asset: AssetSettings, before: Announce) {
  const order = await lane.context.alone(async () => {
    const to = lane.context.newRecipient();
    await before(to.address);
    const order = await lane.order(asset, to);
    await lane.until(order, 'CONFIRMING');
    return order;
  });
  const withdrawal = await lane.judged(order);
  if (withdrawal.outcome !== 'paid') throw new Error(describe(withdrawal));
  return withdrawal;
}

export async function pay(
  lane: LiveLane,
  asset: AssetSettings,
  announce: Announce,
): Promise<Result> {
  const { txHash, evidence } = await paid(lane, asset, announce);
  return ['PASS', `${txHash}; ${evidence}`];
}

/** A boost or a drop races the next block, so it is tried on a few payments. */
export async function replace(
  lane: LiveLane,
  kind: 'boost' | 'drop',
  announce: Announce,
): Promise<Result> {
  const { client, alone, newRecipient } = lane.context;
  const able = lane.wallet.sender.capabilities();
  const cancels = kind === 'drop' && !able.drop && able.cancel;
  if (!able[kind] && !cancels) return ['CANNOT', `this backend has no ${kind} on this chain`];

  const orders: Order[] = [];
  const refusal = await alone(async () => {
    for (;;) {
      const to = newRecipient();
      await announce(to.address);
      const order = await lane.order(lane.wallet.chain.settings.coin, to);
      orders.push(order);
      const params = { path: { id: order.id } };
      await lane.poll(
        () => unwrap(client.GET('/v1/withdrawals/{id}', { params })),
        ({ status, outcome, reason }) =>
          outcome !== 'pending' ||
          SENT.includes(status) ||
          (cancels && reason?.code === 'provider_approval'),
      );
      const { error } = await client.POST(`/v1/withdrawals/{id}/${kind}`, { params, body: {} });
      if (error && error.status !== 409) throw new Error(`${error.code}: ${error.detail}`);
      await lane.until(order, 'CONFIRMING');
      if (!error || orders.length === RACES) return error?.detail;
    }
  });

  const all = await Promise.all(orders.map((order) => lane.judged(order)));
  const { status, outcome, txHash, attempts, evidence } = all.at(-1);
  const failed = all.find((one) => !['FINALIZED', 'DROPPED', 'CANCELLED'].includes(one.status));
  if (failed) throw new Error(describe(failed));
  const limit = cancels ? '. This backend can only cancel what it has not broadcast' : '';
  if (refusal) return ['UNPROVEN', `refused ${RACES} times: ${refusal}${limit}`];
  if (kind === 'drop' && outcome === 'not_paid') return ['PASS', `${status}; ${evidence}${limit}`];
  if (outcome !== 'paid') throw new Error(`It was boosted, and ended as ${status}`);
  if (kind === 'boost' && txHash !== attempts[0].txHash) {
    return ['PASS', `${txHash} replaced ${attempts[0].txHash}; ${evidence}`];
  }
  return ['UNPROVEN', `the ${kind} was made, but the original won; ${evidence}${limit}`];
}

/** The wallet pays a deposit address. The watcher must find that, or else a report must be verified. */
export async function deposit(
  lane: LiveLane,
  sent: AssetSettings,
  announce: Announce,
): Promise<Result> {
  const { reader, settings } = lane.wallet.chain;
  if (!reader) return ['CANNOT', 'Sluice does not read this chain, and believes any report'];
  const { txHash, asset, amount, destination } = await paid(lane, sent, async (address) => {
    await register(lane, address);
    await announce(address);
  });
  // A new address has no other deposit, and coin from a contract may be booked with no hash.
  let isOurs = (one) => one.txHash === txHash || !lane.context.options.to;
  if (!reader.scan) {
    const from = lane.wallet.sender.address;
    const to = { to: destination.address, memo: destination.memo ?? undefined };
    const body = { chain: settings.id, txHash, asset, amount, from, ...to };
    // Its hash may come back under the chain's canonical name for it.
    const { id } = await unwrap(lane.context.client.POST('/v1/deposits', { body }));
    isOurs = (one) => one.id === id;
  }
  const found = await credited(lane, { userId: userOf(lane, destination.address) }, isOurs);
  if (found.amount !== amount) throw new Error(`${amount} was sent, and ${found.amount} credited`);
  return [
    'PASS',
    `${amount} ${asset} credited; ${reader.scan ? 'found by the watcher' : 'reported, and checked on chain'}`,
  ];
}

/** A person sends this one, to an address that the provider holds and that is not a lane's. */
export async function depositAtProvider(lane: LiveLane, announce: Announce): Promise<Result> {
  const { backend, chain } = lane.wallet;
  const address = lane.context.options.depositAt?.[backend];
  if (!address)
    return ['UNPROVEN', `give live.${chain.settings.id}.depositAt.${backend} to try it`];
  await register(lane, address);
  await announce(address);
  const query = { userId: userOf(lane, address) };
  const { amount, asset, txHash } = await credited(lane, query, ({ seenBy }) =>
    seenBy.includes(backend),
  );
  return ['PASS', `${amount} ${asset} credited; ${backend} listed ${txHash}`];
}

function userOf({ wallet: { chain } }: LiveLane, address: string) {
  return `${chain.settings.id}-${address.toLowerCase().replace(/\W/g, '').slice(0, 64)}`;
}

function register(lane: LiveLane, address: string) {
  const body = { chain: lane.wallet.chain.settings.id, address, userId: userOf(lane, address) };
  return unwrap(lane.context.client.POST('/v1/deposit-addresses', { body }));
}

async function credited(lane: LiveLane, query: { userId: string }, wanted: (deposit) => boolean) {
  const list = () => unwrap(lane.context.client.GET('/v1/deposits', { params: { query } }));
  const found = await lane.poll(
    async () => (await list()).data.find(wanted),
    (one) => one && !['CONFIRMING', 'SCREENING'].includes(one.status),
  );
  if (found.status !== 'CREDITED') throw new Error(`The deposit is ${describe(found)}`);
  return found;
}
