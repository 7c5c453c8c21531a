import { z } from 'zod';
import { parseUnits } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';

const figure = z.string().default('0');
const accountReply = z.object({
  autoFuel: z.boolean().nullish(),
  assets: z.array(
    z.object({
      id: z.string(),
      total: z.string(),
      available: z.string(),
      pending: figure,
      frozen: figure,
    }),
  ),
});

/** In base units. `total` includes what is `pending` and what is `frozen`. */
export type Holding = Record<'total' | 'available' | 'pending' | 'frozen', bigint>;

export interface VaultBalances {
  /** By symbol, for every configured asset. */
  holdings: Map<string, Holding>;
  /** Fireblocks' Gas Station keeps it in gas. */
  autoFuel: boolean;
}

export async function readBalances(
  api: FireblocksApi,
  assets: Assets,
  vaultAccountId: string,
): Promise<VaultBalances> {
  const reply = await api.read('vault', accountReply, (sdk) =>
    sdk.vaults.getVaultAccount({ vaultAccountId }),
  );
  const holdings = new Map<string, Holding>();
  for (const asset of assets.chain.settings.assets.values()) {
    const held = reply.assets.find(({ id }) => id === assets.idOf(asset));
    const unitsOf = (field: keyof Holding): bigint => {
      const units = parseUnits(held?.[field] ?? '0', asset.decimals);
      if (units !== undefined) return units;
      throw new BackendError('provider_error', `Fireblocks' ${asset.symbol} balance is unreadable`);
    };
    holdings.set(asset.symbol, {
      total: unitsOf('total'),
      available: unitsOf('available'),
      pending: unitsOf('pending'),
      frozen: unitsOf('frozen'),
    });
  }
  return { holdings, autoFuel: reply.autoFuel ?? false };
}
