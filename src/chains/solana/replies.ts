import { z } from 'zod';
import type { Json } from '../../core/json.ts';

// The parts of a node's replies that Sluice relies on.

const count = z.number().int().nonnegative();
const base58 = z.string().regex(/^[1-9A-HJ-NP-Za-km-z]*$/);
const address = base58.min(32).max(44);
const commitment = z.enum(['processed', 'confirmed', 'finalized']);

/** Those at which a node shows whole transactions. */
export type Commitment = 'confirmed' | 'finalized';

export const u64 = z.union([count, z.string().regex(/^\d{1,20}$/)]).transform(BigInt);

function withContext<Value extends z.ZodType>(value: Value) {
  return z.object({ context: z.object({ slot: count }), value });
}

/** One answer, or null, for each thing asked. Making a schema costs far more than using one. */
function listOf<Item extends z.ZodType>(item: Item) {
  const make = (length: number) => withContext(z.array(item.nullable()).length(length));
  const made: ReturnType<typeof make>[] = [];
  return (length: number) => (made[length] ??= make(length));
}

export const epochInfo = z
  .object({ absoluteSlot: count, blockHeight: count })
  .transform(({ absoluteSlot, blockHeight }) => ({ slot: absoluteSlot, height: blockHeight }));

/** A block by both of its numbers. Slots may be skipped; heights never are. */
export type Position = z.output<typeof epochInfo>;

/** A block by its slot and its blockhash. */
export interface BlockId {
  slot: number;
  hash: string;
}

export const latestBlockhash = withContext(
  z.object({ blockhash: address, lastValidBlockHeight: count }),
);

export const priorityFees = z.array(z.object({ prioritizationFee: u64 }));

const account = z.object({
  lamports: u64,
  owner: address,
  executable: z.boolean(),
  data: z
    .tuple([z.string(), z.literal('base64')])
    .transform(([data]) => Buffer.from(data, 'base64')),
});
export type Account = z.output<typeof account>;

export const accounts = listOf(account);

export const keyedAccounts = withContext(z.array(z.object({ pubkey: address, account })));

const status = z.object({
  slot: count,
  confirmations: count.nullable(),
  confirmationStatus: commitment,
});
export type Status = z.output<typeof status>;

export const statuses = listOf(status);

/** It was parsed from JSON, so only its absence needs checking. */
const json = z.custom<Json>((value) => value !== undefined);

const tokenBalance = z.object({
  accountIndex: count,
  mint: address,
  owner: address.optional(),
  uiTokenAmount: z.object({ amount: u64 }),
});

const instruction = z.object({ programIdIndex: count, accounts: z.array(count), data: base58 });
export type Instruction = z.output<typeof instruction>;

const variant = z.string().regex(/^[A-Z]\w+$/);
/** A variant of the runtime's enum. It releases a hold, so nothing else may pass for one. */
const transactionError = z.union([
  variant,
  z.record(variant, json).refine((error) => Object.keys(error).length === 1),
]);

export const transaction = z.object({
  slot: count,
  transaction: z.object({
    signatures: z.array(base58).min(1),
    message: z.object({
      accountKeys: z.array(address).min(1),
      instructions: z.array(instruction),
    }),
  }),
  meta: z.object({
    err: transactionError.nullable(),
    fee: u64,
    preBalances: z.array(u64),
    postBalances: z.array(u64),
    preTokenBalances: z.array(tokenBalance),
    postTokenBalances: z.array(tokenBalance),
    innerInstructions: z.array(z.object({ instructions: z.array(instruction) })).nullish(),
    loadedAddresses: z.object({ writable: z.array(address), readonly: z.array(address) }).nullish(),
  }),
});
export type LandedTransaction = z.output<typeof transaction>;

export const transactionOrNull = transaction.nullable();

export const simulation = z.object({ value: z.object({ err: json }) });

export const signature = base58;

export const signatureList = z.array(
  z.object({ signature: base58, slot: count, confirmationStatus: commitment.nullish() }),
);
export type Listed = z.output<typeof signatureList>[number];

export const slot = count;
export const slotList = z.array(slot);

export const block = z.object({
  blockHeight: count,
  parentSlot: count,
  signatures: z.array(z.string()),
});
