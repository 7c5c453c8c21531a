import type { Observation, StoredSlot } from '../../core/sender.ts';
import { observeLanded } from './landed.ts';
import { Look, unlessUnavailable, type Watched } from './look.ts';
import type { Network } from './network.ts';
import { observeSpent } from './spent.ts';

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
  slots: readonly StoredSlot[],
): Promise<(Observation | null)[]> {
  if (slots.length === 0) return [];
  const look = new Look(network, wallet, await network.blocks.head());
  const all = slots.map((slot) => look.watch(slot));

  const open = await observeLanded(look, all);
  for (const watched of open) watched.observation = trusted(look, watched);
  if (open.some(({ observation }) => !observation)) {
    await investigate(look, open).catch(unlessUnavailable);
  }
  return all.map(({ observation }) => observation);
}

function trusted(
  { network, head, now }: Look,
  { newest: { belief } }: Watched,
): Observation | null {
  if (!belief || now - belief.at >= TRUSTED_MS) return null;
  // A slot under review changes seldom, and costs much to look into.
  if (belief.observation.progress === 'closed') return belief.observation;
  const passedBy = head.height - belief.height;
  return passedBy < TRUSTED_BLOCKS[network.options.mempool] ? belief.observation : null;
}

async function investigate(look: Look, open: readonly Watched[]): Promise<void> {
  const mined = await look.network.nodes.nonceAt(look.wallet, look.head.height);
  const spent = open.filter(({ nonce, observation }) => nonce < mined && !observation);
  await observeSpent(look, spent, mined).catch(unlessUnavailable);

  const waiting = open.filter(({ nonce }) => nonce >= mined);
  if (look.network.options.mempool === 'public') return observePooled(look, waiting);
  // No pool can be asked. Sending the same bytes again is the look-up.
  for (const watched of waiting) watched.observation ??= UNSEEN;
}

/** While the lowest nonce is pooled, a loss behind it costs nothing yet, so one call may do. */
async function observePooled(look: Look, waiting: readonly Watched[]): Promise<void> {
  const lowestNonce = waiting.reduce((low, { nonce }) => Math.min(low, nonce), Infinity);
  const doubtful = waiting.filter(
    ({ nonce, observation, newest }) => !observation && (nonce === lowestNonce || !newest.belief),
  );
  await askPool(look, doubtful);

  const asked = new Set(doubtful);
  const rest = waiting.filter((watched) => !asked.has(watched));
  const lost = doubtful.some((one) => one.nonce === lowestNonce && one.observation === UNSEEN);
  if (lost) return askPool(look, rest);
  for (const watched of rest) if (!watched.observation) look.believe(watched, PENDING);
}

async function askPool(look: Look, slots: readonly Watched[]): Promise<void> {
  const hashes = slots.map(({ newest }) => newest.txHash);
  const { found } = await look.network.nodes.search('eth_getTransactionByHash', hashes);
  for (const watched of slots) {
    if (found.has(watched.newest.txHash)) look.believe(watched, PENDING);
    else {
      watched.observation = UNSEEN;
      watched.newest.belief = undefined;
    }
  }
}
