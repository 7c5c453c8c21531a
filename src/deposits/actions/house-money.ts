import { fromUnits } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import type { Session } from '../../db/database.ts';
import type { LaneDirectory } from '../../payments/queries/lane-directory.ts';
import { userAt } from '../queries/addresses.ts';
import { isLaneAddress, isUserWithdrawal } from '../queries/house-money.ts';
import { storeSpends } from '../queries/spends.ts';
import { gasWalletsOf } from '../rules/gas.ts';
import type { Sighting } from '../rules/sighting.ts';

/** A top-up or a sweep: it involves one of Sluice's wallets, and nothing marks it as a user's. */
export async function isHouseTransfer(
  session: Session,
  directory: LaneDirectory,
  { network, settings }: Chain,
  sighting: Sighting,
): Promise<boolean> {
  const { from, to, memo } = sighting;
  const own = await directory.addressesOn(settings.id);
  // A hot wallet pays itself when one user withdraws to another's memo.
  if (from === to && (memo === null || !own?.has(to))) return true;
  const ours = (memo === null && own?.has(to)) || (from !== null && own?.has(from));
  return Boolean(ours) && (await userAt(session, network, sighting)) === null;
}

/** From an address to itself, or to a hot wallet from another or from a deposit address. */
export async function isAlreadyOwned(
  session: Session,
  { network }: Chain,
  { from, to, memo }: Sighting,
  { registered }: { registered: boolean },
): Promise<boolean> {
  const isLane = (address: string): Promise<boolean> => isLaneAddress(session, network, address);
  if (from === to) return memo === null || !(await isLane(to));
  if (registered || from === null || memo !== null || !(await isLane(to))) return false;
  return (await isLane(from)) || (await userAt(session, network, { to: from, memo })) !== null;
}

/** Coin that the house sent to a deposit address, other than by a user's withdrawal to it. */
export async function isGas(session: Session, chain: Chain, sighting: Sighting): Promise<boolean> {
  const { from, to, memo, contract, units, txHash, canonicalHash } = sighting;
  if (contract !== null || memo !== null || from === null) return false;
  const { network, settings } = chain;
  if (!gasWalletsOf(chain).has(from) && !(await isLaneAddress(session, network, from)))
    return false;
  const amount = fromUnits(units, settings.coin.decimals);
  const payment = { network, recipient: to, amount, txHash: canonicalHash ?? txHash };
  return !(await isUserWithdrawal(session, payment));
}

/** So that the address's balance is expected to hold it. Safe to repeat. */
export async function noteGas(tx: Session, chain: Chain, sighting: Sighting): Promise<void> {
  const { to: address, txHash, index, height, units, confirmed } = sighting;
  if (!chain.reader?.balances || !confirmed || height === undefined) return;
  const spend = { address, txHash: `${txHash}:${index}`, height, contract: null, to: null };
  await storeSpends(tx, chain, [{ ...spend, units: -units }]);
}
