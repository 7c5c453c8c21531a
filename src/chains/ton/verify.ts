import { Address, Cell, type MessageRelaxed } from '@ton/core';
import { invariant } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Draft } from '../../core/sender.ts';
import { readComment, readJettonTransfer } from './bodies.ts';
import type { Lane } from './lane.ts';
import { FORWARD_COINS, type Payer } from './transaction.ts';
import { fromPayload, type Request, SEND_MODE } from './wallet.ts';

/** Reads the bytes back, because the proof of expiry and every verdict rest on what they say. */
export function verify(
  { wallet, settings }: Lane,
  { attempt }: Draft,
  { request, payments, payer }: { request: Request; payments: Payment[]; payer: Payer },
): void {
  const signed = fromPayload(wallet, attempt.payload);
  invariant(signed.walletId === wallet.walletId, 'the request is for this wallet and network');
  invariant(signed.seqno === request.seqno, 'the request takes its own seqno');
  invariant(signed.validUntil === request.validUntil, 'the request expires when it should');
  invariant(attempt.maxFee <= (settings.maxNetworkFee ?? 0n), 'the fee is under the ceiling');
  invariant(signed.messages.length === payments.length, 'each payment has one message');
  for (const [index, payment] of payments.entries()) {
    const message = signed.messages[index];
    invariant(signed.modes[index] === SEND_MODE, 'each message is sent in the safe mode');
    invariant(message && pays(message, payment, payer), 'what is signed is what was asked');
  }
}

/** Whether a message, read back from signed bytes, makes this payment and does nothing else. */
export function pays(message: MessageRelaxed, payment: Payment, payer: Payer): boolean {
  const { info, init, body } = message;
  const { asset, units, destination } = payment;
  const { address: to, isBounceable } = Address.parseFriendly(destination.address);
  if (info.type !== 'internal' || init || info.value.other?.size) return false;
  if (asset.contract === null) {
    return (
      info.dest.equals(to) &&
      info.value.coins === units &&
      info.bounce === isBounceable &&
      (destination.memo === null ? body.equals(Cell.EMPTY) : readComment(body) === destination.memo)
    );
  }
  const transfer = readJettonTransfer(body);
  return (
    payer.jettonWallets.get(asset.contract)?.equals(info.dest) === true &&
    info.value.coins === payer.jettonGas &&
    info.bounce &&
    transfer?.units === units &&
    transfer.to.equals(to) &&
    transfer.excessTo?.equals(payer.address) === true &&
    transfer.forwardCoins === FORWARD_COINS &&
    transfer.memo === destination.memo
  );
}
