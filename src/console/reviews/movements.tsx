import type { ReactNode } from 'react';
import { api, byId, type Schemas, unwrap } from '../data/api.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { formatAmount, humanize } from '../ui/format.ts';
import { Badge, Card, FieldList } from '../ui/layout.tsx';
import { Ago, Amount, JsonTree, Quote, UserLink, UserText } from '../ui/values.tsx';
import { Approvals, counted, effectOfApproving } from './approvals.tsx';
import { useWaitingMovements } from './queries.ts';

type Movement = Schemas['Movement'];

/** A credit or a debit that waits for approvers. */
export function MovementCard({ movement }: { movement: Movement }): ReactNode {
  const { id, kind, amount, asset, review, actions, createdAt } = movement;
  const vote = (ruling: 'approve' | 'reject') => async (note: string) => {
    const after = await unwrap(
      api.POST(`/v1/movements/{id}/${ruling}`, { ...byId(id), body: { note } }),
    );
    if (after.status === 'AWAITING_APPROVAL' && after.review) return counted(after.review);
    return `The ${kind} is ${after.status.toLowerCase()}.`;
  };
  const terms = <Terms movement={movement} />;
  return (
    <Card
      title={`${humanize(kind)} of ${formatAmount(amount)} ${asset}`}
      hint={
        <>
          Requested <Ago time={createdAt} />.
        </>
      }
      actions={<Badge tone="warn">{humanize(kind)}</Badge>}
    >
      <div className="review">
        <div className="terms">{terms}</div>
        <div className="decision">
          {review && <Approvals review={review} />}
          <div className="actions">
            {actions.includes('approve') && (
              <ConfirmButton
                label="Approve"
                look="primary"
                question={`Approve this ${kind}?`}
                consequence={<Effect id={id} />}
                details={terms}
                onConfirm={vote('approve')}
              />
            )}
            {actions.includes('reject') && (
              <ConfirmButton
                label="Reject"
                look="danger"
                question={`Reject this ${kind}?`}
                consequence="The balance stays as it is. This cannot be undone."
                details={terms}
                onConfirm={vote('reject')}
              />
            )}
          </div>
        </div>
      </div>
    </Card>
  );
}

function Effect({ id }: { id: string }): ReactNode {
  const latest = useWaitingMovements().data?.data.find((movement) => movement.id === id);
  return effectOfApproving(latest?.review, 'the balance changes');
}

function Terms({ movement }: { movement: Movement }): ReactNode {
  const { amount, asset, userId, requestId, createdBy, note, metadata } = movement;
  return (
    <FieldList
      of={{
        Amount: <Amount amount={amount} asset={asset} />,
        User: <UserLink userId={userId} />,
        Request: <UserText>{requestId}</UserText>,
        'Created by': createdBy,
        Why: note ? <Quote>{note}</Quote> : 'No reason was given',
        Metadata: Object.keys(metadata).length > 0 && <JsonTree value={metadata} />,
      }}
    />
  );
}
