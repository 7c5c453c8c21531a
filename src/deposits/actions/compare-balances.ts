import { formatAmount } from '../../core/amount.ts';
import type { BalanceReader, Chain } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import type { Context } from '../../db/context.ts';
import { describeError } from '../../db/errors.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { NewEvent } from '../../events/rules/event.ts';
import { userAt } from '../queries/addresses.ts';
import { acceptReadings, balanceChanges, type Readings } from '../queries/balances.ts';
import { lockAddress, totalFoundByBalance } from '../queries/deposits.ts';
import { type BalanceChange, depositOfSurplus, surplusOf } from '../rules/balance.ts';
import { assetOf, sightingsIn } from '../rules/sighting.ts';
import { admitDeposit } from './admit.ts';
import { compareHoldings } from './compare-holdings.ts';
import { recordSighting } from './record.ts';

/** Each may cost a search for its transaction. The rest wait for the next call. */
const SURPLUSES_AT_ONCE = 4;

/** Compares the readings of a final block with the books. Every block up to it has been scanned. */
export async function compareBalances(
  context: Context,
  chain: Chain,
  reader: BalanceReader,
  { readings, asset }: { readings: Readings; asset: Asset },
): Promise<void> {
  const changes = await balanceChanges(context.database, readings);
  // A scan shows every transfer of a token, so a surplus of one is for a person to explain.
  const needsBooking = (change: BalanceChange): boolean =>
    asset.contract === null && !!change.since && surplusOf(change) > 0n;
  const settled = changes.filter((change) => !needsBooking(change));
  await acceptSettled(context, chain, { readings, asset }, settled);
  for (const change of changes.filter(needsBooking).slice(0, SURPLUSES_AT_ONCE)) {
    await recordTraced(context, chain, reader, change, readings.block.height);
    await bookSurplus(context, chain, readings, change.address);
  }
}

/** What an address holds at its first reading may have been credited elsewhere, so it is not booked. */
async function acceptSettled(
  { database, clock }: Context,
  chain: Chain,
  { readings, asset }: { readings: Readings; asset: Asset },
  changes: readonly BalanceChange[],
): Promise<void> {
  await database.transaction(async (tx) => {
    const addresses = changes.map(({ address }) => address);
    const accepted = await acceptReadings(tx, readings, addresses);
    const compared = changes.filter(({ address }) => accepted.has(address));
    const now = clock.now();
    await compareHoldings(tx, chain, { reading: readings, asset: asset.symbol }, compared, now);
    const common = { chain: chain.settings.id, asset: asset.symbol, height: readings.block.height };
    const events = compared
      .filter((change) => !change.since && surplusOf(change) > 0n)
      .map((change): NewEvent => {
        const data = {
          ...common,
          address: change.address,
          amount: formatAmount(surplusOf(change)),
        };
        return { type: 'deposit_address.prefunded', data };
      });
    await recordEvents(tx, events, now);
  });
}

/** Where the transactions can be found, they become ordinary deposits with a known sender. */
async function recordTraced(
  context: Context,
  chain: Chain,
  reader: BalanceReader,
  { address, since }: BalanceChange,
  height: number,
): Promise<void> {
  const asset = assetOf(chain, null);
  if (!asset || !since) return;
  try {
    for (const txHash of await reader.findTransactions(address, since.height, height)) {
      const query = { txHash, recipient: address, asset, internal: true };
      const receipt = await chain.reader?.receipt(query);
      if (receipt?.state !== 'final') continue;
      for (const sighting of sightingsIn(receipt, txHash).filter(({ from }) => from !== address)) {
        await recordSighting(context, { name: 'chain', chain, asset }, sighting);
      }
    }
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    const fields = { chain: chain.settings.id, ...describeError(error) };
    context.log.warn(fields, "could not look for a deposit's transaction");
  }
}

/** Counts again under the address's lock, since a report of the same money may be arriving. */
async function bookSurplus(
  { database, namespace, clock, wakeups }: Context,
  chain: Chain,
  readings: Readings,
  address: string,
): Promise<void> {
  const { network, block } = readings;
  await database.transaction(async (tx) => {
    await lockAddress(tx, network, address);
    const [change] = await balanceChanges(tx, readings, address);
    const accepted = await acceptReadings(tx, readings, [address]);
    if (!change?.since || accepted.size === 0 || surplusOf(change) === 0n) return;
    const surplus = {
      address,
      userId: await userAt(tx, network, { to: address, memo: null }),
      sinceHeight: change.since.height,
      height: block.height,
      amount: surplusOf(change),
      foundBefore: await totalFoundByBalance(tx, network, address),
    };
    const now = clock.now();
    const deposit = depositOfSurplus(namespace, chain, surplus, now);
    await admitDeposit(tx, chain, { deposit }, now);
  });
  wakeups.announce(TOPICS.sagas);
}
