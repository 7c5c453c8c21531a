import type { ReactNode } from 'react';
import type { Withdrawal } from '../data/api.ts';
import { humanize } from '../ui/format.ts';
import { FieldList } from '../ui/layout.tsx';
import { Amount, Copyable, UserText } from '../ui/values.tsx';

/** What a person must see of a withdrawal before deciding anything about it. */
export function WithdrawalSummary({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { amount, asset, chain, destination, kind, userId, requestId, createdBy } = withdrawal;
  return (
    <FieldList
      of={{
        Amount: <Amount amount={amount} asset={`${asset} on ${chain}`} />,
        To: <Copyable text={destination.address} />,
        Memo: destination.memo !== null && <UserText>{destination.memo}</UserText>,
        User: kind === 'user' && <UserText>{userId}</UserText>,
        Kind: kind !== 'user' && humanize(kind),
        Request: <UserText>{requestId}</UserText>,
        'Created by': createdBy,
      }}
    />
  );
}
