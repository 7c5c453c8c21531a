import type { ReactNode } from 'react';
import { api, byId, type Schemas, unwrap, type Withdrawal } from '../data/api.ts';
import { useCaller } from '../data/caller.ts';
import { Action } from '../ui/confirm.tsx';
import { Input, Select } from '../ui/fields.tsx';
import { plural } from '../ui/format.ts';
import { useCreator } from '../withdrawals/queries.ts';
import { Terms } from '../withdrawals/terms.tsx';

interface Open {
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

/** What an approver may do. If the creator cannot be read it offers all, and the API decides. */
export function Decide(open: Open): ReactNode {
  const { id, status } = open.withdrawal;
  const { name } = useCaller();
  const creator = useCreator(id);
  if (!creator.isFetched) return null;
  if (creator.data === name) {
    return <p className="hint">Your key requested it, so other approvers must decide.</p>;
  }
  return (
    <div className="actions">
      {status === 'POLICY_REVIEW' && <ApproveOrReject {...open} />}
      {status === 'NEEDS_REVIEW' && <Resolve {...open} />}
    </div>
  );
}

function ApproveOrReject({ withdrawal, review }: Open): ReactNode {
  const { name } = useCaller();
  const others = review.required - review.approvals.length - 1;
  const vote = async (ruling: 'approve' | 'reject', note: string): Promise<string> => {
    const request = { ...byId(withdrawal.id), body: { reviewId: review.id, note } };
    return resultOf(await unwrap(api.POST(`/v1/withdrawals/{id}/${ruling}`, request)));
  };
  return (
    <>
      {!review.approvals.some(({ actor }) => actor === name) && (
        <Action
          label="Approve"
          look="primary"
          question="Approve this withdrawal?"
          consequence={
            others > 0
              ? `It is paid as soon as it has ${plural(others, 'more approval')}.`
              : 'Yours is the last approval that it needs, so it is paid at once.'
          }
          details={<Terms withdrawal={withdrawal} />}
          carryOut={(note) => vote('approve', note)}
        />
      )}
      <Action
        label="Reject"
        look="danger"
        question="Reject this withdrawal?"
        consequence="It will never be paid, and the hold is released. This cannot be undone."
        details={<Terms withdrawal={withdrawal} />}
        carryOut={(note) => vote('reject', note)}
      />
    </>
  );
}

function Resolve({ withdrawal, review }: Open): ReactNode {
  const suggested = review.proposal?.txHash ?? review.evidence?.txHash ?? withdrawal.txHash;
  // One that is in a slot can get another only on proof, and never on a person's word.
  const outcomes =
    withdrawal.lane === null ? ['paid', 'not_paid', 'pending'] : ['paid', 'not_paid'];
  return (
    <Action
      label="Resolve"
      look="primary"
      question="What happened to this withdrawal?"
      consequence="Sluice looks at the chain again first. What it cannot verify takes two approvers who say the same. The outcome never reverses."
      details={
        <>
          <Terms withdrawal={withdrawal} />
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
      carryOut={async (note, entered) => {
        const outcome = entered.outcome as Withdrawal['outcome'];
        const txHash = outcome === 'paid' ? entered.txHash : undefined;
        const request = {
          ...byId(withdrawal.id),
          body: { reviewId: review.id, outcome, txHash, note },
        };
        return resultOf(await unwrap(api.POST('/v1/withdrawals/{id}/resolve', request)));
      }}
    />
  );
}

function resultOf({ review, outcome }: Withdrawal): string {
  if (!review) return DECIDED[outcome];
  return `Counted: ${review.approvals.length} of ${review.required}. It waits for another approver.`;
}
