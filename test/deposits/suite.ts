import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { RETRIES } from '../../src/deposits/sagas/retries.ts';
import { type LocalEvm, startEvm } from '../../src/sandbox/evm/index.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, type DatabaseKind, spawnGateway } from '../support/gateway.ts';
import { queryOnce } from '../support/postgres.ts';
import {
  type Deposit,
  depositsAt,
  newDepositor,
  payIn,
  SECRET_FINDING,
  startScreener,
  TIMEOUT_MS,
} from './scene.ts';

const STEPS = Object.keys(RETRIES);
const HOOK = pathToFileURL(join(import.meta.dirname, 'faulty-steps.mjs')).href;

interface Engine {
  database: DatabaseKind;
  /** The config's `sagas`. */
  sagas(): object;
  /** A `sagas` that must be refused while this engine has some in flight. */
  other: object;
  /** Whether the refund's first history has been left behind for a fresh one. */
  hasHandedOver?(refundId: string, database: string): Promise<boolean>;
  /** Runs last, with the deposits of the crash test by their user. */
  inspect?(deposits: Map<string, Deposit>): Promise<void>;
}

/** What every engine must do. ETH is frozen throughout, which keeps a refund of it pending. */
export function sagaSuite(engine: Engine) {
  vi.setConfig({ testTimeout: TIMEOUT_MS });
  let evm: LocalEvm;
  let screener: Awaited<ReturnType<typeof startScreener>>;
  let database: Awaited<ReturnType<typeof createDatabase>>;
  let gateway: Awaited<ReturnType<typeof spawnGateway>>;
  let deposits: ReturnType<typeof depositsAt>;
  let settings: object;

  const spawn = (hook: string) => spawnGateway(settings, [], [], ['--import', hook]);
  const use = (next: typeof gateway) => {
    gateway = next;
    deposits = depositsAt(next.api);
  };

  beforeAll(async () => {
    [evm, screener, database] = await Promise.all([
      startEvm(),
      startScreener(),
      createDatabase(engine.database),
    ]);
    const { config } = await fundedChain(evm, { wallets: 1, coin: 10n ** 20n, token: 10n ** 9n });
    settings = {
      database: database.setting,
      lease: '3s',
      chains: { eth: config },
      policy: screener.policy,
      deposits: { pollInterval: '200ms' },
      sagas: engine.sagas(),
    };
    use(await spawn(`${HOOK}?faulty`));
    const body = { asset: 'ETH', note: 'Keeps refunds waiting' };
    await success(gateway.api.as('operator').POST('/v1/freezes', { body }));
    await deposits.until((await arrive('first', 'clear')).id, 'CREDITED');
  }, TIMEOUT_MS);

  afterAll(async () => {
    await gateway?.kill();
    await Promise.all([evm?.close(), screener?.close(), database?.remove()]);
  });

  async function arrive(
    userId: string,
    verdict: 'clear' | 'hit' | 'pending' | 'down',
    asset = 'USDC',
  ) {
    const sender = await newDepositor(evm);
    screener.verdicts.set(sender.address, verdict);
    const report = await payIn(evm, sender, { asset });
    const { id } = await success(deposits.report({ ...report, userId }));
    return { id, from: sender.address };
  }

  async function quarantined(userId: string, asset?: string) {
    const { id } = await arrive(userId, 'hit', asset);
    await deposits.until(id, 'QUARANTINED');
    return id;
  }

  async function sentRefund(id: string) {
    const { refunds } = await deposits.until(id, (one) => one.refunds.at(-1)?.status === 'SENT');
    return refunds.at(-1) as Deposit['refunds'][number] & { withdrawalId: string };
  }

  function cancel(id: string) {
    const request = { params: { path: { id } }, body: {} };
    return success(gateway.api.as('operator').POST('/v1/withdrawals/{id}/cancel', request));
  }

  const available = async (user: string) => (await gateway.api.balance(user, 'USDC')).available;

  describe.concurrent('a saga', () => {
    test('credits nothing while the screener is undecided or down', async () => {
      const { id, from } = await arrive('ann', 'pending');
      await eventually(() => screener.timesAsked(from) >= 3);
      const waiting = { step: 'screenSource', attempts: 1, lastError: null, endedAt: null };
      expect(await deposits.read(id)).toMatchObject({ status: 'SCREENING', saga: waiting });

      screener.verdicts.set(from, 'down');
      const { status, saga } = await deposits.until(id, ({ saga }) => saga.attempts >= 2);
      expect([status, saga.lastError?.code]).toEqual(['SCREENING', 'screening_unavailable']);
      expect(await deposits.postings(id)).toEqual([]);

      screener.verdicts.set(from, 'clear');
      const credited = await deposits.until(id, 'CREDITED');
      expect(credited.saga).toMatchObject({ step: 'credit', lastError: null });
      expect(await available('ann')).toBe('5');
    });

    test('quarantines a hit, tells only approvers why, and releases it once', async () => {
      const id = await quarantined('bob');
      expect(await gateway.api.balance('bob', 'USDC')).toEqual({ available: '0', held: '0' });
      expect(JSON.stringify((await deposits.read(id)).hits)).toContain(SECRET_FINDING);
      const seenByOthers = [await deposits.read(id, 'viewer'), await gateway.api.events()];
      expect(JSON.stringify([seenByOthers, gateway.log])).not.toContain(SECRET_FINDING);

      const releases = await Promise.all([1, 2, 3].map(() => success(deposits.release(id))));
      expect(releases.map(({ status }) => status)).toEqual(['CREDITED', 'CREDITED', 'CREDITED']);
      expect(await deposits.postings(id)).toEqual([
        '5 external > quarantine',
        '5 quarantine > user:bob:available',
      ]);
      const late = await deposits.refund(id, evm.newAddress());
      expect(late.error?.code).toBe('not_quarantined');
    });

    test('refunds once, however many orders race', async () => {
      const id = await quarantined('cat');
      const address = evm.newAddress();
      const orders = await Promise.all(
        ['a', 'a', 'b', 'c'].map((name) => deposits.refund(id, address, `cat-${name}`)),
      );
      expect(orders.filter(({ response }) => response.status === 201)).toHaveLength(1);
      const { refunds } = await deposits.until(id, 'REFUNDED');
      expect(refunds).toMatchObject([{ status: 'COMPLETED' }]);
      expect(await evm.balanceOf(address, 'USDC')).toBe(5_000_000n);
      const withdrawal = await gateway.api.withdrawal(refunds[0]?.withdrawalId as string);
      expect(withdrawal).toMatchObject({ kind: 'refund', outcome: 'paid', fee: '0' });
      expect((await deposits.release(id)).error?.code).toBe('not_quarantined');
      expect(await available('cat')).toBe('0');
    });

    test('sends nothing to a flagged address, and lets another refund follow', async () => {
      const id = await quarantined('dan');
      const [flagged, clean] = [evm.newAddress(), evm.newAddress()];
      screener.verdicts.set(flagged, 'hit');
      const own = evm.newAddress();
      await success(deposits.register({ chain: 'eth', address: own, userId: 'dan' }));
      for (const address of ['0x12', own]) {
        expect((await deposits.refund(id, address)).error?.code).toBe('invalid_address');
      }
      await success(deposits.refund(id, flagged, 'dan-1'));
      const { refunds } = await deposits.until(id, 'QUARANTINED');
      const failed = {
        status: 'FAILED',
        reason: { code: 'compliance_review' },
        withdrawalId: null,
      };
      expect(refunds).toMatchObject([failed]);
      // A late duplicate of the first order starts nothing.
      expect((await success(deposits.refund(id, flagged, 'dan-1'))).refunds).toHaveLength(1);
      expect((await deposits.refund(id, clean, 'dan-1')).error?.code).toBe('request_id_conflict');

      await success(deposits.refund(id, clean));
      await deposits.until(id, 'REFUNDED');
      const received = await Promise.all([flagged, clean].map((to) => evm.balanceOf(to, 'USDC')));
      expect(received).toEqual([0n, 5_000_000n]);
    });

    test('waits out a pending refund in fresh histories, and reverses it only on not_paid', async () => {
      const id = await quarantined('eve', 'ETH');
      await success(deposits.refund(id, evm.newAddress()));
      const refund = await sentRefund(id);
      // Its timers come to over a minute by now, so it is the signals that get it here.
      await eventually(
        async () => {
          await deposits.wake(id);
          return gateway.log.filter((line) => line === 'took readOutcome for eve').length > 27;
        },
        Boolean,
        TIMEOUT_MS,
      );
      expect((await engine.hasHandedOver?.(refund.id, database.setting)) ?? true).toBe(true);
      expect(gateway.log.filter((line) => line === 'took moveAsset for eve')).toHaveLength(1);
      expect((await deposits.release(id)).error?.code).toBe('refund_in_progress');
      expect(await deposits.postings(refund.id)).toEqual(['5 quarantine > refunding']);

      await cancel(refund.withdrawalId);
      await deposits.until(id, 'QUARANTINED');
      expect(await deposits.postings(refund.id)).toEqual([
        '5 quarantine > refunding',
        '5 refunding > quarantine',
      ]);
    });
  });

  test.runIf(engine.database === 'postgres')('a refund sleeps through a recovery', async () => {
    const [id, other, address] = [
      await quarantined('fay'),
      await quarantined('gus'),
      evm.newAddress(),
    ];
    screener.verdicts.set(address, 'pending');
    await success(deposits.refund(id, address));
    await queryOnce(database.setting, `insert into recoveries select id, chain from lanes`);
    screener.verdicts.set(address, 'clear');
    const tries = () => gateway.log.filter((line) => line === 'took requestWithdrawal for fay');
    await eventually(() => tries().length >= 2);
    expect((await deposits.release(other)).error?.code).toBe('in_recovery');
    await queryOnce(database.setting, 'delete from recoveries');
    await deposits.until(id, 'REFUNDED');
    expect(await evm.balanceOf(address, 'USDC')).toBe(5_000_000n);
  });

  describe('after a kill', () => {
    const cases = new Map<string, { id: string; refundTo: string; ends: Deposit['status'] }>();

    /** Drives a deposit of this user along the path that has `step` on it. */
    async function driveTo(user: string, step: string) {
      const refundTo = evm.newAddress();
      const passes = ['confirm', 'screenSource', 'credit'].includes(step);
      const { id } = await arrive(
        user,
        passes ? 'clear' : 'hit',
        step === 'moveBack' ? 'ETH' : 'USDC',
      );
      const stays = ['quarantine', 'refuse', 'moveBack'].includes(step);
      cases.set(user, {
        id,
        refundTo,
        ends: passes ? 'CREDITED' : stays ? 'QUARANTINED' : 'REFUNDED',
      });
      if (passes || step === 'quarantine') return;
      await deposits.until(id, 'QUARANTINED');
      if (step === 'refuse') screener.verdicts.set(refundTo, 'hit');
      await success(deposits.refund(id, refundTo));
      if (step === 'moveBack') await cancel((await sentRefund(id)).withdrawalId);
    }

    let stuck: Deposit;
    let refusal: string;

    beforeAll(async () => {
      await Promise.all([
        ...STEPS.map((step) => driveTo(`halt-${step}`, step)),
        driveTo('break-readOutcome', 'readOutcome'),
      ]);
      await eventually(
        () => STEPS.filter((step) => !gateway.log.includes(`halted ${step}`)),
        ({ length }) => length === 0,
        TIMEOUT_MS,
      );
      const broken = cases.get('break-readOutcome')?.id as string;
      stuck = await deposits.until(broken, ({ saga }) => saga.attempts >= 3);

      // On PostgreSQL the survivor is up before the kill, and so takes over without a restart.
      const survivor = engine.database === 'postgres' ? await spawn(HOOK) : undefined;
      const switching = () =>
        spawnGateway({ ...settings, sagas: engine.other }).then(
          (started) => started.kill().then(() => 'It started'),
          ({ message }: Error) => message,
        );
      if (survivor) refusal = await switching();
      await gateway.kill();
      if (!survivor) refusal = await switching();
      use(survivor ?? (await spawn(HOOK)));
      for (const { id, ends } of cases.values()) await deposits.until(id, ends);
    }, 2 * TIMEOUT_MS);

    test.each(STEPS)('just past %s, nothing is credited, moved or refunded twice', async (step) => {
      const user = `halt-${step}`;
      const { id, refundTo, ends } = cases.get(user) ?? expect.unreachable();
      // The engine never heard that the step was done, so it really is taken again.
      await eventually(() => gateway.log.includes(`took ${step} for ${user}`));
      const { refunds, asset, status } = await deposits.read(id);
      expect(status).toBe(ends);
      const account = ends === 'CREDITED' ? `user:${user}:available` : 'quarantine';
      expect(await deposits.postings(id)).toEqual([`5 external > ${account}`]);
      const moves = await Promise.all(refunds.map((refund) => deposits.postings(refund.id)));
      expect(moves.flat()).toEqual([
        ...(ends === 'REFUNDED' || step === 'moveBack' ? ['5 quarantine > refunding'] : []),
        ...(step === 'moveBack' ? ['5 refunding > quarantine'] : []),
      ]);
      expect(await evm.balanceOf(refundTo, asset)).toBe(ends === 'REFUNDED' ? 5_000_000n : 0n);
    });

    test('a refund whose confirmation step was faulty finishes, and repeats no earlier step', async () => {
      const lastError = { code: 'internal_error', message: 'Unexpected TypeError' };
      expect(stuck).toMatchObject({
        status: 'REFUNDING',
        saga: { step: 'readOutcome', lastError },
      });
      const taken = () => gateway.log.filter((line) => line.endsWith('for break-readOutcome'));
      await eventually(() => taken().at(-1)?.includes('complete'));
      expect([...new Set(taken().map((line) => line.split(' ')[1]))]).toEqual([
        'readOutcome',
        'complete',
      ]);
      const { refundTo } = cases.get('break-readOutcome') ?? expect.unreachable();
      expect(await evm.balanceOf(refundTo, 'USDC')).toBe(5_000_000n);
    });

    test('another engine was refused while they were in flight', () => {
      expect(refusal).toMatch(/sagas.* cannot change with sagas in flight: \d+ must end on/);
    });

    test('the ledger agrees with the deposits, and the process stops cleanly', async () => {
      expect(await gateway.api.reconcile()).toEqual({ ok: true, findings: [] });
      const ended = [...cases].map(
        async ([user, { id }]) => [user, await deposits.read(id)] as const,
      );
      await engine.inspect?.(new Map(await Promise.all(ended)));
      const { id } = await arrive('late', 'pending');
      await deposits.until(id, ({ saga }) => saga.step === 'screenSource');
      expect(await gateway.stop()).toBe(0);
      expect(gateway.log.join()).not.toContain('did not stop cleanly');
    });
  });
}
