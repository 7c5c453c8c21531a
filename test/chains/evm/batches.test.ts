import { encodeFunctionData, type Hex, maxUint256, zeroAddress } from 'viem';
import { describe, expect, test } from 'vitest';
import { BatchPayer } from '../../../src/chains/evm/contracts/batch-payer.generated.ts';
import { DEPLOYER } from '../../../src/chains/evm/contracts/deployer.ts';
import { PAYER } from '../../../src/chains/evm/contracts/payer.ts';
import { ContractWallet, GWEI, UpgradedToken } from '../../../src/sandbox/evm/index.ts';
import type { Withdrawal } from '../../conformance/driver.ts';
import { ETH, gasUsedBy, type Scene, startScene, UNITS } from './scene.ts';

/** JUMPDEST PUSH0 JUMP */
const ENDLESS_LOOP = '0x5b5f56';

async function startBatching(config: object = {}, options: object = {}) {
  const scene = await startScene({ config: { batch: { coin: true }, ...config }, ...options });
  await scene.local.upgradeToken();
  return scene;
}

/** Pays until the contract and the allowance are in place. */
async function warmUp(scene: Scene) {
  for (let round = 0; round < 5; round++) {
    const pair = payMany(scene, 2);
    await scene.expectPaidOnce(...pair);
    if (pair[0].slots[0] === pair[1].slots[0]) return;
  }
  expect.fail('No two payments shared a slot');
}

function payMany(scene: Scene, count: number, symbol: 'ETH' | 'USDC' = 'USDC') {
  return Array.from({ length: count }, () => scene.pay(symbol));
}

const recipientOf = ({ payment }: Withdrawal) => payment.destination.address;

function approval(scene: Scene, units: bigint) {
  const args = [PAYER.address as Hex, units] as const;
  const data = encodeFunctionData({ ...UpgradedToken, functionName: 'approve', args });
  return { to: scene.local.tokenAddress, data };
}

/** Past the lane, as an operator would. */
async function approveOutside(scene: Scene, units: bigint) {
  await scene.local.send(scene.wallet, approval(scene, units));
  await scene.mine();
  scene.driver.nextNonce += 1;
}

async function expectContractEmpty({ local }: Scene) {
  for (const symbol of ['ETH', 'USDC'])
    expect(await local.balanceOf(PAYER.address, symbol)).toBe(0n);
}

describe('upkeep', () => {
  test('pays singly while it deploys, resets an allowance and grants one, and then saves 35% of the gas', async () => {
    const scene = await startBatching({ maxNetworkFee: '0.1' });
    const { local, driver } = scene;
    await approveOutside(scene, 5n);
    await warmUp(scene);
    const upkeep = local.sent
      .slice(1)
      .filter(({ to, payee }) => to === payee && to.toLowerCase() !== PAYER.address);
    expect(upkeep.map(({ data }) => data)).toEqual([
      PAYER.deployment.data,
      approval(scene, 0n).data,
      approval(scene, maxUint256).data,
    ]);

    const alone = scene.pay('USDC');
    alone.payment.alone = true;
    const batched = payMany(scene, 51);
    const slots = await driver.store();
    expect(slots.map(({ payments }) => payments.length)).toEqual([1, 50, 1]);
    await scene.expectPaidOnce(alone, ...batched);
    const [one, fifty] = [await gasUsedBy(local, slots[0]), await gasUsedBy(local, slots[1])];
    expect(fifty / 50 / one).toBeLessThan(0.65);
  });

  test.each([
    ['there is no deployer', DEPLOYER, '0x'],
    ['other code is in its place', PAYER.address, UpgradedToken.code],
  ])('pays singly where %s', async (_, address, code) => {
    const scene = await startBatching();
    await scene.node.cheat('anvil_setCode', address, code);
    await scene.mine(3);
    for (let round = 0; round < 2; round++) await scene.expectPaidOnce(...payMany(scene, 2));
    expect(scene.driver.slots).toHaveLength(4);
  });

  test('is boosted like any slot, and the contract is not used until it is final', async () => {
    const scene = await startBatching();
    const { node, driver } = scene;
    node.stallFinality(true);
    scene.pay();
    const [, deployment] = await scene.submit();
    expect(await driver.replace(deployment, 'boost')).toHaveProperty('attempt');
    await driver.send([deployment]);
    await scene.turns(4);
    expect(deployment.seen.inclusion.key).toBe(deployment.attempts[1].key);
    payMany(scene, 2, 'ETH');
    expect(await scene.submit()).toHaveLength(2);

    node.stallFinality(false);
    await scene.settle();
    payMany(scene, 2, 'ETH');
    expect(await scene.submit()).toHaveLength(1);
  });

  test('a revoked allowance costs no payment', async () => {
    const scene = await startBatching();
    await warmUp(scene);
    const signed = payMany(scene, 3);
    await scene.driver.store();
    await scene.node.cheat('anvil_impersonateAccount', scene.wallet.address);
    const nonce = await scene.local.nonceOf(scene.wallet.address);
    await scene.local.call('eth_sendTransaction', {
      from: scene.wallet.address,
      ...approval(scene, 0n),
    });
    await scene.mine();
    await scene.node.cheat('anvil_setNonce', scene.wallet.address, `0x${nonce.toString(16)}`);
    await scene.expectPaidOnce(...signed);
    for (const { slots, payment } of signed) {
      expect(slots).toHaveLength(2);
      expect(payment.lastProof).toHaveProperty('failedInBatch');
    }
    await warmUp(scene);
  });
});

describe('an item', () => {
  test('fails alone if its recipient is barred, reverts or burns gas, and gains nothing by re-entering', async () => {
    const scene = await startBatching();
    const { local, driver, node, wallet } = scene;
    await warmUp(scene);
    const thief = local.newAddress();
    const takeCoin = [{ token: zeroAddress, to: thief, units: 1n, gas: 50_000n }];
    const forgeLog = [{ token: zeroAddress, to: thief, units: 0n, gas: 5000n }];
    const calls = [
      encodeFunctionData({ ...BatchPayer, functionName: 'pay', args: [takeCoin] }),
      encodeFunctionData({
        ...BatchPayer,
        functionName: 'payOne',
        args: [zeroAddress, thief, thief, 1n],
      }),
      encodeFunctionData({
        ...BatchPayer,
        functionName: 'payOne',
        args: [local.tokenAddress, wallet.address as Hex, thief, 1n],
      }),
      encodeFunctionData({ ...BatchPayer, functionName: 'pay', args: [forgeLog] }),
    ];
    const callers = [];
    for (const data of calls) callers.push(await local.newCaller({ to: PAYER.address, data }));
    const reentering = callers.map((caller) => scene.pay('ETH', caller));
    const refusing = await local.newContractWallet();
    const failing = [scene.pay('USDC'), scene.pay('ETH', refusing), scene.pay('ETH')];
    const neighbours = [scene.pay('USDC'), scene.pay('ETH')];
    expect(await driver.store()).toHaveLength(1);

    await local.bar(recipientOf(failing[0]));
    const refuse = encodeFunctionData({ ...ContractWallet, functionName: 'refuse', args: [true] });
    await node.transact({ to: refusing, data: refuse });
    await node.cheat('anvil_setCode', recipientOf(failing[2]), ENDLESS_LOOP);
    await scene.expectPaidOnce(...reentering, ...neighbours);
    for (const one of failing) {
      expect(one.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
      expect(await scene.received(one)).toBe(0n);
    }
    const tries = await Promise.all(callers.map(scene.callsBy));
    expect(tries).toEqual([0n, 0n, 0n, 1n].map((successes) => ({ calls: 1n, successes })));
    expect(await local.balanceOf(wallet.address, 'ETH')).toBe(
      ETH - 5n * UNITS.ETH - driver.networkFees(),
    );
    await expectContractEmpty(scene);
  });

  test.each([
    ['returns-nothing', { kind: 'delivered' }],
    ['returns-false', { kind: 'unpaid', cause: 'failed' }],
    ['takes-fee', { kind: 'unclear', reason: { code: 'short_delivery' } }],
    ['moves-silently', { kind: 'unclear', reason: { code: 'transfer_not_logged' } }],
  ] as const)('of a token that %s has its own verdict', async (habit, verdict) => {
    const scene = await startBatching();
    await warmUp(scene);
    const [token, coin] = [scene.pay('USDC'), scene.pay('ETH')];
    expect(await scene.driver.store()).toHaveLength(1);
    await scene.local.setTokenHabit(habit);
    await scene.run(() => token.verdict !== undefined);
    expect(token.verdict).toMatchObject(verdict);
    expect(coin.outcome).toBe('paid');
    await expectContractEmpty(scene);
  });

  test('that fails in simulation is sent alone, and its neighbours do not wait for its finality', async () => {
    const scene = await startBatching({ finality: 1 });
    const { local, driver, node } = scene;
    await warmUp(scene);
    const [early, late, ...others] = payMany(scene, 4);
    await local.bar(recipientOf(early));
    expect((await driver.store()).map(({ payments }) => payments.length)).toEqual([1, 3]);
    await local.bar(recipientOf(late));
    node.stallFinality(true);
    await scene.run(() => others.every(({ outcome }) => outcome === 'paid'));
    expect(late.verdict).toBeUndefined();

    node.stallFinality(false);
    await driver.restart();
    await scene.expectPaidOnce(...others);
    expect([early.outcome, late.outcome]).toEqual(['not_paid', 'not_paid']);
  });

  test('is proved apart from an equal one, and is reported by itself after a restore', async () => {
    const scene = await startBatching();
    const { local, driver } = scene;
    await warmUp(scene);
    const to = local.newAddress();
    const nonce = driver.nextNonce;
    const equal = (['USDC', 'USDC', 'ETH', 'ETH'] as const).map((symbol) => scene.pay(symbol, to));
    await scene.settle();
    const transfers = equal.map(({ verdict }) => verdict.transfer);
    expect(new Set(transfers.map(({ txHash }) => txHash)).size).toBe(1);
    const read = async ({ payment: { asset } }: Withdrawal) =>
      (await driver.chain.reader.receipt({ txHash: transfers[0].txHash, recipient: to, asset }))
        .transfers;
    const shown = [...(await read(equal[0])), ...(await read(equal[2]))].map(({ index }) => index);
    expect(transfers.map(({ index }) => index)).toEqual(shown);
    expect(new Set(shown).size).toBe(4);

    driver.slots.pop();
    driver.nextNonce = nonce;
    const [forgotten] = await driver.history();
    expect(forgotten.transfers).toMatchObject(
      equal.map(({ payment }) => ({ to, units: payment.units })),
    );
  });
});

describe('a batch', () => {
  test('shrinks to fit maxNetworkFee, with the data fee of its size, and can still be boosted', async () => {
    const scene = await startBatching({ maxNetworkFee: '0.004' }, { opStack: true });
    const { driver, node } = scene;
    await warmUp(scene);
    const payments = payMany(scene, 30);
    const slots = await scene.submit();
    expect(slots.length).toBeGreaterThan(2);
    expect(slots.length).toBeLessThan(8);
    node.fees = { baseFee: GWEI, tip: (GWEI * 11n) / 10n };
    for (const slot of slots) expect(await driver.replace(slot, 'boost')).toHaveProperty('attempt');
    await driver.send(slots);
    await scene.expectPaidOnce(...payments);
    for (const { attempts, seen } of slots) {
      expect(seen.inclusion.key).toBe(attempts[1].key);
      expect(attempts[1].maxFee).toBeLessThanOrEqual((ETH * 4n) / 1000n);
    }
  });

  test('that a reorg removes is judged by where it lands again', async () => {
    const scene = await startBatching();
    const { local, driver, node } = scene;
    await warmUp(scene);
    const [barred, ...others] = payMany(scene, 3);
    const [slot] = await scene.submit();
    await scene.mine();
    await driver.observe();
    await node.reorg(slot.seen.inclusion.height);
    await local.bar(recipientOf(barred));
    await scene.expectPaidOnce(...others);
    expect([barred.outcome, await scene.received(barred)]).toEqual(['not_paid', 0n]);
  });
});
