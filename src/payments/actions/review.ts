import type { Chain, Receipt } from '../../core/chain.ts';
import { spellHash } from '../../core/ids.ts';
import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import { claimsOn } from '../queries/claims.ts';
import { claimUnexplained, isClaimable, unexplainedFor } from '../queries/unexplained.ts';
import { findWithdrawal } from '../queries/withdrawals.ts';
import type { Answer } from '../rules/command.ts';
import { type Delivery, deliveryIn } from '../rules/delivery.ts';
import { IN_RECOVERY } from '../rules/recovery.ts';
import { type Recheck, type Resolution, resolve } from '../rules/resolution.ts';
import { CONFIG_MISMATCH, matchesTerms } from '../rules/terms.ts';
import type { Withdrawal } from '../rules/withdrawal.ts';
import { changeWithdrawal, NOT_FOUND } from './change-withdrawal.ts';
import { sendCommand } from './send-command.ts';

/** One that is in a slot is resolved by its lane, which alone can look at the slot and write to it. */
export async function resolveReview(context: Context, resolution: Resolution): Promise<Answer> {
  const found = await findWithdrawal(context.database, resolution.withdrawalId);
  if (!found) return { refused: NOT_FOUND };
  if (found.status === 'NEEDS_REVIEW' && found.laneId !== null) {
    return sendCommand(context, found.laneId, { type: 'resolve', ...resolution });
  }

  const chain = context.chains.get(found.chain);
  if (!matchesTerms(chain, found)) return { refused: CONFIG_MISMATCH };
  const recheck = await recheckSuspect(context, chain, found, resolution);
  const result = await changeWithdrawal(
    context,
    found.id,
    async (withdrawal, { recovering }, tx) => {
      if (recovering && resolution.outcome !== 'paid') return { refused: IN_RECOVERY };
      return applyResolution(tx, withdrawal, resolution, recheck, context.clock.now());
    },
  );
  return 'refused' in result ? result : {};
}

/** Looks again at what may have paid a withdrawal that has no slot. */
async function recheckSuspect(
  { database }: Context,
  chain: Chain,
  withdrawal: Withdrawal,
  resolution: Resolution,
): Promise<RecheckInput> {
  const paid = resolution.outcome === 'paid';
  const referenced = await unexplainedFor(database, withdrawal.id);
  const named = transactionIn(withdrawal, resolution);
  const { byReference, txHash: suspected } = withdrawal.review?.evidence ?? {};
  // A provider's request may have been stopped since the review opened, or now go by its hash.
  const own =
    byReference === true && suspected === named
      ? (referenced.find(({ txId }) => txId === named) ?? referenced[0])
      : undefined;
  const txHash = own?.txId ?? named;
  const receipt = await receiptFor(chain, withdrawal, txHash);
  const unsettled =
    receipt !== null &&
    receipt.state !== 'final' &&
    (own !== undefined || receipt.state !== 'unseen');
  const atProvider = !paid && referenced.some(({ inFlight }) => inFlight);
  const mayStillLand = atProvider || (own?.inFlight ?? unsettled);
  return { mayStillLand, txHash, receipt, own: own !== undefined };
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
  chain: Chain,
  withdrawal: Withdrawal,
  txHash: string | null,
  source?: string,
): Promise<Receipt | null> {
  if (!chain.reader || txHash === null) return null;
  return chain.reader.receipt({
    txHash,
    recipient: withdrawal.recipient,
    asset: withdrawal.asset,
    source,
  });
}

interface RecheckInput extends Omit<Recheck, 'delivery' | 'origin'> {
  receipt: Receipt | null;
  /** The transaction was made for this withdrawal, and then perhaps at a known place in it. */
  own: boolean;
  ownIndex?: number;
}

/** Decides a resolution, and makes sure that one transfer is never counted for two withdrawals. */
export async function applyResolution(
  tx: Session,
  withdrawal: Withdrawal,
  resolution: Resolution,
  recheck: RecheckInput,
  now: number,
): Promise<ReturnType<typeof resolve>> {
  const { txHash, own } = recheck;
  const unexplained = txHash !== null && (await isClaimable(tx, txHash, withdrawal));
  const origin = own ? 'own' : unexplained ? 'unexplained' : 'other';
  const delivery = await findDelivery(tx, withdrawal, recheck);
  const resolved = resolve(withdrawal, resolution, { ...recheck, delivery, origin }, now);
  if (unexplained && 'withdrawal' in resolved && resolved.withdrawal.status === 'FINALIZED') {
    await claimUnexplained(tx, txHash, withdrawal);
  }
  return resolved;
}

async function findDelivery(
  tx: Session,
  withdrawal: Withdrawal,
  { txHash, receipt, ownIndex }: RecheckInput,
): Promise<Delivery> {
  if (txHash === null) return { shows: 'unproven' };
  const canonical = (receipt && 'height' in receipt && receipt.canonicalHash) || txHash;
  const names = [txHash, spellHash(txHash), spellHash(canonical)];
  const claims = await claimsOn(tx, withdrawal.network, names);
  return deliveryIn(withdrawal, { txHash, receipt, ownIndex }, claims);
}
