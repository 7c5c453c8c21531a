import { z } from 'zod';
import type { AssetSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import { canonicalAddress } from '../watcher.ts';
import { ApiRefusal, type FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { maybe } from './transaction.ts';

const assetReply = z.object({
  blockchainId: maybe,
  decimals: z.number().nullish(),
  onchain: z.object({ decimals: z.number().nullish(), address: maybe }).nullish(),
});
const blockchainReply = z.object({ onchain: z.object({ chainId: maybe }) });
const addressesReply = z.object({ addresses: z.array(z.object({ address: maybe })) });

/** Proves that the asset ids are the configured assets, on one network, and the vault the wallet. */
export async function checkVault(
  api: FireblocksApi,
  assets: Assets,
  wallet: ProviderWallet,
): Promise<void> {
  const { chain } = assets;
  const blockchains = new Set<string | null>();
  for (const asset of chain.settings.assets.values()) {
    blockchains.add(await checkAsset(api, assets, asset));
  }
  if (blockchains.size > 1)
    throw mismatch(`has the assets of ${chain.settings.id} on several chains`);
  const [id] = blockchains;
  if (id && assets.evm) {
    const reply = await api.read(blockchainReply, (sdk) =>
      sdk.blockchainsAssets.getBlockchain({ id }),
    );
    if (reply.onchain.chainId !== `${chain.chainId}`) {
      throw mismatch(`does not have the assets of ${chain.settings.id} on chain ${chain.chainId}`);
    }
  }

  const query = { vaultAccountId: wallet.ref, assetId: assets.idOf(chain.settings.coin) };
  const { addresses } = await api
    .read(addressesReply, (sdk) => sdk.vaults.getVaultAccountAssetAddressesPaginated(query))
    .catch(explain(`has no vault ${wallet.ref} with a ${query.assetId} wallet`));
  const own = addresses.map(({ address }) => canonicalAddress(chain, address ?? '', null));
  if (!own.includes(wallet.address)) {
    throw mismatch(`does not list ${wallet.address} as an address of vault ${wallet.ref}`);
  }
}

/** Gives Fireblocks' id for the asset's chain. */
async function checkAsset(
  api: FireblocksApi,
  assets: Assets,
  asset: AssetSettings,
): Promise<string | null> {
  const id = assets.idOf(asset);
  const { blockchainId, decimals, onchain } = await api
    .read(assetReply, (sdk) => sdk.blockchainsAssets.getAsset({ id }))
    .catch(explain(`has no asset ${id}`));
  const theirs = onchain?.decimals ?? decimals;
  if (theirs !== asset.decimals) {
    throw mismatch(`gives ${id} ${theirs} decimals, and the config ${asset.decimals}`);
  }
  if (!sameContract(assets, asset.contract, onchain?.address ?? null)) {
    throw mismatch(`has ${id} at another contract than the config has ${asset.symbol}`);
  }
  return blockchainId;
}

function sameContract({ chain, evm }: Assets, ours: string | null, theirs: string | null): boolean {
  if (evm) return ours?.toLowerCase() === theirs?.toLowerCase();
  if (ours === null || theirs === null) return true;
  // Where a token is a code and an issuer, Fireblocks names only the issuer.
  const spellings = [theirs, canonicalAddress(chain, theirs, null)];
  return spellings.some((one) => ours.includes(one) || one === canonicalAddress(chain, ours, null));
}

function mismatch(what: string): BackendError {
  return new BackendError('provider_mismatch', `Fireblocks ${what}`);
}

function explain(what: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof ApiRefusal && error.status !== 403 ? mismatch(what) : error;
  };
}
