import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, byId, nullIfNotFound, unwrap, type Withdrawal } from '../data/api.ts';
import { FieldList } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Ago, Amount } from '../ui/values.tsx';

/** Each read may cost a call to the chain's endpoint. */
const FRESH_MS = 4000;

/** Each is the most that the whole transaction can cost. Nothing once it has left its slot. */
export function NetworkFees({
  withdrawal: { id, attempts },
}: {
  withdrawal: Withdrawal;
}): ReactNode {
  const fees = useQuery({
    queryKey: ['fees', id, attempts.length],
    queryFn: () =>
      unwrap(api.GET('/v1/withdrawals/{id}/network-fees', byId(id))).catch(nullIfNotFound),
    staleTime: FRESH_MS,
  });
  return (
    <Loaded from={fees}>
      {(read) => {
        if (!read) return null;
        const fee = (amount: string | null, none: string): ReactNode =>
          amount === null ? none : <Amount amount={amount} asset={read.asset} />;
        return (
          <FieldList
            across
            of={{
              'Fee offered': fee(read.offered, 'Unknown'),
              'Market fee': fee(read.market, 'Unknown'),
              Ceiling: fee(read.ceiling, 'None'),
              Read: <Ago time={read.readAt} />,
            }}
          />
        );
      }}
    </Loaded>
  );
}
