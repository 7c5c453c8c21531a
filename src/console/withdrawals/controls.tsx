import type { ReactNode } from 'react';
import { api, byId, unwrap, type Withdrawal } from '../data/api.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Input } from '../ui/fields.tsx';
import { plural } from '../ui/format.ts';
import { NetworkFees } from './fees.tsx';
import { WithdrawalSummary } from './summary.tsx';

export function Cancel({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { id, actions } = withdrawal;
  if (!actions.includes('cancel')) return null;
  return (
    <ConfirmButton
      label="Cancel withdrawal"
      look="danger"
      question="Cancel this withdrawal?"
      consequence="It will never be paid, and the hold is released. This cannot be undone."
      details={<WithdrawalSummary withdrawal={withdrawal} />}
      onConfirm={async (note) => {
        await unwrap(api.POST('/v1/withdrawals/{id}/cancel', { ...byId(id), body: { note } }));
        return 'Cancelled, and the hold is released.';
      }}
    />
  );
}

export function BoostOrDrop({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { id, status, attempts, batchPosition, actions } = withdrawal;
  const others = (batchPosition?.size ?? 1) - 1;
  const details = (
    <>
      <WithdrawalSummary withdrawal={withdrawal} />
      {others > 0 && (
        <p>
          It shares its transaction with {plural(others, 'other withdrawal')}. A boost is for them
          all, and a drop sends the others back to the queue.
        </p>
      )}
      <NetworkFees withdrawal={withdrawal} />
      <Input
        label="Fee ceiling (optional)"
        name="maxNetworkFee"
        inputMode="decimal"
        hint="In the chain's own coin. It replaces the configured ceiling for this one attempt."
      />
    </>
  );
  const replace = (type: 'boost' | 'drop', note: string, maxNetworkFee?: string) =>
    unwrap(
      api.POST(`/v1/withdrawals/{id}/${type}`, { ...byId(id), body: { note, maxNetworkFee } }),
    );
  const dropping = attempts.at(-1)?.kind === 'drop';
  return (
    <>
      {actions.includes('boost') && (
        <ConfirmButton
          label="Boost"
          look={status === 'STUCK' ? 'primary' : undefined}
          question={dropping ? 'Boost the drop?' : 'Boost this withdrawal?'}
          consequence={
            dropping
              ? 'It is being dropped, so it is the drop that is signed again with a higher fee.'
              : 'The same payment is signed again with a higher fee. Only one of them can land.'
          }
          details={details}
          onConfirm={async (note, { maxNetworkFee }) => {
            await replace('boost', note, maxNetworkFee);
            return 'The boost is stored, and is being sent.';
          }}
        />
      )}
      {actions.includes('drop') && (
        <ConfirmButton
          label="Drop"
          look="danger"
          question="Drop this withdrawal?"
          consequence={
            withdrawal.txHash === null
              ? 'The provider is asked to cancel it. It may be too late, so the hold is released only once that is certain.'
              : 'A transaction that pays nobody races the payment. The payment can still win, so the hold is released only once the drop is final.'
          }
          details={details}
          onConfirm={async (note, { maxNetworkFee }) => {
            await replace('drop', note, maxNetworkFee);
            return 'The drop is being sent. It can still be paid until it shows as not paid.';
          }}
        />
      )}
    </>
  );
}
