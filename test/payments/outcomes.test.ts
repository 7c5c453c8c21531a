import { parseEther } from 'viem';
import { describe, expect, test } from 'vitest';
import { success } from '../support/api.ts';
import { CREDIT, openSite, refusal } from '../support/site.ts';

describe('a reorg', () => {
  test('of any depth short of finality is followed by the same bytes', async () => {
    const site = await openSite();
    const { evm, api } = site;
    evm.node.stallFinality(true);
    const height = evm.node.head + 1;
    const created = await site.withdrawMany(3);
    for (const depth of [1, 25]) {
      for (const { id } of created) await api.until(id, 'CONFIRMING');
      evm.hold(true);
      await evm.node.mine(depth);
      await evm.node.reorg(height);
      for (const { id } of created) await api.until(id, 'BROADCASTED');
      evm.hold(false);
    }
    evm.node.stallFinality(false);

    await site.expectAllPaid(3);
    expect(evm.sent).toHaveLength(3);
  });

  test('is noticed although the node still serves the old receipt', async () => {
    const site = await openSite();
    const { evm, api } = site;
    evm.node.stallFinality(true);
    const height = evm.node.head + 1;
    const { id, txHash } = await site.reach('CONFIRMING');
    const receipt = await evm.call<object>('eth_getTransactionReceipt', txHash);
    evm.endpoint.quirks.intercept = async ({ method }, proceed) =>
      (await proceed()) ?? (method === 'eth_getTransactionReceipt' ? receipt : null);
    evm.hold(true);
    await evm.node.reorg(height);
    evm.node.stallFinality(false);
    await site.blocksPass();
    expect(await api.withdrawal(id)).toMatchObject({ outcome: 'pending' });

    evm.hold(false);
    await site.expectAllPaid(1);
  });

  test('deeper than `finality` is found, and the settled payment is put back', async () => {
    const site = await openSite({ chain: { finality: 1 } });
    const { evm, api } = site;
    evm.node.stallFinality(true);
    const height = evm.node.head + 1;
    await site.reach('FINALIZED');
    await evm.node.reorg(height);
    expect((await api.reconcile()).findings).toMatchObject([{ code: 'nonce_behind' }]);

    await site.reach('FINALIZED');
    evm.node.stallFinality(false);
    await site.expectAllPaid(2);
  });
});

describe('a revert', () => {
  test.each([
    { keepFeeOnFailure: false, debited: '0' },
    { keepFeeOnFailure: true, debited: '1' },
  ])(
    'is final before it is released, with keepFeeOnFailure: $keepFeeOnFailure',
    async ({ keepFeeOnFailure, debited }) => {
      const site = await openSite({ chain: { keepFeeOnFailure, finality: 1 } });
      const { evm, api } = site;
      await evm.setTokenHabit('reverts');
      evm.node.stallFinality(true);
      await site.reach('CONFIRMING');
      await site.blocksPass();
      expect(await api.balance('alice', 'USDC')).toMatchObject({ held: '11' });
      evm.node.stallFinality(false);

      const [failed] = await site.audit();
      expect(failed).toMatchObject({
        status: 'FAILED_FINAL',
        reason: { code: 'reverted' },
        debited,
      });
      expect(await site.total('house:fees', 'USDC')).toBe(-parseEther(debited));
      const burnt = parseEther('10') - (await evm.balanceOf(site.wallet.address, 'ETH'));
      expect(parseEther(failed?.networkFee?.amount ?? '0')).toBe(burnt);
    },
  );
});

test('a contract wallet is paid, and so is a token that returns nothing', async () => {
  const site = await openSite();
  await site.evm.setTokenHabit('returns-nothing');
  await site.withdraw();
  await site.withdraw({ asset: 'ETH', amount: '1', to: await site.evm.newContractWallet() });
  await site.expectAllPaid(2);
});

describe('review', () => {
  test('a token that returned false is released only by two approvers who agree', async () => {
    const site = await openSite();
    const { evm, api } = site;
    await evm.setTokenHabit('returns-false');
    const unclear = await site.reach('NEEDS_REVIEW');
    expect(unclear).toMatchObject({
      reason: { code: 'transfer_not_logged' },
      review: { required: 2 },
    });
    await evm.setTokenHabit('honest');
    await site.reach('FINALIZED');

    expect(await refusal(site.steer('cancel', unclear.id))).toBe('409 not_cancellable');
    expect(await refusal(site.steer('drop', unclear.id))).toBe('409 not_replaceable');
    expect(await refusal(site.resolve('approver', unclear, 'pending'))).toBe('409 proof_required');
    const stale = { ...unclear, review: null };
    expect(await refusal(site.resolve('approver', stale, 'not_paid'))).toBe('409 review_changed');
    await success(site.resolve('approver-3', unclear, 'paid'));
    await success(site.resolve('approver', unclear, 'not_paid'));
    await success(site.resolve('approver', unclear, 'not_paid'));
    expect(await api.balance('alice', 'USDC')).toMatchObject({ held: '11' });

    await site.stop();
    await site.start();
    await site.ready();
    const resolved = await success(site.resolve('approver-2', unclear, 'not_paid'));
    expect(resolved).toMatchObject({ status: 'FAILED_FINAL', reason: { code: 'resolved_unpaid' } });
    await site.audit();
  });

  test.each([
    { habit: 'takes-fee', code: 'short_delivery', delivered: '9.8' },
    { habit: 'moves-silently', code: 'transfer_not_logged', delivered: '10' },
  ] as const)(
    'a token that $habit is settled by two approvers',
    async ({ habit, code, delivered }) => {
      const site = await openSite();
      await site.evm.setTokenHabit(habit);
      const unclear = await site.reach('NEEDS_REVIEW');
      expect(unclear.reason?.code).toBe(code);
      expect(await site.api.reconcile()).toMatchObject({ ok: true });

      expect(await site.resolveByTwo(unclear, 'paid')).toMatchObject({ delivered, debited: '11' });
      await site.expectAllPaid(1);
    },
  );

  test('money that left for a withdrawal resolved as not paid is a shortfall', async () => {
    const site = await openSite();
    await site.evm.setTokenHabit('moves-silently');
    await site.resolveByTwo(await site.reach('NEEDS_REVIEW'), 'not_paid');
    expect(await site.api.balance('alice', 'USDC')).toEqual({ available: CREDIT, held: '0' });
    expect((await site.api.reconcile()).findings).toMatchObject([{ code: 'wallet_shortfall' }]);
  });
});

test('slow receipts cost no write of their own, and one that must wait is still shown in its block', async () => {
  const site = await openSite({ chain: { finality: 1 } });
  const { evm } = site;
  evm.faults.choose = (_, { body }) =>
    body.includes('Receipt') ? { kind: 'delay', ms: 150 } : undefined;
  const { id } = await site.reach('FINALIZED');
  expect(await site.statusesOf(id)).not.toContain('CONFIRMING');

  await evm.setTokenHabit('reverts');
  evm.node.stallFinality(true);
  await site.reach('CONFIRMING');
});
