import type { ScannedTransfer, Spend } from '../../../core/chain.ts';
import type { Transfer } from '../../../core/payment.ts';
import { addressIn, checksummed } from '../address.ts';
import type { FullBlock } from '../blocks.ts';
import { coinCollectedBy } from '../contracts/factory.ts';
import { itemsOf } from '../intents.ts';
import { type IndexedTransfer, outcomeOf, transfersOf } from '../receipt.ts';
import { quantity, type WireLog, type WireReceipt, type WireTransaction } from '../replies.ts';
import type { InternalTransfers } from './traces.ts';

export interface Effects {
  transfers: Omit<ScannedTransfer, 'confirmed'>[];
  spends: Spend[];
}

/** An address whose money a transaction may have changed. */
export interface Party {
  txHash: string;
  address: string;
}

/** `logs` are the block's own. */
export function partiesIn(
  { transactions }: FullBlock,
  logs: readonly WireLog[],
  internal: InternalTransfers,
): Party[] {
  const inTransactions = transactions.flatMap((transaction) => {
    const { hash: txHash, from, to, input: data } = transaction;
    const value = quantity(transaction.value);
    const traced = (internal.get(txHash) ?? []).flatMap((one) => [one.from ?? [], one.to].flat());
    const collected = to
      ? itemsOf({ to, value, data }, from).flatMap((one) => one.source ?? [])
      : [];
    const payee = to && value > 0n ? [checksummed(to)] : [];
    return [checksummed(from), ...payee, ...traced, ...collected].map((address) => ({
      txHash,
      address,
    }));
  });
  const inLogs = logs.flatMap(({ transactionHash: txHash, topics }) =>
    topics.slice(1, 3).map((word) => ({ txHash, address: checksummed(addressIn(word)) })),
  );
  return [...inTransactions, ...inLogs];
}

/** A system transaction, such as Polygon's for bridged tokens, has a receipt and is in no block. */
export function effectsOf(
  transaction: WireTransaction | undefined,
  receipt: WireReceipt,
  internal: InternalTransfers,
): Effects {
  const { txHash, block, succeeded, networkFee, tokenTransfers } = outcomeOf(receipt);
  const place = { txHash, height: block.height };
  const visible = transaction ? transfersOf(transaction, receipt) : tokenTransfers;
  const moved = succeeded ? visible.filter(({ units }) => units > 0n) : [];
  const traced = succeeded ? (internal.get(txHash) ?? []) : [];
  const spends = [...moved, ...coinSentByCode(receipt, traced)].flatMap(
    ({ from, to, contract, units }): Spend[] =>
      from === null || from === to ? [] : [{ address: from, to, contract, units, ...place }],
  );
  if (transaction && networkFee > 0n) {
    const address = checksummed(transaction.from);
    spends.push({ address, to: null, contract: null, units: networkFee, ...place });
  }
  return { transfers: [...moved, ...traced].map((one) => ({ ...one, ...place })), spends };
}

/** The factory logs what it collects, so that shows with no trace, and must not count twice with one. */
function coinSentByCode(
  { logs }: WireReceipt,
  traced: readonly IndexedTransfer[],
): Omit<Transfer, 'memo'>[] {
  const logged = logs.flatMap((log) => coinCollectedBy(log) ?? []);
  const collected = new Set<string | null>(logged.map(({ from }) => from));
  return [
    ...logged.map((one) => ({ contract: null, ...one })),
    ...traced.filter(({ from }) => !collected.has(from)),
  ];
}
