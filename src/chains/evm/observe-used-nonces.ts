import type { Observation } from '../../core/sender.ts';
import type { NonceUse } from './nonce-finder.ts';
import { observeIncluded } from './observe-included.ts';
import { outgoingOf, receiptsOf } from './outgoing.ts';
import { type Poll, type PolledSlot, verdictsFor } from './poll.ts';
import { outcomeOf } from './receipt.ts';
import type { BlockId, WireReceipt, WireTransaction } from './replies.ts';
import { unlessAnswered } from './rpc.ts';
import { dataOf, withTakenAt } from './slot-data.ts';
import type { Landing, Tracked } from './tracker.ts';
import { contested, unidentified, verdictOnForeignTx } from './verdict.ts';

const UNDECIDED: Observation = {
  progress: 'pending',
  reason: { code: 'nonce_used', message: 'Its nonce is used, and what used it is not settled yet' },
};

/** Answers for slots whose nonce is used, though no attempt of theirs was seen in a block. */
export async function observeUsedNonces(
  poll: Poll,
  slots: readonly PolledSlot[],
  mined: number,
): Promise<void> {
  const { nodes, tracker } = poll.network;
  const tracks = slots.flatMap((polled) => polled.tracks);
  const hashes = tracks.map(({ txHash }) => txHash);
  const { found: receipts, conclusive } = await nodes.search<WireReceipt>(
    'eth_getTransactionReceipt',
    hashes,
  );

  const landings = new Map<string, Landing>();
  const land = (track: Tracked, block: BlockId, receipt?: WireReceipt): void => {
    const landing = landings.get(block.hash) ?? { ...block, size: Infinity, ours: [] };
    landings.set(block.hash, landing);
    tracker.land(track, landing, receipt && outcomeOf(receipt));
  };
  for (const track of tracks) {
    const receipt = receipts.get(track.txHash);
    if (receipt?.blockHash) land(track, outcomeOf(receipt).block, receipt);
  }

  // No receipt is no proof: an index can lag or be pruned. The block that used the nonce decides.
  let use: NonceUse | undefined;
  for (const polled of await observeIncluded(poll, slots)) {
    const found = use?.transactions.has(polled.nonce) ? use : await useOf(poll, polled, mined);
    use = typeof found === 'string' ? undefined : found;
    const transaction = use?.transactions.get(polled.nonce);
    const own = polled.tracks.find(({ txHash }) => txHash === transaction?.hash);
    const disputed = polled.tracks.some(({ txHash }) => receipts.has(txHash));
    if (use && own) {
      land(own, use.block);
      await observeIncluded(poll, [polled]);
    } else if (!conclusive || found === 'searching') poll.answer(polled, UNDECIDED);
    else if (use && transaction) {
      poll.answer(polled, await takenByOutsider(poll, polled, use.block, transaction, disputed));
    } else poll.answer(polled, disputed ? UNDECIDED : await takenByUnknown(poll, polled, use));
  }
}

async function useOf(
  { nonceFinder, head }: Poll,
  { slot, nonce }: PolledSlot,
  mined: number,
): Promise<NonceUse | 'searching' | 'not-found'> {
  const search = async () => {
    const { takenAt } = dataOf(slot);
    const known = takenAt === undefined ? undefined : await nonceFinder.useAt(takenAt);
    if (known?.transactions.has(nonce)) return known;
    return nonceFinder.find(nonce, { height: head.height, nextNonce: mined });
  };
  return (await search().catch(unlessAnswered)) ?? 'searching';
}

/** `disputed`: some node has a receipt for our own attempt, which contradicts this block. */
async function takenByOutsider(
  poll: Poll,
  { slot }: PolledSlot,
  block: BlockId,
  transaction: WireTransaction,
  disputed: boolean,
): Promise<Observation> {
  const final = (await poll.statusOf(block, 'release')) === 'final';
  const [mined] = await receiptsOf(poll.network.nodes, [transaction]);
  if (mined?.[1].blockHash !== block.hash) return UNDECIDED;
  const foreignTx = outgoingOf(...mined, final);
  const data = withTakenAt(slot, block.height);
  if (!final) return { ...UNDECIDED, foreignTx, data };

  const dropping = slot.attempts.some(({ kind }) => kind === 'drop');
  const verdicts = verdictsFor(slot, (payment) =>
    disputed
      ? contested(transaction.hash, block)
      : verdictOnForeignTx(payment, dropping, block, mined),
  );
  return { progress: 'closed', verdicts, networkFee: 0n, foreignTx, data };
}

/** Receipts are asked for at every poll until the nonce is final, so that lag cannot lead here. */
async function takenByUnknown(
  poll: Poll,
  { slot, nonce, newest }: PolledSlot,
  use: NonceUse | undefined,
): Promise<Observation> {
  newest.nonceUsedBy = use?.block ?? newest.nonceUsedBy ?? poll.head;
  const status = await poll.statusOf(newest.nonceUsedBy, 'release');
  if (status === 'orphaned') newest.nonceUsedBy = undefined;
  if (status !== 'final') return UNDECIDED;
  return {
    progress: 'closed',
    verdicts: verdictsFor(slot, () => unidentified(nonce)),
    networkFee: 0n,
    foreignTx: { id: `nonce:${nonce}`, nonce, transfers: [] },
  };
}
