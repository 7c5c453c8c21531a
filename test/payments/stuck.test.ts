import { describe, expect, test } from 'vitest';
import { GWEI } from '../../src/sandbox/evm/index.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { because, CREDIT, openSite, RICH, refusal, type Site } from '../support/site.ts';

const IMPATIENT = { stuckAfter: '400ms' };

async function healthsOf({ api }: Site) {
  const events = await api.events({ type: 'lane.updated' });
  const healths = events
    .filter(({ data }) => data.id === 'eth:hot-1')
    .map(({ data }) => data.health);
  return healths.filter((health, index) => health !== healths[index - 1]);
}

describe('a stuck lane', () => {
  test('pauses, is boosted and recovers, while the other lane pays', async () => {
    const site = await openSite({ wallets: [RICH, { ETH: '1', USDC: '100' }], chain: IMPATIENT });
    const { evm, api } = site;
    await site.ready();
    evm.node.keepsPending = ({ from }) => from === site.wallet.address;
    const stuck = await site.reach('REPLACED', { amount: '500' });
    await site.lane({
      status: 'PAUSED',
      pausedBy: ['stuck'],
      health: 'BOOSTING',
      oldestPendingNonce: 0,
    });

    for (const { id } of await site.withdrawMany(4)) {
      expect(await api.until(id, 'FINALIZED')).toMatchObject({ lane: 'eth:hot-2' });
    }
    evm.node.keepsPending = () => false;
    await site.expectAllPaid(5);
    await site.lane({ status: 'ACTIVE', health: 'NORMAL' });

    expect(await healthsOf(site)).toEqual(['STUCK', 'BOOSTING', 'RECOVERED', 'NORMAL']);
    const [original, boost] = site.sentFor(stuck);
    expect(boost).toMatchObject({ nonce: 0, to: original?.to, data: original?.data });
    const { attempts } = await api.withdrawal(stuck.id);
    expect(attempts[1]).toMatchObject({
      kind: 'boost',
      txHash: boost?.hash,
      replaces: original?.hash,
    });
  });

  test('is boosted although suggested fees have fallen to a wei', async () => {
    const site = await openSite({ chain: IMPATIENT });
    const { node } = site.evm;
    node.minimumTip = (GWEI * 12n) / 10n;
    await site.withdraw();
    await eventually(() => node.sent.length);
    node.fees = { baseFee: 7n, tip: 1n };

    const [paid] = await site.expectAllPaid(1);
    expect(paid?.attempts.length).toBeGreaterThanOrEqual(3);
    expect(site.log.join()).not.toContain('replacement_underpriced');
  });

  test('clears a long underpriced run together', async () => {
    const site = await openSite({ chain: { window: 40 } });
    const { evm } = site;
    evm.node.minimumTip = 5n * GWEI;
    await site.withdrawMany(40, { amount: '1' });
    await eventually(() => evm.sent.length === 40);
    await site.stop();

    // Only the first boost of the lowest nonce is needed to set the whole run off.
    evm.hold(true);
    evm.node.fees.tip = 5n * GWEI;
    site.chain.stuckAfter = '1s';
    await site.start();
    await eventually(() => evm.sent.length >= 80);
    expect(evm.sent.slice(40, 80).map(({ nonce }) => nonce)).toEqual([...Array(40).keys()]);
    evm.hold(false);
    await site.expectAllPaid(40);
  });

  test.each(['sequencer', 'private'] as const)(
    'is boosted with mempool: %s, where blocks come faster than polls',
    async (mempool) => {
      const site = await openSite({
        evm: { mempool, blockMs: 10 },
        chain: { ...IMPATIENT, pollInterval: '300ms' },
      });
      site.evm.node.minimumTip = GWEI + 1n;
      await site.withdraw();
      const [paid] = await site.expectAllPaid(1);
      expect(paid?.attempts.at(-1)?.kind).toBe('boost');
    },
  );

  test('is boosted when the node accepts a cheap transaction and does not pool it', async () => {
    const site = await openSite({
      evm: { blockMs: 10 },
      chain: { ...IMPATIENT, pollInterval: '200ms' },
    });
    const { evm } = site;
    evm.node.minimumTip = GWEI + 1n;
    evm.endpoint.quirks.intercept = (_call, proceed) =>
      proceed().finally(() => evm.evict(({ tip }) => tip <= GWEI));
    await site.withdraw();
    await site.expectAllPaid(1);
  });

  test('is boosted when the node refuses the fee outright', async () => {
    const site = await openSite({ chain: IMPATIENT });
    site.evm.node.pool.rules.priceLimit = GWEI + 1n;
    await site.withdraw();
    await site.expectAllPaid(1);
  });

  test('is paid by the original if that lands after a boost', async () => {
    const site = await openSite();
    const { evm } = site;
    evm.hold(true);
    const original = await site.reach('BROADCASTED');
    evm.faults.choose = (call) => (call === 'send' ? { kind: 'lose-request' } : undefined);
    const boosted = await success(site.steer('boost', original.id));
    expect(boosted.txHash).not.toBe(original.txHash);
    await site.stop();
    evm.hold(false);
    await eventually(() => site.received(original));
    await site.start();

    expect(await site.expectAllPaid(1)).toMatchObject([{ txHash: original.txHash }]);
  });
});

describe('the fee ceiling', () => {
  test('keeps a withdrawal unsigned until fees fall', async () => {
    const site = await openSite({ chain: { maxNetworkFee: '0.001' } });
    const { evm } = site;
    await site.stop();
    evm.node.fees.baseFee = 100n * GWEI;
    await evm.node.mine();
    await site.start();
    expect(await site.reach(because('fee_above_ceiling'))).toMatchObject({
      status: 'HELD',
      attempts: [],
    });

    evm.node.fees.baseFee = GWEI;
    await site.expectAllPaid(1);
  });

  async function heldUpByTheCeiling() {
    const site = await openSite({ chain: { ...IMPATIENT, maxNetworkFee: '0.0001' } });
    const { evm } = site;
    evm.hold(true);
    const { id } = await site.reach(({ attempts }) => attempts.length > 0, {
      asset: 'ETH',
      amount: '1',
    });
    evm.node.fees.baseFee = 50n * GWEI;
    await evm.node.mine();
    evm.hold(false);
    await site.api.until(id, (one) => one.status === 'STUCK' && because('fee_above_ceiling')(one));
    await site.lane({ pausedBy: ['stuck'] });
    for (const { gas, feeCap } of evm.sent) expect(gas * feeCap).toBeLessThanOrEqual(10n ** 14n);
    return { site, id };
  }

  test('stops boosts, and the lane resumes by itself when fees fall', async () => {
    const { site } = await heldUpByTheCeiling();
    await site.withdraw({ asset: 'ETH', amount: '1' });
    site.evm.node.fees.baseFee = GWEI;
    await site.expectAllPaid(2);
  });

  test('is lifted for one attempt by an operator', async () => {
    const { site, id } = await heldUpByTheCeiling();
    expect(await refusal(site.steer('boost', id))).toBe('409 fee_above_ceiling');
    await success(site.steer('boost', id, { maxNetworkFee: '0.01', note: 'fee spike' }));
    await site.expectAllPaid(1);
    const events = await site.api.events({ withdrawalId: id });
    expect(events).toContainEqual(
      expect.objectContaining({ actor: 'operator', note: 'fee spike' }),
    );
  });
});

describe('a drop', () => {
  test('releases the hold only when it is final', async () => {
    const site = await openSite({ chain: { ...IMPATIENT, autoBoost: false } });
    const { evm, api } = site;
    evm.hold(true);
    const { id, txHash } = await site.reach('STUCK');
    await site.lane({ health: 'STUCK', pausedBy: ['stuck'] });
    expect(await refusal(site.steer('cancel', id))).toBe('409 not_cancellable');

    await success(site.steer('drop', id));
    await site.lane({ health: 'DROPPING', pausedBy: ['stuck'], replacementAttempts: 1 });
    expect(evm.sent[1]).toMatchObject({ nonce: 0, to: site.wallet.address, value: 0n, data: '0x' });
    evm.node.stallFinality(true);
    evm.hold(false);
    await site.lane({ status: 'ACTIVE', confirmedNonce: 0 });
    await site.blocksPass();
    expect(await api.balance('alice', 'USDC')).toMatchObject({ held: '11' });
    expect(await refusal(site.steer('boost', id))).toBe('409 not_replaceable');

    evm.node.stallFinality(false);
    expect(await site.audit()).toMatchObject([{ status: 'DROPPED', txHash, debited: '0' }]);
    expect(await api.balance('alice', 'USDC')).toEqual({ available: CREDIT, held: '0' });
  });

  test('is all that is boosted after it', async () => {
    const site = await openSite({ chain: IMPATIENT });
    site.evm.hold(true);
    const { id } = await site.reach(({ attempts }) => attempts.length > 0);
    const { attempts } = await success(site.steer('drop', id));
    const later = await site.api.until(id, (one) => one.attempts.length > attempts.length);
    site.evm.hold(false);

    expect(later.attempts.at(-1)?.kind).toBe('drop');
    expect(await site.audit()).toMatchObject([{ status: 'DROPPED' }]);
  });

  test('loses to the payment in a reorg, and the user is charged', async () => {
    const site = await openSite({ chain: { finality: 1 } });
    const { evm } = site;
    evm.hold(true);
    const payment = await site.reach('BROADCASTED');
    await success(site.steer('drop', payment.id));
    evm.node.stallFinality(true);
    const before = evm.node.head;
    evm.hold(false);
    await site.lane({ confirmedNonce: 0 });
    await site.blocksPass();

    evm.faults.choose = (call) => (call === 'send' ? { kind: 'lose-request' } : undefined);
    await evm.node.reorg(before + 1);
    await evm.node.alone(() => evm.node.accept(site.sentFor(payment)[0]?.raw ?? '0x'));
    evm.node.stallFinality(false);
    expect(await site.expectAllPaid(1)).toMatchObject([{ txHash: payment.txHash }]);
  });
});

test("an operator's pause stops signing and boosting, and not watching", async () => {
  const site = await openSite({ chain: { autoBoost: false } });
  const { evm } = site;
  evm.hold(true);
  const sent = await site.reach('BROADCASTED');
  await success(site.steerLane('pause'));
  await site.stop();
  Object.assign(site.chain, IMPATIENT, { autoBoost: true });
  await site.start();
  const queued = await site.withdraw();
  await site.lane({ pausedBy: ['stuck', 'operator'] });
  await site.blocksPass();

  evm.hold(false);
  await site.api.until(sent.id, 'FINALIZED');
  await site.blocksPass();
  expect(evm.sent).toHaveLength(1);
  expect(await site.api.withdrawal(queued.id)).toMatchObject({ status: 'HELD' });
  await success(site.steerLane('resume'));
  await site.expectAllPaid(2);
});

test('a freeze stops boosts and says so, and still lets an operator drop', async () => {
  const site = await openSite({ chain: IMPATIENT });
  site.evm.hold(true);
  const { id } = await site.reach(({ attempts }) => attempts.length > 0);
  const body = { userId: 'alice', note: 'account under investigation' };
  await success(site.api.as('operator').POST('/v1/freezes', { body }));
  await site.api.until(id, because('frozen'));
  expect(await refusal(site.steer('boost', id))).toBe('409 frozen');

  await success(site.steer('drop', id));
  site.evm.hold(false);
  expect(await site.audit()).toMatchObject([{ status: 'DROPPED' }]);
});

test("the drop of a blocked user's withdrawal is boosted, since it pays nobody", async () => {
  const site = await openSite({ chain: IMPATIENT });
  site.evm.hold(true);
  const { id } = await site.reach(({ attempts }) => attempts.length > 0);
  const block = { params: { path: { userId: 'alice' } }, body: { standing: 'blocked' as const } };
  await success(site.api.as('operator').PUT('/v1/users/{userId}', block));
  await site.api.until(id, because('user_blocked'));

  await success(site.steer('drop', id));
  await site.api.until(id, ({ attempts }) => attempts.at(-2)?.kind === 'drop');
  site.evm.hold(false);
  expect(await site.audit()).toMatchObject([{ status: 'DROPPED' }]);
});
