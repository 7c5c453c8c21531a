import { z } from 'zod';
import { blockConfig } from '../blocks.ts';
import { type Commitment, slot as count } from '../replies.ts';
import type { Rpc } from '../rpc.ts';

/** Of a block's few megabytes, only whose money each transaction may have moved. */
export interface ScannedBlock {
  slot: number;
  parentSlot: number;
  hash: string;
  parentHash: string;
  commitment: Commitment;
  parties: { address: string; signature: string }[];
}

// Thousands of these come with each block, so they are only compared, and not converted.
const lamports = z.array(z.union([z.number(), z.string()]));
const holdings = z.array(z.object({ mint: z.string(), owner: z.string() }));

/** A node that did not record a transaction's balances cannot say whom it paid, and is refused. */
const entry = z
  .object({
    transaction: z.object({
      signatures: z.tuple([z.string()], z.string()),
      /** Those from lookup tables too. */
      accountKeys: z.array(z.object({ pubkey: z.string() })),
    }),
    meta: z.object({
      preBalances: lamports,
      postBalances: lamports,
      preTokenBalances: holdings,
      postTokenBalances: holdings,
    }),
  })
  .refine(
    ({ transaction: { accountKeys }, meta }) =>
      meta.preBalances.length === accountKeys.length &&
      meta.postBalances.length === accountKeys.length,
  );

const block = z.object({
  blockhash: z.string(),
  previousBlockhash: z.string(),
  parentSlot: count,
  transactions: z.array(entry),
});

/** Without instructions and logs, which are most of a block. */
export async function readScannedBlock(
  rpc: Rpc,
  slot: number,
  commitment: Commitment,
  mints: ReadonlySet<string>,
): Promise<ScannedBlock> {
  const read = await rpc.call('getBlock', [slot, blockConfig(commitment, 'accounts')], block);
  const { parentSlot, blockhash: hash, previousBlockhash: parentHash } = read;
  const parties = read.transactions.flatMap((one) => partiesTo(one, mints));
  return { slot, parentSlot, hash, parentHash, commitment, parties };
}

function partiesTo(
  { transaction, meta }: z.output<typeof entry>,
  mints: ReadonlySet<string>,
): ScannedBlock['parties'] {
  const addresses = new Set<string>();
  for (const [index, { pubkey }] of transaction.accountKeys.entries()) {
    // The fee payer may have been paid exactly its fee.
    if (index === 0 || meta.preBalances[index] !== meta.postBalances[index]) addresses.add(pubkey);
  }
  for (const { mint, owner } of [...meta.preTokenBalances, ...meta.postTokenBalances]) {
    if (mints.has(mint)) addresses.add(owner);
  }
  const [signature] = transaction.signatures;
  return [...addresses].map((address) => ({ address, signature }));
}
