import { toNano } from '@ton/core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../support/eventually.ts';
import { fundedChain } from '../../support/funded-chain.ts';
import { createDatabase, runGateway } from '../../support/gateway.ts';
import { deployLockableJetton, STATUS } from './lockable-jetton.ts';
import { openLane, useTon } from './scene.ts';

const local = useTon();
let tether: Awaited<ReturnType<typeof deployLockableJetton>>;
let assets: object;

beforeAll(async () => {
  tether = await deployLockableJetton(local);
  assets = { TON: { decimals: '9' }, USDT: tether.asset };
});

async function tetherLane() {
  const lane = await openLane(local, { tokens: 0n, config: { assets } });
  await tether.mint(lane.wallet.address, 1000n);
  return lane;
}

test('a lock after signing costs only gas, and nothing more is signed until it is lifted', async () => {
  const lane = await tetherLane();
  const { driver, wallet } = lane;
  const withdrawal = lane.pay('USDT', 5n);
  await driver.stage(withdrawal);
  await tether.setStatus(wallet.address, STATUS.cannotSend);
  await driver.run(() => withdrawal.refusals.length >= 3);
  expect(withdrawal.verdict).toMatchObject({ cause: 'lapsed', reason: { code: 'token_locked' } });
  expect(withdrawal.refusals[0]).toMatchObject({ retry: 'wait', reason: { code: 'token_locked' } });
  expect(withdrawal.slots).toHaveLength(1);

  await tether.setStatus(wallet.address, STATUS.unlocked);
  await driver.settle();
  expect(await tether.balanceOf(withdrawal.payment.destination.address)).toBe(5n);
  expect(await local.balanceOf(wallet.address, 'TON')).toBe(toNano(100) - driver.networkFees());
});

test('a wallet that only cannot receive still pays, and a locked recipient fails once the jettons are back', async () => {
  const lane = await tetherLane();
  const [paid, refused] = [lane.pay('USDT', 5n), lane.pay('USDT', 7n)];
  await tether.setStatus(lane.wallet.address, STATUS.cannotReceive);
  await tether.setStatus(refused.payment.destination.address, STATUS.neither);
  await lane.driver.settle();
  expect(paid.outcome).toBe('paid');
  expect(refused.verdict).toMatchObject({ cause: 'failed', reason: { code: 'bounced' } });
  expect(await tether.balanceOf(lane.wallet.address)).toBe(995n);
});

test('the lane pauses with its reason, and its withdrawals go on by themselves once it is unlocked', async () => {
  const pool = { wallets: 1, coin: toNano(100), token: 0n };
  const {
    wallets: [{ address }],
    config,
  } = await fundedChain(local, pool, { assets, pollInterval: '20ms' });
  await tether.mint(address, 10_000_000n);
  const database = await createDatabase('embedded');
  const { api, stop } = await runGateway({ database: database.setting, chains: { ton: config } });
  onTestFinished(() => stop().then(database.remove));
  await api.credit('alice', 'USDT', '10');
  const recipients = [local.newAddress(), local.newAddress(), local.newAddress()];
  const withdraw = (to: string) =>
    api.withdraw({
      userId: 'alice',
      chain: 'ton',
      asset: 'USDT',
      amount: '1',
      destination: { address: to },
    });

  local.hold(true);
  const signed = await withdraw(recipients[0]);
  await api.until(signed.id, ({ txHash }) => txHash !== null);
  await tether.setStatus(address, STATUS.neither);
  local.hold(false);
  const lane = await eventually(
    () => api.lane('ton:hot-1'),
    ({ status }) => status === 'PAUSED',
  );
  expect(lane).toMatchObject({
    pausedBy: ['issuer'],
    problem: { message: "The issuer has locked this wallet's USDT" },
  });
  const all = [signed, ...(await Promise.all(recipients.slice(1).map(withdraw)))];
  for (const { id } of all) {
    const waiting = await api.until(id, ({ reason }) =>
      /issuer has locked/.test(reason?.message ?? ''),
    );
    expect(waiting.outcome).toBe('pending');
  }

  await tether.setStatus(address, STATUS.unlocked);
  await api.drained();
  for (const to of recipients) expect(await tether.balanceOf(to)).toBe(1_000_000n);
  expect(await api.lane('ton:hot-1')).toMatchObject({ status: 'ACTIVE', problem: null });
  expect(await api.balance('alice', 'USDT')).toEqual({ available: '7', held: '0' });
});
