import { z } from 'zod';
import type { Clock } from '../../core/runtime.ts';
import { hasElapsed } from '../../core/time.ts';
import { canonicalAddress } from '../address.ts';
import { addressesOf, createOnce } from './addresses.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';

/** Well within the day for which an idempotency key covers what the list lacks. */
const LIST_LASTS_MS = 6 * 3_600_000;

const created = z.object({ address: z.string().min(1) });

/** The further addresses of a Bitcoin vault. Fireblocks cannot search them, so all are listed. */
export class VaultAddresses {
  #listed: { byName: Map<string, string>; at: number } | undefined;

  constructor(
    readonly api: FireblocksApi,
    readonly assets: Assets,
    readonly vaultAccountId: string,
    readonly clock: Clock,
  ) {}

  async addressNamed(name: string): Promise<string> {
    return (await this.#byName()).get(name) ?? this.#create(name);
  }

  async #byName(): Promise<Map<string, string>> {
    const at = this.clock.now();
    if (this.#listed && !hasElapsed(LIST_LASTS_MS, this.#listed.at, at)) return this.#listed.byName;
    const byName = new Map<string, string>();
    const addresses = addressesOf(this.api, this.assets, this.vaultAccountId);
    for await (const { address, description } of addresses) byName.set(description ?? '', address);
    this.#listed = { byName, at };
    return byName;
  }

  async #create(description: string): Promise<string> {
    const { api, assets, vaultAccountId } = this;
    const assetId = assets.idOf(assets.chain.settings.coin);
    const request = { vaultAccountId, assetId, createAddressRequest: { description } };
    const { address } = await createOnce(`${vaultAccountId}/${assetId}/${description}`, (key) =>
      api.send('createAddress', created, (sdk) =>
        sdk.vaults.createVaultAccountAssetAddress({ ...request, idempotencyKey: key }),
      ),
    );
    return canonicalAddress(assets.chain, address);
  }
}
