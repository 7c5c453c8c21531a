import { z } from 'zod';

// The parts of BitGo's replies about MPC wallets that Sluice reads.

const hex = z.string().regex(/^([0-9a-f]{2})+$/i);
const units = z
  .string()
  .regex(/^\d{1,78}$/)
  .transform(BigInt);
/** It is shown in reasons and proofs, so it must be a plain word. */
const state = z
  .string()
  .regex(/^[A-Za-z0-9]{1,40}$/)
  .catch('unreadable');

const recipient = z.object({
  address: z.object({ address: z.string() }),
  amount: z.object({ value: units, symbol: z.string() }),
  tokenData: z.object({ tokenQuantity: units, tokenName: z.string().nullish() }).nullish(),
});

/** A wallet's listing holds intents of every kind, so no odd one may spoil a page. */
const intent = z
  .object({
    intentType: z.string(),
    sequenceId: z.string().nullish(),
    recipients: z.array(recipient).optional().catch(undefined),
    memo: z.string().optional().catch(undefined),
    /** What an acceleration replaces. */
    txid: z.string().optional().catch(undefined),
  })
  .catch({ intentType: 'unreadable' });

const unsignedTx = z.object({
  serializedTxHex: hex,
  signableHex: hex,
  derivationPath: z.string().optional(),
  /** BitGo's own reading of the bytes, which is never believed. */
  parsedTx: z
    .object({ outputs: z.tuple([z.object({ valueString: units })]) })
    .optional()
    .catch(undefined),
});

const transaction = z.object({
  state,
  unsignedTx: unsignedTx.optional().catch(undefined),
  signatureShares: z.array(z.object({ from: z.string(), share: z.string() })).default([]),
  txHash: z.string().nullish(),
});

/** A preview is not stored, so it need have no id or state. */
export const preview = z.object({ transactions: z.array(transaction).default([]) });

export const txRequest = preview.extend({
  txRequestId: z.string(),
  idempotencyKey: z.string().nullish(),
  state,
  createdDate: z.string().transform(Date.parse).pipe(z.number()),
  intent,
  cancelReason: z.string().nullish(),
});

export const txRequests = z.array(txRequest);

export const txRequestPage = z.object({ txRequests, nextBatchPrevId: z.string().nullish() });

export const keychain = z.object({
  encryptedPrv: z.string().optional(),
  commonKeychain: hex.optional(),
  hsmType: z.string().optional(),
});

export const pgpKeys = z
  .object({ publicKey: z.string(), mpcv2PublicKey: z.string(), eddsaMpcv2PublicKey: z.string() })
  .partial();

export type Preview = z.output<typeof preview>;
export type TxRequest = z.output<typeof txRequest>;
export type UnsignedTx = z.output<typeof unsignedTx>;
