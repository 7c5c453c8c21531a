import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { Source } from '../../core/payment.ts';
import { Declined } from '../client.ts';
import { nameOf } from '../collection.ts';
import { addressesOf, createOnce } from './addresses.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { ApiRefusal, isForbidden } from './errors.ts';

const vault = z.object({
  id: z.string().min(1),
  name: z.string(),
  assets: z.array(z.object({ id: z.string() })).default([]),
});
const vaultPage = z.object({ accounts: z.array(vault).default([]) });

type Vault = z.output<typeof vault>;

/** On a chain of accounts a vault has one address, so each user gets a vault, for all such chains. */
export class DepositVaults {
  constructor(
    readonly api: FireblocksApi,
    readonly assets: Assets,
  ) {}

  async addressNamed(name: string): Promise<string> {
    const found = (await this.#named(name))[0] ?? (await this.#create(name));
    await this.#addWallets(found);
    const address = await this.#addressOf(found);
    if (address) return address;
    throw new BackendError(
      'provider_error',
      `Fireblocks shows no address in vault ${found.id} yet`,
    );
  }

  /** Of the vault that has the address, whatever others have taken its name. */
  async idOf({ address, salt }: Source): Promise<string> {
    for (const found of await this.#named(nameOf(salt))) {
      // An asset may have been configured since the vault was made.
      await this.#addWallets(found);
      if ((await this.#addressOf(found)) === address) return found.id;
    }
    const message = `Fireblocks has no vault named ${nameOf(salt)} with this address`;
    throw new Declined('provider_rejected', message);
  }

  /** Oldest first. Fireblocks numbers its vaults in order. */
  async #named(name: string): Promise<Vault[]> {
    const { accounts } = await this.api.read('vaults', vaultPage, (sdk) =>
      sdk.vaults.getPagedVaultAccounts({ namePrefix: name }),
    );
    return accounts.filter((one) => one.name === name).sort((a, b) => Number(a.id) - Number(b.id));
  }

  #create(name: string): Promise<Vault> {
    const createVaultAccountRequest = { name, hiddenOnUI: true, autoFuel: true };
    return createOnce(name, (idempotencyKey) =>
      this.api.send('createVault', vault, (sdk) =>
        sdk.vaults.createVaultAccount({ createVaultAccountRequest, idempotencyKey }),
      ),
    );
  }

  /** Fireblocks sees only the assets that a vault has a wallet for. */
  async #addWallets({ id: vaultAccountId, assets: held }: Vault): Promise<void> {
    const { api, assets } = this;
    const ids = new Set([assets.idOf(assets.chain.settings.coin), ...assets.ids]);
    for (const assetId of [...ids].filter((id) => !held.some((one) => one.id === id))) {
      await api
        .send('createWallet', z.unknown(), (sdk) =>
          sdk.vaults.createVaultAccountAsset({ vaultAccountId, assetId }),
        )
        .catch((error: unknown) => {
          // It may be there already. If it is not, that shows when it is used.
          if (!(error instanceof ApiRefusal) || isForbidden(error)) throw error;
        });
    }
  }

  async #addressOf({ id }: Vault): Promise<string | undefined> {
    for await (const { address } of addressesOf(this.api, this.assets, id)) return address;
    return undefined;
  }
}
