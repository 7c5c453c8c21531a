import { z } from 'zod';
import { jsonReply, type LocalReply } from '../faults.ts';
import { listTransactions } from './listing.ts';
import { ApiError, type Transaction } from './model.ts';
import { draftOf, gwei } from './requests.ts';
import { assetOf, type Routes } from './route.ts';
import { VAULT_ROUTES } from './vault-routes.ts';
import { assetView, blockchainView, transactionView } from './views.ts';
import type { Workspace } from './workspace.ts';

/** By method and path under `/v1`. The first that matches answers. */
export const ROUTES: Routes = {
  'POST /transactions': ({ workspace, body }) => {
    const { id, status } = workspace.create(draftOf(body, workspace));
    return jsonReply({ id, status });
  },

  'POST /transactions/estimate_fee': async ({ workspace, body }) => {
    const { source, payment } = draftOf(body, workspace);
    const { local, broadcaster } = source.network;
    if (payment && (await local.balanceOf(source.wallet.address, payment.symbol)) < payment.units) {
      throw new ApiError(400, 0, 'The balance is too low');
    }
    const fee = broadcaster.estimate();
    return jsonReply({ low: fee, medium: fee, high: fee });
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

  'GET /transactions': ({ workspace, url }) => listTransactions(workspace, url),
  'GET /transactions/external_tx_id/*': ({ workspace, params: [id = ''] }) =>
    show(workspace, workspace.byExternalId(id)),
  'GET /transactions/*': ({ workspace, params: [id = ''] }) => show(workspace, workspace.byId(id)),

  'GET /estimate_network_fee': ({ workspace, url }) => {
    const fee = assetOf(workspace, url.searchParams.get('assetId')).network.broadcaster.estimate();
    return jsonReply({ low: fee, medium: fee, high: fee });
  },

  'GET /assets/*': ({ workspace, params: [wanted] }) => {
    const asset = [...workspace.assets.values()].find(({ id, uuid }) =>
      [id, uuid].includes(`${wanted}`),
    );
    if (!asset) throw new ApiError(404, 1504, 'The asset was not found');
    return jsonReply(assetView(asset));
  },

  'GET /blockchains/*': ({ workspace, params: [id] }) => {
    const asset = [...workspace.assets.values()].find(({ network }) => network.id === id);
    if (!asset) throw new ApiError(404, 1505, 'The blockchain was not found');
    return jsonReply(blockchainView(asset.network));
  },

  'GET /management/ota': ({ workspace }) => jsonReply({ enabled: workspace.oneTimeAddresses }),
  'GET /management/workspace_status': ({ workspace }) =>
    jsonReply({ status: workspace.frozen ? 'FROZEN' : 'ACTIVE' }),

  ...VAULT_ROUTES,
};

function show(workspace: Workspace, transaction: Transaction | undefined): LocalReply {
  if (!transaction || !workspace.isVisible(transaction)) return notFound(workspace);
  return jsonReply(transactionView(transaction, workspace.quirks));
}

function notFound({ quirks }: Workspace): never {
  throw new ApiError(quirks.notFoundStatus, 0, 'The transaction was not found');
}
