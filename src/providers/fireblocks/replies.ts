import { z } from 'zod';

/** Unset text arrives as an empty string, as null, or not at all. */
export const maybe = z
  .string()
  .nullish()
  .transform((value) => value || null);

/** A status goes into reasons and proofs, so anything that is not plainly a name is left out. */
const name = z
  .string()
  .regex(/^[A-Z0-9_]{0,64}$/)
  .catch('UNREADABLE');

export const peer = z.object({ type: maybe, id: maybe }).nullish();

/** The fields that Sluice reads. Amounts come only from the text ones, never from numbers. */
export const transaction = z.object({
  id: z.string().min(1),
  externalTxId: maybe,
  status: name,
  subStatus: maybe.transform((value) => name.parse(value ?? '')),
  operation: maybe,
  note: maybe,
  txHash: maybe,
  assetId: maybe,
  source: peer,
  sourceAddress: maybe,
  destination: peer,
  destinationAddress: maybe,
  destinationTag: maybe,
  amountInfo: z.object({ amount: maybe, netAmount: maybe }).nullish(),
  feeInfo: z.object({ networkFee: maybe, paidByRelay: z.boolean().nullish() }).nullish(),
  signedBy: z.array(z.unknown()).nullish(),
  nonce: z
    .union([
      z.int().nonnegative(),
      z
        .string()
        .regex(/^\d{1,15}$/)
        .transform(Number),
    ])
    .nullable()
    .catch(null),
  index: z.int().nonnegative().nullable().catch(null),
  // The SDK and the API's specification disagree on this field's name.
  replacedTxHash: maybe,
  replacedTxByHash: maybe,
  signedMessages: z
    .array(z.object({ content: maybe, signature: z.object({ fullSig: maybe }).nullish() }))
    .nullish(),
  createdAt: z.number(),
});

export type Transaction = z.output<typeof transaction>;

/** The vault account's id, if that is what the peer is. */
export function vaultOf(party: z.output<typeof peer>): string | null {
  return party?.type === 'VAULT_ACCOUNT' ? party.id : null;
}
