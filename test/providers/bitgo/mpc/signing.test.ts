import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { deliverLate } from '../../../conformance/cases.ts';
import { drive } from '../setup.ts';
import { FULL, type MpcWallet, type MpcWorld, startMpc } from './setup.ts';

// A hot wallet's signing, cut off at every call and judged by the chain. A kill is a call that
// gets no answer, and then a new sender that has only what was stored.

const V2_CALLS = ['txrequests', 'sign', 'sign', 'sign', 'send'];
const PROTOCOLS = [
  {
    name: 'the older EdDSA',
    family: 'solana',
    options: {},
    calls: ['txrequests', 'commit', 'signatureshares', 'signatureshares'],
  },
  { name: 'EdDSA under MPCv2', family: 'solana', options: { version: 'MPCv2' }, calls: V2_CALLS },
  { name: 'ECDSA', family: 'evm', options: {}, calls: V2_CALLS },
  ...(FULL ? ['ton', 'sui'] : []).map((family) => {
    return { name: `EdDSA on ${family}`, family, options: { version: 'MPCv2' }, calls: V2_CALLS };
  }),
];
/** The call that gives BitGo the user's last share, in every protocol. */
const LAST_SHARE = 3;

describe.each(PROTOCOLS)('signing with $name', ({ family, options, calls }) => {
  const slow = family === 'evm' && !FULL;
  let world: MpcWorld;
  let wallet: MpcWallet;
  beforeAll(async () => {
    world = await startMpc(family);
    wallet = await world.newWallet(options);
  });
  afterEach(() => {
    world.bitgo.faults.heal();
    world.bitgo.mpc.requests.policy = () => 'allow';
  });
  afterAll(() => world.close());

  async function stage() {
    const { local, bitgo, units } = world;
    const driver = await drive(wallet);
    const payment = { to: local.newAddress(), symbol: local.token, units: units.token };
    const withdrawal = driver.pay(payment);
    const slot = await driver.stage(withdrawal);
    const requests = () => bitgo.mpc.requests.all.filter(({ order }) => order.to === payment.to);

    /** Sends, and dies at one call. Gives that call, which a slow network may yet deliver. */
    async function killAt(place: number, kind: 'lose-request' | 'lose-reply') {
      const posts = [];
      bitgo.faults.choose = (_, request) => {
        if (request.method === 'POST') posts.push(request);
        return posts.length > place ? { kind } : undefined;
      };
      expect(await driver.send([slot])).toMatchObject([{ result: 'unknown' }]);
      expect(posts.map(({ path }) => path.split('/').at(-1))).toEqual(calls.slice(0, place + 1));
      bitgo.faults.heal();
      await driver.restart();
      return posts[place];
    }

    async function expectOutcome(outcome: 'paid' | 'not_paid') {
      await driver.settle();
      expect(withdrawal.outcome).toBe(outcome);
      const paid = outcome === 'paid';
      expect(await local.balanceOf(payment.to, payment.symbol)).toBe(paid ? payment.units : 0n);
      // Nothing else was signed that could land later.
      expect(requests().filter(({ signature }) => signature)).toHaveLength(paid ? 1 : 0);
      expect(withdrawal.slots).toHaveLength(1);
      const said = [...driver.said, ...driver.runtime.lines].join('\n');
      for (const secret of wallet.secrets) expect(said).not.toContain(secret);
    }
    return { driver, withdrawal, slot, requests, killAt, expectOutcome };
  }

  const kills = calls
    .flatMap((call, place) => ['lose-request', 'lose-reply'].map((kind) => ({ call, place, kind })))
    .filter(
      ({ place, kind }) => !slow || (kind === 'lose-reply' && [1, LAST_SHARE].includes(place)),
    );

  test.each(kills)('a kill at call $place, $call ($kind), pays once', async ({ place, kind }) => {
    const { killAt, requests, expectOutcome } = await stage();
    await killAt(place, kind);
    const signedOver = requests()[0]?.signature && requests()[0].built;
    await expectOutcome('paid');
    // What BitGo could already sign is sent, and is never built again.
    if (signedOver) expect(requests()[0].built).toBe(signedOver);
    expect(Boolean(signedOver)).toBe(place >= LAST_SHARE + (kind === 'lose-request' ? 1 : 0));
  });

  describe.skipIf(slow)('and', () => {
    test("a dead process's last share, arriving before or after its successor's", async () => {
      for (const arrives of ['before', 'after']) {
        const { killAt, expectOutcome } = await stage();
        const lastShare = await killAt(LAST_SHARE, 'lose-request');
        if (arrives === 'after') await expectOutcome('paid');
        await deliverLate(lastShare);
        await expectOutcome('paid');
      }
    });

    test('two processes that sign at once pay once', async () => {
      const { driver, slot, withdrawal, killAt, requests } = await stage();
      await killAt(1, 'lose-reply');
      const { sender: rival } = await wallet.open();
      await Promise.all([driver.send([slot]), rival.send([slot])]);
      await driver.settle();
      const { destination, asset, units } = withdrawal.payment;
      expect(await world.local.balanceOf(destination.address, asset.symbol)).toBe(units);
      expect(requests().filter(({ signature }) => signature)).toHaveLength(1);
    });

    test('an approval rebuilds the transaction, which is then signed', async () => {
      world.bitgo.mpc.requests.policy = () => 'approval';
      const { driver, slot, requests, expectOutcome } = await stage();
      await driver.run(() => slot.seen?.progress === 'awaiting-approval');
      const [request] = requests();
      const { built } = request;
      expect(request.shares).toEqual([]);
      await driver.restart();
      await world.bitgo.mpc.resolve(request, 'approved');
      await expectOutcome('paid');
      expect(request.built).not.toBe(built);
    });

    test('a drop after a kill in the middle of signing cancels, though its reply is lost', async () => {
      const { driver, slot, withdrawal, killAt, expectOutcome } = await stage();
      const lastShare = await killAt(LAST_SHARE, 'lose-request');
      expect(await driver.replace(slot, 'drop')).toHaveProperty('attempt');
      world.bitgo.faults.choose = (call) => (call === 'send' ? { kind: 'lose-reply' } : undefined);
      await driver.send([slot]);
      world.bitgo.faults.heal();
      await deliverLate(lastShare);
      await expectOutcome('not_paid');
      expect(withdrawal.verdict.cause).toBe('cancelled');
    });

    test('a drop is refused once BitGo has the last share', async () => {
      const { driver, slot, killAt, expectOutcome } = await stage();
      await killAt(LAST_SHARE, 'lose-reply');
      expect(await driver.replace(slot, 'drop')).toHaveProperty('refused.code', 'not_replaceable');
      await expectOutcome('paid');
    });

    test('a drop that is stored loses to a last share that arrives before it is sent', async () => {
      const { driver, slot, killAt, expectOutcome } = await stage();
      const lastShare = await killAt(LAST_SHARE, 'lose-request');
      expect(await driver.replace(slot, 'drop')).toHaveProperty('attempt');
      await deliverLate(lastShare);
      await expectOutcome('paid');
    });

    test.runIf(calls === V2_CALLS)('a cancel after the last share proves nothing', async () => {
      const { driver, withdrawal, killAt, requests } = await stage();
      await killAt(LAST_SHARE, 'lose-reply');
      world.bitgo.mpc.requests.cancel(requests()[0]);
      await driver.run(() => withdrawal.verdict !== undefined);
      expect(withdrawal.verdict).toMatchObject({ kind: 'unclear' });
    });
  });
});
