import type { Transaction } from '@ton/core';
import { sum } from '../../../core/amount.ts';
import type { Spend } from '../../../core/chain.ts';
import type { Transfer } from '../../../core/payment.ts';
import { account, canonical } from '../address.ts';
import {
  isJettonGas,
  readComment,
  readCredit,
  readCreditComment,
  readJettonTransfer,
} from '../bodies.ts';
import { balanceChange, bounceOf, executed, received, sent } from '../executed.ts';
import { isOutgoing } from '../transfers.ts';

// What one transaction did to a watched address's money. Jettons are judged only in the jetton
// wallet that the configured master names for the owner. A notification proves nothing, since
// anyone can send one, and a real transfer need not.

/** The account that holds one asset for one owner: the owner itself, or its jetton wallet. */
export type Holder = { owner: string; contract: string | null };

export function arrivalIn(transaction: Transaction, holder: Holder): Transfer | undefined {
  const message = received(transaction);
  if (!message || message.info.bounced) return undefined;
  const { info, body } = message;
  const { owner: to, contract } = holder;
  if (contract === null) {
    if (info.value.coins === 0n || isJettonGas(body) || bounceOf(transaction)) return undefined;
    const memo = readComment(body);
    return { from: canonical(info.src), to, contract, units: info.value.coins, memo };
  }

  // A jetton wallet takes a credit only from its master, or from another wallet of that master.
  const credited = executed(transaction) ? (readCredit(body) ?? 0n) : 0n;
  const units = credited - sum(sent(transaction).map((one) => readCredit(one.body) ?? 0n));
  if (units <= 0n) return undefined;
  const from = info.src.equals(account(contract)) ? canonical(info.src) : null;
  return { from, to, contract, units, memo: readCreditComment(body) };
}

export function spendsIn(transaction: Transaction, holder: Holder): Pick<Spend, 'units' | 'to'>[] {
  const inbound = received(transaction);
  if (holder.contract !== null) {
    const request = inbound && executed(transaction) && readJettonTransfer(inbound.body);
    return request && request.units > 0n
      ? [{ units: request.units, to: canonical(request.to) }]
      : [];
  }
  if (!isOutgoing(transaction)) return [];
  // The coin that goes with a jetton transfer is part of the fee.
  const paid = sent(transaction)
    .filter(({ info, body }) => !info.bounced && !readJettonTransfer(body))
    .map(({ info }) => ({ units: info.value.coins, to: canonical(info.dest) }));
  const lost = (inbound?.info.value.coins ?? 0n) - balanceChange(transaction);
  const fee = { units: lost - sum(paid.map(({ units }) => units)), to: null };
  return [...paid, fee].filter(({ units }) => units > 0n);
}
