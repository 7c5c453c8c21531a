// What the batch payer and the deposit factory have in common: a call with many items, each of
// which has its own gas limit, succeeds or fails alone, and ends with a log that says which.
import { decodeAbiParameters, type Hex, toEventSelector, zeroAddress } from 'viem';
import type { Payment } from '../../../core/payment.ts';
import { addressIn, sameAddress } from '../address.ts';
import type { WireReceipt } from '../replies.ts';
import type { Call } from '../transaction.ts';
import type { OwnContract } from './deployer.ts';

const ITEM_ENDED_TOPIC = toEventSelector('ItemEnded(address,bool)');

export interface Item {
  payment: Payment;
  gas: bigint;
}

export interface BatchContract extends OwnContract {
  callFor(items: readonly Item[]): Call;
}

/** `index` is its log's place in the transaction, counted from 1. */
export interface ItemEnd {
  index: number;
  succeeded: boolean;
}

export function tokenOf({ asset }: Payment): Hex {
  return (asset.contract?.toLowerCase() ?? zeroAddress) as Hex;
}

export function contractIn(token: string): string | null {
  return token === zeroAddress ? null : token.toLowerCase();
}

/**
 * What a simulation answered: the gas that each item used, or zero where it failed. Undefined unless
 * it is an answer for `count` items.
 */
export function gasUsedIn(answer: string, count: number): readonly bigint[] | undefined {
  // 0x, and then words for an offset, a length and each item.
  if (answer.length !== 2 + 64 * (2 + count)) return undefined;
  return decodeAbiParameters([{ type: 'uint256[]' }], answer as Hex)[0];
}

/** In the order of the items. Whatever an item calls can log only as itself or as another caller. */
export function itemEndsIn({ from, to, logs }: WireReceipt): ItemEnd[] {
  return logs.flatMap(({ address, topics: [topic, caller = ''], data }, place) =>
    topic === ITEM_ENDED_TOPIC && sameAddress(address, to) && sameAddress(addressIn(caller), from)
      ? [{ index: place + 1, succeeded: data.endsWith('1') }]
      : [],
  );
}
