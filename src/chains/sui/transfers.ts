import type { Transfer } from '../../core/payment.ts';
import type { Outgoing } from '../../core/sender.ts';
import { contractOf, SUI } from './address.ts';
import type { BalanceChange, Executed } from './executed.ts';
import { readLabel } from './label.ts';

/**
 * What a transaction credited, read from its net balance changes. Those are the same whether the
 * money arrives as a coin or in an address balance, and whatever calls moved it.
 */
export function transfersOf(executed: Executed): (Transfer & { index: number })[] {
  const changes = withoutGas(executed);
  return changes.flatMap(({ address, type, units }, index) => {
    if (units <= 0n) return [];
    const payers = changes.filter((other) => other.type === type && other.units < 0n);
    // With no payer it came from a contract, and with several it cannot be told from which.
    const from = payers.length === 1 ? (payers[0]?.address ?? null) : null;
    return [{ from, to: address, contract: contractOf(type), units, memo: null, index }];
  });
}

export function outgoingOf(executed: Executed, wallet: string): Outgoing {
  const reference = readLabel(executed.bytes)?.reference ?? null;
  const transfers = transfersOf(executed)
    .filter(({ from, to }) => to !== wallet && (from ?? wallet) === wallet)
    .map(({ index: _, ...transfer }) => ({ ...transfer, reference }));
  return { id: executed.digest, nonce: null, transfers };
}

function withoutGas({ balances, gasOwner, netGas }: Executed): BalanceChange[] {
  return balances.map((change) =>
    change.address === gasOwner && change.type === SUI
      ? { ...change, units: change.units + netGas }
      : change,
  );
}
