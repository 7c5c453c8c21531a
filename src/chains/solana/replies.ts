import { z } from 'zod';

// The parts of a node's replies that Sluice relies on.

const count = z.number().int().nonnegative();
const base58 = z.string().regex(/^[1-9A-HJ-NP-Za-km-z]*$/);
const address = base58.min(32).max(44);
const commitment = z.enum(['processed', 'confirmed', 'finalized']);

export const u64 = z.union([count, z.string().regex(/^\d{1,20}$/)]).transform(BigInt);

function withContext<Value extends z.ZodType>(value: Value) {
  return z.object({ context: z.object({ slot: count }), value });
}

export const epochInfo = z
  .object({ absoluteSlot: count, blockHeight: count })
  .transform(({ absoluteSlot, blockHeight }) => ({ slot: absoluteSlot, height: blockHeight }));

/** A block by both of its numbers. Slots may be skipped; heights never are. */
export type Position = z.output<typeof epochInfo>;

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

export function accounts(length: number) {
  return withContext(z.array(account.nullable()).length(length));
}

const status = z.object({
  slot: count,
  confirmations: count.nullable(),
  confirmationStatus: commitment,
});
export type Status = z.output<typeof status>;

export function statuses(length: number) {
  return withContext(z.array(status.nullable()).length(length));
}

const tokenBalance = z.object({
  accountIndex: count,
  mint: address,
  owner: address.optional(),
  uiTokenAmount: z.object({ amount: u64 }),
});

export const transaction = z.object({
  slot: count,
  transaction: z.object({
    signatures: z.array(base58).min(1),
    message: z.object({
      accountKeys: z.array(address).min(1),
      instructions: z.array(z.object({ programIdIndex: count, data: base58 })),
    }),
  }),
  meta: z.object({
    err: z.json(),
    fee: u64,
    preBalances: z.array(u64),
    postBalances: z.array(u64),
    preTokenBalances: z.array(tokenBalance),
    postTokenBalances: z.array(tokenBalance),
    loadedAddresses: z.object({ writable: z.array(address) }).nullish(),
  }),
});
export type LandedTransaction = z.output<typeof transaction>;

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
