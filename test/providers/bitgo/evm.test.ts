import { describe, expect, test } from 'vitest';
import { evm } from '../../../src/chains/evm/plugin.ts';
import { EvmNetwork } from '../../../src/sandbox/bitgo/evm-network.ts';
import { GWEI } from '../../../src/sandbox/evm/index.ts';
import { newest } from '../../conformance/driver.ts';
import { shareEvm } from './evm-scene.ts';
import { drive, opener, UNITS } from './setup.ts';

const { world, lane } = await shareEvm();

const breakSends = (fault) => {
  world.bitgo.faults.choose = (call) => (call === 'send' ? fault : undefined);
};

describe('a prebuilt transaction', () => {
  const STRANGER = `0x${'77'.repeat(20)}`;
  const recipient = (changes) => (build) => ({
    ...build,
    recipients: [{ ...build.recipients[0], ...changes }],
  });
  const TAMPERINGS = [
    ['recipient', recipient({ address: STRANGER })],
    ['amount', recipient({ amount: '7' })],
    ['call data', recipient({ data: '0xa9059cbb' })],
    [
      'number of recipients',
      (build) => ({ ...build, recipients: [...build.recipients, ...build.recipients] }),
    ],
    ['number of recipients', (build) => ({ ...build, isBatch: true })],
    ['route', (build) => ({ ...build, hopTransaction: { tx: '0x00' } })],
    ['network', (build) => ({ ...build, coin: 'eth' })],
    ['asset', (build) => ({ ...build, token: 'hteth:other' })],
    ['asset', (build) => ({ ...build, token: undefined })],
  ];

  test('that differs from the withdrawal is neither stored nor signed', async () => {
    const { driver, pay, expectPaidOnce } = await lane();
    const withdrawal = pay('token');
    const slot = await driver.stage(withdrawal);
    pay('token');
    let sends = 0;
    world.bitgo.faults.choose = (call) => void (call === 'send' && sends++);

    for (const [difference, tamper] of TAMPERINGS) {
      world.bitgo.routes.tamper = tamper;
      const reason = { message: expect.stringContaining(`different ${difference},`) };
      expect(await driver.send([slot])).toMatchObject([{ result: 'not-sent', reason }]);
      expect(await driver.prepare()).toMatchObject({
        drafts: [],
        refusals: [{ retry: 'elsewhere', reason }],
      });
    }
    expect(sends).toBe(0);
    world.bitgo.routes.tamper = (build) => build;
    await expectPaidOnce(withdrawal);
  });

  test('waits unsigned while the fee is above the ceiling', async () => {
    const { driver, pay, transfers, expectPaidOnce } = await lane();
    const withdrawal = pay();
    await driver.stage(withdrawal);
    world.local.node.fees = { baseFee: 100n * GWEI, tip: GWEI };
    await driver.run(() => withdrawal.refusals.length > 0);
    expect(withdrawal.refusals[0]).toMatchObject({
      retry: 'wait',
      reason: { code: 'fee_above_ceiling' },
    });
    expect(transfers()).toEqual([]);
    world.local.node.fees = { baseFee: GWEI, tip: GWEI };
    await expectPaidOnce(withdrawal);
  });

  test('may be priced the legacy way', async () => {
    const { pay, expectPaidOnce } = await lane();
    world.bitgo.routes.tamper = (build) => ({ ...build, eip1559: undefined, gasPrice: 3e9 });
    await expectPaidOnce(pay());
  });

  test('cannot move a token other than the configured one', async () => {
    const { assets } = world.chainConfig;
    const wallet = await world.newWallet('hot', {
      chain: {
        rpc: undefined,
        assets: { ...assets, USDC: { ...assets.USDC, contract: STRANGER } },
      },
    });
    const { sender, chain } = await wallet.open();
    const destination = { address: world.local.newAddress(), memo: null };
    const payment = {
      withdrawalId: 'w',
      reference: 'r',
      asset: chain.settings.assets.get('USDC'),
      units: 1n,
      destination,
    };
    const { drafts } = await sender.prepare([payment], {
      room: 1,
      signal: new AbortController().signal,
    });
    const [answer] = await sender.send([{ payments: [payment], attempts: [drafts[0].attempt] }]);
    expect(answer.reason.message).toBe('BitGo answered 400 InvalidSignature');
  });
});

describe('whatever BitGo does about', () => {
  test.each([
    { status: 400, name: 'DuplicateSequenceIdError', atBuild: false },
    { status: 400, name: 'DuplicateSequenceIdError', atBuild: true },
    { status: 400, name: 'InsufficientBalance', atBuild: true },
    { status: 409, name: 'Conflict', atBuild: true },
    { status: 500, name: 'InternalError', atBuild: false },
  ])('a repeated id (%j), a resend pays once', async (duplicate) => {
    const { driver, pay, transfers, expectPaidOnce } = await lane('hot', {
      duplicate,
    });
    const withdrawal = pay('token');
    const slot = await driver.stage(withdrawal);
    breakSends({ kind: 'lose-reply' });
    await driver.send([slot]);
    world.bitgo.faults.heal();
    const [{ result, providerId }] = await driver.send([slot]);
    const recognised = duplicate.name === 'DuplicateSequenceIdError';
    expect([result === 'sent', providerId]).toEqual([
      recognised,
      recognised ? transfers()[0].id : undefined,
    ]);
    await expectPaidOnce(withdrawal);
    expect(transfers()).toHaveLength(1);
  });

  test.each([true, false])(
    'reserving contract sequence ids (%s), a burst is taken',
    async (buildReserves) => {
      const { driver, pay, expectPaidOnce } = await lane('hot', { buildReserves });
      const withdrawals = ['coin', 'token', 'coin', 'token', 'coin'].map(pay);
      const answers = await driver.send(await driver.store());
      expect(answers.map(({ result }) => result)).toEqual(withdrawals.map(() => 'sent'));
      await expectPaidOnce(...withdrawals);
    },
  );

  test.each([true, false])(
    'listing tokens (%s), balances are exact and gas is not charged',
    async (listsTokens) => {
      const { driver, pay, expectPaidOnce } = await lane('hot', { listsTokens });
      await expectPaidOnce(pay('coin'), pay('token'));
      const units = new Map([
        ['ETH', UNITS.coin * 999n],
        ['USDC', UNITS.token * 999n],
      ]);
      for (const view of ['spendable', 'final']) {
        expect(await driver.sender.balances(view)).toEqual({ units, height: null });
      }
      expect([driver.networkFees(), await driver.sender.quote(driver.chain.settings.coin)]).toEqual(
        [0n, 0n],
      );
    },
  );

  test.each([true, false])(
    'freeing a rejected id (%s), a resent request is not released',
    async (reusesSequenceId) => {
      const { driver, pay, transfers } = await lane('hot', { reusesSequenceId });
      world.bitgo.enterprise.policy = () => 'approval';
      const withdrawal = pay();
      const slot = await driver.stage(withdrawal);
      breakSends({ kind: 'lose-request' });
      await driver.send([slot]);
      world.bitgo.faults.heal();
      await driver.run(() => slot.seen?.progress === 'awaiting-approval');
      await world.bitgo.resolve(transfers()[0], 'rejected');
      await driver.watch(() => withdrawal.verdict !== undefined);
      expect(withdrawal.verdict).toMatchObject({
        kind: 'unclear',
        reason: { code: 'provider_unproven' },
      });

      // The send that went astray.
      await driver.send([slot]);
      expect(transfers()).toHaveLength(reusesSequenceId ? 2 : 1);
    },
  );
});

describe.each([
  ['hot', { transferBeforeApproval: true, approvalReply: 'wrapped' }],
  ['custodial', { transferBeforeApproval: true, transferNamesApproval: true, notFoundStatus: 404 }],
  ['hot', { transferBeforeApproval: false, approvalReply: 'listed' }],
  ['custodial', { transferBeforeApproval: false, approvalReply: 'bare' }],
])('an approval on a %s wallet, %j,', (type, quirks) => {
  test('ends as it is decided, across a restart', async () => {
    const { driver, reach, transfers, received, expectPaidOnce } = await lane(type, quirks);
    world.bitgo.enterprise.policy = () => 'approval';
    const approved = await reach('awaiting-approval', 'token');
    const rejected = await reach('awaiting-approval');
    const cancelled = await reach('awaiting-approval');
    expect(await driver.replace(approved.slot, 'boost')).toHaveProperty('refused');
    await driver.replace(cancelled.slot, 'drop');
    expect(await driver.send([cancelled.slot])).toEqual([{ result: 'sent' }]);

    await driver.restart();
    await world.bitgo.resolve(transfers()[0], 'approved');
    await world.bitgo.resolve(transfers()[1], 'rejected');
    await expectPaidOnce(approved.withdrawal);
    expect(rejected.withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'rejected' });
    expect(cancelled.withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'cancelled' });
    expect([await received(rejected.withdrawal), await received(cancelled.withdrawal)]).toEqual([
      0n,
      0n,
    ]);
  });

  test('is found after a lost reply, and wins over a late cancel', async () => {
    const { driver, pay, transfers, expectPaidOnce } = await lane(type, quirks);
    world.bitgo.enterprise.policy = () => 'approval';
    const withdrawal = pay('token');
    const slot = await driver.stage(withdrawal);
    breakSends({ kind: 'lose-reply' });
    await driver.send([slot]);
    world.bitgo.faults.heal();
    await driver.run(() => slot.seen?.progress === 'awaiting-approval');
    expect(newest(slot).sends).toBe(1);

    await driver.replace(slot, 'drop');
    await world.bitgo.resolve(transfers()[0], 'approved');
    expect(await driver.send([slot])).toMatchObject([{ result: 'not-sent' }]);
    await expectPaidOnce(withdrawal);
  });

  test('shows in history when the database has forgotten it', async () => {
    const { wallet, driver, reach } = await lane(type, quirks);
    const restored = await drive(wallet);
    await Promise.all([driver.history(), restored.history()]);
    world.bitgo.enterprise.policy = () => 'approval';
    const { reference, units } = (await reach('awaiting-approval')).withdrawal.payment;
    expect(await restored.history()).toMatchObject([{ transfers: [{ reference, units }] }]);
    expect(await restored.history()).toEqual([]);
    expect(await driver.history()).toEqual([]);
  });
});

describe('a fee change', () => {
  test.each(['original', 'replacement', 'both'])(
    'is followed with the id on the %s',
    async (sequenceIdFollows) => {
      const { driver, reach, transfers, expectPaidOnce } = await lane('hot', { sequenceIdFollows });
      await driver.history();
      world.local.hold(true);
      const { withdrawal, slot } = await reach('pending', 'token');
      await driver.replace(slot, 'boost');
      breakSends({ kind: 'lose-reply' });
      await driver.send([slot]);
      world.bitgo.faults.heal();
      await driver.send([slot]);
      expect(transfers()).toHaveLength(2);

      const last = await world.bitgo.doubleFee(transfers()[1]);
      await driver.restart();
      await driver.run(() => slot.attempts.length === 3);
      await driver.replace(slot, 'boost');
      expect(await driver.send([slot])).toEqual([{ result: 'sent' }]);
      world.local.hold(false);
      await expectPaidOnce(withdrawal);
      expect(withdrawal.verdict.txHash).toBe(last.replacedBy.txid);
      expect(await driver.history()).toEqual([]);
    },
  );

  test('decides nothing while its replacement cannot be read', async () => {
    const { driver, reach, transfers, expectPaidOnce } = await lane();
    world.local.hold(true);
    const { withdrawal } = await reach('pending');
    await world.bitgo.doubleFee(transfers()[0]);
    world.bitgo.faults.choose = (_, { path }) =>
      path.includes('/transfer?') ? { kind: 'refuse', status: 400 } : undefined;
    await driver.restart();
    expect(await driver.sender.observe(driver.live)).toEqual([null]);
    world.bitgo.faults.heal();
    world.local.hold(false);
    await expectPaidOnce(withdrawal);
  });

  test.each(['txid', 'id'])(
    'that names the %s, and never lands, goes to review',
    async (replacementIds) => {
      const { driver, reach, transfers, expectPaidOnce } = await lane('hot', { replacementIds });
      world.local.hold(true);
      const { withdrawal } = await reach('pending');
      (await world.bitgo.doubleFee(transfers()[0])).state = 'removed';
      await driver.until(
        () => {
          world.local.evict();
          return withdrawal.verdict !== undefined;
        },
        () => driver.observe(),
      );
      expect(withdrawal.verdict).toMatchObject({
        kind: 'unclear',
        reason: { code: 'provider_failed' },
      });

      // BitGo broadcasts it again after all.
      transfers()[1].state = 'signed';
      world.local.hold(false);
      await expectPaidOnce(withdrawal);
    },
  );

  test('may be priced the legacy way', async () => {
    const { driver, reach, transfers, expectPaidOnce } = await lane();
    world.bitgo.routes.tamper = (build) => ({ ...build, eip1559: undefined, gasPrice: 3e9 });
    world.local.hold(true);
    const { withdrawal, slot } = await reach('pending');
    await driver.replace(slot, 'boost');
    expect(await driver.send([slot])).toEqual([{ result: 'sent' }]);
    world.local.hold(false);
    await expectPaidOnce(withdrawal);
    expect(withdrawal.verdict.txHash).toBe(transfers()[1].txid);
  });

  test('is not offered on a chain where BitGo has none', async () => {
    const { bitgo, local } = world;
    const network = new EvmNetwork(local, 'tpolygon');
    const wallet = await bitgo.createWallet({ network, type: 'custodial' });
    await local.fund(wallet.address, local.coin, UNITS.coin);
    const driver = await drive({
      open: opener(bitgo, evm, bitgo.withRefs(local.config, network), wallet),
    });
    local.hold(true);
    const slot = await driver.stage(
      driver.pay({ to: local.newAddress(), symbol: local.coin, units: 1n }),
    );
    await driver.run(() => slot.seen?.progress === 'pending');
    expect(driver.sender.capabilities().boost).toBe(false);
    expect((await driver.replace(slot, 'boost')).refused.code).toBe('not_replaceable');
  });

  test('is refused too early or above the ceiling, and there is no drop', async () => {
    const early = await lane('hot', {}, { provider: { feeChangeAfter: '15m' } });
    const { driver, reach, expectPaidOnce } = await lane();
    world.local.hold(true);
    const tooEarly = await early.driver.replace((await early.reach('pending')).slot, 'boost');
    expect(tooEarly.refused.message).toContain('too soon');
    const { withdrawal, slot } = await reach('pending');
    expect((await driver.replace(slot, 'boost', 1n)).refused.code).toBe('fee_above_ceiling');
    expect((await driver.replace(slot, 'drop')).refused.code).toBe('not_replaceable');

    world.bitgo.enterprise.feeChangeAfterMs = 900_000;
    await driver.replace(slot, 'boost');
    expect(await driver.send([slot])).toMatchObject([{ result: 'not-sent' }]);
    world.local.hold(false);
    await expectPaidOnce(withdrawal);
  });
});

test('deposits of the coin and a token are listed with their sender', async () => {
  const { local } = world;
  const { wallet, driver } = await lane();
  const { provider, chain } = await wallet.open();
  const { cursor } = await provider.listIncoming(chain, null);
  const depositor = await local.newWallet();
  await local.fund(depositor.address, 'ETH', 10n ** 18n);
  await local.fund(depositor.address, 'USDC', 9n);
  for (const symbol of ['ETH', 'USDC']) {
    const txHash = await local.pay(depositor, { to: wallet.address, symbol, units: 9n });
    const find = async () =>
      (await provider.listIncoming(chain, cursor)).incoming.filter((one) => one.txHash === txHash);
    await driver.until(async () => (await find()).length > 0);
    const from = chain.parseDestination(depositor.address, null).canonical;
    const { contract } = chain.settings.assets.get(symbol);
    expect(await find()).toMatchObject([{ from, to: driver.sender.address, contract, units: 9n }]);
  }
});
