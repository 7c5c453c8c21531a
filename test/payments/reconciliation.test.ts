import { parseEther, toHex } from 'viem';
import { describe, expect, test } from 'vitest';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { openSite, prepareSite, RICH, refusal, type Site } from '../support/site.ts';

async function codesOf({ api }: Site) {
  return (await api.reconcile()).findings.map(({ code }) => code);
}

test('traffic and arriving money cause no finding, however often it runs', async () => {
  const site = await openSite({
    wallets: [RICH, RICH],
    chain: { reconcileInterval: '60ms', finality: 1, window: 3 },
  });
  for (const asset of ['USDC', 'ETH', 'USDC']) {
    await site.withdrawMany(10, { asset, amount: '0.1' });
    await site.fund(asset, '3');
  }
  await site.expectAllPaid(30);
  expect(await site.api.events({ type: 'reconciliation.finding' })).toEqual([]);
});

test('a payment from outside pauses its lane, on the timer, until an operator syncs it', async () => {
  const site = await openSite({ wallets: [RICH, RICH], chain: { reconcileInterval: '200ms' } });
  const { evm, api } = site;
  await site.ready();
  evm.node.keepsPending = ({ from }) => from === site.wallet.address;
  const txHash = await evm.pay(site.wallet, {
    to: evm.newAddress(),
    symbol: 'USDC',
    units: 7_000_000n,
  });
  await site.lane({ pausedBy: ['reconciliation'] });
  expect(await refusal(site.steerLane('sync', 1, { expectedNonce: 0 }))).toBe('409 not_settled');
  expect(await success(site.steerLane('resume'))).toMatchObject({ status: 'PAUSED' });
  for (const { id } of await site.withdrawMany(2)) {
    expect(await api.until(id, 'FINALIZED')).toMatchObject({ lane: 'eth:hot-2' });
  }

  evm.node.keepsPending = () => false;
  await eventually(
    () => codesOf(site),
    (codes) => codes.includes('wallet_shortfall'),
  );
  expect((await api.reconcile()).findings[0]?.message).toContain(txHash);
  expect(await refusal(site.steerLane('sync', 1, { expectedNonce: 0 }))).toBe('409 nonce_mismatch');
  expect(await site.sync()).toMatchObject({ status: 'ACTIVE', nextReservedNonce: 1 });
  expect(await site.total('house:unexplained', 'USDC')).toBe(parseEther('7'));

  await success(site.steerLane('pause', 2));
  expect(await site.reach('FINALIZED')).toMatchObject({ attempts: [{ nonce: 1 }] });
  await site.expectAllPaid(3);
});

test('money that leaves with no transaction is a shortfall, which a sync writes off', async () => {
  const site = await openSite();
  await site.ready();
  await site.evm.node.cheat('anvil_setBalance', site.wallet.address, toHex(parseEther('9')));
  await eventually(
    () => codesOf(site),
    (codes) => codes.includes('wallet_shortfall'),
  );
  await site.lane({ pausedBy: ['reconciliation'] });
  await site.withdraw();

  await site.sync();
  await site.expectAllPaid(1);
  expect(await site.total('house:unexplained', 'ETH')).toBe(parseEther('1'));
});

describe("an outside transaction that takes a withdrawal's nonce", () => {
  async function displaced(paysRecipient: boolean) {
    const site = await openSite();
    const { evm } = site;
    evm.hold(true);
    const withdrawal = await site.reach('BROADCASTED');
    const to = paysRecipient ? withdrawal.destination.address : evm.newAddress();
    const call = evm.callFor({ to, symbol: 'USDC', units: 10_000_000n });
    const txHash = await evm.send(site.wallet, { ...call, nonce: 0, feeFactor: 3n });
    evm.hold(false);
    await site.lane({ pausedBy: ['reconciliation'] });
    return { site, id: withdrawal.id, txHash };
  }

  test('is proof, so the withdrawal is paid in a new slot', async () => {
    const { site, id } = await displaced(false);
    await site.api.until(id, 'FAILED_RETRYABLE');
    await site.sync();
    expect(await site.expectAllPaid(1)).toMatchObject([{ attempts: [{ nonce: 0 }, { nonce: 1 }] }]);
  });

  test.each(['before', 'after'])(
    'and pays its recipient is reviewed, %s the sync',
    async (when) => {
      const { site, id, txHash } = await displaced(true);
      const unclear = await site.api.until(id, 'NEEDS_REVIEW');
      expect(unclear.reason?.code).toBe('possibly_paid_outside');

      if (when === 'after') await site.sync();
      const paid = await success(site.resolve('approver', unclear, 'paid', txHash));
      expect(paid).toMatchObject({ status: 'FINALIZED', txHash });
      if (when === 'before') await site.sync();
      await site.expectAllPaid(1);
      expect(await site.total('house:unexplained', 'USDC')).toBe(0n);
    },
  );
});

test('a new wallet with a pending transaction starts after it', async () => {
  const site = await prepareSite();
  const { evm } = site;
  evm.hold(true);
  await evm.send(site.wallet, { to: site.wallet.address });
  await site.start();
  const { id } = await site.withdraw();
  expect(await codesOf(site)).toEqual(['lane_unreachable']);

  evm.hold(false);
  expect(await site.api.until(id, 'FINALIZED')).toMatchObject({ attempts: [{ nonce: 1 }] });
  expect(await codesOf(site)).toEqual([]);
});

test.skipIf(!needPostgres('auditing an edited ledger'))('an edited balance is found', async () => {
  const site = await openSite();
  await site.ready();
  await queryOnce(`${site.config.database}`, `update balances set held = 1 where asset = 'USDC'`);
  expect(await codesOf(site)).toEqual(['hold_mismatch', 'balance_mismatch']);

  await queryOnce(
    `${site.config.database}`,
    `insert into postings (at, kind, debit, credit, asset, amount)
     values (now(), 'deposit', 'external', 'quarantine', 'USDC', 1e18)`,
  );
  const { findings } = await site.api.reconcile();
  expect(findings.at(-1)?.message).toBe('quarantine has 1 USDC, and its deposits come to 0');
});
