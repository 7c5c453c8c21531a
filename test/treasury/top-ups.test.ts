import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type LocalEvm, startEvm } from '../../src/sandbox/evm/index.ts';
import type { LocalWallet } from '../../src/sandbox/local-chain.ts';
import { success, type TestApi } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway, spawnGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';

const ETH = 10n ** 18n;
const USDC = 10n ** 6n;

const BOTH = {
  dailyCap: { ETH: '5', USDC: '1000' },
  marks: { ETH: { low: '0.1', high: '0.5' }, USDC: { low: '20', high: '100' } },
};
const tokensOnly = (cap: string) => ({ dailyCap: { USDC: cap }, marks: { USDC: BOTH.marks.USDC } });

let evm: LocalEvm;
beforeAll(async () => {
  evm = await startEvm({ blockMs: 100 });
});
afterAll(() => evm.close());

/** Empty hot wallets beside a reserve. */
async function scene(hotWallets: number, treasury: object, reserveTokens = 5000n * USDC) {
  const database = await createDatabase('postgres');
  onTestFinished(database.remove);
  const { wallets, config } = await fundedChain(evm, { wallets: hotWallets, coin: 0n, token: 0n });
  const reserve = await evm.newWallet();
  await evm.fund(reserve.address, 'ETH', 10n * ETH);
  if (reserveTokens > 0n) await evm.fund(reserve.address, 'USDC', reserveTokens);
  config.wallets.reserve = { signer: { type: 'key', key: reserve.key }, weight: 0 };
  const settings = {
    database: database.setting,
    lease: '1s',
    chains: { eth: config },
    treasury: { eth: { source: 'reserve', ...treasury } },
  };
  const tokensOf = () => Promise.all(wallets.map(({ address }) => evm.balanceOf(address, 'USDC')));
  return { settings, hot: wallets[0] as LocalWallet, reserve, tokensOf };
}

async function run(settings: object, options = {}) {
  const gateway = await runGateway(settings, options);
  onTestFinished(gateway.stop);
  return gateway;
}

async function topUps(api: TestApi) {
  const params = { query: { kind: 'top_up' } } as const;
  return (await success(api.as('viewer').GET('/v1/withdrawals', { params }))).data;
}

function events(api: TestApi, type: string, count: number) {
  return eventually(
    async () => (await api.events({ type })).map(({ data }) => data),
    ({ length }) => length >= count,
  );
}

async function withdraw(api: TestApi, amount: string) {
  await api.credit('alice', 'USDC', amount);
  const destination = { address: evm.newAddress() };
  return api.withdraw({ userId: 'alice', chain: 'eth', asset: 'USDC', amount, destination });
}

describe.skipIf(!needPostgres('top-ups'))('top-ups', () => {
  test('get an empty wallet paying, and keep the books of both wallets', async () => {
    const { settings, hot, reserve, tokensOf } = await scene(1, BOTH);
    const { api } = await run(settings);
    expect(await api.ended((await withdraw(api, '60')).id)).toMatchObject({ lane: 'eth:hot-1' });
    // 40 is above the low mark, so only the withdrawal that waits can call for this one.
    expect(await api.ended((await withdraw(api, '70')).id)).toMatchObject({ lane: 'eth:hot-1' });
    await api.drained();

    const made = (await topUps(api)).map(({ asset, amount, lane }) => `${amount} ${asset} ${lane}`);
    expect(made.sort()).toEqual([
      '0.5 ETH eth:reserve',
      '100 USDC eth:reserve',
      '60 USDC eth:reserve',
    ]);
    expect(await tokensOf()).toEqual([30n * USDC]);
    expect(await evm.nonceOf(reserve.address)).toBe(3);
    expect(await evm.nonceOf(hot.address)).toBe(2);
    expect(await events(api, 'balance.restored', 2)).toHaveLength(2);
    expect(await events(api, 'balance.low', 2)).toHaveLength(2);

    const booked = async (lane: string) => {
      expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
      const account = `wallet:${lane}`;
      const params = { query: { account, asset: 'USDC' } };
      const { data } = await success(api.as('viewer').GET('/v1/ledger/entries', { params }));
      return data.reduce(
        (total, { debit, amount }) => total + (debit === account ? +amount : -amount),
        0,
      );
    };
    expect([await booked('eth:hot-1'), await booked('eth:reserve')]).toEqual([30, 4840]);
  });

  test('start once and stop at the cap, on two processes of which one is killed', async () => {
    const { settings, reserve, tokensOf } = await scene(4, tokensOnly('250'));
    evm.hold(true);
    onTestFinished(() => evm.hold(false));
    const [doomed, { api }] = await Promise.all([spawnGateway(settings), run(settings)]);
    onTestFinished(async () => void (await doomed.kill()));
    await eventually(
      () => topUps(api),
      (made) => made.filter(({ txHash }) => txHash).length >= 3,
    );
    await doomed.kill();
    evm.hold(false);
    await api.drained();

    expect(await events(api, 'top_up.blocked', 1)).toMatchObject([{ cause: 'daily_cap' }]);
    const held = (await tokensOf()).map((units) => Number(units / USDC));
    expect(held.sort((a, b) => a - b)).toEqual([0, 50, 100, 100]);
    expect(await topUps(api)).toHaveLength(3);
    expect(await evm.nonceOf(reserve.address)).toBe(3);
  });

  test('say when the source is empty, and go on once it is funded', async () => {
    const low = { wallets: { reserve: { USDC: { low: '500' } } } };
    const { settings, reserve, tokensOf } = await scene(1, { ...tokensOnly('1000'), ...low }, 0n);
    const { api } = await run(settings);
    expect(await events(api, 'top_up.blocked', 1)).toEqual([
      { lane: 'eth:hot-1', asset: 'USDC', balance: '0', low: '20', cause: 'source_empty' },
    ]);
    const lanes = (await events(api, 'balance.low', 2)).map(({ lane }) => lane);
    expect(lanes.sort()).toEqual(['eth:hot-1', 'eth:reserve']);

    await evm.fund(reserve.address, 'USDC', 45n * USDC);
    await eventually(tokensOf, ([units]) => units === 45n * USDC);
  });

  test('wait under a freeze, and never reach a wallet that was paused meanwhile', async () => {
    const { settings, tokensOf } = await scene(2, tokensOnly('1000'));
    const before = await run({ ...settings, treasury: undefined });
    const body = { note: 'incident' };
    const freeze = await success(before.api.as('operator').POST('/v1/freezes', { body }));
    await before.stop();

    const { api } = await run(settings);
    await eventually(
      () => topUps(api),
      (made) => made.filter(({ reason }) => reason?.code === 'frozen').length === 2,
    );
    const operator = api.as('operator');
    await success(operator.POST('/v1/lanes/{id}/pause', { params: { path: { id: 'eth:hot-1' } } }));
    await success(operator.POST('/v1/freezes/{id}/lift', { params: { path: { id: freeze.id } } }));
    await api.drained();
    expect((await topUps(api)).map(({ status }) => status).sort()).toEqual([
      'CANCELLED',
      'FINALIZED',
    ]);
    expect(await tokensOf()).toEqual([0n, 100n * USDC]);
  });

  test('that a restore forgot are not made again, and still count towards the cap', async () => {
    const { settings, hot, reserve, tokensOf } = await scene(1, tokensOnly('130'));
    await evm.fund(hot.address, 'ETH', ETH);
    const first = await run({ ...settings, treasury: undefined });
    await eventually(first.api.reconcile.bind(first.api), ({ ok }) => ok);
    await first.stop();
    const live = new URL(settings.database).pathname.slice(1);
    const server = new URL('/postgres', settings.database).href;
    await queryOnce(server, `create database ${live}_backup template ${live}`);

    const second = await run(settings);
    await eventually(tokensOf, ([units]) => units === 100n * USDC);
    await second.api.drained();
    await second.stop();

    const backup = { ...settings, database: `${settings.database}_backup` };
    const { api } = await run(backup, { restored: true });
    for (const [id, expectedNonce] of [
      ['eth:hot-1', 0],
      ['eth:reserve', 1],
    ] as const) {
      const call = { params: { path: { id } }, body: { expectedNonce } };
      await eventually(
        async () => (await api.as('operator').POST('/v1/lanes/{id}/sync', call)).data,
      );
    }
    await api.ended((await withdraw(api, '90')).id);
    await eventually(tokensOf, ([units]) => units === 40n * USDC);
    await api.drained();
    expect((await topUps(api)).map(({ amount }) => amount)).toEqual(['30']);
    expect(await evm.nonceOf(reserve.address)).toBe(2);
  });
});
