import { fromUnits } from '../../core/amount.ts';
import type { BalanceReader, Chain } from '../../core/chain.ts';
import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { Alarm } from '../../db/job.ts';
import { claimPeriodicRun } from '../../db/leases.ts';
import { bookSpends } from '../actions/book-spends.ts';
import { compareBalances } from '../actions/compare-balances.ts';
import {
  activeAddresses,
  addressesToRead,
  contractsOf,
  discardReadings,
  discardUncertain,
  oldestReading,
  storeReadings,
  trackBalancesAfter,
} from '../queries/balances.ts';
import { type Cursor, findCursor, scanCursorOf } from '../queries/cursors.ts';
import { inTurns } from '../rules/balance.ts';
import { assetOf } from '../rules/sighting.ts';
import type { Watcher } from './watcher.ts';

const ADDRESSES_PER_READING = 1000;
const POLLS_PER_ROUND = 20;
const TRACK_ALL_EVERY_MS = 3_600_000;

/**
 * Goes round the deposit addresses on a fixed budget of calls, for what no scan shows. A node may
 * have no state at a final block, so a balance is read near the head, stored, and compared with the
 * books once the scan has passed its block. `cold` holds the chain's cold addresses.
 */
export function balanceWatcher(
  context: Context,
  chain: Chain,
  reader: BalanceReader,
  cold: readonly string[],
): Watcher {
  const { database, clock } = context;
  const { network, settings } = chain;
  const limit = ADDRESSES_PER_READING;
  let tracked = { seq: 0, allAt: Number.NEGATIVE_INFINITY };

  /** For an asset that is new to the config, and for what format version 1 has registered. */
  async function trackOlderAddresses(): Promise<void> {
    if (!hasElapsed(TRACK_ALL_EVERY_MS, tracked.allAt, clock.now())) return;
    const seq = await trackBalancesAfter(database, chain, tracked.seq);
    tracked = seq === null ? { seq: 0, allAt: clock.now() } : { ...tracked, seq };
  }

  function claim(polls: number): Promise<boolean> {
    const chore = `balances ${network} ${polls}`;
    return claimPeriodicRun(database, chore, polls * settings.pollIntervalMs, clock.now());
  }

  async function read(cursor: Cursor, contract: string, addresses: string[]): Promise<void> {
    const asset = assetOf(chain, contract || null);
    if (!asset) return;
    const scanned = Math.max(0, (cursor.comparableTo ?? 0) - 1);
    const { block, throughHeight, units } = await reader.read(addresses, scanned, asset.contract);
    const amounts = [...units].map(([address, held]): [string, bigint] => [
      address,
      fromUnits(held, asset.decimals),
    ]);
    const reading = { network, contract, block, through: throughHeight ?? block.height };
    await storeReadings(database, reading, amounts, clock.now());
  }

  async function provedContracts(): Promise<string[]> {
    const faults = await chain.reader?.checkAssets();
    const faulty = [...(faults?.keys() ?? [])].map(
      (symbol) => settings.assets.get(symbol)?.contract,
    );
    return contractsOf(chain).filter((contract) => !faulty.includes(contract));
  }

  /** One reading of each asset. */
  async function readRound(cursor: Cursor): Promise<boolean> {
    if (!(await claim(POLLS_PER_ROUND))) return false;
    let hasRead = false;
    for (const contract of await provedContracts()) {
      const addresses = inTurns(
        await activeAddresses(database, { network, contract }, limit),
        await addressesToRead(database, { network, contract }, { urgentOnly: false, limit }),
      ).slice(0, limit);
      if (addresses.length > 0) await read(cursor, contract, addresses);
      hasRead ||= addresses.length > 0;
    }
    return hasRead;
  }

  /** An urgent address, which is new or has a report waiting, gets the one reading of each poll. */
  async function readUrgent(cursor: Cursor): Promise<boolean> {
    for (const contract of await provedContracts()) {
      const query = { urgentOnly: true, limit };
      const addresses = await addressesToRead(database, { network, contract }, query);
      if (addresses.length === 0) continue;
      if (!(await claim(1))) return false;
      await read(cursor, contract, addresses);
      return true;
    }
    return false;
  }

  async function compare({ comparableFrom, comparableTo }: Cursor): Promise<boolean> {
    if (comparableFrom === null || comparableTo === null) return false;
    await bookSpends(context, chain, { belowHeight: comparableTo, cold });
    const reading = await oldestReading(database, network, comparableTo);
    if (!reading) return false;
    const asset = assetOf(chain, reading.contract || null);
    const isUsable = asset && reading.block.height + 1 >= comparableFrom;
    const standing = isUsable ? await reader.standing(reading.block) : 'orphaned';
    if (standing === 'orphaned') await discardReadings(database, reading);
    if (asset && standing === 'final') {
      await discardUncertain(database, reading);
      const readings = { ...reading, fromHeight: comparableFrom };
      await compareBalances(context, chain, reader, { readings, asset });
    }
    return standing !== 'pending';
  }

  return {
    identity: { chain: settings.id, kind: 'balances', provider: null },
    intervalMs: settings.pollIntervalMs,
    alarm: new Alarm(),
    async step() {
      const cursor = await findCursor(database, scanCursorOf(network));
      if (!cursor) return { progress: 'idle' };
      await trackOlderAddresses();
      // First, so that spends are booked even while no balance can be read.
      const hasCompared = await compare(cursor);
      const hasRead = (await readRound(cursor)) || (await readUrgent(cursor));
      return { progress: hasRead || hasCompared ? 'caught_up' : 'idle', more: hasCompared };
    },
  };
}
