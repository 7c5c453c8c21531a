import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { solana } from '../../../src/chains/solana/plugin.ts';
import { sui } from '../../../src/chains/sui/plugin.ts';
import { ton } from '../../../src/chains/ton/plugin.ts';
import { startSolana } from '../../../src/sandbox/solana/index.ts';
import { startSui } from '../../../src/sandbox/sui/index.ts';
import { startTon } from '../../../src/sandbox/ton/index.ts';
import { Driver } from '../../conformance/driver.ts';
import { openChain, openSender, signerFor, testRuntime } from '../../conformance/open.ts';

const COIN = 10n ** 9n;
const UNITS = 1_000_000n;

// Nothing expires, so that a slow machine changes no count.
describe.each([
  ['solana', solana, () => startSolana({ blockMs: 20, blockhashBlocks: 100_000 }), 4],
  ['ton', ton, () => startTon({ blockMs: 20, validForSeconds: 3600 }), 5],
  ['sui', sui, () => startSui({ checkpointMs: 20, epochMs: 0 }), 8],
])('the calls of a %s chain', (_, plugin, start, idleCalls) => {
  /** Lanes of one process, polled each second of a clock that the test moves. */
  async function setUp(lanes: number, config = {}) {
    const local = await start();
    onTestFinished(() => local.close());
    const time = { now: Date.now() };
    const runtime = { ...testRuntime(), clock: { now: () => time.now } };
    const chain = await openChain(
      plugin,
      { ...local.config, pollInterval: '1s', ...config },
      runtime,
    );
    const openLane = async () => {
      const { address, key } = await local.newWallet();
      await local.fund(address, local.coin, 100n * COIN);
      await local.fund(address, local.token, 100n * UNITS);
      const sender = openSender(plugin, chain, await signerFor(chain, key));
      return Driver.start(async () => ({ chain, sender }));
    };
    const drivers = await Promise.all(Array.from({ length: lanes }, openLane));
    const { plan } = local.faults;
    const scene = {
      local,
      plan,
      drivers,
      pay: (each: number) =>
        drivers.flatMap((driver) =>
          Array.from({ length: each }, (_, index) =>
            driver.pay({
              to: local.newAddress(),
              symbol: index % 2 ? local.token : local.coin,
              units: UNITS,
            }),
          ),
        ),
      async poll(work = (driver: Driver): Promise<unknown> => driver.step()) {
        time.now += 1000;
        await Promise.all(drivers.map(work));
      },
      async count(work: () => Promise<unknown>) {
        const before = plan.counts.taken;
        await work();
        return plan.counts.taken - before;
      },
      async expectPaidOnce(withdrawals) {
        const isBusy = ({ queue, live }: Driver) => queue.length + live.length > 0;
        await vi.waitUntil(() => scene.poll().then(() => !drivers.some(isBusy)), {
          timeout: 120_000,
          interval: 50,
        });
        for (const {
          payment: { destination, asset },
          slots,
        } of withdrawals) {
          expect(await local.balanceOf(destination.address, asset.symbol)).toBe(UNITS);
          expect(slots).toHaveLength(1);
        }
      },
    };
    return scene;
  }

  test('a burst is paid on a plan of 15 calls a second, with no tuning and no failed send', async () => {
    const { plan, drivers, pay, expectPaidOnce } = await setUp(2);
    plan.callsPerSecond = 15;
    const withdrawals = pay(12);
    await expectPaidOnce(withdrawals);
    expect(drivers.flatMap(({ said }) => said).join()).not.toContain('endpoint_unavailable');
  });

  test('a send goes before the reads that were waiting', async () => {
    const {
      local,
      plan,
      drivers: [driver],
      pay,
    } = await setUp(1);
    const slot = await driver.stage(pay(1)[0]);
    plan.callsPerSecond = 15;
    const reads = Array.from({ length: 35 }, () =>
      driver.chain.reader.isContract(local.newAddress()),
    );
    let answered = 0;
    for (const read of reads) read.then(() => (answered += 1));
    await reads[0];
    expect(await driver.send([slot])).toMatchObject([{ result: 'sent' }]);
    expect(answered).toBeLessThan(reads.length - 5);
    await Promise.all(reads);
  });

  test('waiting costs a few calls a second, however many lanes and withdrawals wait', async () => {
    const { local, drivers, pay, poll, count, expectPaidOnce } = await setUp(10);
    const withdrawals = pay(2);
    for (const [index, driver] of drivers.entries()) await driver.stage(withdrawals[2 * index]);
    local.hold(true);
    // The most that the engine asks: it also reads the balance while withdrawals wait for funds.
    const wait = async (seconds: number) => {
      for (let second = 0; second < seconds; second += 1) {
        await poll(async (driver) => {
          await driver.observe();
          await driver.send(driver.live);
          await driver.sender.balances('spendable');
        });
      }
    };
    await wait(20);
    const calls = await count(() => wait(40));
    expect(calls / 40).toBeLessThanOrEqual(6);

    local.hold(false);
    await expectPaidOnce(withdrawals);
  });

  test('withdrawals that wait for lower fees cost a few calls a second, however many lanes try them', async () => {
    const { pay, poll, count, drivers } = await setUp(10, { maxNetworkFee: '0.000000001' });
    const withdrawals = pay(2);
    const wait = async (seconds: number) => {
      for (let second = 0; second < seconds; second += 1) await poll();
    };
    await wait(25);
    expect((await count(() => wait(40))) / 40).toBeLessThanOrEqual(4);
    expect(drivers.flatMap(({ slots }) => slots)).toEqual([]);
    for (const { refusals } of withdrawals)
      expect(refusals.at(-1).reason.code).toBe('fee_above_ceiling');
  });

  test(`an idle lane's reconciliation takes ${idleCalls} calls`, async () => {
    const {
      drivers: [driver],
      poll,
      count,
    } = await setUp(1);
    const { sender, chain } = driver;
    const reconcile = async () => {
      for (let second = 0; second < 60; second += 1) await poll();
      const counted = sender.ordered ? await sender.nonces() : undefined;
      const query = {
        cursor: driver.cursor,
        nextNonce: driver.nextNonce,
        counted,
        known: async () => new Set(),
      };
      driver.cursor = (await sender.history(query)).cursor;
      await sender.balances('final');
      await Promise.all([
        sender.balances('spendable'),
        ...[...chain.settings.assets.values()].map((asset) => sender.quote(asset)),
      ]);
    };
    await reconcile();
    expect(await count(reconcile)).toBe(idleCalls);
  });
});
