import secp256k1 from 'secp256k1';
import { z } from 'zod';
import { jsonReply } from '../faults.ts';
import { balanceView } from './balances.ts';
import { type Account, ApiError, type NamedVault } from './model.ts';
import { assetOf, type Routes } from './route.ts';
import type { Workspace } from './workspace.ts';

const newVault = z.strictObject({
  name: z.string().regex(/^[ -~]+$/),
  hiddenOnUI: z.boolean().default(false),
  autoFuel: z.boolean().default(false),
});
const newAddress = z.strictObject({ description: z.string().optional() });

export const VAULT_ROUTES: Routes = {
  // The spec does not promise that a name is taken only once.
  'POST /vault/accounts': async ({ workspace, body }) => {
    const made = { id: workspace.nextVaultId(), createdAt: Date.now(), accounts: new Map() };
    const vault = { ...newVault.parse(body), ...made };
    workspace.namedVaults.set(vault.id, vault);
    return jsonReply(await namedView(workspace, vault));
  },

  'GET /vault/accounts_paged': async ({ workspace, url }) => {
    const newestFirst = [...workspace.namedVaults.values()]
      .filter(({ name }) => name.startsWith(url.searchParams.get('namePrefix') ?? ''))
      .filter(({ createdAt }) => createdAt + workspace.quirks.readDelayMs <= Date.now())
      .reverse();
    const accounts = await Promise.all(newestFirst.map((vault) => namedView(workspace, vault)));
    return jsonReply({ accounts, paging: {} });
  },

  'GET /vault/accounts/*': async ({ workspace, params: [id = ''] }) => {
    const vault = workspace.vaults.get(id) ?? noVault();
    const balances = vault.network.assets.map((asset) => balanceView(workspace, vault, asset));
    const assets = await Promise.all(balances);
    return jsonReply({ id, name: `Vault ${id}`, hiddenOnUI: false, autoFuel: false, assets });
  },

  'POST /vault/accounts/*/*': async ({ workspace, params: [ref = '', assetId] }) => {
    const { accounts } = workspace.namedVaults.get(ref) ?? noVault();
    const { id, network } = assetOf(workspace, assetId);
    const wallet = await network.local.newWallet();
    if (accounts.has(id)) throw new ApiError(400, 0, 'The vault has that wallet already');
    const sibling = [...accounts.values()].find((one) => one.network === network);
    const account = sibling ?? { ref, wallet, network, laterAddresses: [] };
    accounts.set(id, account);
    return jsonReply({ id: ref, address: account.wallet.address });
  },

  'POST /vault/accounts/*/*/addresses': ({ workspace, params: [id, assetId], body }) => {
    const { network, laterAddresses } = accountOf(workspace, id, assetId);
    if (network.local.config.family !== 'bitcoin') {
      throw new ApiError(400, 0, 'An account-based asset has one address');
    }
    const address = network.local.newAddress();
    const bip44AddressIndex = laterAddresses.push({ address, ...newAddress.parse(body) });
    return jsonReply({ address, bip44AddressIndex });
  },

  'GET /vault/accounts/*/*/addresses_paginated': ({ workspace, url, params: [id, assetId] }) => {
    const { wallet, laterAddresses } = accountOf(workspace, id, assetId);
    const newestFirst = [{ address: wallet.address }, ...laterAddresses].reverse();
    const start = Number(url.searchParams.get('after'));
    const end = start + Math.min(Number(url.searchParams.get('limit') ?? 200), workspace.pageSize);
    return jsonReply({
      addresses: newestFirst.slice(start, end).map((one) => ({ assetId, ...one })),
      paging: end < newestFirst.length ? { after: `${end}` } : {},
    });
  },

  'GET /vault/accounts/*/*/0/0/public_key_info': ({ workspace, params: [id, assetId] }) => {
    const { signer } = accountOf(workspace, id, assetId);
    if (!signer) throw new ApiError(403, 0, 'Raw signing is not enabled');
    const [algorithm, key] =
      signer.curve === 'ed25519'
        ? ['MPC_EDDSA_ED25519', signer.publicKey]
        : ['MPC_ECDSA_SECP256K1', secp256k1.publicKeyConvert(signer.publicKey, true)];
    return jsonReply({ algorithm, publicKey: Buffer.from(key).toString('hex') });
  },
};

async function namedView(workspace: Workspace, vault: NamedVault): Promise<object> {
  const { id, name, hiddenOnUI, autoFuel, accounts } = vault;
  const balances = [...accounts].map(([assetId, account]) =>
    balanceView(workspace, account, assetOf(workspace, assetId)),
  );
  return { id, name, hiddenOnUI, autoFuel, assets: await Promise.all(balances) };
}

function accountOf(workspace: Workspace, id = '', assetId?: string): Account {
  if (!workspace.hasVault(id)) noVault();
  const account = workspace.accountOf(id, assetOf(workspace, assetId).id);
  if (account) return account;
  throw new ApiError(404, 1006, 'The vault has no such asset');
}

function noVault(): never {
  throw new ApiError(404, 1004, 'The vault account was not found');
}
