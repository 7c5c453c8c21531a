import type { ReactNode } from 'react';
import { TxHash } from '../ui/values.tsx';
import type { Deposit } from './queries.ts';

export function DepositTransaction({ deposit }: { deposit: Deposit }): ReactNode {
  const { chain, txHash, foundByBalance } = deposit;
  if (!foundByBalance) return <TxHash chain={chain} txHash={txHash} />;
  return (
    <em>
      Unknown, in blocks {foundByBalance.fromHeight} to {foundByBalance.toHeight}
    </em>
  );
}
