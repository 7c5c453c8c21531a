import type { Observation, StoredSlot } from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import type { Network } from './network.ts';
import type { NonceFinder } from './nonce-finder.ts';
import { observeIncluded } from './observe-included.ts';
import { observeUsedNonces } from './observe-used-nonces.ts';
import { Poll, type PolledSlot, unlessUnavailable } from './poll.ts';

/** How many blocks may pass a transaction by before the node is asked whether it still has it. */
const TRUSTED_BLOCKS = { public: 2, sequencer: 2, private: 5 };
/** The same in time, for a chain that makes blocks only when it has transactions. */
const TRUSTED_MS = 30_000;

const PENDING: Observation = { progress: 'pending' };
const UNSEEN: Observation = { progress: 'unseen' };

/** While transactions land as they should, this makes no call of its own: blocks tell it all. */
export async function observe(
  network: Network,
  wallet: string,
  nonceFinder: NonceFinder,
  slots: readonly StoredSlot[],
): Promise<(Observation | null)[]> {
  if (slots.length === 0) return [];
  const poll = new Poll(network, wallet, nonceFinder, await network.blocks.recentHead());
  const all = slots.map((slot) => poll.watch(slot));

  const open = await observeIncluded(poll, all);
  for (const polled of open) polled.observation = trusted(poll, polled);
  if (open.some(({ observation }) => !observation)) {
    await investigate(poll, open).catch(unlessUnavailable);
  }
  return all.map(({ observation }) => observation);
}

function trusted(
  { network, head, now }: Poll,
  { newest: { lastObserved } }: PolledSlot,
): Observation | null {
  if (!lastObserved || hasElapsed(TRUSTED_MS, lastObserved.at, now)) return null;
  // A slot under review changes seldom, and costs much to look into.
  if (lastObserved.observation.progress === 'closed') return lastObserved.observation;
  const passedBy = head.height - lastObserved.height;
  return passedBy < TRUSTED_BLOCKS[network.options.mempool] ? lastObserved.observation : null;
}

async function investigate(poll: Poll, open: readonly PolledSlot[]): Promise<void> {
  const mined = await poll.network.nodes.nonceAt(poll.wallet, poll.head.height);
  const spent = open.filter(({ nonce, observation }) => nonce < mined && !observation);
  await observeUsedNonces(poll, spent, mined).catch(unlessUnavailable);

  const waiting = open.filter(({ nonce }) => nonce >= mined);
  if (poll.network.options.mempool === 'public') return observePooled(poll, waiting);
  // No pool can be asked. Sending the same bytes again is the look-up.
  for (const polled of waiting) polled.observation ??= UNSEEN;
}

/** While the lowest nonce is pooled, a loss behind it costs nothing yet, so one call may do. */
async function observePooled(poll: Poll, waiting: readonly PolledSlot[]): Promise<void> {
  const lowestNonce = waiting.reduce((low, { nonce }) => Math.min(low, nonce), Infinity);
  const doubtful = waiting.filter(
    ({ nonce, observation, newest }) =>
      !observation && (nonce === lowestNonce || newest.lastObserved?.observation !== PENDING),
  );
  await askPool(poll, doubtful);

  const asked = new Set(doubtful);
  const rest = waiting.filter((polled) => !asked.has(polled));
  const lost = doubtful.some((one) => one.nonce === lowestNonce && one.observation === UNSEEN);
  if (lost) return askPool(poll, rest);
  for (const polled of rest) if (!polled.observation) poll.answer(polled, PENDING);
}

async function askPool(poll: Poll, slots: readonly PolledSlot[]): Promise<void> {
  const hashes = slots.map(({ newest }) => newest.txHash);
  const { found } = await poll.network.nodes.search('eth_getTransactionByHash', hashes);
  for (const polled of slots) {
    if (found.has(polled.newest.txHash)) poll.answer(polled, PENDING);
    else {
      polled.observation = UNSEEN;
      polled.newest.lastObserved = undefined;
    }
  }
}
