import { sum } from '../../core/amount.ts';
import { type Spend, UNTRACED } from '../../core/chain.ts';
import type { Transfer } from '../../core/payment.ts';
import type { Outgoing } from '../../core/sender.ts';
import { contractOf, SUI } from './address.ts';
import { readLabel } from './reference.ts';
import type { BalanceChange, Executed } from './replies.ts';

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

/**
 * What a transaction took from each address. Its gas is apart, and goes to nobody. A storage rebate
 * can make that negative, and would otherwise look like a deposit that the scan missed.
 */
export function spendsOf(executed: Executed): Omit<Spend, 'txHash' | 'height'>[] {
  const transfers = transfersOf(executed);
  const spends = withoutGas(executed).flatMap(({ address, type, units: change }) => {
    if (change >= 0n) return [];
    const contract = contractOf(type);
    const paid = transfers.filter((one) => one.from === address && one.contract === contract);
    // Otherwise a contract took or added some, and whose money went where cannot be told.
    const isTraced = sum(paid.map(({ units }) => units)) === -change;
    const parts = isTraced ? paid : [{ to: UNTRACED, units: -change }];
    return parts.map(({ to, units }) => ({ address, contract, units, to }));
  });
  const gas = { address: executed.gasOwner, contract: null, units: executed.netGas, to: null };
  return gas.units !== 0n ? [...spends, gas] : spends;
}

/** What the wallet paid, or collected from an address whose gas it paid. */
export function outgoingOf(executed: Executed, wallet: string): Outgoing {
  const reference = readLabel(executed.bytes)?.reference ?? null;
  const isSponsor = executed.gasOwner === wallet && executed.sender !== wallet;
  const transfers = transfersOf(executed)
    .filter(({ from, to }) => (to === wallet ? isSponsor : (from ?? wallet) === wallet))
    .map(({ index: _, ...transfer }) => ({ ...transfer, reference }));
  return { id: executed.digest, nonce: null, transfers };
}

/** A gas owner that received exactly what its gas cost has no change listed, and so comes last. */
function withoutGas({ balances, gasOwner, netGas }: Executed): BalanceChange[] {
  const paysGas = ({ address, type }: BalanceChange) => address === gasOwner && type === SUI;
  const all = balances.some(paysGas)
    ? balances
    : [...balances, { address: gasOwner, type: SUI, units: 0n }];
  return all.map((change) =>
    paysGas(change) ? { ...change, units: change.units + netGas } : change,
  );
}
