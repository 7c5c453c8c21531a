import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { API_KEYS, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { prepareSite, RICH, refusal } from '../support/site.ts';
import {
  assetsOf,
  check,
  eventsOf,
  lanesOf,
  metricsOf,
  temporaryFile,
  underTraffic,
} from './reloading.ts';

const onPostgres = test.skipIf(!needPostgres('reloads'));

test('assets, fees, wallets and policy change under traffic, and no lane waits for a lease', async () => {
  const site = await prepareSite({ database: 'embedded', config: { lease: '1h' } });
  const { ETH, USDC } = assetsOf(site);
  site.chain.assets = { ETH };
  site.config.balances = 'external';
  const { reload } = await site.start();
  const changes = [
    () => Object.assign(site.chain, { assets: { ETH, USDC } }),
    async () => site.addWallet(await site.evm.newWallet(), RICH),
    () => Object.assign(USDC, { fee: '2' }),
    () => Object.assign(site.config, { policy: { limits: { USDC: { perWithdrawal: '50' } } } }),
    () => Object.assign(site.chain.wallets['hot-1'] ?? {}, { weight: 0 }),
  ];

  const count = await underTraffic(site, async (more) => {
    for (const change of changes) {
      await change();
      expect(await reload()).toHaveProperty('digest');
      await more();
    }
  });

  expect(await site.reach('FINALIZED')).toMatchObject({ fee: '2', lane: 'eth:hot-2' });
  await site.expectAllPaid(count + 1);
  const body = site.order({ amount: '51' });
  expect(await refusal(site.api.as('service').POST('/v1/withdrawals', { body }))).toBe(
    '422 above_limit',
  );
  expect((await eventsOf(site, 'config.changed')).slice(1)).toMatchObject([
    { cause: 'reload', added: expect.arrayContaining(['chains.eth.wallets.hot-2.signer.key']) },
    { added: [], removed: [], changed: ['chains.eth.assets.USDC.fee'] },
    { added: ['policy.limits.USDC.perWithdrawal'] },
    { added: ['chains.eth.wallets.hot-1.weight'] },
  ]);
});

onPostgres(
  'a config that cannot be taken is refused by name, and the old one goes on',
  async () => {
    const site = await prepareSite();
    const { reload } = await site.start();
    const good = { ...site.config, listen: '127.0.0.1:0', namespace: 'test', lease: '15s' };
    site.evm.hold(true);
    const { id } = await site.reach('BROADCASTED');
    const chainWith = (change: object) => ({ chains: { eth: { ...site.chain, ...change } } });
    const other = { signer: { type: 'key', key: (await site.evm.newWallet()).key } };
    const bad: [object, RegExp][] = [
      [
        { listen: '127.0.0.1:1', namespace: 'x' },
        /listen cannot change.*\n.*namespace cannot change/,
      ],
      [{ database: './elsewhere' }, /database cannot change/],
      [{ lease: '2s' }, /lease cannot change/],
      [chainWith({ window: 'wide' }), /chains.eth.window/],
      [chainWith({ assets: { ETH: assetsOf(site).ETH } }), /unfinished withdrawals of USDC/],
      [chainWith({ wallets: { other } }), /Lane eth:hot-1 .* has unfinished work/],
    ];
    for (const [change, complaint] of bad) {
      Object.assign(site.config, good, change);
      expect(await reload()).toEqual({ refusal: expect.stringMatching(complaint) });
    }
    await metricsOf(site, 'sluice_config_refusals 1');
    expect(await eventsOf(site, 'config.refused')).toHaveLength(bad.length);
    expect(await eventsOf(site, 'config.changed')).toEqual([]);
    expect(await check(site)).toMatch(/FAIL stored state: Lane eth:hot-1/);
    Object.assign(site.config, good, bad[4]?.[0]);
    expect(await check(site)).toMatch(/FAIL stored state: .* unfinished withdrawals of USDC/);
    Object.assign(site.config, good, { namespace: 'x' });
    expect(await check(site)).toMatch(/FAIL stored state: .* namespace is "test"/);
    const collect = { wallet: 'hot-1', guardian: site.evm.newAddress() };
    Object.assign(site.config, good, chainWith({ collect }));
    expect(await check(site)).toMatch(/FAIL .*collect.* needs `deposits/s);

    site.evm.hold(false);
    await site.api.until(id, 'FINALIZED');
    Object.assign(site.config, good);
    expect(await reload()).toHaveProperty('digest');
    await metricsOf(site, 'sluice_config_refusals 0');
  },
);

onPostgres(
  'a secret is read again from its file, and a change leaves keys but no value',
  async () => {
    const [before, after] = ['b', 'a'].map((letter) => letter.repeat(40)) as [string, string];
    const file = await temporaryFile('key', before);
    const rotated = { name: 'rotated', key: `\${file:${file}}`, roles: ['viewer'] };
    const site = await prepareSite({ config: { apiKeys: [...API_KEYS, rotated] } });
    const { url, reload } = await site.start();
    const statusWith = async (key: string) =>
      (await fetch(`${url}/v1/lanes`, { headers: { authorization: `Bearer ${key}` } })).status;
    expect(await check(site)).toContain('ok changes: none');

    await writeFile(file, after);
    expect(await check(site)).toMatch(
      /ok changes: digest \w+ becomes \w+\nchanged apiKeys.rotated.key/,
    );
    await reload();
    expect([await statusWith(before), await statusWith(after)]).toEqual([401, 200]);

    await site.stop();
    const cold = site.evm.newAddress();
    Object.assign(site.chain.wallets['hot-1'] ?? {}, { cold });
    site.config.apiKeys = [{ ...rotated, roles: ['viewer', 'operator'] }, ...API_KEYS];
    await site.start();
    const events = await eventsOf(site, 'config.changed');
    expect(events).toMatchObject([
      { cause: 'reload', changed: ['apiKeys.rotated.key'] },
      {
        cause: 'start',
        added: ['chains.eth.wallets.hot-1.cold'],
        changed: ['apiKeys.rotated.roles'],
      },
    ]);
    for (const secret of [before, after, cold, site.wallet.key]) {
      expect(JSON.stringify(events)).not.toContain(secret);
    }
  },
);

onPostgres(
  'a wallet that leaves with money is a warning, and a finding until it is accepted',
  async () => {
    const site = await prepareSite({ wallets: [RICH, { ETH: '9999' }] });
    const { reload } = await site.start();
    await site.ready();
    delete site.chain.wallets['hot-2'];
    expect(await check(site)).toMatch(/warn stored state: eth:hot-2 \(0x\w+\) holds 9999 ETH/);

    await reload();
    expect(await lanesOf(site)).toEqual(['eth:hot-1']);
    const finding = { code: 'wallet_removed', lane: 'eth:hot-2' };
    expect(await eventsOf(site, 'reconciliation.finding')).toMatchObject([finding]);
    await site.lane({ problem: null });
    expect(await site.api.reconcile()).toMatchObject({ ok: false, findings: [finding] });
    await metricsOf(site, 'sluice_lane_removed_with_funds{lane="eth:hot-2"} 1');

    const call = { params: { path: { id: 'eth:hot-2' } }, body: { note: 'it is cold now' } };
    const accept = () => site.api.as('operator').POST('/v1/lanes/{id}/accept-removal', call);
    expect(await success(accept())).toMatchObject({ accepted: [finding] });
    expect(await refusal(accept())).toBe('404 not_found');
    expect(await site.api.reconcile()).toEqual({ ok: true, findings: [] });
  },
);

onPostgres(
  'a payment from outside pauses its lane at a reload, and starts no recovery',
  async () => {
    const site = await prepareSite();
    const { reload } = await site.start();
    await site.reach('FINALIZED');
    await site.evm.pay(site.wallet, { to: site.evm.newAddress(), symbol: 'USDC', units: 1n });
    await eventually(async () => (await site.evm.nonceOf(site.wallet.address)) === 2);
    await reload();
    await site.lane({ pausedBy: ['reconciliation'] });
    expect(await site.withdraw()).toMatchObject({ status: 'HELD' });
  },
);

onPostgres(
  'an endpoint that never answers does not hold up the reload that replaces it',
  async () => {
    const site = await prepareSite({ config: { lease: '4s' } });
    const silent = await silentEndpoint();
    const { rpc } = site.chain;
    site.chain.rpc = silent.url;
    const { reload } = await site.start();
    const { id } = await site.withdraw();
    await eventually(() => silent.open.size > 0);

    site.chain.rpc = rpc;
    await reload();
    await site.api.until(id, 'FINALIZED');
    silent.close();
    await site.expectAllPaid(1);
  },
);

async function silentEndpoint() {
  const open = new Set<Socket>();
  const server = createServer((socket) => void open.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    for (const socket of open) socket.destroy();
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, open, close };
}
