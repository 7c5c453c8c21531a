import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { longMemo, shortMemo } from '../../src/chains/kit/deposit-memo.ts';
import { depositSalt } from '../../src/core/ids.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { keyOf, success } from '../support/api.ts';
import { runCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { refusal } from '../support/site.ts';
import { newSeed } from './closed-loop.ts';
import { TIMEOUT_MS } from './scene.ts';

test('what addresses and memos follow from never changes', () => {
  const salt = depositSalt('prod', 'alice');
  expect([salt, longMemo(salt), shortMemo(salt)]).toEqual([
    '8766a5f6e7d9ffa206956e2ee8b1dee22fe0d3d5d8e5e45a70e1934de6ebf4b3',
    '385720796686972083',
    '3206296284',
  ]);
});

test.runIf(needPostgres('addresses from a process that has no seed'))(
  'a process with no seed gives out addresses and memos, one by one and from a file',
  { timeout: TIMEOUT_MS },
  async () => {
    const [sui, ton, database] = [
      await startSui(),
      await startTon(),
      await createDatabase('postgres'),
    ];
    for (const stop of [sui.close, ton.close, database.remove]) onTestFinished(() => stop());
    const pool = { wallets: 1, coin: 10n ** 10n, token: 0n };
    const [onSui, onTon] = [await fundedChain(sui, pool), await fundedChain(ton, pool)];
    const serve = async (only: 'api' | 'worker', seed: string) => {
      const chains = {
        sui: { ...onSui.config, collect: { wallet: 'hot-1', seed } },
        ton: { ...onTon.config, collect: { wallet: 'hot-1' } },
      };
      const gateway = await runGateway(
        { database: database.setting, deposits: {}, chains },
        { only },
      );
      onTestFinished(gateway.stop);
      return gateway;
    };
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a reference in a config
    const { api } = await serve('api', '${A_SEED_THAT_IS_NOT_SET}');
    const add = (body: { chain: string; userId: string; address?: string; memo?: string }) =>
      api.as('ledger').POST('/v1/deposit-addresses', { body });
    expect(await refusal(add({ chain: 'sui', userId: 'bob' }))).toBe('503 lane_unavailable');

    const worker = await serve('worker', newSeed());
    const made = await eventually(
      () => add({ chain: 'sui', userId: 'bob' }),
      ({ response }) => response.status !== 503,
    );
    expect([made.response.status, made.data?.made, made.data?.memo]).toEqual([201, true, null]);

    // Somebody has the memo that carol would get, so she gets her second.
    const wallet = onTon.wallets[0]?.address;
    const memoOf = (userId: string, ordinal = 0) => longMemo(depositSalt('test', userId, ordinal));
    await success(add({ chain: 'ton', userId: 'eve', address: wallet, memo: memoOf('carol') }));
    expect(await refusal(add({ chain: 'ton', userId: 'eve', memo: '7' }))).toBe('400 invalid_memo');

    const folder = mkdtempSync(join(tmpdir(), 'sluice-addresses-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const importing = (csv: string) => {
      writeFileSync(join(folder, 'users.csv'), csv);
      const env = { SLUICE_URL: api.url, SLUICE_KEY: keyOf('ledger') };
      return runCli(`deposit-addresses import ${join(folder, 'users.csv')} --json`, { env });
    };
    const users = await importing('User ID;Chain\nbob;sui\ncarol;ton\ndave;ton\ndave;ton\n');
    expect([users.code, ...JSON.parse(users.out).data]).toMatchObject([
      0,
      { result: 'known', address: made.data?.address },
      { result: 'added', address: wallet, memo: memoOf('carol', 1) },
      { result: 'added', memo: memoOf('dave') },
      { result: 'known', memo: memoOf('dave') },
    ]);
    const own = sui.newAddress();
    const mixed = await importing(
      `userId,chain,address\nf,sui,${own}\ng,sui,${own}\nh,sui,\ni,btc,x\n`,
    );
    expect([mixed.code, ...JSON.parse(mixed.out).data.map(({ result }: never) => result)]).toEqual([
      1,
      'added',
      'user_conflict',
      'invalid_address',
      'unknown_chain',
    ]);
    expect((await importing('userId,chain,adress\n')).code).toBe(2);

    await worker.stop();
    expect((await add({ chain: 'sui', userId: 'bob' })).data).toEqual(made.data);
  },
);
