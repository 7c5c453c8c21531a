import type { Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import { TOPICS } from '../../db/wakeups.ts';
import {
  coinBelowMinimum,
  lockAddress,
  lockBelowMinimum,
  lockDeposit,
  saveDeposit,
} from '../queries/deposits.ts';
import { applyMinimum, stopWaiting } from '../rules/confirmation.ts';
import type { Deposit, DepositChange } from '../rules/deposit.ts';

/** Saves a change that may send a deposit to screening, by its asset's minimum. Hold `lockAddress`. */
export async function admitDeposit(
  tx: Session,
  { settings }: Chain,
  proposed: DepositChange,
  now: number,
): Promise<Deposit> {
  // Screeners go by the chain's name, which may have changed while the deposit was void.
  const change = { ...proposed, deposit: { ...proposed.deposit, chain: settings.id } };
  const { status, asset } = change.deposit;
  const minimum = settings.assets.get(asset.symbol)?.minimumDeposit ?? 0n;
  const changes =
    status === 'SCREENING'
      ? applyMinimum(change, await lockBelowMinimum(tx, change.deposit), minimum, now)
      : ([change] as const);
  for (const one of changes) await saveDeposit(tx, one, now);
  return changes[0].deposit;
}

/** Screens the small deposits of coin at these addresses, since nothing else can leave before them. */
export async function admitCoinInTheWay(
  { database, clock, wakeups }: Context,
  { network, settings }: Chain,
  addresses: readonly string[],
): Promise<void> {
  for (const { id, to } of await coinBelowMinimum(database, network, addresses)) {
    await database.transaction(async (tx) => {
      await lockAddress(tx, network, to);
      const deposit = await lockDeposit(tx, id);
      if (deposit?.status !== 'BELOW_MINIMUM') return;
      const now = clock.now();
      await saveDeposit(tx, stopWaiting(deposit, settings.id, now), now);
    });
    wakeups.announce(TOPICS.sagas);
  }
}
