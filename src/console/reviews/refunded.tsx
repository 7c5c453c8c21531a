import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useDeposit } from '../deposits/queries.ts';
import { DepositTransaction } from '../deposits/transaction.tsx';
import { shorten } from '../ui/format.ts';
import { ScreeningHits } from '../ui/hits.tsx';
import { FieldList } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Copyable, UserLink } from '../ui/values.tsx';

/** Whoever approves a refund must see whose money it is, and why it was not credited. */
export function RefundedDeposit({ id }: { id: string }): ReactNode {
  return (
    <div className="terms">
      <h3>The deposit that it refunds</h3>
      <Loaded from={useDeposit(id)}>
        {(deposit) =>
          deposit && (
            <>
              <FieldList
                of={{
                  Deposit: <Link href={`/deposits/${id}`}>{shorten(id)}</Link>,
                  Sender: deposit.from ? <Copyable text={deposit.from} /> : 'Unknown',
                  User: deposit.userId && <UserLink userId={deposit.userId} />,
                  Transaction: <DepositTransaction deposit={deposit} />,
                  Quarantined: deposit.reason?.message,
                }}
              />
              {deposit.hits && <ScreeningHits hits={deposit.hits} />}
            </>
          )
        }
      </Loaded>
    </div>
  );
}
