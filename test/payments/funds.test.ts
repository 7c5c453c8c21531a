import { parseEther } from 'viem';
import { describe, expect, test } from 'vitest';
import { success } from '../support/api.ts';
import { openSite, RICH, refusal } from '../support/site.ts';

describe('a withdrawal that no wallet can fund', () => {
  test('waits for liquidity, then for gas, and is paid when both have come', async () => {
    const site = await openSite({ wallets: [{}] });
    const { id } = await site.reach('WAITING_FOR_LIQUIDITY');
    await site.fund('USDC', '10');
    expect(await site.api.until(id, 'WAITING_FOR_GAS')).toMatchObject({
      reason: { code: 'insufficient_gas' },
    });
    await site.fund('ETH', '0.1');
    await site.expectAllPaid(1);
  });

  test('lets smaller ones past, and what is in flight is not promised twice', async () => {
    const site = await openSite({ wallets: [{ ETH: '1', USDC: '25' }] });
    site.evm.hold(true);
    await site.reach('WAITING_FOR_LIQUIDITY', { amount: '100' });
    await site.reach('BROADCASTED');
    await site.reach('BROADCASTED');
    await site.reach('WAITING_FOR_LIQUIDITY');
    site.evm.hold(false);
    await site.blocksPass();
    expect(site.evm.sent).toHaveLength(2);

    await site.fund('USDC', '105');
    await site.expectAllPaid(4);
  });

  test('has a wallet save up for it after a while', async () => {
    const wallets = [
      { ETH: '1', USDC: '90' },
      { ETH: '1', USDC: '50' },
    ];
    const site = await openSite({ wallets, chain: { saveUpAfter: '0s' } });
    await site.reach('WAITING_FOR_LIQUIDITY', { amount: '100' });
    await site.blocksPass();
    for (const { id } of await site.withdrawMany(4)) {
      expect(await site.api.until(id, 'FINALIZED')).toMatchObject({ lane: 'eth:hot-2' });
    }
    await site.fund('USDC', '10');
    await site.expectAllPaid(5);
  });

  test('is not starved by older ones that only lack gas on a richer wallet', async () => {
    const site = await openSite({
      wallets: [{ USDC: '1000' }, { ETH: '1' }],
      chain: { window: 2 },
    });
    for (const { id } of await site.withdrawMany(6, { amount: '100' })) {
      await site.api.until(id, 'WAITING_FOR_GAS');
    }
    const small = await site.reach('WAITING_FOR_GAS');
    await site.fund('USDC', '10', site.wallets[1]);
    await site.api.until(small.id, 'FINALIZED');
    await site.fund('ETH', '1');
    await site.expectAllPaid(7);
  });
});

describe('a cancel', () => {
  test('releases one that waits, and can be repeated', async () => {
    const site = await openSite({ wallets: [{ ETH: '1' }] });
    const { id } = await site.reach('WAITING_FOR_LIQUIDITY');
    expect(await refusal(site.steer('drop', id))).toBe('409 not_replaceable');
    await success(site.steer('cancel', id));
    await success(site.steer('cancel', id));
    await site.fund('USDC', '100');
    await site.reach('FINALIZED');
    expect(await site.audit()).toMatchObject([{ status: 'FINALIZED' }, { status: 'CANCELLED' }]);
  });

  test('that wins while its batch is being signed leaves no gap', async () => {
    const site = await openSite();
    await site.ready();
    await success(site.steerLane('pause'));
    const [, second] = await site.withdrawMany(4);
    let cancelled: Promise<unknown> | undefined;
    site.evm.endpoint.quirks.intercept = async ({ method }, proceed) => {
      if (method === 'eth_estimateGas')
        cancelled ??= success(site.steer('cancel', second?.id ?? ''));
      await cancelled;
      return proceed();
    };
    await success(site.steerLane('resume'));

    const ended = await site.audit();
    expect(ended.filter(({ outcome }) => outcome !== 'paid')).toMatchObject([{ id: second?.id }]);
    expect(site.evm.sent.map(({ nonce }) => nonce)).toEqual([0, 1, 2]);
  });

  test('that races the lanes either wins or is refused, and the chain agrees', async () => {
    const site = await openSite({ wallets: [RICH, RICH], chain: { window: 4 } });
    await site.ready();
    const created = await site.withdrawMany(40, { amount: '1' });
    const won = new Set<string>();
    for (const { id } of created.filter((_, index) => index % 3 !== 0)) {
      const { response } = await site.steer('cancel', id);
      expect([200, 409]).toContain(response.status);
      if (response.ok) won.add(id);
    }
    for (const one of await site.audit()) {
      expect(one.status).toBe(won.has(one.id) ? 'CANCELLED' : 'FINALIZED');
      expect(site.sentFor(one)).toHaveLength(won.has(one.id) ? 0 : 1);
    }
  });
});

test('with `balances: external`, accepting credits and holds, and a release reverses both', async () => {
  const site = await openSite({
    config: { balances: 'external' },
    chain: { keepFeeOnFailure: true },
  });
  await site.reach('FINALIZED');
  const { id } = await site.reach('WAITING_FOR_LIQUIDITY', { amount: '9000' });
  expect(await site.api.balance('alice', 'USDC')).toEqual({ available: '0', held: '9001' });
  await success(site.steer('cancel', id));
  await site.evm.setTokenHabit('reverts');
  await site.reach('FAILED_FINAL');

  await site.audit();
  expect(await site.total('external', 'USDC')).toBe(parseEther('12'));
});
