import { describe, expect, onTestFinished, test } from 'vitest';
import { evm } from '../../src/chains/evm/plugin.ts';
import { solana } from '../../src/chains/solana/plugin.ts';
import { sui } from '../../src/chains/sui/plugin.ts';
import { ton } from '../../src/chains/ton/plugin.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { openChain } from '../conformance/open.ts';
import { needPostgres } from '../support/postgres.ts';
import { CUSTODIANS, fireblocksOn } from './custodians.ts';
import { CHAIN, check, openSite, settingsFor } from './site.ts';

const FAMILIES = [
  { name: 'EVM', family: evm, start: () => startEvm({ blockMs: 60 }) },
  { name: 'Solana', family: solana, start: () => startSolana() },
  { name: 'TON', family: ton, start: () => startTon() },
  { name: 'Sui', family: sui, start: () => startSui() },
];

const MEMOS = { xrp: '0', stellar: 'order 7', bitcoin: undefined, generic: 'für 7' };

async function open(local, custodian, chain: object, wallets: string[]) {
  const settings = settingsFor(local, [custodian], chain);
  const site = await openSite(local, settings, wallets);
  onTestFinished(site.close);
  expect(await check(settings)).toEqual([]);
  return site.customer;
}

describe.skipIf(!needPostgres('providers on each family'))('through the gateway', () => {
  test.each(FAMILIES)(
    'on $name, a Fireblocks vault and a raw signer pay side by side',
    async ({ family, start }) => {
      const local = await start();
      onTestFinished(() => local.close());
      const custodian = await fireblocksOn(local);
      const { standIn, wallet } = custodian;
      onTestFinished(() => standIn.close());
      const raw = await standIn.createVault(
        local,
        (await openChain(family, local.config)).selfManaged,
      );
      const chain = {
        backend: ['fireblocks', 'self'],
        wallets: { raw: { signer: raw.signer, address: raw.address } },
      };
      const customer = await open(local, custodian, chain, [wallet.address, raw.address]);

      // One lane at a time, so that each pays both assets.
      for (const [paused, lane] of [
        ['raw', 'fireblocks'],
        ['fireblocks', 'raw'],
      ]) {
        const request = { params: { path: { id: `${CHAIN}:${paused}` } }, body: {} };
        await customer.api.as('operator').POST('/v1/lanes/{id}/pause', request);
        const orders = await customer.orderMany(4);
        await customer.expectPaid(...orders);
        for (const { id, to } of orders) {
          expect((await customer.api.withdrawal(id)).lane).toBe(`${CHAIN}:${lane}`);
          expect(custodian.requestsTo(to)).toHaveLength(lane === 'raw' ? 0 : 1);
        }
        await customer.api.as('operator').POST('/v1/lanes/{id}/resume', request);
      }
      await customer.expectBooksToMatchChain();
    },
  );

  describe.each(Object.entries(MEMOS))('on %s, which Sluice cannot read', (family, memo) => {
    test.each(CUSTODIANS)('$name pays with the memo', async ({ onLedger }) => {
      const { local, custodian } = await onLedger(family);
      onTestFinished(() => custodian.standIn.close());
      const customer = await open(local, custodian, {}, [custodian.wallet.address]);
      const orders = [await customer.order('coin', memo), await customer.order('token', memo)];
      await customer.expectPaid(...orders);
      for (const { to } of orders) {
        const credits = local.entries.filter((entry) => entry.to === to);
        expect(credits.map((entry) => entry.memo ?? undefined)).toEqual([memo]);
      }
      await customer.expectBooksToMatchChain();
    });
  });

  test('the rent that dust makes a TON vault pay does not pause its lane', async () => {
    const local = await startTon();
    onTestFinished(() => local.close());
    const custodian = await fireblocksOn(local);
    onTestFinished(() => custodian.standIn.close());
    const { address } = custodian.wallet;
    const customer = await open(local, custodian, {}, [address]);
    await customer.expectPaid(await customer.order('coin'));

    const before = await local.balanceOf(address, local.coin);
    local.ledger.skewSeconds += 30 * 86_400;
    await local.fund(address, local.coin, 1n);
    expect(await local.balanceOf(address, local.coin)).toBeLessThan(before);
    await customer.expectBooksToMatchChain();
  });
});
