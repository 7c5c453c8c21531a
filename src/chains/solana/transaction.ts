import type { Payment } from '../../core/payment.ts';
import type { Signer } from '../../core/signer.ts';
import { computeLimit } from './fees.ts';
import {
  openTokenAccount,
  setComputeLimit,
  setComputePrice,
  transferCoin,
  transferToken,
  writeMemo,
} from './instructions.ts';
import { compile, type Instruction, type Message } from './message.ts';
import { referenceAddress } from './reference.ts';
import type { Mint } from './token.ts';

/** What leaves one token account. */
export interface Debit {
  account: string;
  units: bigint;
}

interface TokenRoute {
  mint: Mint;
  from: Debit[];
  to: string;
  /** What opening the recipient's token account costs, and zero if it is open. */
  rent: bigint;
}

/** One payment's part of a transaction. */
export interface Item {
  payment: Payment;
  /** The deposit address's key, for a collection. */
  cosigner: Signer | undefined;
  token: TokenRoute | undefined;
  computeLimit: number;
  instructions: Instruction[];
}

/** Everything that decides one transaction's bytes. */
export interface Plan {
  wallet: string;
  items: Item[];
  blockhash: string;
  price: bigint;
}

export function itemOf(
  wallet: string,
  payment: Payment,
  { token, cosigner }: Partial<Pick<Item, 'token' | 'cosigner'>> = {},
): Item {
  const { address: recipient, memo } = payment.destination;
  const owner = payment.source?.address ?? wallet;
  const reference = referenceAddress(payment.reference);
  const opens = token !== undefined && token.rent > 0n;

  const instructions: Instruction[] = [];
  if (opens) {
    const accounts = { payer: wallet, account: token.to, owner: recipient };
    instructions.push(openTokenAccount(accounts, token.mint));
  }
  // An account that requires memos looks for one just before the transfer.
  if (memo !== null) instructions.push(writeMemo(memo));
  if (token) {
    for (const { account: from, units } of token.from) {
      instructions.push(transferToken({ from, to: token.to, owner, reference }, units, token.mint));
    }
  } else instructions.push(transferCoin({ from: owner, to: recipient, reference }, payment.units));

  const limit = computeLimit({ tokenTransfers: token?.from.length ?? 0, opens, memo });
  return { payment, cosigner, token, computeLimit: limit, instructions };
}

export function computeLimitOf(items: readonly Item[]): number {
  return items.reduce((total, item) => total + item.computeLimit, 0);
}

export function build({ wallet, items, price }: Plan): Message {
  return compile(wallet, [
    setComputeLimit(computeLimitOf(items)),
    setComputePrice(price),
    ...items.flatMap(({ instructions }) => instructions),
  ]);
}
