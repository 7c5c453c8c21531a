import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { startReceiver } from '../events/receiver.ts';
import { send } from '../http/http.ts';
import { API_KEYS, keyOf } from '../support/api.ts';
import { runCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { CLI } from '../support/gateway.ts';
import { LONG } from '../support/long.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { openSite, prepareSite, type Site } from '../support/site.ts';

/** `sluice archive` with the site's config, and what it has written. */
function archiveOf(site: Site) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'sluice-archive-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const [config, to] = [join(folder, 'sluice.yaml'), join(folder, 'archive')];
  const files = () => (fs.existsSync(to) ? fs.readdirSync(to) : []);
  return {
    to,
    config,
    files,
    run(before = new Date().toISOString(), target = to) {
      fs.writeFileSync(config, stringify({ namespace: 'test', apiKeys: API_KEYS, ...site.config }));
      return runCli(['archive', '--before', before, '--config', config, '--to', target, '--json']);
    },
    records: (kind: string) =>
      files()
        .filter((name) => name.startsWith(kind) && name.endsWith('.gz'))
        .flatMap((name) => `${gunzipSync(fs.readFileSync(join(to, name)))}`.trim().split('\n'))
        .map((line) => JSON.parse(line)),
  };
}

describe.skipIf(!needPostgres('archiving'))('sluice archive', { timeout: 180_000 }, () => {
  test.each(LONG ? ['postgres', 'embedded'] : ['postgres'])(
    'moves old history out of %s, and leaves idempotency, the ledger and open work whole',
    async (database) => {
      const site = await openSite({ database });
      const archive = archiveOf(site);
      const order = site.order();
      const old = await site.api.until((await site.api.withdraw(order)).id, 'FINALIZED');
      await site.blocksPass();
      site.evm.hold(true);
      const open = await site.reach('BROADCASTED');
      const before = new Date().toISOString();
      await site.api.credit('bob', 'USDC', '1');
      const history = await site.api.events();
      if (database === 'embedded') await site.stop();

      const { code, out } = await archive.run(before);
      expect(code).toBe(0);
      expect(JSON.parse((await archive.run(before)).out)).toEqual({ files: [] });
      if (database === 'embedded') await site.start();

      const kept = await site.api.events();
      const moved = archive.records('events').map(({ withdrawalId: _, ...event }) => event);
      expect(history.filter(({ id }) => !kept.some((event) => event.id === id))).toEqual(moved);
      expect(await site.statusesOf(old.id)).toEqual([]);
      expect(await site.statusesOf(open.id)).toContain('HELD');
      expect(kept.filter(({ type }) => type === 'credit.applied')).toHaveLength(1);
      expect(archive.records('attempts')).toMatchObject([
        { txHash: old.txHash, withdrawalIds: [old.id], payload: expect.stringMatching(/^0x02/) },
      ]);
      const index = await site.api.events({ type: 'history.archived' });
      expect(index.map(({ data }) => data)).toMatchObject(JSON.parse(out).files);
      for (const { data } of index) {
        const path = join(archive.to, `${data.file}`);
        expect(hash('sha256', fs.readFileSync(path))).toBe(data.sha256);
        expect(fs.statSync(path).mode & 0o777).toBe(0o600);
      }
      const env = { SLUICE_URL: site.api.url, SLUICE_KEY: keyOf('viewer') };
      expect((await runCli('export events', { env })).err).toContain(`before ${before} may be in`);
      const audit = await send(site.api.url, { path: '/v1/reports/audit', as: 'viewer' });
      expect(audit.headers['sluice-archived-before']).toBe(before);

      expect(await site.api.withdrawal(old.id)).toEqual(old);
      expect((await site.api.withdraw(order)).id).toBe(old.id);
      site.evm.hold(false);
      await site.expectAllPaid(2);
    },
  );

  test('loses nothing to a failed write, a cut before its commit, or a receiver that is behind', async () => {
    const receiver = await startReceiver(() => 204);
    const webhooks = [{ name: 'app', url: receiver.url, secret: receiver.secret }];
    const site = await prepareSite({ config: { webhooks } });
    await site.start({ only: 'api' });
    const url = `${site.config.database}`;
    const archive = archiveOf(site);
    const credits = () => site.api.events({ type: 'credit.applied' });
    const history = await credits();

    await archive.run();
    expect(await credits()).toEqual(history);

    site.config.webhooks = [];
    expect(await archive.run(undefined, join(archive.config, 'below-a-file'))).toMatchObject({
      code: 1,
      err: expect.stringContaining('ENOTDIR'),
    });
    const blocker = new pg.Client(url);
    await blocker.connect();
    onTestFinished(() => blocker.end());
    await blocker.query('begin; lock table events in share mode');
    const cut = archive.run();
    const waiting = `select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and wait_event_type = 'Lock' and query like 'delete from events%'`;
    await eventually(async () => (await queryOnce(url, waiting)).rowCount);
    expect((await cut).code).toBe(1);
    await blocker.query('rollback');
    expect(await credits()).toEqual(history);

    await archive.run();
    expect(await credits()).toEqual([]);
    expect(archive.records('events')).toEqual(
      expect.arrayContaining(history.map((event) => ({ ...event, withdrawalId: null }))),
    );
  });

  test('loses nothing to a kill at each change to its folder', async () => {
    const site = await prepareSite();
    const url = `${site.config.database}`;
    const archive = archiveOf(site);
    expect((await archive.run()).err).toContain('has not run on the database');
    await site.start({ only: 'api' });
    fs.mkdirSync(archive.to);
    const count = 15_000;
    await queryOnce(
      url,
      `insert into events (commit, at, type, data) select 1, '2020-01-01', 'drill', jsonb_build_object('n', n)
       from generate_series(1, ${count}) as n`,
    );
    const stored = async () =>
      (await queryOnce(url, `select data from events where type = 'drill'`)).rows;

    const signals: unknown[] = [];
    // A file is created, written, and renamed in two steps. The last kill is in the second file.
    for (const changes of [1, 2, 4, 5]) {
      const flags = ['--before', '2021-01-01', '--config', archive.config, '--to', archive.to];
      const child = spawn(process.execPath, [CLI, 'archive', ...flags], { stdio: 'ignore' });
      let seen = 0;
      const watcher = fs.watch(archive.to, () => ++seen === changes && child.kill('SIGKILL'));
      signals.push((await once(child, 'exit'))[1]);
      watcher.close();
      const found = [...(await stored()), ...archive.records('events')];
      expect(new Set(found.map(({ data }) => data.n)).size).toBe(count);
    }
    expect(signals).toContain('SIGKILL');

    expect((await archive.run('2021-01-01')).code).toBe(0);
    expect(await stored()).toEqual([]);
    expect(new Set(archive.records('events').map(({ data }) => data.n)).size).toBe(count);
  });

  test.each(['2999-01-01', '2026-02-30', 'yesterday'])('refuses the date %s', async (date) => {
    expect(await runCli(['archive', '--before', date])).toMatchObject({
      code: 2,
      err: expect.stringContaining('It must'),
    });
  });
});
