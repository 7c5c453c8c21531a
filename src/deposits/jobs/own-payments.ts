import type { Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { endOfEvents } from '../../events/queries/horizon.ts';
import { recordDispute } from '../actions/record.ts';
import { findCursor, moveCursor, openCursor } from '../queries/cursors.ts';
import { storeIncoming } from '../queries/incoming.ts';
import { ownPaymentsAfter, ownPaymentsCursorOf } from '../queries/own-payments.ts';
import { assetOf, TRANSACTION_NOT_FOUND } from '../rules/sighting.ts';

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
      for (const { backend, hasHash, incoming } of read.paid) {
        const asset = assetOf(chain, incoming.contract);
        if (!hasHash) {
          if (asset)
            await recordDispute(
              context,
              { name: backend, chain, asset },
              incoming,
              TRANSACTION_NOT_FOUND.code,
            );
          continue;
        }
        await storeIncoming(database, backend, [incoming], clock.now());
        wakeups.announce(TOPICS.incoming(settings.id));
      }
      await moveCursor(database, cursor, { position: read.position });
      return read.more ? 0 : intervalMs;
    },
  };
}
