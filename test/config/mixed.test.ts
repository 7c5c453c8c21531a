import { writeFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { depositsAt, newDepositor, payIn } from '../deposits/scene.ts';
import { keyOf, success } from '../support/api.ts';
import { runCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { configText } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { openSite, prepareSite, RICH, refusal } from '../support/site.ts';
import { assetsOf, eventsOf, lanesOf, metricsOf, underTraffic } from './reloading.ts';

describe.skipIf(!needPostgres('processes on different configs'))('two processes', () => {
  test('SIGHUP reloads one and `sluice reload` all, each with its own result', async () => {
    const site = await prepareSite({ wallets: [RICH, RICH] });
    const [worker, api] = await Promise.all([
      site.spawn(['--only', 'worker']),
      site.spawn(['--only', 'api']),
    ]);
    const reload = async () => {
      const env = { SLUICE_URL: api.url, SLUICE_KEY: keyOf('operator') };
      const { code, out } = await runCli('reload --json', { env });
      const results = JSON.parse(out).processes.map(({ role, result }) => `${role} ${result}`);
      return [code, ...results.sort()];
    };

    const count = await underTraffic(site, async (more) => {
      await metricsOf(site, 'sluice_config_digests 1');
      Object.assign(assetsOf(site).USDC, { fee: '3' });
      await writeFile(api.file, configText(site.config));
      api.child.kill('SIGHUP');
      await metricsOf(site, 'sluice_config_digests 2');

      await writeFile(worker.file, 'chains: [');
      expect(await reload()).toEqual([1, 'api reloaded', 'worker refused']);
      await writeFile(worker.file, configText(site.config));
      expect(await reload()).toEqual([0, 'api reloaded', 'worker reloaded']);
      await more();
    });

    expect(await site.withdraw()).toMatchObject({ fee: '3' });
    await site.expectAllPaid(count + 1);
    expect(await eventsOf(site, 'config.changed')).toHaveLength(1);
    await worker.stop();
    const { data } = await success(site.api.as('viewer').GET('/v1/processes'));
    expect(data).toMatchObject([{ role: 'api', refusal: null }]);
  });

  test('a wallet that only one has goes on paying while the other restarts, and is retired after it', async () => {
    const site = await prepareSite({ wallets: [{ ETH: '1' }, RICH], config: { lease: '2s' } });
    const both = await site.start();
    delete site.chain.wallets['hot-2'];
    await site.start();
    await site.lane({ problem: null }, 2);
    site.evm.hold(true);
    const { id } = await site.reach('BROADCASTED');

    await site.stop();
    await site.start();
    expect(await lanesOf(site)).toEqual(['eth:hot-1', 'eth:hot-2']);
    site.evm.hold(false);
    const ids = [id, ...(await site.withdrawMany(6)).map((one) => one.id)];
    for (const one of ids) {
      expect(await site.api.until(one, 'FINALIZED')).toMatchObject({ lane: 'eth:hot-2' });
      expect(await site.statusesOf(one)).not.toContain('WAITING_FOR_LIQUIDITY');
    }
    expect(await eventsOf(site, 'lane.retired')).toEqual([]);

    await both.stop();
    await eventually(async () => (await lanesOf(site)).length === 1);
    expect((await site.api.reconcile()).findings).toMatchObject([{ code: 'wallet_removed' }]);
  });

  test('a lane moves to the process that has a new token, whose withdrawals claim no shortage', async () => {
    const site = await prepareSite({
      wallets: [RICH, { ETH: '1' }],
      config: { balances: 'external' },
    });
    const { ETH, USDC } = assetsOf(site);
    site.chain.assets = { ETH };
    await site.start();
    await site.ready();
    site.chain.assets = { ETH, USDC };
    await site.start();

    const { id } = await site.reach('FINALIZED');
    expect(await site.statusesOf(id)).not.toContain('WAITING_FOR_LIQUIDITY');
    await site.expectAllPaid(1);
  });

  test('the scan moves to the process that has a new token, and passes none of its deposits', async () => {
    const site = await prepareSite({ config: { balances: 'external', deposits: {} } });
    const { ETH, USDC } = assetsOf(site);
    site.chain.assets = { ETH };
    await site.start();
    const to = site.evm.newAddress();
    await success(depositsAt(site.api).register({ chain: 'eth', address: to, userId: 'bob' }));
    await depositsAt(site.api).watcher('eth:blocks', 'OK');
    site.chain.assets = { ETH, USDC };
    await site.start();
    await site.reach('FINALIZED');

    const { txHash } = await payIn(site.evm, await newDepositor(site.evm), { to });
    const found = await eventually(async () => (await depositsAt(site.api).list({ txHash }))[0]);
    expect(found).toMatchObject({ asset: 'USDC', amount: '5' });
  });

  test('a new daily limit counts what a process without it accepts', async () => {
    const site = await openSite();
    const older = site.api;
    site.config.policy = { limits: { USDC: { perDay: '100' } } };
    await site.start();
    await site.withdraw({ amount: '10' });

    await older.withdraw(site.order({ amount: '85' }));
    const create = site.api
      .as('service')
      .POST('/v1/withdrawals', { body: site.order({ amount: '10' }) });
    expect(await refusal(create)).toBe('422 daily_limit_reached');
  });
});
