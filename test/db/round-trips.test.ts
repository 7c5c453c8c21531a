import { expect, onTestFinished, test } from 'vitest';
import { startDatabaseProxy } from '../support/database-proxy.ts';
import { needPostgres } from '../support/postgres.ts';
import { prepareSite } from '../support/site.ts';

test.skipIf(!needPostgres('round trips')).each([
  ['no policy', 2, undefined],
  ['a policy', 3, { reviewQuorum: 2 }],
])(
  'with %s, accepting takes %i round trips, routing one, and storing two',
  async (_, accepting, policy) => {
    const site = await prepareSite({ config: { policy } });
    const proxy = await startDatabaseProxy(`${site.config.database}`, 10);
    onTestFinished(proxy.close);
    site.config.database = proxy.url;
    await site.start();
    await site.reach('FINALIZED');

    /** The round trips of the transaction that ran a statement. */
    const tripsOf = (statement: string) => {
      const last = proxy.trips.findLastIndex(({ text }) => text.includes(statement));
      const own = proxy.trips
        .slice(0, last + 1)
        .filter(({ connection }) => connection === proxy.trips[last]?.connection);
      expect(own.at(-1)?.text).toContain('commit');
      return own.length - own.findLastIndex(({ text }) => text.includes('begin;'));
    };
    proxy.trips.length = 0;
    await site.reach('FINALIZED');
    const path = ['insert-withdrawals', 'read-ready', 'insert-slots'];
    expect(path.map(tripsOf)).toEqual([accepting, 1, 2]);
  },
);
