import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas, Withdrawal } from '../data/api.ts';
import { useRole } from '../data/caller.ts';
import { formatAmount, sentence, wordsOf } from '../ui/format.ts';
import { Badge, Card } from '../ui/layout.tsx';
import { Ago, Copyable } from '../ui/values.tsx';
import { Terms } from '../withdrawals/terms.tsx';
import { Decide } from './decide.tsx';
import { Evidence } from './evidence.tsx';

/** The evidence beside the decision. `standalone` adds what the withdrawal's own page shows. */
export function ReviewCard(props: { withdrawal: Withdrawal; standalone?: boolean }): ReactNode {
  const { withdrawal, standalone } = props;
  const { id, amount, asset, reason, review, createdAt } = withdrawal;
  const approver = useRole('approver');
  if (!review) return null;
  const about = (
    <>
      {reason && sentence(reason.message)} Requested <Ago time={createdAt} />.
    </>
  );
  return (
    <Card
      title={standalone ? `${formatAmount(amount)} ${asset}` : 'Review'}
      hint={standalone && about}
      actions={
        <>
          {standalone && <Link href={`/withdrawals/${id}`}>See the withdrawal</Link>}
          <Kind withdrawal={withdrawal} />
        </>
      }
    >
      <div className="review">
        {standalone && (
          <div className="terms">
            <h3>Withdrawal</h3>
            <Terms withdrawal={withdrawal} />
          </div>
        )}
        <div>
          <h3>Evidence</h3>
          {approver ? (
            <Evidence withdrawal={withdrawal} />
          ) : (
            <p className="hint">For approvers only.</p>
          )}
        </div>
        <div className="decision">
          <Approvals review={review} />
          {approver && <Decide withdrawal={withdrawal} review={review} />}
        </div>
      </div>
    </Card>
  );
}

function Kind({ withdrawal: { status, reason } }: { withdrawal: Withdrawal }): ReactNode {
  if (status === 'NEEDS_REVIEW') return <Badge tone="bad">Unproven outcome</Badge>;
  if (reason?.code === 'compliance_review') return <Badge tone="bad">Compliance review</Badge>;
  return <Badge tone="warn">Approval</Badge>;
}

function Approvals({ review }: { review: Schemas['Review'] }): ReactNode {
  const { approvals, required, proposal } = review;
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
      {proposal && (
        <p>
          Proposed: <strong>{wordsOf(String(proposal.outcome))}</strong>{' '}
          {typeof proposal.txHash === 'string' && <Copyable text={proposal.txHash} short />}
        </p>
      )}
    </>
  );
}
