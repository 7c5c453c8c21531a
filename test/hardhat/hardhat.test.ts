import { parseEther } from 'viem';
import { describe, expect, onTestFinished, test } from 'vitest';
import { evm } from '../../src/chains/evm/plugin.ts';
import { conformance, selfManaged } from '../conformance/suite.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { LONG } from '../support/long.ts';
import { needPostgres } from '../support/postgres.ts';
import { needHardhat, startHardhat } from './chain.ts';

const MODES = [
  ['l1', 'amsterdam'],
  ['l1', 'osaka'],
  ['op', 'isthmus'],
] as const;
const BURST = 40;

describe.skipIf(!needHardhat()).each(LONG ? MODES : MODES.slice(0, 1))(
  'Hardhat as %s at %s',
  (chainType, hardfork) => {
    conformance('evm', async () =>
      selfManaged(evm, await startHardhat(chainType, hardfork), {
        units: { coin: 10n ** 15n, token: 1_000_000n },
      }),
    );

    test.skipIf(!needPostgres('a burst on Hardhat'))(
      'a burst is paid once, and booked to the wei',
      async () => {
        const local = await startHardhat(chainType, hardfork);
        onTestFinished(local.close);
        const pool = { wallets: 2, coin: 10n ** 18n, token: 10n ** 9n };
        const { config, wallets } = await fundedChain(local, pool);
        const { setting: database, remove } = await createDatabase('postgres');
        onTestFinished(remove);
        const { api, stop } = await runGateway({ database, chains: { main: config } });
        onTestFinished(stop);

        for (const asset of ['ETH', 'USDC']) await api.credit('alice', asset, '1');
        const orders = await Promise.all(
          Array.from({ length: BURST }, (_, n) => {
            const destination = { address: local.newAddress() };
            const asset = n % 2 ? 'ETH' : 'USDC';
            return api.withdraw({
              userId: 'alice',
              chain: 'main',
              asset,
              amount: '0.001',
              destination,
            });
          }),
        );
        await api.drained();

        let spent = 0n;
        for (const { id, asset, destination } of orders) {
          const { status, networkFee } = await api.withdrawal(id);
          const received = await local.balanceOf(destination.address, asset);
          expect([status, received]).toEqual(['FINALIZED', asset === 'ETH' ? 10n ** 15n : 1000n]);
          spent += parseEther(networkFee.amount) + (asset === 'ETH' ? received : 0n);
        }
        const [first, second] = await Promise.all(
          wallets.map(({ address }) => local.balanceOf(address, 'ETH')),
        );
        expect(first + second).toBe(2n * pool.coin - spent);
        expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
      },
    );
  },
);
