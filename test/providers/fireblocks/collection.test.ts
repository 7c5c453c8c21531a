import { expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import { LocalLedger, startFireblocks } from '../../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../../src/sandbox/local-chain.ts';
import { startSolana } from '../../../src/sandbox/solana/index.ts';
import { balanceOf } from '../../deposits/closed-loop.ts';
import { depositsAt, TIMEOUT_MS } from '../../deposits/scene.ts';
import { success } from '../../support/api.ts';
import { refusal } from '../../support/site.ts';
import {
  collectsCleanMoney,
  loseReplyTo,
  startCollecting,
  startDepositing,
  survivesRestore,
  until,
} from '../collecting.ts';

const options = { timeout: TIMEOUT_MS };

async function custodyOn(local: LocalChain, quirks = {}) {
  const standIn = await startFireblocks({ quirks });
  onTestFinished(() => local.close());
  onTestFinished(() => standIn.close());
  const wallet = await standIn.createVault(local);
  const chain = standIn.chainConfig(local);
  if (local.config.family === 'evm') {
    chain.gasWallets = [await standIn.openGasStation(local, 10n ** 16n)];
  }
  return { standIn, wallet, chain };
}

test('clean money is collected from its vault, and tainted money stays', options, async () => {
  const local = await startEvm({ blockMs: 100 });
  await collectsCleanMoney(local, await custodyOn(local), /\/transactions$/);
});

test("a token waits for the Gas Station, whose gas is nobody's deposit", options, async () => {
  const local = await startEvm({ blockMs: 100 });
  const custody = await custodyOn(local);
  const site = await startDepositing(local, custody);
  const bob = await site.addressOf('bob');
  await site.deposit(site.tainted, bob, 2n, local.token);
  await site.deposit(site.honest, bob, 5n, local.token);
  await site.holds(custody.wallet.address, 5n, local.token);
  await site.expectBooksAgree([bob], [local.token]);

  const endings = custody.standIn.workspace.transactions.map(({ subStatus }) => subStatus);
  expect(new Set(endings)).toEqual(new Set(['INSUFFICIENT_FUNDS_FOR_FEE', 'CONFIRMED']));
  expect(await depositsAt(site.api()).list({ userId: 'bob' })).toHaveLength(2);
  expect(await local.balanceOf(bob, local.token)).toBe(2n * site.unitOf(local.token));
});

test(
  'a restore or a lost reply changes no address, and collects nothing twice',
  options,
  async () => {
    const local = await startSolana();
    // The listing is too late to show the vault whose reply was lost.
    const custody = await custodyOn(local, { readDelayMs: 300 });
    await survivesRestore(local, custody, /\/vault\/accounts$/);
    expect(custody.standIn.workspace.namedVaults.size).toBe(2);
  },
);

test(
  "a Bitcoin address is the vault's own, so its money counts once, or is disputed",
  options,
  async () => {
    const local = new LocalLedger('bitcoin');
    const custody = await custodyOn(local);
    const { standIn, wallet } = custody;
    standIn.workspace.role = 'Admin';
    const site = await startCollecting(custody);
    const restore = await site.backUp();
    loseReplyTo(standIn.faults, /\/addresses$/);
    expect((await site.ask('bob')).response.status).toBe(503);
    const bob = await site.addressOf('bob');
    await restore();
    expect(await site.addressOf('bob')).toBe(bob);
    expect(standIn.workspace.vaults.get(wallet.ref).laterAddresses).toHaveLength(1);

    const payer = await local.newWallet();
    await local.fund(payer.address, 'BTC', 10n ** 9n);
    standIn.deposit(payer, wallet, { symbol: 'BTC', units: 10n ** 8n }, bob);
    await until(async () => (await site.api().balance('bob', 'BTC')).available === '1');
    expect(await site.holdings(bob)).toEqual([]);
    expect(await balanceOf(site.api(), 'uncollected', 'BTC')).toBe(0n);

    // Bob pays Carol within the vault, and approvers settle that with no hash to make a deposit of.
    await local.fund(wallet.address, 'BTC', 10n ** 8n);
    const api = site.api();
    const destination = { address: await site.addressOf('carol') };
    standIn.workspace.onChange = (one) => {
      one.shown = { txHash: '' };
    };
    const order = { userId: 'bob', chain: 'local', asset: 'BTC', amount: '0.4', destination };
    const { id, review } = await api.until((await api.withdraw(order)).id, 'NEEDS_REVIEW');
    const body = { reviewId: review.id, outcome: 'paid', note: 'Checked' };
    for (const approver of ['approver', 'approver-2']) {
      await success(
        api.as(approver).POST('/v1/withdrawals/{id}/resolve', { params: { path: { id } }, body }),
      );
    }
    const dispute = await until(async () => (await api.events({ type: 'deposit.disputed' }))[0]);
    expect(dispute.data).toMatchObject({
      txHash: `withdrawal-${id}`,
      to: destination.address,
      amount: '0.4',
    });
  },
);

test("no address is made while the Gas Station's gas would be credited", options, async () => {
  const custody = await custodyOn(await startEvm());
  const site = await startCollecting({
    ...custody,
    chain: { ...custody.chain, gasWallets: undefined },
  });
  expect(await refusal(site.ask('bob'))).toBe('409 cannot_collect');
  expect(custody.standIn.workspace.namedVaults.size).toBe(0);
});
