import type { Chain } from '../../core/chain.ts';
import { assetOf } from '../../core/sighting.ts';
import { registeredAmong } from '../../store/deposit-addresses.ts';
import { findCursor, moveCursor, openCursor } from '../../store/deposit-cursors.ts';
import type { Context } from '../context.ts';
import { Alarm, type Job } from '../job.ts';
import { dispute, recordSighting } from './record.ts';

function watcherOf({ network }: Chain): string {
  return `chain ${network}`;
}

/**
 * Fixes the first block to read before a chain's first address is accepted. Were that left to the
 * watcher, an outage just then would skip whatever became final during it.
 */
export async function beginWatching({ database }: Context, chain: Chain): Promise<void> {
  if (!chain.reader?.scan || (await findCursor(database, watcherOf(chain)))) return;
  const watched = async (): Promise<Set<string>> => new Set();
  const { nextHeight } = await chain.reader.scan({ fromHeight: null, watched });
  await openCursor(database, watcherOf(chain), nextHeight);
}

/** Reads final blocks for transfers to registered addresses. It reads none until there is one. */
export function chainWatcher(context: Context, chain: Chain): Job {
  const { database } = context;
  const { id, pollIntervalMs } = chain.settings;
  return {
    name: `deposits:${id}`,
    alarm: new Alarm(),
    async step() {
      if (!chain.reader?.scan) return null;
      const cursor = await findCursor(database, watcherOf(chain));
      if (!cursor) return pollIntervalMs;
      const { transfers, nextHeight, more } = await chain.reader.scan({
        fromHeight: Number(cursor.position),
        watched: (addresses) => registeredAmong(database, chain.network, addresses),
      });
      for (const transfer of transfers) {
        const asset = assetOf(chain, transfer.contract);
        if (!asset || transfer.from === transfer.to) continue;
        const witness = { name: 'chain', chain, asset };
        const { result } = await recordSighting(context, witness, { ...transfer, confirmed: true });
        if (result === 'other_amount') await dispute(context, witness, transfer, 'amount_conflict');
      }
      // Last, so that a crash reads these blocks again and loses nothing.
      if (nextHeight !== cursor.position) await moveCursor(database, cursor, nextHeight);
      return more ? 0 : pollIntervalMs;
    },
  };
}
