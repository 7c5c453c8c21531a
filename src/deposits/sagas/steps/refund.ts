import { BackendError, invariant } from '../../../core/errors.ts';
import { HOUSE_USER } from '../../../core/ids.ts';
import { outcomeOf } from '../../../core/status.ts';
import type { Context } from '../../../db/context.ts';
import { findWithdrawal } from '../../../payments/queries/withdrawals.ts';
import type { Withdrawal } from '../../../payments/rules/withdrawal.ts';
import { screen } from '../../../policy/actions/screen.ts';
import { priceRefund, refundOrderOf } from '../../actions/order-refund.ts';
import { FLAGGED } from '../../rules/deposit.ts';
import * as refunds from '../../rules/refund.ts';
import type { StepResults } from '../saga.ts';
import type { StepDependencies } from './dependencies.ts';
import { readRefund, updateRefund } from './update.ts';

/** The config may have changed since the order, so it is checked again before any money moves. */
export async function initialise(
  deps: StepDependencies,
  id: string,
): Promise<StepResults['initialise']> {
  const { context, directory } = deps;
  const ordered = await readRefund(context.database, id);
  const priced = await priceRefund(context, directory, ordered.deposit, ordered.refund.destination);
  const { refund } = await updateRefund(context, id, (from, now) =>
    'code' in priced ? refunds.refuse(from, priced, now) : refunds.initialise(from, now),
  );
  return refund.status === 'FAILED' ? 'refused' : 'ready';
}

export async function screenDestination(
  { context, screening }: StepDependencies,
  id: string,
): Promise<StepResults['screenDestination']> {
  const { deposit, refund } = await readRefund(context.database, id);
  if (refunds.verdictOn(refund) !== 'pending') return refunds.verdictOn(refund);
  const { chain, asset, amount, userId } = deposit;
  const transfer = { id, chain, asset: asset.symbol, amount, at: refund.createdAt };
  const parties = { userId: userId ?? HOUSE_USER, ...refund.destination };
  const subject = { direction: 'withdrawal', ...transfer, ...parties } as const;
  const screened = await screen(screening, subject, refund.screening?.progress);
  // The first verdict stands.
  const stored = await updateRefund(context, id, (from) =>
    from.refund.status === 'SCREENING' && refunds.verdictOn(from.refund) === 'pending'
      ? { ...from, refund: { ...from.refund, screening: screened }, quiet: true }
      : null,
  );
  if (screened.verdict === 'pending' && screened.outage) {
    throw new BackendError(screened.outage.code, screened.outage.message);
  }
  return refunds.verdictOn(stored.refund);
}

export async function refuse({ context }: StepDependencies, id: string): Promise<'done'> {
  await updateRefund(context, id, (from, now) => refunds.refuse(from, FLAGGED, now));
  return 'done';
}

export async function moveAsset({ context }: StepDependencies, id: string): Promise<'done'> {
  await updateRefund(context, id, refunds.fund);
  return 'done';
}

export async function requestWithdrawal(
  { context, intake }: StepDependencies,
  id: string,
): Promise<StepResults['requestWithdrawal']> {
  const { deposit, refund } = await readRefund(context.database, id);
  if (refund.status !== 'FUNDED') return 'done';
  const decision = await intake.withdraw({
    ...refundOrderOf(deposit, refund.destination),
    requestId: refunds.withdrawalRequestId(deposit.id, refund.ordinal),
    actor: refund.orderedBy,
    metadata: { depositId: deposit.id, refundId: id },
    own: { kind: 'refund', fundedBy: 'refunding' },
  });
  if (decision.result === 'unavailable') return 'pending';
  // A refusal that stored nothing is retried: another try may be creating the withdrawal now.
  if (!('record' in decision)) {
    throw new BackendError(decision.reason.code, decision.reason.message);
  }
  await updateRefund(context, id, refunds.markSent);
  return 'done';
}

export async function readOutcome(
  { context }: StepDependencies,
  id: string,
): Promise<StepResults['readOutcome']> {
  return outcomeOf((await withdrawalOf(context, id)).status);
}

export async function complete({ context }: StepDependencies, id: string): Promise<'done'> {
  const withdrawal = await withdrawalOf(context, id);
  await updateRefund(context, id, (from, now) => refunds.complete(from, withdrawal, now));
  return 'done';
}

export async function moveBack({ context }: StepDependencies, id: string): Promise<'done'> {
  const withdrawal = await withdrawalOf(context, id);
  await updateRefund(context, id, (from, now) => refunds.compensate(from, withdrawal, now));
  return 'done';
}

async function withdrawalOf({ database }: Context, id: string): Promise<Withdrawal> {
  const { refund } = await readRefund(database, id);
  const withdrawal = await findWithdrawal(database, refund.withdrawalId);
  invariant(withdrawal, 'a refund that was sent has a withdrawal');
  return withdrawal;
}
