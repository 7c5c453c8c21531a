import type { Cell } from '@ton/core';
import { signVerify } from '@ton/crypto';
import { smallest } from '../../core/amount.ts';
import { BackendError, invariant, type Reason, reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Draft, PrepareContext, Prepared, Refusal } from '../../core/sender.ts';
import { baseFee, costOf, fillBatch, type Item } from './batch.ts';
import type { Lane, Memory, SlotData } from './lane.ts';
import type { Account } from './node.ts';
import { flawOf, orderFor, type Payer, pays } from './order.ts';
import { messageHash } from './transaction.ts';
import { fromPayload, type Request, SEND_MODE, seqnoOf, toPayload } from './wallet.ts';

type Obstacle = Omit<Refusal, 'withdrawalId'>;

/** Puts as many payments as fit into one signed request. */
export async function prepare(
  lane: Lane,
  account: Account,
  offer: { payments: readonly Payment[]; context: PrepareContext; nonce: number },
): Promise<Prepared> {
  const { wallet, settings, options } = lane;
  const { payments, context, nonce } = offer;
  const obstacle = obstacleTo(lane, account, nonce, context.room);
  if (obstacle) return { drafts: [], refusals: refuseAll(payments, obstacle) };

  const prices = await lane.prices.current();
  const jettonWallets = await lane.jettons.walletsOf(wallet.address);
  const payer = { address: wallet.address, jettonWallets, jettonGas: options.jettonGas };
  const flawed: Refusal[] = [];
  const offered = payments.flatMap((payment): Item[] => {
    const reason = flawOf(payment, payer);
    if (reason) flawed.push({ withdrawalId: payment.withdrawalId, retry: 'never', reason });
    if (reason) return [];
    const message = orderFor(payment, payer);
    return [{ payment, message, ...costOf(message, payment.asset.contract !== null, prices) }];
  });
  const batch = fillBatch(offered, {
    maxMessages: wallet.maxMessages,
    baseFee: baseFee(prices, nonce === 0),
    ceiling: settings.maxNetworkFee ?? 0n,
    spareCoin: smallest([context.spareCoin, account.balance]),
  });
  const refusals = [...flawed, ...batch.refusals];
  if (batch.items.length === 0) return { drafts: [], refusals };

  // An endpoint that lags could otherwise date this request like the one that has just expired.
  const now = Math.max(account.time, (context.memory as Memory)?.time ?? 0);
  const request = {
    seqno: nonce,
    validUntil: now + Math.ceil(options.validFor / 1000),
    messages: batch.items.map(({ message }) => message),
  };
  const taken = batch.items.map(({ payment }) => payment);
  const signed = await sign(lane, request, context.signal);
  if ('refused' in signed) {
    const unsigned = refuseAll(taken, { retry: 'elsewhere', reason: signed.refused });
    return { drafts: [], refusals: [...refusals, ...unsigned] };
  }
  const draft = draftOf(lane, account, {
    request,
    ...signed,
    payments: taken,
    maxFee: batch.maxFee,
  });
  verify(lane, draft, { request, payments: taken, payer });
  return { drafts: [draft], refusals };
}

function obstacleTo(
  lane: Lane,
  account: Account,
  nonce: number,
  room: number,
): Obstacle | undefined {
  const obstacle = (retry: Refusal['retry'], code: string, message: string) => ({
    retry,
    reason: { code, message },
  });
  const seqno = seqnoOf(lane.wallet, account);
  if (room < 1) return obstacle('next', 'lane_busy', 'The wallet has a message in flight');
  if (seqno === null) return obstacle('elsewhere', 'wallet_frozen', 'The wallet is frozen');
  if (account.data && !lane.wallet.readState(account.data.beginParse()).takesSignatures) {
    return obstacle('elsewhere', 'wallet_locked', "An extension has turned the wallet's key off");
  }
  if (seqno === nonce) return undefined;
  const message = `The wallet is at seqno ${seqno}, and the lane at ${nonce}`;
  return obstacle(seqno < nonce ? 'wait' : 'elsewhere', 'nonce_mismatch', message);
}

async function sign(
  { wallet, signer }: Lane,
  request: Request,
  signal: AbortSignal,
): Promise<{ body: Cell } | { refused: Reason }> {
  try {
    const body = await wallet.sign(request, async (cell) => {
      const signature = Buffer.from(await signer.sign(cell.hash(), signal));
      const publicKey = Buffer.from(signer.publicKey);
      if (signature.length === 64 && signVerify(cell.hash(), signature, publicKey))
        return signature;
      throw new BackendError('bad_signature', "The signature does not match the wallet's key");
    });
    return { body };
  } catch (error) {
    return { refused: reasonOf(error) };
  }
}

function draftOf(
  { wallet }: Lane,
  account: Account,
  signed: { request: Request; body: Cell; payments: Payment[]; maxFee: bigint },
): Draft {
  const { request, body, maxFee } = signed;
  const withdrawalIds = signed.payments.map(({ withdrawalId }) => withdrawalId);
  const key = messageHash(wallet.address, body);
  const signedAfter = { height: account.height, lt: account.last?.lt ?? '0' };
  const data: SlotData = { withdrawalIds, validUntil: request.validUntil, signedAfter };
  const payload = toPayload(wallet, body, request.seqno);
  return {
    withdrawalIds,
    nonce: request.seqno,
    attempt: { key, txHash: key, payload, maxFee },
    data,
  };
}

/** Reads the bytes back, because the proof of expiry and every verdict rest on what they say. */
function verify(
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

function refuseAll(payments: readonly Payment[], obstacle: Obstacle): Refusal[] {
  return payments.map(({ withdrawalId }) => ({ withdrawalId, ...obstacle }));
}
