import type { ReactNode } from 'react';
import { api, byId, type Schemas, unwrap, type Withdrawal } from '../data/api.ts';
import { useCaller } from '../data/caller.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { type FormValues, Input, Select } from '../ui/fields.tsx';
import { useWithdrawal } from '../withdrawals/queries.ts';
import { WithdrawalSummary } from '../withdrawals/summary.tsx';
import { counted, effectOfApproving } from './approvals.tsx';

interface OpenReview {
  withdrawal: Withdrawal;
  review: Schemas['Review'];
}

const RESOLUTIONS: Record<string, string> = {
  paid: 'It was paid: charge the user',
  not_paid: 'It was not paid and never will be: release the hold',
  pending: 'That was another payment: send this one',
};

const DECIDED: Record<Withdrawal['outcome'], string> = {
  pending: 'Decided: it goes on to be paid.',
  paid: 'Decided: it was paid, and the user is charged.',
  not_paid: 'Decided: it is not paid, and the hold is released.',
};

export function Decide(open: OpenReview): ReactNode {
  const { withdrawal, review } = open;
  const { actions, createdBy, status } = withdrawal;
  const { name } = useCaller();
  if (createdBy === name) {
    return <p className="hint">Your key requested it, so other approvers must decide.</p>;
  }
  const approved = review.approvals.some(({ actor }) => actor === name);
  const blocked =
    status === 'POLICY_REVIEW' &&
    !approved &&
    actions.includes('reject') &&
    !actions.includes('approve');
  return (
    <>
      {blocked && <p className="hint">No approval overrides a block. Lift that first.</p>}
      <div className="actions">
        {actions.includes('approve') && <Approve {...open} />}
        {actions.includes('reject') && <Reject {...open} />}
        {actions.includes('resolve') && <Resolve {...open} />}
      </div>
    </>
  );
}

function voteOn({ withdrawal, review }: OpenReview, ruling: 'approve' | 'reject') {
  return async (note: string, { confidentialNote }: FormValues): Promise<string> => {
    const body = { reviewId: review.id, note, confidentialNote };
    return resultOf(
      await unwrap(api.POST(`/v1/withdrawals/{id}/${ruling}`, { ...byId(withdrawal.id), body })),
    );
  };
}

function Approve(open: OpenReview): ReactNode {
  return (
    <ConfirmButton
      label="Approve"
      look="primary"
      question="Approve this withdrawal?"
      consequence={<Effect {...open} />}
      details={<WithdrawalSummary withdrawal={open.withdrawal} />}
      confidential
      onConfirm={voteOn(open, 'approve')}
    />
  );
}

/** Others may approve while the dialog is open. */
function Effect({ withdrawal, review }: OpenReview): ReactNode {
  const latest = (useWithdrawal(withdrawal.id).data ?? withdrawal).review;
  return effectOfApproving(latest?.id === review.id ? latest : null, 'it is paid');
}

function Reject(open: OpenReview): ReactNode {
  return (
    <ConfirmButton
      label="Reject"
      look="danger"
      question="Reject this withdrawal?"
      consequence="It will never be paid, and the hold is released. This cannot be undone."
      details={<WithdrawalSummary withdrawal={open.withdrawal} />}
      confidential
      onConfirm={voteOn(open, 'reject')}
    />
  );
}

function Resolve({ withdrawal, review }: OpenReview): ReactNode {
  const suggested = review.proposal?.txHash ?? review.evidence?.txHash ?? withdrawal.txHash;
  // One that is in a slot can get another only on proof, and never on a person's word.
  const outcomes =
    withdrawal.lane === null ? ['paid', 'not_paid', 'pending'] : ['paid', 'not_paid'];
  return (
    <ConfirmButton
      label="Resolve"
      look="primary"
      question="What happened to this withdrawal?"
      consequence="Sluice looks at the chain again first. What it cannot verify takes two approvers who say the same. The outcome never reverses."
      details={
        <>
          <WithdrawalSummary withdrawal={withdrawal} />
          <Select
            label="Outcome"
            name="outcome"
            none="Choose…"
            options={outcomes}
            nameOf={(outcome) => RESOLUTIONS[outcome] ?? outcome}
            required
          />
          <Input
            label="The transaction that paid it"
            name="txHash"
            defaultValue={typeof suggested === 'string' ? suggested : undefined}
            hint="Used only if it was paid."
          />
        </>
      }
      confidential
      onConfirm={async (note, entered) => {
        const outcome = entered.outcome as Withdrawal['outcome'];
        const txHash = outcome === 'paid' ? entered.txHash : undefined;
        const request = {
          ...byId(withdrawal.id),
          body: {
            reviewId: review.id,
            outcome,
            txHash,
            note,
            confidentialNote: entered.confidentialNote,
          },
        };
        return resultOf(await unwrap(api.POST('/v1/withdrawals/{id}/resolve', request)));
      }}
    />
  );
}

function resultOf({ review, outcome }: Withdrawal): string {
  return review ? counted(review) : DECIDED[outcome];
}
