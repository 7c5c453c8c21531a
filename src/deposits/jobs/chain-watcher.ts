import type { Chain, Scan } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { Alarm } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { WorkerState } from '../../payments/jobs/lane-pool.ts';
import type { LaneDirectory } from '../../payments/queries/lane-directory.ts';
import { termsOf } from '../../payments/queries/terms.ts';
import { anyHasMore } from '../../payments/rules/sharing.ts';
import { ScanRecorder } from '../actions/record-scan.ts';
import { watchedOn } from '../queries/addresses.ts';
import {
  type Cursor,
  findCursor,
  moveScanCursor,
  openCursor,
  scanCursorOf,
} from '../queries/cursors.ts';
import { dispatchOvertaken } from '../queries/sagas.ts';
import { assetOf } from '../rules/sighting.ts';
import { type Scanner, scannerOf, type WatcherIdentity } from '../rules/watcher.ts';
import { HeadFollower } from './head-follower.ts';
import type { Watcher } from './watcher.ts';

/** With more final blocks than this left to read, new ones get a cursor of their own. */
const BACKLOG_BLOCKS = 100;
/** How long a process that has stopped scanning is waited for, beyond two polls. */
const TAKE_OVER_MS = 3000;

/**
 * Fixes the first block to read before a chain's first address is accepted. Were that left to the
 * watcher, an outage just then would skip whatever became final during it.
 */
export async function beginWatching({ database }: Context, chain: Chain): Promise<void> {
  const name = scanCursorOf(chain.network);
  const scanner = scannerOf(chain);
  if (!scanner || (await findCursor(database, name))) return;
  const watched = watchedOn(database, chain.network);
  const { cursor } = await scanner.scan({ cursor: null, watched });
  await openCursor(database, name, cursor);
}

/** Scans a chain for transfers to registered addresses. It reads nothing until there is one. */
export class ChainWatcher implements Watcher {
  readonly identity: WatcherIdentity;
  readonly intervalMs: number;
  readonly alarm = new Alarm();
  /** A job of its own. */
  readonly follower: HeadFollower;
  readonly #context: Context;
  readonly #network: string;
  readonly #scanAndRecord: (cursor: Json) => Promise<Scan>;
  /** Another worker's config has more of the chain's assets, whose deposits this scan would pass. */
  readonly #lacksAssets: () => boolean;
  #knownRevision: number | undefined;
  #movedByOtherAt: number | undefined;

  constructor(
    context: Context,
    directory: LaneDirectory,
    chain: Chain,
    scanner: Scanner,
    worker: WorkerState,
  ) {
    const { id, pollIntervalMs } = chain.settings;
    const watched = watchedOn(context.database, chain.network);
    const recordingTo = (recorder: ScanRecorder) => async (cursor: Json) => {
      const scan = await scanner.scan({ cursor, watched });
      await refuseFaultyAssets(chain, scan);
      await recorder.record(scan);
      return scan;
    };
    const ahead = recordingTo(new ScanRecorder(context, directory, chain));
    this.identity = { chain: id, kind: 'blocks', provider: null };
    this.intervalMs = pollIntervalMs;
    this.follower = new HeadFollower(`deposits:${id}:head`, pollIntervalMs, ahead);
    this.#context = context;
    this.#network = chain.network;
    this.#lacksAssets = () => anyHasMore(worker.roster?.configured ?? {}, id, termsOf(chain));
    this.#scanAndRecord = recordingTo(new ScanRecorder(context, directory, chain));
  }

  async step(): ReturnType<Watcher['step']> {
    const { database, clock, wakeups } = this.#context;
    const cursor = await findCursor(database, scanCursorOf(this.#network));
    if (!cursor) return { progress: 'idle' };
    if (this.#isAnotherScanning(cursor) || this.#lacksAssets()) {
      this.follower.stop();
      return { progress: 'behind' };
    }

    const scan = await this.#scanAndRecord(cursor.position).catch(async (error: unknown) => {
      const pruned = error instanceof BackendError && error.code === 'history_unavailable';
      if (pruned) await this.follower.start();
      throw error;
    });
    const place = this.follower.placeBeyond(scan.height) ?? scan;
    const { height } = place;
    // Last, so that a crash reads these blocks again and loses nothing.
    if (await moveScanCursor(database, cursor, place)) this.#knownRevision = cursor.revision + 1;

    const { more, finalHeight, problem } = scan;
    const lagBlocks = Math.max(0, finalHeight - height);
    if (place !== scan || !more || lagBlocks === 0) this.follower.stop();
    else if (lagBlocks > BACKLOG_BLOCKS) await this.follower.start();
    // A final block that stands still is not being caught up: the endpoint may have stopped.
    const advanced = height >= (cursor.comparableTo ?? 0);
    if (advanced && (await dispatchOvertaken(database, this.#network, height, clock.now()))) {
      wakeups.announce(TOPICS.sagas);
    }
    const progress = advanced && !more && !problem ? 'caught_up' : 'behind';
    return { progress, more, height, lagBlocks, problem };
  }

  /** Every scan raises the cursor's revision. Two at once do no harm, but each pays for its calls. */
  #isAnotherScanning({ revision }: Cursor): boolean {
    const now = this.#context.clock.now();
    if (revision !== (this.#knownRevision ?? revision)) this.#movedByOtherAt = now;
    this.#knownRevision = revision;
    const patienceMs = TAKE_OVER_MS + 2 * this.intervalMs;
    return this.#movedByOtherAt !== undefined && !hasElapsed(patienceMs, this.#movedByOtherAt, now);
  }
}

/** Wrong decimals would credit a wrong amount, so the cursor waits here until the config is mended. */
async function refuseFaultyAssets(chain: Chain, { transfers, spends }: Scan): Promise<void> {
  for (const contract of new Set([...transfers, ...spends].map(({ contract }) => contract))) {
    const token = contract === null ? undefined : assetOf(chain, contract);
    const fault = token && (await chain.reader?.checkAssets())?.get(token.symbol);
    if (fault) throw new BackendError(fault.code, fault.message);
  }
}
