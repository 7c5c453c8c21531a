import secp256k1 from 'secp256k1';
import { z } from 'zod';
import { formatUnits } from '../../core/amount.ts';
import { jsonReply, type LocalReply } from '../faults.ts';
import { draftOf, gwei } from './create.ts';
import { render } from './render.ts';
import { type Account, ApiError, type ListedAsset, type Transaction } from './state.ts';
import type { Workspace } from './workspace.ts';

const UNMINED = [
  'SUBMITTED',
  'PENDING_AUTHORIZATION',
  'QUEUED',
  'PENDING_SIGNATURE',
  'BROADCASTING',
];

export interface Call {
  workspace: Workspace;
  url: URL;
  /** What each `*` of the route matched. */
  params: string[];
  body: unknown;
}

/** By method and path under `/v1`. The first that matches answers. */
export const ROUTES: Record<string, (call: Call) => LocalReply | Promise<LocalReply>> = {
  'POST /transactions': ({ workspace, body }) => {
    const { id, status } = workspace.create(draftOf(body, workspace));
    return jsonReply({ id, status });
  },

  'POST /transactions/*/drop': ({ workspace, params: [id = ''], body }) => {
    const target = workspace.byId(id) ?? notFound(workspace);
    const drop = workspace.replace(
      target,
      'drop',
      z.object({ gasPrice: gwei }).parse(body).gasPrice,
    );
    return jsonReply({ txId: drop.id, txStatus: drop.status, replacedTxHash: drop.terms.replaces });
  },

  'POST /transactions/*/cancel': ({ workspace, params: [id = ''] }) => {
    const success = workspace.cancel(workspace.byId(id) ?? notFound(workspace));
    if (success || workspace.quirks.lateCancel === 'false') return jsonReply({ success });
    throw new ApiError(400, 0, 'The transaction can no longer be cancelled');
  },

  'GET /transactions': listTransactions,
  'GET /transactions/external_tx_id/*': ({ workspace, params: [id = ''] }) =>
    show(workspace, workspace.byExternalId(id)),
  'GET /transactions/*': ({ workspace, params: [id = ''] }) => show(workspace, workspace.byId(id)),

  'GET /estimate_network_fee': ({ workspace, url }) => {
    const fee = assetOf(workspace, url.searchParams.get('assetId')).network.rail.estimate();
    return jsonReply({ low: fee, medium: fee, high: fee });
  },

  'GET /assets/*': ({ workspace, params: [legacyId] }) => {
    const { id, symbol, decimals, contract: address, network } = assetOf(workspace, legacyId);
    const onchain = { symbol, name: symbol, decimals, address };
    return jsonReply({ id, legacyId: id, blockchainId: network.id, onchain });
  },

  'GET /blockchains/*': ({ workspace, params: [id] }) => {
    const asset = [...workspace.assets.values()].find(({ network }) => network.id === id);
    if (!asset) throw new ApiError(404, 0, 'The blockchain was not found');
    return jsonReply({ id, onchain: { test: true, chainId: asset.network.local.config.chainId } });
  },

  'GET /vault/accounts/*': async ({ workspace, params: [id] }) => {
    const vault = vaultOf(workspace, id);
    const assets = vault.network.assets.map((asset) => balanceOf(workspace, vault, asset));
    return jsonReply({ id, assets: await Promise.all(assets) });
  },

  'GET /vault/accounts/*/*/addresses_paginated': ({ workspace, params: [id, assetId] }) => {
    const { address } = vaultOf(workspace, id, assetId).wallet;
    return jsonReply({ addresses: [{ assetId, address, type: 'Permanent' }] });
  },

  'GET /vault/accounts/*/*/0/0/public_key_info': ({ workspace, params: [id, assetId] }) => {
    const { signer } = vaultOf(workspace, id, assetId);
    if (!signer) throw new ApiError(403, 0, 'Raw signing is not enabled');
    const [algorithm, key] =
      signer.curve === 'ed25519'
        ? ['MPC_EDDSA_ED25519', signer.publicKey]
        : ['MPC_ECDSA_SECP256K1', secp256k1.publicKeyConvert(signer.publicKey, true)];
    return jsonReply({ algorithm, publicKey: Buffer.from(key).toString('hex') });
  },
};

function listTransactions({ workspace, url }: Call): LocalReply {
  const query = Object.fromEntries(url.searchParams);
  const assets = query.assets?.split(',');
  const limit = Math.min(Number(query.limit ?? 200), workspace.pageSize);
  // The cursor is a place in the log, so what is created between two pages shifts nothing.
  const matches = workspace.transactions
    .slice(0, query.next === undefined ? undefined : Number(query.next))
    .filter(
      (one) =>
        visible(workspace, one) &&
        one.createdAt > Number(query.after ?? 0) &&
        (!assets || assets.includes(one.asset.id)) &&
        (query.sourceId === undefined || one.source.ref === query.sourceId) &&
        (query.destType === undefined || one.destination !== undefined),
    );
  const page = matches.slice(-limit);
  const reply = jsonReply(page.map((one) => render(one, workspace.quirks)).reverse());
  if (!page[0] || matches.length <= limit) return reply;
  url.searchParams.set('next', `${workspace.transactions.indexOf(page[0])}`);
  return { ...reply, headers: { ...reply.headers, 'next-page': url.href } };
}

async function balanceOf(
  workspace: Workspace,
  vault: Account,
  asset: ListedAsset,
): Promise<object> {
  const total = await vault.network.local.balanceOf(vault.wallet.address, asset.symbol);
  const available = total - workspace.locked(vault, asset, UNMINED);
  return {
    id: asset.id,
    total: formatUnits(total, asset.decimals),
    available: formatUnits(available < 0n ? 0n : available, asset.decimals),
  };
}

function show(workspace: Workspace, transaction: Transaction | undefined): LocalReply {
  if (!transaction || !visible(workspace, transaction)) return notFound(workspace);
  return jsonReply(render(transaction, workspace.quirks));
}

function visible({ quirks }: Workspace, { createdAt }: Transaction): boolean {
  return createdAt + quirks.readDelayMs <= Date.now();
}

function notFound({ quirks }: Workspace): never {
  throw new ApiError(quirks.notFoundStatus, 0, 'The transaction was not found');
}

function assetOf({ assets }: Workspace, id: string | null | undefined): ListedAsset {
  const asset = assets.get(id ?? '');
  if (!asset) throw new ApiError(404, 1006, 'The asset was not found');
  return asset;
}

function vaultOf(workspace: Workspace, id = '', assetId?: string): Account {
  const vault = workspace.vaults.get(id);
  if (!vault) throw new ApiError(404, 1004, 'The vault account was not found');
  if (assetId === undefined || assetOf(workspace, assetId).network === vault.network) return vault;
  throw new ApiError(404, 1006, 'The vault has no such asset');
}
