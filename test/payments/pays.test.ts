import { describe, expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';

describe.each([
  { kind: 'embedded', start: runGateway },
  { kind: 'postgres', start: spawnGateway },
] as const)('on the $kind database', ({ kind, start }) => {
  const skip = kind === 'postgres' && !needPostgres('paying on PostgreSQL');

  test.skipIf(skip)('nine withdrawals use three lanes, each with unbroken nonces', async () => {
    const evm = await startEvm();
    onTestFinished(() => evm.close());
    const database = await createDatabase(kind);
    onTestFinished(database.remove);
    const pool = { wallets: 3, coin: 10n ** 18n, token: 10n ** 9n };
    const { wallets, config } = await fundedChain(evm, pool);
    const { api, stop } = await start({ database: database.setting, chains: { eth: config } });
    onTestFinished(async () => void (await stop()));

    await api.credit('alice', 'USDC', '100');
    const order = { userId: 'alice', chain: 'eth', asset: 'USDC', amount: '2.5' };
    const recipients = Array.from({ length: 9 }, () => evm.newAddress());
    const created = await Promise.all(
      recipients.map((address) => api.withdraw({ ...order, destination: { address } })),
    );
    const ended = await Promise.all(created.map(({ id }) => api.ended(id)));

    for (const address of recipients) expect(await evm.balanceOf(address, 'USDC')).toBe(2_500_000n);
    for (const [index, { address }] of wallets.entries()) {
      const used = ended.filter(({ lane }) => lane === `eth:hot-${index + 1}`);
      const nonces = used.map(({ attempts }) => attempts[0]?.nonce).sort();
      expect(used.length).toBeGreaterThan(0);
      expect(nonces).toEqual([...used.keys()]);
      expect(await evm.nonceOf(address)).toBe(used.length);
    }
    expect(await api.balance('alice', 'USDC')).toEqual({ available: '77.5', held: '0' });
    expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
  });
});
