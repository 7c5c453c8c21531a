import { describe, expect, onTestFinished, test } from 'vitest';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres, queryOnce, startPostgres } from '../support/postgres.ts';
import { prepareSite, RICH, refusal, type Site } from '../support/site.ts';

type Process = Awaited<ReturnType<Site['spawn']>>;

const POOL = [RICH, RICH, RICH, RICH];

/** Waits until each process holds so many lanes. A worker's id has its pid in it. */
function spread({ config }: Site, processes: Process[], counts: number[]) {
  const sql = 'select owner from lanes join workers on workers.id = owner where checked';
  const read = async () => {
    const { rows } = await queryOnce(`${config.database}`, sql);
    return processes.map(
      ({ child }) => rows.filter(({ owner }) => owner.includes(`-${child.pid}-`)).length,
    );
  };
  return eventually(read, (held) => `${held.toSorted()}` === `${counts}`);
}

describe.skipIf(!needPostgres('several processes'))(
  'several processes',
  { timeout: 180_000 },
  () => {
    test('migrate together, share the lanes, and hand them over on SIGTERM', async () => {
      // No lease runs out within the test, so only a hand-over can move a lane.
      const site = await prepareSite({ wallets: POOL, config: { lease: '1h' } });
      const all = await Promise.all([site.spawn(), site.spawn(), site.spawn()]);
      const [first, second, last] = all;
      await spread(site, all, [1, 1, 2]);

      const orders = Array.from({ length: 24 }, () => site.order());
      await Promise.all(orders.flatMap((order) => all.map(({ api }) => api.withdraw(order))));
      site.api = last.api;
      expect(await first.stop()).toBe(0);
      await spread(site, [second, last], [2, 2]);
      await site.withdrawMany(24);
      expect(await second.stop()).toBe(0);

      await site.expectAllPaid(48);
      expect(site.evm.sent).toHaveLength(48);
    });

    test('take the lanes of one that is killed, or frozen and woken', async () => {
      const site = await prepareSite({
        wallets: POOL,
        config: { lease: '2s' },
        chain: { window: 2 },
      });
      const { evm } = site;
      const [killed, frozen] = await Promise.all([site.spawn(), site.spawn()]);
      const survivor = await site.spawn();
      await spread(site, [killed, frozen, survivor], [1, 1, 2]);

      // Each is struck in the middle of its work: the node has the bytes, and has not answered.
      let sends = 0;
      evm.faults.choose = (call) => {
        if (call === 'send' && ++sends === 5) killed.child.kill('SIGKILL');
        if (call === 'send' && sends === 8) frozen.child.kill('SIGSTOP');
        return undefined;
      };
      await site.withdrawMany(60, { amount: '1' });
      await site.api.drained();
      await spread(site, [survivor], [4]);

      await site.withdrawMany(20, { amount: '1' });
      frozen.child.kill('SIGCONT');
      await spread(site, [frozen, survivor], [2, 2]);
      await site.withdrawMany(20, { amount: '1' });
      await site.expectAllPaid(100);
      expect(evm.sent).toHaveLength(100);
      expect(await site.api.events({ type: 'reconciliation.finding' })).toEqual([]);
    });

    test('split the roles: the API loads no key, and commands reach the worker', async () => {
      const site = await prepareSite();
      const { wallets } = site.chain;
      site.chain.wallets = {
        'hot-1': { signer: { type: 'key', key: 'not a key' } },
      };
      await site.spawn(['--only', 'api']);
      site.evm.hold(true);
      const { id } = await site.withdraw();

      site.chain.wallets = wallets;
      const worker = await site.spawn(['--only', 'worker']);
      expect((await fetch(`${worker.url}/readyz`)).status).toBe(200);
      expect(await refusal(worker.api.as('viewer').GET('/v1/lanes'))).toBe('404 not_found');
      await site.api.until(id, 'BROADCASTED');
      await success(site.steer('boost', id));
      site.evm.hold(false);
      await site.expectAllPaid(1);
    });

    test('outlast a database outage, while running and at start-up', async () => {
      const server = await startPostgres();
      onTestFinished(() => server.close());
      const site = await prepareSite({
        wallets: [RICH, RICH],
        config: { database: server.url, lease: '2s' },
        chain: { window: 2 },
      });
      const running = await site.spawn();
      await site.withdrawMany(30, { amount: '1' });
      await eventually(() => site.evm.sent.length >= 4);

      await server.stop('crash');
      const body = site.order();
      const { response } = await site.api.as('service').POST('/v1/withdrawals', { body });
      expect([response.status, response.headers.has('retry-after')]).toEqual([503, true]);
      expect((await fetch(`${running.url}/readyz`)).status).toBe(503);
      expect((await fetch(`${running.url}/healthz`)).status).toBe(200);
      const log: string[] = [];
      const starting = site.spawn([], log);
      await eventually(() => log.join().includes('waiting for the database'));

      await server.start();
      await spread(site, [running, await starting], [1, 1]);
      await running.api.withdraw(body);
      await site.expectAllPaid(31);
      expect(site.evm.sent).toHaveLength(31);
    });
  },
);

test('the embedded database loses nothing to a kill in the middle of a send', {
  timeout: 180_000,
}, async () => {
  const site = await prepareSite({ database: 'embedded', chain: { window: 4 } });
  const { evm } = site;
  const first = await site.spawn();
  evm.hold(true);
  await site.withdrawMany(12);
  await site.lane({ inFlight: 4 });
  evm.faults.choose = (call) => void (call === 'send' && first.child.kill('SIGKILL'));
  evm.hold(false);
  await eventually(() => first.child.signalCode);

  evm.faults.heal();
  await site.spawn();
  await site.expectAllPaid(12);
  expect(evm.sent).toHaveLength(12);
});
