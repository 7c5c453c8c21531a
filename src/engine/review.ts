import type { Chain, Receipt } from '../core/chain.ts';
import type { Answer } from '../core/command.ts';
import { IN_RECOVERY } from '../core/recovery.ts';
import { type Resolution, resolve, type SecondLook } from '../core/resolution.ts';
import { UNVERIFIED_APPROVALS } from '../core/verdict.ts';
import { advance, type Change, openReview, type Withdrawal } from '../core/withdrawal.ts';
import type { Session } from '../store/database.ts';
import type { Suspect } from '../store/gate.ts';
import { claimUnexplained, isClaimable } from '../store/unexplained.ts';
import { findWithdrawal } from '../store/withdrawals.ts';
import { amend, NOT_FOUND } from './amend.ts';
import { askLane } from './ask-lanes.ts';
import type { Context } from './context.ts';

/** Keeps a withdrawal from being signed because the database may have forgotten paying it. */
export function suspend(
  withdrawal: Withdrawal,
  { txId, byReference }: Suspect,
  now: number,
): Change {
  const likeness = byReference ? 'its reference' : 'its recipient, asset and amount';
  const message = `Transaction ${txId} has ${likeness}, and Sluice has no record of making it`;
  const review = openReview(withdrawal, UNVERIFIED_APPROVALS, {
    txHash: txId,
    byReference,
    ...(withdrawal.status === 'POLICY_REVIEW' && { unvetted: true }),
  });
  return advance(
    withdrawal,
    ['NEEDS_REVIEW'],
    { reason: { code: 'possibly_paid', message }, review },
    now,
  );
}

/** One that is in a slot is resolved by its lane, which alone can look at the slot and write to it. */
export async function resolveReview(context: Context, resolution: Resolution): Promise<Answer> {
  const found = await findWithdrawal(context.database, resolution.withdrawalId);
  if (!found) return { refused: NOT_FOUND };
  if (found.status === 'NEEDS_REVIEW' && found.laneId !== null) {
    return askLane(context, found.laneId, { type: 'resolve', ...resolution });
  }

  const txHash = transactionIn(found, resolution);
  const receipt = await receiptFor(context.chains.get(found.chain), found, txHash);
  const amendment = await amend(context, found.id, async (withdrawal, { recovering }, tx) => {
    if (recovering && resolution.outcome !== 'paid') return { refused: IN_RECOVERY };
    const evidence = withdrawal.review?.evidence;
    const own = evidence?.byReference === true && evidence.txHash === txHash;
    const mayStillLand =
      receipt !== null && receipt.state !== 'final' && (own || receipt.state !== 'unseen');
    return rule(
      tx,
      withdrawal,
      { ...resolution, txHash },
      { mayStillLand, receipt, own },
      context.clock.now(),
    );
  });
  return 'refused' in amendment ? amendment : {};
}

/** The approver's transaction if they say that it paid, or else the one in the evidence. */
export function transactionIn(
  { review, txHash }: Withdrawal,
  resolution: Resolution,
): string | null {
  const suspected = review?.evidence?.txHash;
  const named = resolution.outcome === 'paid' ? resolution.txHash : null;
  return named ?? (typeof suspected === 'string' ? suspected : txHash);
}

export async function receiptFor(
  chain: Chain | undefined,
  withdrawal: Withdrawal,
  txHash: string | null,
  source?: string,
): Promise<Receipt | null> {
  if (!chain?.reader || txHash === null) return null;
  return chain.reader.receipt({
    txHash,
    recipient: withdrawal.recipient,
    asset: withdrawal.asset,
    source,
  });
}

/** Decides a resolution, and makes sure that one transfer is never counted for two withdrawals. */
export async function rule(
  tx: Session,
  withdrawal: Withdrawal,
  resolution: Resolution,
  { own, ...look }: Omit<SecondLook, 'attribution'> & { own: boolean },
  now: number,
): Promise<ReturnType<typeof resolve>> {
  const { txHash } = resolution;
  const claimable = txHash !== null && (await isClaimable(tx, txHash, withdrawal));
  const attribution = own ? 'own' : claimable ? 'unclaimed' : 'taken';
  const ruling = resolve(withdrawal, resolution, { ...look, attribution }, now);
  if (claimable && 'withdrawal' in ruling && ruling.withdrawal.status === 'FINALIZED') {
    await claimUnexplained(tx, txHash, withdrawal);
  }
  return ruling;
}
