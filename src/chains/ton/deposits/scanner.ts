import type { Scan, ScanQuery, WatchedAddresses } from '../../../core/chain.ts';
import { nullIfUnanswered } from '../../kit/unanswered.ts';
import type { Network } from '../network.ts';
import type { Origins } from '../origins.ts';
import {
  type Cursor,
  firstCursor,
  type Gap,
  readThrough,
  withFloor,
  withNewest,
} from './cursor.ts';
import { addressOf, type GapReading, readGap } from './gaps.ts';

/** Each costs a call, and an address has one for each asset. */
const ACCOUNTS_PER_SCAN = 8;
const TRANSACTIONS_PER_SCAN = 100;
/** What a gap counts for at least, since even one that fails has cost calls. */
const TRANSACTIONS_PER_GAP = 10;
/** The floor costs a call for each shard, and only keeps the cursor small. */
const BLOCKS_PER_FLOOR = 50;

/**
 * Reads each watched account's own history, in which every transaction names the one before, so
 * that no endpoint can leave one out. Reading blocks would cost a call for each block of each shard.
 */
export class Scanner {
  constructor(
    private readonly network: Network,
    private readonly origins: Origins,
  ) {}

  async scan(query: ScanQuery): Promise<Scan> {
    const { queries } = this.network;
    // Before the addresses are listed, so that one that is added later has nothing in this block.
    const finalHeight = await queries.height();
    const before =
      (query.cursor as Cursor | null) ??
      firstCursor(finalHeight, await queries.floorAfter(finalHeight));
    const found =
      query.cursor === null ? before : await this.#goRound(before, query.watched, finalHeight);

    const { readings, gaps } = await this.#readGaps(found.gaps);
    const cursor = { ...found, gaps };
    return {
      transfers: readings.flatMap(({ transfers }) => transfers),
      spends: readings.flatMap(({ spends }) => spends),
      cursor,
      height: readThrough(cursor),
      finalHeight: Math.max(finalHeight, cursor.height),
      more: gaps.some(({ retry }) => !retry),
      problem: gaps.find(({ retry }) => retry)?.retry?.reason,
    };
  }

  /** Looks at the next few addresses for new transactions. */
  async #goRound(before: Cursor, watched: WatchedAddresses, head: number): Promise<Cursor> {
    const { queries, settings } = this.network;
    const contracts = [...settings.assets.values()].map(({ contract }) => contract);
    const limit = Math.ceil(ACCOUNTS_PER_SCAN / contracts.length);
    const listed = await watched.list({ after: before.round?.after ?? null, limit: limit + 1 });
    const owners = listed.slice(0, limit);
    const holders = owners.flatMap((owner) => contracts.map((contract) => ({ owner, contract })));
    const accounts = await Promise.all(
      holders.map(async (holder) => ({
        holder,
        ...(await queries.account(await addressOf(this.network, holder))),
      })),
    );
    const cursor = accounts.reduce((sofar, one) => withNewest(sofar, one.holder, one.last), before);

    // Any of the answers may have come from a node that lags.
    const height = Math.min(before.round?.height ?? head, ...accounts.map((one) => one.height));
    const after = listed.length > limit ? owners.at(-1) : undefined;
    if (after !== undefined) return { ...cursor, round: { height, after } };
    return this.#raiseFloor({ ...cursor, height: Math.max(cursor.height, height), round: null });
  }

  async #raiseFloor(cursor: Cursor): Promise<Cursor> {
    if (cursor.height - cursor.floorHeight < BLOCKS_PER_FLOOR) return cursor;
    const floor = await this.network.queries.floorAfter(cursor.height).catch(nullIfUnanswered);
    return floor === null ? cursor : withFloor(cursor, floor);
  }

  async #readGaps(all: readonly Gap[]): Promise<{ readings: GapReading[]; gaps: Gap[] }> {
    const now = this.network.runtime.clock.now();
    const readings: GapReading[] = [];
    const gaps: Gap[] = [];
    let budget = TRANSACTIONS_PER_SCAN;
    for (const gap of all) {
      if (budget <= 0 || (gap.retry?.at ?? now) > now) {
        gaps.push(gap);
        continue;
      }
      const reading = await readGap(this.network, this.origins, gap, budget);
      readings.push(reading);
      gaps.push(...reading.left);
      budget -= Math.max(reading.count, TRANSACTIONS_PER_GAP);
    }
    return { readings, gaps };
  }
}
