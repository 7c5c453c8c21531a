import type { Chain } from '../../core/chain.ts';
import type { Incoming, Provider } from '../../core/provider.ts';
import type { Context } from '../../db/context.ts';
import { describeError } from '../../db/errors.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { claimPeriodicRun } from '../../db/leases.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { takeNotifications } from '../../payments/queries/notifications.ts';
import { moveCursor, openCursor } from '../queries/cursors.ts';
import { storeIncoming } from '../queries/incoming.ts';
import type { Watcher } from './watcher.ts';

const NOTIFICATIONS_PER_STEP = 20;

async function storeAndAnnounce(
  context: Context,
  { name }: Provider,
  found: Incoming[],
): Promise<void> {
  await storeIncoming(context.database, name, found, context.clock.now());
  for (const chain of new Set(found.map((one) => one.chain))) {
    context.wakeups.announce(TOPICS.incoming(chain));
  }
}

/** Looks up what each webhook names. A webhook's own content is never believed. */
export function notificationReader(
  context: Context,
  provider: Provider,
  chains: readonly Chain[],
  intervalMs: number,
): Job {
  const { database, clock, wakeups, log } = context;
  const startedAt = clock.now();
  const alarm = new Alarm();
  wakeups.on(TOPICS.provider(provider.name), () => alarm.ring());
  return {
    name: `deposits:${provider.name}`,
    alarm,
    async step() {
      // What arrived before deposits were first turned on has been booked by something else.
      const since = await openCursor(database, `notifications ${provider.name}`, startedAt);
      const from = Number(since.position);
      const taken = await takeNotifications(database, provider.name, from, NOTIFICATIONS_PER_STEP);
      for (const notification of taken) {
        const found = await provider.incoming(chains, notification).catch((error: unknown) => {
          log.warn(
            { provider: provider.name, ...describeError(error) },
            'left to the next listing',
          );
          return [];
        });
        await storeAndAnnounce(context, provider, found);
      }
      return taken.length === NOTIFICATIONS_PER_STEP ? 0 : intervalMs;
    },
  };
}

/** Finds the deposits whose webhook was lost. Processes take turns, to spare the provider's limits. */
export function incomingLister(
  context: Context,
  provider: Provider,
  chain: Chain,
  intervalMs: number,
): Watcher {
  const { database, clock } = context;
  const name = `listing ${provider.name} ${chain.network}`;
  return {
    identity: { chain: chain.settings.id, kind: 'listing', provider: provider.name },
    intervalMs,
    alarm: new Alarm(),
    async step() {
      if (!(await claimPeriodicRun(database, name, intervalMs / 2, clock.now()))) {
        return { progress: 'idle' };
      }
      const cursor = await openCursor(database, name, null);
      const listed = await provider.listIncoming(chain, cursor.position);
      await storeAndAnnounce(context, provider, listed.incoming);
      await moveCursor(database, cursor, { position: listed.cursor });
      return { progress: 'caught_up' };
    },
  };
}
