import type { Observation } from '../../core/sender.ts';
import { observeLanded } from './landed.ts';
import { type Look, verdictsFor, type Watched } from './look.ts';
import { outcomeOf } from './receipt.ts';
import { orThrow, type RpcCall, unlessAnswered } from './rpc.ts';
import { findSpend, outgoingOf, receiptsOf, type Spend, spendAt } from './spend.ts';
import type { Landing, Track } from './tracker.ts';
import { contested, judgeIntruder, unidentified } from './verdict.ts';
import { type BlockId, quantity, type WireReceipt, type WireTransaction } from './wire.ts';

const UNDECIDED: Observation = {
  progress: 'pending',
  reason: { code: 'nonce_used', message: 'Its nonce is used, and what used it is not settled yet' },
};

/** Answers for slots whose nonce is used, though no attempt of theirs was seen in a block. */
export async function observeSpent(
  look: Look,
  slots: readonly Watched[],
  mined: number,
): Promise<void> {
  const { nodes, tracker } = look.network;
  const tracks = slots.flatMap((watched) => watched.tracks);
  const hashes = tracks.map(({ txHash }) => txHash);
  const { found, conclusive } = await nodes.search<WireReceipt>(
    'eth_getTransactionReceipt',
    hashes,
  );

  const landings = new Map<string, Landing>();
  const land = (track: Track, block: BlockId, receipt?: WireReceipt): void => {
    const landing = landings.get(block.hash) ?? { ...block, size: Infinity, ours: [] };
    landings.set(block.hash, landing);
    tracker.land(track, landing, receipt && outcomeOf(receipt));
  };
  for (const track of tracks) {
    const receipt = found.get(track.txHash);
    if (receipt?.blockHash) land(track, outcomeOf(receipt).block, receipt);
  }

  // No receipt is no proof: an index can lag or be pruned. The block that used the nonce decides.
  let spend: Spend | undefined;
  for (const watched of await observeLanded(look, slots)) {
    if (!spend?.transactions.has(watched.nonce)) {
      spend = await spendOf(look, watched, mined).catch(unlessAnswered);
    }
    const transaction = spend?.transactions.get(watched.nonce);
    const own = watched.tracks.find(({ txHash }) => txHash === transaction?.hash);
    if (spend && own) {
      land(own, spend.block);
      await observeLanded(look, [watched]);
    } else if (!conclusive) look.believe(watched, UNDECIDED);
    else if (spend && transaction) {
      const disputed = watched.tracks.some(({ txHash }) => found.has(txHash));
      look.believe(watched, await intruded(look, watched, spend.block, transaction, disputed));
    } else
      look.believe(watched, (await untraced(look, watched).catch(unlessAnswered)) ?? UNDECIDED);
  }
}

/** A slot's `data` keeps the height of a final intruder, since nodes prune the state that finds it. */
function spendOf(look: Look, { slot, nonce }: Watched, mined: number): Promise<Spend> {
  const { network, wallet, head } = look;
  if (typeof slot.data === 'number') return spendAt(network.nodes, wallet, slot.data);
  return findSpend(network.nodes, wallet, nonce, { height: head.height, nextNonce: mined });
}

/** `disputed`: some node has a receipt for our own attempt, which contradicts this block. */
async function intruded(
  look: Look,
  { slot }: Watched,
  block: BlockId,
  transaction: WireTransaction,
  disputed: boolean,
): Promise<Observation> {
  const final = (await look.standing(block, 'final')) === 'final';
  const [mined] = await receiptsOf(look.network.nodes, [transaction]);
  if (mined?.[1].blockHash !== block.hash) return UNDECIDED;
  const intruder = outgoingOf(...mined, final);
  if (!final) return { ...UNDECIDED, intruder };

  const dropping = slot.attempts.some(({ kind }) => kind === 'drop');
  const verdicts = verdictsFor(slot, (payment) =>
    disputed ? contested(transaction.hash, block) : judgeIntruder(payment, dropping, block, mined),
  );
  return { progress: 'closed', verdicts, networkFee: 0n, intruder, data: block.height };
}

/** One node must say both that the nonce is final and that it has no receipt, or it may be lag. */
async function untraced(look: Look, { slot, nonce, tracks }: Watched): Promise<Observation> {
  const [count, ...receipts] = await look.network.nodes.ask(async (rpc) => {
    const answers = await rpc.batch<unknown>([
      ['eth_getTransactionCount', look.wallet, 'finalized'],
      ...tracks.map(({ txHash }): RpcCall => ['eth_getTransactionReceipt', txHash]),
    ]);
    return answers.map(orThrow);
  });
  if (quantity(count) <= nonce || receipts.some(Boolean)) return UNDECIDED;
  return {
    progress: 'closed',
    verdicts: verdictsFor(slot, () => unidentified(nonce)),
    networkFee: 0n,
    intruder: { id: `nonce:${nonce}`, nonce, transfers: [] },
  };
}
