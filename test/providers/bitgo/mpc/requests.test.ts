import { EddsaMPCv2Utils } from '@bitgo/sdk-core';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { GWEI } from '../../../../src/sandbox/evm/index.ts';
import { drive } from '../setup.ts';
import { FULL, type MpcWallet, startMpc } from './setup.ts';

function onChain(family) {
  const world = {};
  beforeAll(async () => void Object.assign(world, await startMpc(family)));
  afterEach(() => {
    const { bitgo, local } = world;
    Object.assign(bitgo.mpc.requests, { policy: () => 'allow', tamper: (order) => order });
    bitgo.faults.heal();
    local.hold(false);
  });
  afterAll(() => world.close());

  /** One withdrawal to a new address, from a new sender. */
  world.order = async (wallet, kind = 'token', memo = undefined) => {
    const { local, bitgo, units } = world;
    const driver = await drive(wallet);
    const payment = { to: local.newAddress(), symbol: local[kind], units: units[kind], memo };
    return {
      driver,
      units: payment.units,
      withdrawal: driver.pay(payment),
      received: () => local.balanceOf(payment.to, payment.symbol),
      requests: () => bitgo.mpc.requests.all.filter(({ order }) => order.to === payment.to),
    };
  };
  return world;
}

describe.each(['solana', 'ton', 'sui'])('what BitGo builds on %s', (family) => {
  const world = onChain(family);
  const memo = family === 'sui' ? undefined : 'für 7';
  const TAMPERINGS = {
    recipient: () => ({ to: world.local.newAddress() }),
    amount: ({ units }) => ({ units: units + 1n }),
    asset: () => ({ symbol: world.local.coin }),
    ...(memo && { memo: () => ({ memo: undefined }) }),
  };
  let wallet: MpcWallet;
  beforeAll(async () => {
    wallet = await world.newWallet();
  });

  test.each(Object.keys(TAMPERINGS))('with another %s is cancelled unsigned', async (part) => {
    const { driver, withdrawal, received, requests } = await world.order(wallet, 'token', memo);
    const slot = await driver.stage(withdrawal);
    world.bitgo.mpc.requests.tamper = (order) => ({ ...order, ...TAMPERINGS[part](order) });
    await driver.send([slot]);
    // The reason is kept at BitGo, so whoever looks next tries the withdrawal again.
    await driver.restart();
    await driver.watch(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed' });
    expect(withdrawal.verdict.reason.message).toContain(`wrong ${part}`);
    expect(requests()).toMatchObject([{ state: 'canceled', transactionState: 'pendingSignature' }]);

    // From then on the preview shows it, and nothing more is stored.
    expect((await driver.prepare()).refusals).toMatchObject([{ retry: 'elsewhere' }]);
    expect(await received()).toBe(0n);
  });

  test.runIf(memo)('carries the memo, with the coin and a token', async () => {
    for (const kind of ['coin', 'token']) {
      const { driver, withdrawal, units } = await world.order(wallet, kind, memo);
      await driver.settle();
      const { asset, destination } = withdrawal.payment;
      const query = { asset, recipient: destination.address, source: driver.sender.address };
      const receipt = await driver.chain.reader.receipt({ ...query, ...withdrawal.verdict });
      expect(receipt.transfers).toMatchObject([{ memo, units }]);
    }
  });
});

describe.each(['hot', 'custodial'])("a %s wallet's request", (type) => {
  const world = onChain('sui');
  let wallet: MpcWallet;
  beforeAll(async () => {
    wallet = await world.newWallet({ type });
  });

  async function awaitingApproval() {
    world.bitgo.mpc.requests.policy = () => 'approval';
    const order = await world.order(wallet);
    const slot = await order.driver.stage(order.withdrawal);
    // The first reply is lost, so the request must be found by its sequence id.
    world.bitgo.faults.choose = (call) => (call === 'send' ? { kind: 'lose-reply' } : undefined);
    await order.driver.send([slot]);
    world.bitgo.faults.heal();
    await order.driver.restart();
    await order.driver.run(() => slot.seen?.progress === 'awaiting-approval');
    return { ...order, slot, request: order.requests()[0] };
  }

  test.each([
    ['approved', { kind: 'delivered' }],
    ['rejected', { kind: 'unpaid', cause: 'rejected' }],
    ['dropped', { kind: 'unpaid', cause: 'cancelled' }],
    ['cancelled at BitGo', { kind: 'unpaid', cause: 'cancelled' }],
  ])('that is %s ends so', async (fate, verdict) => {
    const { driver, withdrawal, slot, request, requests, received, units } =
      await awaitingApproval();
    if (fate === 'dropped') await driver.replace(slot, 'drop');
    else if (fate === 'cancelled at BitGo') world.bitgo.mpc.requests.cancel(request);
    else await world.bitgo.mpc.resolve(request, fate);
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject(verdict);
    expect(await received()).toBe(fate === 'approved' ? units : 0n);
    expect(requests()).toHaveLength(1);
  });

  test.runIf(type === 'hot').each([
    ['another recipient', 'wrong recipient'],
    ['a higher fee', 'above the ceiling'],
  ])('that an approval rebuilds with %s is not signed', async (change, message) => {
    const { driver, withdrawal, request, requests, received, units } = await awaitingApproval();
    const { local, bitgo } = world;
    if (change === 'a higher fee') local.endEpoch(1_000_000n);
    else bitgo.mpc.requests.tamper = (order) => ({ ...order, to: local.newAddress() });
    await bitgo.mpc.resolve(request, 'approved');
    await driver.run(() => withdrawal.refusals.length > 0);
    expect(withdrawal.verdict.reason.message).toContain(message);
    expect(requests()).toMatchObject([{ state: 'canceled', signature: null }]);

    local.endEpoch(1000n);
    Object.assign(bitgo.mpc.requests, { policy: () => 'allow', tamper: (order) => order });
    await driver.settle();
    expect(await received()).toBe(units);
  });

  test('that policy denies is rejected', async () => {
    world.bitgo.mpc.requests.policy = () => 'deny';
    const { driver, withdrawal, received } = await world.order(wallet);
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'rejected' });
    expect(await received()).toBe(0n);
  });

  test('is followed on any page of either listing', async () => {
    const { bitgo, local, units } = world;
    const driver = await drive(wallet);
    const to = local.newAddress();
    for (const _ of [1, 2, 3]) driver.pay({ to, symbol: local.token, units: units.token });
    bitgo.routes.maxPageSize = 1;
    await driver.settle().finally(() => Object.assign(bitgo.routes, { maxPageSize: 500 }));
    expect(await local.balanceOf(to, local.token)).toBe(3n * units.token);
  });

  test.runIf(type === 'hot')(
    'that a freeze keeps unsigned is cancelled, and rests the lane',
    async () => {
      const { driver, withdrawal, request, received, units } = await awaitingApproval();
      await world.bitgo.mpc.resolve(request, 'approved');
      request.wallet.frozenUntil = Date.now() + 3_600_000;
      await driver.run(() => withdrawal.verdict !== undefined);
      expect(withdrawal.verdict).toMatchObject({ cause: 'lapsed', walletFault: true });
      expect(driver.sender.problem().message).toContain('frozen');
      expect(await driver.sender.setupFaults()).toEqual([expect.stringContaining('frozen until')]);

      request.wallet.frozenUntil = null;
      world.bitgo.mpc.requests.policy = () => 'allow';
      await driver.settle();
      expect(await received()).toBe(units);
    },
  );
});

describe('on EVM', () => {
  const world = onChain('evm');
  let hot: MpcWallet;
  beforeAll(async () => {
    hot = await world.newWallet();
  });

  test('a boost is signed on the same nonce, and on no other', async () => {
    const { local, bitgo } = world;
    const { driver, withdrawal, received, requests, units } = await world.order(hot, 'coin');
    const slot = await driver.stage(withdrawal);
    local.hold(true);
    await driver.run(() => slot.seen?.progress === 'pending');

    const boost = async () => {
      expect(await driver.replace(slot, 'boost')).toHaveProperty('attempt');
      await driver.send([slot]);
      await driver.observe();
    };
    bitgo.mpc.requests.tamper = (order) => ({ ...order, nonce: order.fees && order.nonce + 1 });
    await boost();
    expect(requests()[1]).toMatchObject({ state: 'canceled', signature: null });
    expect(requests()[1].cancelReason).toContain('wrong nonce');
    bitgo.mpc.requests.tamper = (order) => order;
    await boost();

    local.hold(false);
    await driver.settle();
    expect(await received()).toBe(units);
    expect(withdrawal.verdict.txHash).toBe(requests()[2].transfer.signed.txid);
  });

  test('no request is built behind an unsigned one, so a drop leaves no nonce hole', async () => {
    const { local, bitgo, units } = world;
    const { driver, withdrawal, received } = await world.order(hot, 'coin');
    const next = { to: local.newAddress(), symbol: local.coin, units: units.coin };
    driver.pay(next);
    const [first, second] = await driver.store();
    bitgo.faults.choose = (_, { path }) =>
      path.endsWith('/sign') ? { kind: 'lose-request' } : undefined;
    const answers = await driver.send([first, second]);
    expect(answers.map(({ result }) => result)).toEqual(['unknown', 'not-sent']);
    bitgo.faults.heal();

    await driver.restart();
    await driver.observe();
    expect(await driver.send([second])).toMatchObject([{ result: 'not-sent' }]);
    expect(await driver.replace(first, 'drop')).toHaveProperty('attempt');
    await driver.settle();
    expect([withdrawal.outcome, await received()]).toEqual(['not_paid', 0n]);
    expect(await local.balanceOf(next.to, next.symbol)).toBe(next.units);
  });

  test('a withdrawal waits unstored while the fee is above the ceiling', async () => {
    const { driver } = await world.order(hot);
    const fees = { gasLimit: 100_000n, maxFeePerGas: 101n * GWEI, maxPriorityFeePerGas: GWEI };
    world.bitgo.mpc.requests.tamper = (order) => ({ ...order, fees });
    expect((await driver.prepare()).refusals).toMatchObject([
      { retry: 'wait', reason: { code: 'fee_above_ceiling' } },
    ]);
  });

  test.each(FULL ? ['custodial', 'hot'] : ['custodial'])(
    "a %s wallet's revert is a proved failure, and its fee is booked",
    async (type) => {
      const wallet = type === 'hot' ? hot : await world.newWallet({ type });
      const { driver, withdrawal, received } = await world.order(wallet);
      await world.local.setTokenHabit('reverts');
      await driver.settle().finally(() => world.local.setTokenHabit('honest'));
      expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
      expect(await received()).toBe(0n);
      expect(driver.networkFees()).toBeGreaterThan(0n);
    },
  );

  test('check refuses the older ECDSA protocol, and a share of another key', async () => {
    const atBitgo = world.bitgo.mpc.wallets.get(hot.ref);
    const check = async (changes) => (await world.opener(hot, changes)()).sender.check();
    atBitgo.key.version = undefined;
    await expect(check({})).rejects.toThrow('older ECDSA protocol');
    atBitgo.key.version = 'MPCv2';
    atBitgo.address = world.local.newAddress();
    await expect(check({ wallet: { address: atBitgo.address } })).rejects.toThrow(
      'does not control',
    );
    atBitgo.address = hot.address;
  });
});

describe("a hot wallet's set-up", () => {
  const world = onChain('ton');

  test.each([
    [{ wallet: { passphrase: 'guess' } }, 'passphrase does not open'],
    [{ wallet: { passphrase: undefined } }, 'needs a passphrase'],
    [{ wallet: { address: 'UQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAJKZ' } }, 'is not the'],
    [{ chain: { maxNetworkFee: undefined } }, 'needs maxNetworkFee'],
    [{ chain: { rpc: undefined } }, 'that have an rpc'],
    [{ chain: { network: 'mainnet' }, provider: { environment: 'test' } }, 'another network'],
  ])('with %j is refused', async (changes, message) => {
    const wallet = await world.bitgo.mpc.createWallet(world.local);
    const checking = world
      .opener(wallet, changes)()
      .then(({ sender }) => sender.check());
    await expect(checking).rejects.toThrow(message);
  });

  // The url is still the stand-in's, so these reach nothing else.
  test.each([{}, { version: 'MPCv2' }])(
    "under a named environment trusts only BitGo's pinned key (%j)",
    async (options) => {
      const wallet = await world.newWallet(options, { provider: { environment: 'test' } });
      const paths = [];
      world.bitgo.faults.choose = (_, { path }) => void paths.push(path);
      const { driver, withdrawal, received, requests } = await world.order(wallet, 'coin');
      await driver.run(() => withdrawal.verdict !== undefined);
      expect(withdrawal.verdict).toMatchObject({ cause: 'lapsed', walletFault: true });
      expect(requests()[0]).toMatchObject({ state: 'canceled', signature: null });
      expect(await received()).toBe(0n);
      expect(paths.filter((path) => /\/(commit|sign)$/.test(path))).not.toEqual([]);
      expect(paths.filter((path) => /pubkey|constants/.test(path))).toEqual([]);
    },
  );

  test('signs no more once the library says that BitGo broke the protocol', async () => {
    const aborting = vi.spyOn(EddsaMPCv2Utils.prototype, 'signTxRequest');
    onTestFinished(() => aborting.mockRestore());
    aborting.mockRejectedValueOnce(
      new Error('Signing aborted. Please stop all transaction signing'),
    );
    const wallet = await world.newWallet({ version: 'MPCv2' });
    const { driver, withdrawal, received } = await world.order(wallet, 'coin');
    const hasEnded = (slot: number) => withdrawal.slots[slot]?.seen?.progress === 'closed';
    await driver.run(() => hasEnded(0));
    await driver.sender.check();
    const next = withdrawal.slots.length;
    await driver.run(() => hasEnded(next));
    expect(withdrawal.verdict.reason.message).toContain('broke the signing protocol');
    expect(aborting).toHaveBeenCalledOnce();
    expect(await received()).toBe(0n);
  });
});
