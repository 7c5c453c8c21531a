import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LeasedLane } from '../../src/payments/lane/leased-lane.ts';
import { GWEI, NodeError } from '../../src/sandbox/evm/index.ts';
import { success, type Withdrawal } from '../support/api.ts';
import { backUp } from '../support/backup.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { because, openSite, prepareSite, RICH, refusal, type Site } from '../support/site.ts';

const COIN = { asset: 'ETH', amount: '1' };
/** Neither of two such wallets can make five payments of `COIN` alone. */
const SPLIT = { ETH: '3.5', USDC: '100' };

/** Stops, copies the database and goes on. The function returned stops and puts the copy in place. */
async function takeBackup(site: Site, meanwhile?: () => unknown) {
  await site.stop();
  const copy = await backUp(`${site.config.database}`);
  await meanwhile?.();
  await site.start();
  return async () => {
    await site.stop();
    site.config.database = copy;
  };
}

/** A backup in which these withdrawals are held and unsigned. They go on after it. */
async function backUpHeld(site: Site, make: () => Promise<Withdrawal[]>) {
  await site.ready();
  site.evm.faults.choose = () => ({ kind: 'refuse', status: 503 });
  const held = await make();
  return { held, restore: await takeBackup(site, () => site.evm.faults.heal()) };
}

function create({ api }: Site, body: ReturnType<Site['order']>) {
  return api.as('service').POST('/v1/withdrawals', { body });
}

function inRecovery({ api }: Site) {
  return eventually(async () => (await api.events({ type: 'recovery.started' })).length);
}

/** One approver is enough, since the chain shows the payment. */
async function confirmPaid(site: Site, id: string) {
  const suspect = await site.api.until(id, 'NEEDS_REVIEW');
  const txHash = site.sentFor(suspect).at(-1)?.hash;
  expect(suspect.reason?.message).toContain(txHash);
  const resolve = () => site.resolve('approver', suspect, 'paid', txHash);
  const { data } = await eventually(resolve, ({ error }) => error?.code !== 'proof_required');
  expect(data).toMatchObject({ status: 'FINALIZED', txHash });
}

describe('what a backup forgot is not paid again', { timeout: 180_000 }, () => {
  test.for([
    { database: 'embedded', restored: false },
    { database: 'postgres', restored: false },
    { database: 'postgres', restored: true },
  ] as const)(
    'on $database, with --restored: $restored',
    async ({ database, restored }, { skip }) => {
      skip(database === 'postgres' && !needPostgres('restoring PostgreSQL'));
      const site = await openSite({ database, wallets: [SPLIT, SPLIT] });
      const { evm } = site;
      // Until the restore, only the coin can be paid under this ceiling.
      site.chain.maxNetworkFee = '0.0001';
      const { held, restore } = await backUpHeld(site, async () => [
        ...(await site.withdrawMany(4, COIN)),
        await site.withdraw(),
      ]);
      const unpaid = held.pop() as Withdrawal;
      const forgotten = site.order(COIN);
      const { id: forgottenId } = await site.api.withdraw(forgotten);
      for (const id of [...held.map((one) => one.id), forgottenId])
        await site.api.until(id, 'FINALIZED');
      await restore();
      site.chain.maxNetworkFee = '0.01';

      if (restored) await site.spawn(['--restored']);
      else await site.start();
      await inRecovery(site);
      expect(await refusal(create(site, forgotten))).toBe('503 in_recovery');
      expect(await refusal(site.steer('cancel', unpaid.id))).toBe('409 in_recovery');
      const suspect = await site.api.until(held[0]?.id ?? '', because('possibly_paid'));
      expect(await refusal(site.steer('cancel', suspect.id))).toBe('409 not_cancellable');
      expect(await refusal(site.resolve('approver', suspect, 'not_paid'))).toBe('409 in_recovery');
      await confirmPaid(site, suspect.id);

      await site.sync(1);
      await site.blocksPass();
      expect(await refusal(create(site, forgotten))).toBe('503 in_recovery');
      expect(evm.sent).toHaveLength(5);
      await site.sync(2);

      expect(await site.api.withdraw(forgotten)).toMatchObject({ id: forgottenId });
      for (const id of [...held.slice(1).map((one) => one.id), forgottenId])
        await confirmPaid(site, id);
      await site.expectAllPaid(6);
      expect(evm.sent).toHaveLength(6);
      // What stays written off is the forgotten network fees.
      expect(await site.total('house:unexplained', 'ETH')).toBe(5n * 21_000n * 2n * GWEI);
    },
  );
});

test('--restored holds a chain that has forgotten nothing, across restarts, until it is synced', async () => {
  const site = await openSite();
  const { evm } = site;
  await evm.setTokenHabit('reverts');
  evm.node.stallFinality(true);
  const { id } = await site.reach('CONFIRMING');
  const before = await success(site.api.as('viewer').GET('/v1/events'));
  const restore = await takeBackup(site);
  await restore();
  evm.node.stallFinality(false);

  await site.start({ restored: true });
  await site.api.until(id, because('in_recovery'));
  await site.stop();
  await site.start();
  expect(await refusal(create(site, site.order()))).toBe('503 in_recovery');
  expect(await site.api.balance('alice', 'USDC')).toMatchObject({ held: '11' });
  await site.lane({ status: 'PAUSED', pausedBy: ['reconciliation'] });

  await site.sync();
  expect(await site.audit()).toMatchObject([{ status: 'FAILED_FINAL' }]);
  const params = { query: { cursor: before.nextCursor, type: 'lane.synced' } };
  const readOn = () => success(site.api.as('viewer').GET('/v1/events', { params }));
  await eventually(readOn, ({ data }) => data.length === 1);
});

test('a forgotten payment that is still pending holds up the sync, and is matched when it lands', async () => {
  const site = await openSite();
  const { evm } = site;
  evm.hold(true);
  const { held, restore } = await backUpHeld(site, () => site.withdrawMany(1));
  await eventually(() => evm.sent.length);
  await restore();
  await site.start();
  await inRecovery(site);
  await site.ready();
  expect(await refusal(site.steerLane('sync', 1, { expectedNonce: 0 }))).toBe('409 not_settled');

  evm.hold(false);
  await eventually(() => evm.nonceOf(site.wallet.address));
  await site.sync();
  await confirmPaid(site, held[0]?.id ?? '');
  await site.expectAllPaid(1);
});

test('a forgotten boost is not taken for proof that the original failed', async () => {
  const site = await openSite();
  site.evm.hold(true);
  const { id } = await site.reach('BROADCASTED');
  const restore = await takeBackup(site);
  await site.api.reconcile();
  const { txHash } = await success(site.steer('boost', id));
  site.evm.hold(false);
  await site.api.until(id, 'FINALIZED');
  await restore();

  await site.start();
  await inRecovery(site);
  const unclear = await site.api.until(id, because('possibly_paid_outside'));
  await site.sync();
  await success(site.resolve('approver', unclear, 'paid', txHash ?? ''));
  await site.expectAllPaid(1);
  expect(await site.total('house:unexplained', 'USDC')).toBe(0n);
});

test('one forgotten payment settles one withdrawal, and approvers can clear its twin', async () => {
  const site = await openSite({ wallets: [{ ETH: '1', USDC: '10' }] });
  const to = site.evm.newAddress();
  const { held, restore } = await backUpHeld(site, () => site.withdrawMany(3, { to }));
  const [first, twin, triplet] = held.map(({ id }) => id) as [string, string, string];
  await eventually(() => site.evm.balanceOf(to, 'USDC'));
  await restore();

  await site.start();
  const [, suspect, other] = await Promise.all(
    [first, twin, triplet].map((id) => site.api.until(id, 'NEEDS_REVIEW')),
  );
  await site.sync();
  await confirmPaid(site, first);
  const claimed = await success(site.resolve('approver', suspect as Withdrawal, 'paid'));
  expect(claimed.status).toBe('NEEDS_REVIEW');
  await site.fund('USDC', '20');
  await site.resolveByTwo(suspect as Withdrawal, 'pending');
  await site.resolveByTwo(other as Withdrawal, 'pending');
  await site.expectAllPaid(3);
});

test('ruling out one transaction does not hide the payment that a later restore forgets', async () => {
  const site = await openSite();
  const { evm } = site;
  const to = evm.newAddress();
  await site.ready();
  await evm.pay(site.wallet, { to, symbol: 'USDC', units: 10_000_000n });
  await eventually(() => evm.nonceOf(site.wallet.address));
  await site.sync();
  await success(site.steerLane('pause'));
  const { id } = await site.resolveByTwo(await site.reach('NEEDS_REVIEW', { to }), 'pending');
  const restore = await takeBackup(site);
  await success(site.steerLane('resume'));
  await site.api.until(id, 'FINALIZED');
  await restore();

  await site.start();
  await inRecovery(site);
  await site.sync();
  await success(site.steerLane('resume'));
  await site.api.until(id, ({ status }) => status !== 'HELD');
  await confirmPaid(site, id);
  expect(await evm.balanceOf(to, 'USDC')).toBe(20_000_000n);
});

describe('before any lane signs', () => {
  /** The withdrawal was paid by hot-2, and looks unsent. Since then hot-1 has become able to pay it. */
  async function restoredWithOneCleanLane() {
    const site = await openSite({ wallets: [{ ETH: '1' }, RICH] });
    const { held, restore } = await backUpHeld(site, () => site.withdrawMany(1));
    const id = held[0]?.id ?? '';
    await site.api.until(id, 'FINALIZED');
    await restore();
    await site.fund('USDC', '100');
    const isAboutHot2 = (params: unknown[] = []) =>
      `${params[0]}`.toLowerCase() === site.wallets[1]?.address.toLowerCase();
    return { site, id, isAboutHot2 };
  }

  test('a lane that is slow to check is waited for', async () => {
    const { site, id, isAboutHot2 } = await restoredWithOneCleanLane();
    const { node, endpoint } = site.evm;
    let slowUntil: number | undefined;
    endpoint.quirks.intercept = async ({ params }, proceed) => {
      if (isAboutHot2(params)) {
        slowUntil ??= node.head + 15;
        await eventually(() => node.head >= (slowUntil ?? 0));
      }
      return proceed();
    };
    await site.start();
    await confirmPaid(site, id);
    expect(site.evm.sent).toHaveLength(1);
  });

  test('a lane that failed in an outage of the whole chain is checked again', async () => {
    const { site, id, isAboutHot2 } = await restoredWithOneCleanLane();
    const { node, endpoint } = site.evm;
    let down = true;
    let slowUntil: number | undefined;
    endpoint.quirks.intercept = async ({ method, params }, proceed) => {
      if (down && method === 'eth_getTransactionCount') throw new NodeError('not synced', -32000);
      if (!down && isAboutHot2(params)) {
        slowUntil ??= node.head + 30;
        await eventually(() => node.head >= (slowUntil ?? 0));
      }
      return proceed();
    };
    await site.start();
    expect((await site.api.reconcile()).findings).toHaveLength(2);
    down = false;

    await site.api.until(id, ({ status }) => status !== 'HELD');
    expect(site.evm.sent).toHaveLength(1);
    await confirmPaid(site, id);
  });

  test("a bug in one lane's check is its problem, and does not stop the others", async () => {
    const site = await prepareSite({ wallets: [RICH, RICH] });
    const { load } = LeasedLane;
    const spy = vi.spyOn(LeasedLane, 'load').mockImplementation((context, wallet, ...rest) => {
      if (wallet.name === 'hot-2') wallet.sender.check = () => Promise.reject(new TypeError());
      return load(context, wallet, ...rest);
    });
    onTestFinished(() => spy.mockRestore());
    await site.start();
    expect(await site.reach('FINALIZED')).toMatchObject({ lane: 'eth:hot-1' });
    expect((await site.api.lane('eth:hot-2')).problem).toMatchObject({ code: 'internal_error' });
  });

  test('a lane that cannot be checked does not stop the others for good', async () => {
    const site = await openSite({ wallets: [RICH, RICH] });
    await site.stop();
    site.evm.endpoint.quirks.intercept = async ({ params = [] }, proceed) => {
      if (params[0] === site.wallets[1]?.address) throw new NodeError('missing trie node', -32000);
      return proceed();
    };
    await site.start();
    expect(await site.reach('FINALIZED')).toMatchObject({ lane: 'eth:hot-1' });
    expect((await site.api.reconcile()).findings).toMatchObject([
      { code: 'lane_unreachable', lane: 'eth:hot-2' },
    ]);
  });
});
