import type { Chain } from '../../core/chain.ts';
import type { Session } from '../../db/database.ts';
import { SetupError } from '../../db/migrate.ts';
import { matchesTerms } from '../rules/terms.ts';
import type { Wallet } from '../rules/wallet.ts';

/** A lane's live slots under one backend and account, or, with neither, other work that needs it. */
interface Work {
  id: number;
  label: string;
  address: string;
  backend: string | null;
  account: string | null;
}

export function unfinishedWork(session: Session): Promise<Work[]> {
  return session.query<Work>(
    `select distinct lanes.id, label, address, slots.backend, account
     from slots join lanes on lanes.id = lane_id where ended_at is null
     union all
     select id, label, address, null, null from recoveries join lanes on id = lane_id
     union all
     select lanes.id, label, lanes.address, null, null
     from withdrawals join lanes on lanes.id = source_lane_id where outcome = 'pending'`,
  );
}

/** `wallets` is by lane id. The lanes that are `leftToOthers` need not be among them. */
export async function refuseOrphanedSlots(
  session: Session,
  wallets: ReadonlyMap<number, Wallet>,
  leftToOthers: ReadonlySet<number> = new Set(),
): Promise<void> {
  for (const { id, label, address, backend, account } of await unfinishedWork(session)) {
    const wallet = wallets.get(id);
    const canFinish = wallet
      ? backend === null || (wallet.backend === backend && wallet.sender.account === account)
      : leftToOthers.has(id);
    if (canFinish) continue;
    const change = wallet ? 'moves it to another backend or account' : 'no longer has it';
    throw new SetupError(
      `Lane ${label} (${address}) has unfinished work, and the config ${change}. Keep it as it was, with weight 0, until it is done`,
    );
  }
}

/** A withdrawal froze its network and asset, and must be able to finish on them. */
export async function refuseOrphanedWithdrawals(
  session: Session,
  chains: ReadonlyMap<string, Chain>,
): Promise<void> {
  const open = await session.query<{
    chain: string;
    network: string;
    asset: string;
    contract: string | null;
    decimals: number;
  }>(
    `select distinct chain, network, asset, contract, decimals from withdrawals where outcome = 'pending'`,
  );
  for (const { chain, network, asset, contract, decimals } of open) {
    const terms = { chain, network, asset: { symbol: asset, contract, decimals } };
    if (matchesTerms(chains.get(chain), terms)) continue;
    throw new SetupError(
      `There are unfinished withdrawals of ${asset} on ${chain} (${network}), and the config removes or changes that chain or asset. Keep it as it was until they end, or cancel them`,
    );
  }
}
