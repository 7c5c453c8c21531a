import type { Chain } from '../../core/chain.ts';
import type { Incoming, Provider } from '../../core/provider.ts';
import { takeTurn } from '../../store/books.ts';
import { moveCursor, openCursor } from '../../store/deposit-cursors.ts';
import { storeIncoming } from '../../store/incoming.ts';
import { takeNotifications } from '../../store/notifications.ts';
import { type Context, describe, TOPICS } from '../context.ts';
import { Alarm, type Job } from '../job.ts';

const NOTIFICATIONS_PER_STEP = 20;

async function keep(context: Context, { name }: Provider, found: Incoming[]): Promise<void> {
  await storeIncoming(context.database, name, found, context.clock.now());
  for (const chain of new Set(found.map((one) => one.chain))) {
    context.cues.announce(TOPICS.incoming(chain));
  }
}

/** Looks up what each webhook names. A webhook's own content is never believed. */
export function notificationReader(
  context: Context,
  provider: Provider,
  chains: readonly Chain[],
  intervalMs: number,
): Job {
  const { database, clock, cues, log } = context;
  const startedAt = clock.now();
  const alarm = new Alarm();
  cues.on(TOPICS.provider(provider.name), () => alarm.ring());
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
          log.warn({ provider: provider.name, ...describe(error) }, 'left to the next listing');
          return [];
        });
        await keep(context, provider, found);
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
): Job {
  const { database, clock } = context;
  const watcher = `listing ${provider.name} ${chain.network}`;
  return {
    name: `deposits:${provider.name}:${chain.settings.id}`,
    alarm: new Alarm(),
    async step() {
      if (!(await takeTurn(database, watcher, intervalMs / 2, clock.now()))) return intervalMs;
      const cursor = await openCursor(database, watcher, null);
      const listed = await provider.listIncoming(chain, cursor.position);
      await keep(context, provider, listed.incoming);
      await moveCursor(database, cursor, listed.cursor);
      return intervalMs;
    },
  };
}
