import type { ReactNode } from 'react';
import { api, byId, type Schemas, unwrap, type Withdrawal } from '../data/api.ts';
import { Action } from '../ui/confirm.tsx';
import { Input, Select } from '../ui/fields.tsx';
import { wordsOf } from '../ui/format.ts';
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

export function Resolve({ withdrawal, review }: Open): ReactNode {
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

function resultOf({ review, status }: Withdrawal): string {
  if (!review) return `Decided. Its status is now: ${wordsOf(status).toLowerCase()}.`;
  return `Counted: ${review.approvals.length} of ${review.required}. It waits for another approver.`;
}
