import { z } from 'zod';
import { formatUnits } from '../../core/amount.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { readBalances } from './balances.ts';
import { ApiRefusal, isForbidden } from './errors.ts';
import type { Fees } from './fees.ts';
import { maybe } from './replies.ts';

/** The spec names no statuses of a workspace. */
const LOCKED = /froz|freez|lock|suspend/i;

/** What would keep a vault that matches its config from paying. Creates nothing. */
export async function setupFaultsOf(
  api: FireblocksApi,
  assets: Assets,
  wallet: ProviderWallet,
  fees: Fees,
): Promise<string[]> {
  const faults = await workspaceFaults(api);
  if (!(await mayEstimate(api, assets, wallet))) {
    const needs = 'it needs the role Signer, Editor or Admin, in a workspace that is not frozen';
    return [...faults, `Fireblocks does not let the API user form a payment: ${needs}`];
  }

  const { coin, assets: configured } = assets.chain.settings;
  const { holdings, autoFuel } = await readBalances(api, assets, wallet.ref);
  for (const { symbol, decimals } of configured.values()) {
    const { frozen = 0n, available } = holdings.get(symbol) ?? {};
    if (frozen === 0n || available !== 0n) continue;
    const amount = formatUnits(frozen, decimals);
    faults.push(`Vault ${wallet.ref} has ${amount} ${symbol} frozen, and none available`);
  }
  const gas = holdings.get(coin.symbol)?.available ?? 0n;
  const fee = await fees.quote(coin);
  if (!autoFuel && (gas === 0n || gas < fee)) {
    const [has, needs] = [gas, fee].map((units) => formatUnits(units, coin.decimals));
    faults.push(
      `Vault ${wallet.ref} has ${has} ${coin.symbol} for network fees, and one payment can take ${needs}`,
    );
  }
  return faults;
}

/** Only an admin's key may read these, so for any other they find nothing. */
async function workspaceFaults(api: FireblocksApi): Promise<string[]> {
  const [workspace, oneTimeAddresses] = await Promise.all([
    api
      .read('workspace', z.object({ status: maybe }), (sdk) =>
        sdk.workspaceStatusBeta.getWorkspaceStatus(),
      )
      .catch(ignoreRefusal),
    api
      .read('ota', z.object({ enabled: z.boolean().nullish() }), (sdk) =>
        sdk.otaBeta.getOtaStatus(),
      )
      .catch(ignoreRefusal),
  ]);
  const faults: string[] = [];
  if (LOCKED.test(workspace?.status ?? '')) faults.push('The Fireblocks workspace is frozen');
  if (oneTimeAddresses?.enabled === false) {
    faults.push('The Fireblocks workspace does not allow one-time addresses');
  }
  return faults;
}

/** Estimating a transfer takes nearly the permission that making one does. */
function mayEstimate(
  api: FireblocksApi,
  assets: Assets,
  { ref, address }: ProviderWallet,
): Promise<boolean> {
  const { coin } = assets.chain.settings;
  const transactionRequest = {
    operation: 'TRANSFER',
    assetId: assets.idOf(coin),
    source: { type: 'VAULT_ACCOUNT', id: ref },
    destination: { type: 'ONE_TIME_ADDRESS', oneTimeAddress: { address } },
    amount: formatUnits(1n, coin.decimals),
  } as const;
  return api
    .read('estimate', z.unknown(), (sdk) =>
      sdk.transactions.estimateTransactionFee({ transactionRequest }),
    )
    .then(
      () => true,
      (error: unknown) => {
        if (error instanceof ApiRefusal) return !isForbidden(error);
        throw error;
      },
    );
}

function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof ApiRefusal)) throw error;
}
