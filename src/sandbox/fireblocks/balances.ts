import { formatUnits, sum } from '../../core/amount.ts';
import type { Account, ListedAsset, Transaction } from './model.ts';
import type { Workspace } from './workspace.ts';

const UNPUBLISHED = ['SUBMITTED', 'PENDING_AUTHORIZATION', 'QUEUED', 'PENDING_SIGNATURE'];

/** A vault's asset, in which `total` is `available` + `pending` + `lockedAmount` + `frozen`. */
export async function balanceView(
  workspace: Workspace,
  vault: Account,
  asset: ListedAsset,
): Promise<object> {
  const { local } = vault.network;
  const addresses = [vault.wallet, ...vault.laterAddresses].map(({ address }) => address);
  const onChain = sum(
    await Promise.all(addresses.map((one) => local.balanceOf(one, asset.symbol))),
  );
  const deposits = workspace.transactions.filter(
    (one) => one.destination === vault && one.source !== vault && one.asset === asset,
  );
  const confirming = deposits.filter(({ status }) => status === 'CONFIRMING');
  const total = onChain + unitsOf(confirming.filter(({ fee }) => fee === undefined));
  const frozen = unitsOf(deposits.filter(({ status }) => status === 'REJECTED'));

  const spending = workspace.unmined(vault, asset, ['BROADCASTING', 'CONFIRMING']);
  const lockedAmount = workspace.unmined(vault, asset, UNPUBLISHED) + spending;
  const rest = total - unitsOf(confirming) - frozen - lockedAmount;
  const free = rest > 0n ? rest : 0n;
  // The ledger has no outputs, so a payment is taken to spend them all and get change.
  const awaitsChange =
    workspace.quirks.changeIsPending && local.config.family === 'bitcoin' && spending > 0n;
  const change = awaitsChange ? free : 0n;
  const pending = unitsOf(confirming) + change;
  const figures = Object.entries({
    total,
    available: free - change,
    pending,
    frozen,
    lockedAmount,
  });
  return {
    id: asset.id,
    ...Object.fromEntries(
      figures.map(([name, units]) => [name, formatUnits(units, asset.decimals)]),
    ),
  };
}

function unitsOf(transactions: readonly Transaction[]): bigint {
  return sum(transactions.map(({ payment }) => payment?.units ?? 0n));
}
