import type { ReactNode } from 'react';
import { api, byId, unwrap } from '../data/api.ts';
import { useChain } from '../data/queries.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Input } from '../ui/fields.tsx';
import { FieldList } from '../ui/layout.tsx';
import { Amount, Copyable, UserText } from '../ui/values.tsx';
import { doubtAbout } from '../users/queries.ts';
import type { Deposit } from './queries.ts';

const RULE_OUT = {
  code: 'possibly_refunded',
  fields: (
    <Input
      label="Transactions ruled out"
      name="ruledOut"
      hint="The hashes that you found not to be its refund, with spaces between. If one was, the deposit is given out twice."
    />
  ),
};

const hashesIn = (text?: string): string[] | undefined => text?.match(/[^\s,]+/g) ?? undefined;

export function ReleaseOrRefund({ deposit }: { deposit: Deposit }): ReactNode {
  const { id, amount, asset, chain, from, userId, refunds, actions } = deposit;
  const memoRule = useChain(chain)?.memo ?? 'none';
  const terms = (
    <FieldList
      of={{
        Amount: <Amount amount={amount} asset={`${asset} on ${chain}`} />,
        From: from && <Copyable text={from} />,
        User: userId && <UserText>{userId}</UserText>,
      }}
    />
  );
  // Two approvers who order the same refund, or one who presses twice, make one request.
  const requestId = `console-${id}-${refunds.length + 1}`;
  return (
    <>
      {actions.includes('release') && (
        <ConfirmButton
          label="Release"
          question="Release this deposit to its user?"
          consequence="Once enough approvers agree, it leaves quarantine and the user can spend it at once. This cannot be undone."
          details={
            <>
              {terms}
              {userId === null && <Input label="The user it belongs to" name="owner" required />}
            </>
          }
          override={RULE_OUT}
          confidential
          warn={({ owner }) => doubtAbout(owner)}
          onConfirm={async (note, { owner, ruledOut, confidentialNote }) => {
            const body = { note, confidentialNote, userId: owner, ruledOut: hashesIn(ruledOut) };
            const after = await unwrap(
              api.POST('/v1/deposits/{id}/release', { ...byId(id), body }),
            );
            return after.status === 'CREDITED'
              ? 'Released to its user.'
              : 'Approved. It needs another approver.';
          }}
        />
      )}
      {actions.includes('refund') && (
        <ConfirmButton
          label="Refund"
          question="Refund this deposit?"
          consequence="The address is screened, a large refund goes to other approvers, and then the deposit is sent there. A payment cannot be undone."
          details={
            <>
              {terms}
              <Input
                label="Send it to"
                name="address"
                hint="Ask the sender. The address that it came from may be an exchange's, and not theirs."
                required
              />
              {memoRule !== 'none' && (
                <Input label="Memo" name="memo" required={memoRule === 'required'} />
              )}
            </>
          }
          override={RULE_OUT}
          confidential
          onConfirm={async (note, { address = '', memo, ruledOut, confidentialNote }) => {
            const destination = { address, memo };
            const body = {
              requestId,
              destination,
              note,
              confidentialNote,
              ruledOut: hashesIn(ruledOut),
            };
            await unwrap(api.POST('/v1/deposits/{id}/refund', { ...byId(id), body }));
            return 'The refund is ordered.';
          }}
        />
      )}
    </>
  );
}
