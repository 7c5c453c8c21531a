import type { ReactNode } from 'react';
import type { Schemas } from '../data/api.ts';
import { plural } from '../ui/format.ts';
import { Ago } from '../ui/values.tsx';

type Review = Schemas['Approvals'];

export function Approvals({ review: { approvals, required } }: { review: Review }): ReactNode {
  return (
    <>
      <h3>
        Approvals: {approvals.length} of {required}
      </h3>
      {approvals.map(({ actor, at }) => (
        <p key={actor}>
          {actor}, <Ago time={at} />
        </p>
      ))}
    </>
  );
}

/** What one more approval does. `effect` is such as "it is paid". Null is a review that has closed. */
export function effectOfApproving(review: Review | null | undefined, effect: string): string {
  if (!review) return 'It no longer waits for approval.';
  const others = review.required - review.approvals.length - 1;
  return others > 0
    ? `After yours it needs ${plural(others, 'more approval')}, and then ${effect}.`
    : `Yours is the last approval that it needs, so ${effect} at once.`;
}

export function counted({ approvals, required }: Review): string {
  return `Counted: ${approvals.length} of ${required}. It waits for another approver.`;
}
