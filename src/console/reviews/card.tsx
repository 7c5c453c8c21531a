import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas, Withdrawal } from '../data/api.ts';
import { useIsApprover } from '../data/caller.ts';
import { formatAmount, humanize, sentence } from '../ui/format.ts';
import { Badge, Card } from '../ui/layout.tsx';
import { Ago, Copyable } from '../ui/values.tsx';
import { WithdrawalSummary } from '../withdrawals/summary.tsx';
import { Approvals } from './approvals.tsx';
import { Decide } from './decide.tsx';
import { Evidence } from './evidence.tsx';
import { RefundedDeposit } from './refunded.tsx';

/** The evidence beside the decision. `standalone` adds what the withdrawal's own page shows. */
export function ReviewCard(props: { withdrawal: Withdrawal; standalone?: boolean }): ReactNode {
  const { withdrawal, standalone } = props;
  const { id, amount, asset, reason, review, createdAt } = withdrawal;
  const approver = useIsApprover();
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
            <WithdrawalSummary withdrawal={withdrawal} />
          </div>
        )}
        <div>
          <h3>Evidence</h3>
          {approver ? (
            <Evidence evidence={review.evidence} chain={withdrawal.chain} />
          ) : (
            <p className="hint">For approvers only.</p>
          )}
        </div>
        {withdrawal.kind === 'refund' && (
          <RefundedDeposit id={withdrawal.metadata.depositId ?? ''} />
        )}
        <div className="decision">
          <Approvals review={review} />
          <Proposal review={review} />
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

function Proposal({ review: { proposal } }: { review: Schemas['Review'] }): ReactNode {
  if (!proposal) return null;
  return (
    <p>
      Proposed: <strong>{humanize(String(proposal.outcome))}</strong>{' '}
      {typeof proposal.txHash === 'string' && <Copyable text={proposal.txHash} short />}
    </p>
  );
}
