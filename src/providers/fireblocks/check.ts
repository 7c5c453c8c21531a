import { z } from 'zod';
import type { AssetSettings } from '../../core/chain.ts';
import { BackendError, type Reason, reasonOf } from '../../core/errors.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import type { AssetFaults } from '../../core/sender.ts';
import { canonicalAddress } from '../address.ts';
import { addressesOf } from './addresses.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { ApiRefusal, isForbidden } from './errors.ts';
import { maybe } from './replies.ts';

const MISMATCH = 'provider_mismatch';

const assetReply = z.object({
  legacyId: maybe,
  blockchainId: maybe,
  decimals: z.number().nullish(),
  onchain: z.object({ decimals: z.number().nullish(), address: maybe }).nullish(),
});
const blockchainReply = z.object({ onchain: z.object({ chainId: maybe }) });

/**
 * Proves that the asset ids are on one network, and the vault the wallet. Returns the tokens whose
 * ids are not the configured assets.
 */
export async function checkVault(
  api: FireblocksApi,
  assets: Assets,
  wallet: ProviderWallet,
): Promise<AssetFaults> {
  const { chain } = assets;
  const faults = new Map<string, Reason>();
  const blockchains = new Set<string | null>();
  for (const asset of chain.settings.assets.values()) {
    try {
      blockchains.add(await checkAsset(api, assets, asset));
    } catch (error) {
      const reason = reasonOf(error);
      if (asset.contract === null || reason.code !== MISMATCH) throw error;
      faults.set(asset.symbol, reason);
    }
  }
  if (blockchains.size > 1)
    throw mismatch(`has the assets of ${chain.settings.id} on several chains`);
  const [id] = blockchains;
  if (id && assets.evm) {
    const reply = await api.read('blockchain', blockchainReply, (sdk) =>
      sdk.blockchainsAssets.getBlockchain({ id }),
    );
    if (reply.onchain.chainId !== `${chain.chainId}`) {
      throw mismatch(`does not have the assets of ${chain.settings.id} on chain ${chain.chainId}`);
    }
  }

  const missing = `has no vault ${wallet.ref} with a ${assets.idOf(chain.settings.coin)} wallet`;
  if (!(await hasAddress(api, assets, wallet).catch(explain(missing)))) {
    throw mismatch(`does not list ${wallet.address} as an address of vault ${wallet.ref}`);
  }
  return faults;
}

async function hasAddress(
  api: FireblocksApi,
  assets: Assets,
  wallet: ProviderWallet,
): Promise<boolean> {
  for await (const { address } of addressesOf(api, assets, wallet.ref)) {
    if (address === wallet.address) return true;
  }
  return false;
}

/** Gives Fireblocks' id for the asset's chain. */
async function checkAsset(
  api: FireblocksApi,
  assets: Assets,
  asset: AssetSettings,
): Promise<string | null> {
  const id = assets.idOf(asset);
  const { legacyId, blockchainId, decimals, onchain } = await api
    .read('asset', assetReply, (sdk) => sdk.blockchainsAssets.getAsset({ id }))
    .catch(explain(`has no asset ${id}`));
  // Only this route takes an asset's UUID. With one, the vault's balance would read as zero.
  if (legacyId && legacyId !== id) {
    throw mismatch(`knows ${id} as ${legacyId} on its other routes, so put that in refs`);
  }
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
  const spellings = [theirs, canonicalAddress(chain, theirs)];
  return spellings.some((one) => ours.includes(one) || one === canonicalAddress(chain, ours));
}

function mismatch(what: string): BackendError {
  return new BackendError(MISMATCH, `Fireblocks ${what}`);
}

function explain(what: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof ApiRefusal && !isForbidden(error) ? mismatch(what) : error;
  };
}
