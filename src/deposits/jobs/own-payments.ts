import type { Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { endOfEvents } from '../../events/queries/horizon.ts';
import { findCursor, moveCursor, openCursor } from '../queries/cursors.ts';
import { storeIncoming } from '../queries/incoming.ts';
import { ownPaymentsAfter, ownPaymentsCursorOf } from '../queries/own-payments.ts';

/**
 * A user may withdraw to another's deposit address. To a provider that is a move within one account,
 * and no deposit, so where no scan would see it, it is taken from Sluice's own record.
 */
export function ownPaymentReader(context: Context, chain: Chain, intervalMs: number): Job {
  const { database, clock, wakeups } = context;
  const { network, settings } = chain;
  const name = ownPaymentsCursorOf(network);
  return {
    name: `deposits:${settings.id}:own`,
    alarm: new Alarm(),
    async step() {
      const cursor =
        (await findCursor(database, name)) ??
        (await openCursor(database, name, await endOfEvents(database)));
      const read = await ownPaymentsAfter(database, network, cursor.position as number[]);
      for (const { backend, incoming } of read.paid) {
        await storeIncoming(database, backend, [incoming], clock.now());
        wakeups.announce(TOPICS.incoming(settings.id));
      }
      await moveCursor(database, cursor, { position: read.position });
      return read.more ? 0 : intervalMs;
    },
  };
}
