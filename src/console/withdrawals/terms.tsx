import type { ReactNode } from 'react';
import type { Withdrawal } from '../data/api.ts';
import { Facts } from '../ui/layout.tsx';
import { Amount, Copyable, UserText } from '../ui/values.tsx';

/** What a person must see of a withdrawal before deciding anything about it. */
export function Terms({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { amount, asset, chain, destination, userId, requestId } = withdrawal;
  return (
    <Facts
      of={{
        Amount: <Amount amount={amount} asset={`${asset} on ${chain}`} />,
        To: <Copyable text={destination.address} />,
        Memo: destination.memo !== null && <UserText>{destination.memo}</UserText>,
        User: <UserText>{userId}</UserText>,
        Request: <UserText>{requestId}</UserText>,
      }}
    />
  );
}
