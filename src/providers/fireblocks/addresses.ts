import { hash } from 'node:crypto';
import { z } from 'zod';
import { canonicalAddress } from '../address.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { ApiRefusal, isForbidden } from './errors.ts';
import { maybe } from './replies.ts';

/** How many idempotency keys one thing may be asked for under. */
const MAX_KEYS = 3;

const page = z.object({
  addresses: z.array(z.object({ address: maybe, description: maybe })),
  paging: z.object({ after: maybe }).nullish(),
});

/** The canonical addresses that a vault has for the chain's coin. */
export async function* addressesOf(
  api: FireblocksApi,
  assets: Assets,
  vaultAccountId: string,
): AsyncGenerator<{ address: string; description: string | null }> {
  const assetId = assets.idOf(assets.chain.settings.coin);
  let after: string | undefined;
  do {
    const query = { vaultAccountId, assetId, after };
    const { addresses, paging } = await api.read('addresses', page, (sdk) =>
      sdk.vaults.getVaultAccountAssetAddressesPaginated(query),
    );
    for (const { address, description } of addresses) {
      if (address) yield { address: canonicalAddress(assets.chain, address), description };
    }
    after = (addresses.length > 0 && paging?.after) || undefined;
  } while (after !== undefined);
}

/**
 * For a day Fireblocks answers a repeated key as it did at first, so a lost reply makes nothing
 * twice. It repeats a refusal too, so after one the next key is tried, always in the same order.
 */
export async function createOnce<Made>(
  name: string,
  create: (idempotencyKey: string) => Promise<Made>,
): Promise<Made> {
  for (let ordinal = 1; ; ordinal += 1) {
    try {
      return await create(hash('sha256', `${name}/${ordinal}`).slice(0, 40));
    } catch (error) {
      if (!(error instanceof ApiRefusal) || isForbidden(error) || ordinal === MAX_KEYS) throw error;
    }
  }
}
