import type { Cell } from '@ton/core';
import { signVerify } from '@ton/crypto';
import { smallest } from '../../core/amount.ts';
import { BackendError, type Reason, reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Draft, PrepareContext, Prepared, Refusal } from '../../core/sender.ts';
import { type BatchItem, baseFee, costOf, fillBatch } from './batch.ts';
import { messageHash } from './executed.ts';
import { lockedReason } from './jettons.ts';
import type { Lane } from './lane.ts';
import type { Account } from './queries.ts';
import type { LaneMemory, SlotData } from './slot-data.ts';
import { messageFor, unpayableReason } from './transaction.ts';
import { verify } from './verify.ts';
import { type Request, seqnoOf, toPayload } from './wallet.ts';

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
  const locked = await lane.jettons.lockedAmong(
    payments.map(({ asset }) => asset),
    wallet.address,
    account.height,
  );
  const unpayable: Refusal[] = [];
  const offered = payments.flatMap((payment): BatchItem[] => {
    const { withdrawalId, asset } = payment;
    const reason = unpayableReason(payment, payer);
    if (reason) unpayable.push({ withdrawalId, retry: 'never', reason });
    else if (locked.includes(asset.symbol))
      unpayable.push({ withdrawalId, retry: 'wait', reason: lockedReason(asset.symbol) });
    if (reason || locked.includes(asset.symbol)) return [];
    const message = messageFor(payment, payer);
    return [{ payment, message, ...costOf(message, payment.asset.contract !== null, prices) }];
  });
  const batch = fillBatch(offered, {
    maxMessages: wallet.maxMessages,
    baseFee: baseFee(prices, nonce === 0),
    ceiling: settings.maxNetworkFee ?? 0n,
    spareCoin: smallest([context.spareCoin, account.balance]),
  });
  const refusals = [...unpayable, ...batch.refusals];
  if (batch.items.length === 0) return { drafts: [], refusals };

  // An endpoint that lags could otherwise date this request like the one that has just expired.
  const now = Math.max(account.time, (context.memory as LaneMemory)?.time ?? 0);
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
      if (signer.verified) return signature;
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

function refuseAll(payments: readonly Payment[], obstacle: Obstacle): Refusal[] {
  return payments.map(({ withdrawalId }) => ({ withdrawalId, ...obstacle }));
}
