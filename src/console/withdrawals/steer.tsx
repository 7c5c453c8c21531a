import type { ReactNode } from 'react';
import { adviseOnWithdrawal } from '../../client/advice.ts';
import { api, byId, unwrap, type Withdrawal } from '../data/api.ts';
import { useRole } from '../data/caller.ts';
import { Action } from '../ui/confirm.tsx';
import { Input } from '../ui/fields.tsx';
import { REPLACEABLE } from './status.tsx';
import { Terms } from './terms.tsx';

export function Cancel({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { id, status, reason } = withdrawal;
  const unsigned =
    adviseOnWithdrawal(withdrawal)?.actions.includes('cancel') ||
    (status === 'POLICY_REVIEW' && reason?.code === 'approval_required');
  if (!useRole('operator', 'service') || !unsigned) return null;
  return (
    <Action
      label="Cancel withdrawal"
      look="danger"
      question="Cancel this withdrawal?"
      consequence="It will never be paid, and the hold is released. This cannot be undone."
      details={<Terms withdrawal={withdrawal} />}
      carryOut={async (note) => {
        await unwrap(api.POST('/v1/withdrawals/{id}/cancel', { ...byId(id), body: { note } }));
        return 'Cancelled, and the hold is released.';
      }}
    />
  );
}

export function BoostOrDrop({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { id, status, attempts } = withdrawal;
  if (!useRole('operator') || !REPLACEABLE.includes(status)) return null;
  const details = (
    <>
      <Terms withdrawal={withdrawal} />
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
      <Action
        label="Boost"
        look={status === 'STUCK' ? 'primary' : undefined}
        question={dropping ? 'Boost the drop?' : 'Boost this withdrawal?'}
        consequence={
          dropping
            ? 'It is being dropped, so it is the drop that is signed again with a higher fee.'
            : 'The same payment is signed again with a higher fee. Only one of them can land.'
        }
        details={details}
        carryOut={async (note, { maxNetworkFee }) => {
          await replace('boost', note, maxNetworkFee);
          return 'The boost is stored, and is being sent.';
        }}
      />
      {!dropping && (
        <Action
          label="Drop"
          look="danger"
          question="Drop this withdrawal?"
          consequence="A transaction that pays nobody races the payment. The payment can still win, so the hold is released only once the drop is final."
          details={details}
          carryOut={async (note, { maxNetworkFee }) => {
            await replace('drop', note, maxNetworkFee);
            return 'The drop is being sent. It can still be paid until it shows as dropped.';
          }}
        />
      )}
    </>
  );
}
