import { beginCell, type MessageRelaxed, storeMessageRelaxed } from '@ton/core';
import { formatUnits, smallest } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Refusal } from '../../core/sender.ts';
import { gasFee, type Prices, sizeFee, sizeOf, tariffFor } from './fees.ts';

/** Nodes relay at most 65,535 bytes. The rest is for the signature and the wallet's code. */
const MAX_REQUEST_BYTES = 63_000;
/** A cell's descriptors, padding and the reference to it. */
const BYTES_PER_CELL = 5n;

// Ceilings for both wallet contracts, which the tests hold against the real ones.
const REQUEST_GAS = 6000n;
const GAS_PER_MESSAGE = 800n;
const GAS_TO_RECEIVE = 1500n;
const REQUEST_SIZE = { cells: 3n, bits: 1200n };
const DEPLOYMENT_SIZE = { cells: 25n, bits: 7000n };
const ACTION_SIZE = { cells: 1n, bits: 40n };
/** A jetton transfer with a comment of one cell. */
const TYPICAL_SIZE = { cells: 4n, bits: 2400n };

interface Cost {
  /** The native coin that is paid to the recipient. */
  amount: bigint;
  /** The most that leaves the wallet besides. */
  fee: bigint;
  /** The most of `amount` that a bounce can lose, should the recipient burn all the gas it may. */
  bounceLoss: bigint;
  bytes: number;
}

export interface BatchItem extends Cost {
  payment: Payment;
  message: MessageRelaxed;
}

export interface Limits {
  maxMessages: number;
  /** What the request costs with no message in it. */
  baseFee: bigint;
  ceiling: bigint;
  spareCoin: bigint;
}

export function baseFee(prices: Prices, deploys: boolean): bigint {
  const tariff = prices.basechain;
  const deployment = deploys ? sizeFee(tariff, DEPLOYMENT_SIZE) : 0n;
  const importFee = tariff.lump + sizeFee(tariff, REQUEST_SIZE) + deployment;
  return importFee + gasFee(tariff, REQUEST_GAS) + prices.yearlyRent;
}

export function typicalMessageFee({ basechain: tariff }: Prices): bigint {
  return 2n * sizeFee(tariff, TYPICAL_SIZE) + gasFee(tariff, GAS_PER_MESSAGE) + tariff.lump;
}

export function costOf(message: MessageRelaxed, isJetton: boolean, prices: Prices): Cost {
  const { info } = message;
  invariant(info.type === 'internal', 'a payment is an internal message');
  const size = sizeOf(beginCell().store(storeMessageRelaxed(message)).endCell());
  const listed = { cells: size.cells + ACTION_SIZE.cells, bits: size.bits + ACTION_SIZE.bits };
  const [here, there] = [prices.basechain, tariffFor(prices, info.dest)];

  // Filling in the sender and the times can push the body into a cell of its own.
  const forwardFee = there.lump + sizeFee(there, listed);
  const fee = sizeFee(here, listed) + gasFee(here, GAS_PER_MESSAGE) + forwardFee;
  const bytes = Number(listed.bits / 8n + listed.cells * BYTES_PER_CELL);
  const { coins } = info.value;
  if (isJetton) return { amount: 0n, fee: fee + coins, bounceLoss: 0n, bytes };

  const worst = gasFee(there, there.gasLimit) + forwardFee + gasFee(here, GAS_TO_RECEIVE);
  const bounceLoss = info.bounce ? smallest([coins, worst]) : 0n;
  return { amount: coins, fee, bounceLoss, bytes };
}

/** Takes payments in their order for as long as one request can carry and afford them. */
export function fillBatch(
  offered: readonly BatchItem[],
  limits: Limits,
): { items: BatchItem[]; maxFee: bigint; refusals: Refusal[] } {
  const items: BatchItem[] = [];
  const refusals: Refusal[] = [];
  const used = { maxFee: limits.baseFee, coin: limits.baseFee, bytes: 0 };

  for (const item of offered) {
    const refuse = (retry: Refusal['retry'], code: string, message: string) =>
      refusals.push({ withdrawalId: item.payment.withdrawalId, retry, reason: { code, message } });
    const maxFee = item.fee + item.bounceLoss;
    const isFull =
      items.length >= limits.maxMessages ||
      (items.length > 0 && (item.payment.alone || items[0]?.payment.alone)) ||
      used.bytes + item.bytes > MAX_REQUEST_BYTES ||
      used.maxFee + maxFee > limits.ceiling;

    if (limits.baseFee + maxFee > limits.ceiling) {
      const alone = formatUnits(limits.baseFee + maxFee, 9);
      refuse('wait', 'fee_above_ceiling', `It could cost ${alone}, which is above maxNetworkFee`);
    } else if (isFull) {
      refuse('next', 'batch_full', "The wallet's next message is full");
    } else if (used.coin + item.amount + item.fee > limits.spareCoin) {
      refuse('wait', 'insufficient_gas', 'The wallet has too little coin for it and its fees');
    } else {
      items.push(item);
      used.maxFee += maxFee;
      used.coin += item.amount + item.fee;
      used.bytes += item.bytes;
    }
  }
  return { items, maxFee: used.maxFee, refusals };
}
