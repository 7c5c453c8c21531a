import { expect } from 'vitest';
import { BackendError } from '../../src/core/errors.ts';
import type { LocalRequest } from '../../src/sandbox/faults.ts';
import { Driver, newest, type Withdrawal } from './driver.ts';
import { show } from './open.ts';
import type { Scene } from './scene.ts';

/** Hands a sandbox endpoint a request that it lost, as a slow proxy would. */
export async function deliverLate({ method, path, headers, body }: LocalRequest): Promise<void> {
  const { host, connection: _, 'transfer-encoding': __, ...rest } = headers;
  const init = { method, body, headers: rest as Record<string, string> };
  await (await fetch(`http://${host}${path}`, init)).arrayBuffer();
}

export const cases = {
  async 'prepare lets nothing leave'(scene: Scene) {
    const { driver } = scene;
    await scene.flush();
    const sends = scene.harness.faults ? scene.breakSends(undefined) : [];
    const withdrawals = [scene.pay('coin'), scene.pay('token')];
    expect((await driver.prepare()).drafts).not.toHaveLength(0);
    expect(sends).toHaveLength(0);

    driver.queue = [];
    await scene.flush();
    for (const withdrawal of withdrawals) expect(await scene.received(withdrawal)).toBe(0n);
  },

  async 'the coin and a token are delivered once'(scene: Scene) {
    await scene.expectPaidOnce(scene.pay('coin'), scene.pay('token'));
  },

  async 'equal payments all arrive'(scene: Scene) {
    const to = scene.harness.local.newAddress();
    const other = scene.harness.local.newAddress();
    const withdrawals = [1, 2, 3].flatMap(() => [scene.pay('coin', to), scene.pay('token', other)]);
    await scene.driver.settle();
    for (const withdrawal of withdrawals) {
      expect(withdrawal.outcome).toBe('paid');
      // A recipient may pay a little rent between one payment and the next.
      const { units } = withdrawal.payment;
      const rent = 3n * units - (await scene.received(withdrawal));
      expect(rent).toBeGreaterThanOrEqual(0n);
      expect(rent).toBeLessThanOrEqual(units / 10_000n);
    }
    const transfers = await Promise.all(withdrawals.map((one) => scene.provingTransfer(one)));
    expect(new Set(transfers).size).toBe(withdrawals.length);
  },

  async 'what was signed is sent and settled without the key'(scene: Scene) {
    const { driver } = scene;
    const watch = scene.need(scene.wallet.watch, 'the provider signs');
    const withdrawal = scene.pay('token');
    const slot = await driver.stage(withdrawal);
    await driver.restart();
    const { address } = driver.sender;
    driver.sender = watch(driver.chain, address);
    expect(driver.sender.address).toBe(address);
    await driver.sender.check();
    await driver.send([slot]);
    await driver.settle();
    expect(withdrawal.outcome).toBe('paid');
    expect(await scene.received(withdrawal)).toBe(withdrawal.payment.units);
  },

  async 'sending twice pays once'(scene: Scene) {
    const withdrawal = scene.pay('coin');
    const slot = await scene.driver.stage(withdrawal);
    await scene.driver.send([slot]);
    await scene.driver.send([slot]);
    await scene.driver.run(async () => (await scene.received(withdrawal)) > 0n);
    await scene.driver.send(scene.driver.live);
    await scene.expectPaidOnce(withdrawal);
  },

  async 'a lost reply is not taken for a refusal'(scene: Scene) {
    const withdrawals: Withdrawal[] = [];
    for (const status of [undefined, 504]) {
      scene.faults.heal();
      const withdrawal = scene.pay(status ? 'token' : 'coin');
      const slot = await scene.driver.stage(withdrawal);
      const sends = scene.breakSends({ kind: 'lose-reply', status });
      const [answer] = await scene.driver.send([slot]);
      expect(sends).not.toHaveLength(0);
      expect(answer?.result).not.toBe('not-sent');
      await scene.driver.settle();
      withdrawals.push(withdrawal);
    }
    scene.faults.heal();
    await scene.expectPaidOnce(...withdrawals);
  },

  async 'a lost request is sent again'(scene: Scene) {
    const withdrawal = scene.pay('token');
    const slot = await scene.driver.stage(withdrawal);
    scene.breakSends({ kind: 'lose-request' });
    expect(await scene.driver.send([slot])).toMatchObject([{ result: 'unknown' }]);
    scene.faults.heal();
    await scene.expectPaidOnce(withdrawal);
  },

  async 'a request that arrives late pays once'(scene: Scene) {
    const withdrawal = scene.pay('coin');
    const slot = await scene.driver.stage(withdrawal);
    const lost = scene.breakSends({ kind: 'lose-request' });
    await scene.driver.send([slot]);
    scene.faults.heal();
    await scene.glance();

    // Had the sender called it unpaid too soon, this would land beside its next slot.
    expect(lost).not.toHaveLength(0);
    for (const request of lost) await deliverLate(request);
    await scene.driver.settle();
    for (const request of lost) await deliverLate(request);
    await scene.expectPaidOnce(withdrawal);
  },

  async 'an outage decides nothing, and its errors carry no secret'(scene: Scene) {
    const { driver } = scene;
    const withdrawal = scene.pay('coin');
    const slot = await driver.stage(withdrawal);
    await driver.send([slot]);
    const waiting = scene.pay('token');

    for (const fault of [{ kind: 'refuse', status: 500 }, { kind: 'lose-request' }] as const) {
      scene.faults.heal();
      await driver.restart();
      const context = await driver.context();
      scene.faults.choose = () => fault;
      const { sender } = driver;
      const answers = await Promise.allSettled([
        sender.prepare([waiting.payment], context, driver.nextNonce ?? 0),
      ]);
      for (const call of [
        () => driver.send([slot]),
        () => driver.observe(),
        () => driver.history(),
      ]) {
        answers.push(...((await Promise.allSettled([call()])) as typeof answers));
      }
      for (const answer of answers) {
        if (answer.status === 'fulfilled') continue;
        expect(answer.reason).toBeInstanceOf(BackendError);
        driver.said.push(show(answer.reason));
      }
      expect(withdrawal.verdict?.kind).not.toBe('unpaid');
    }
    scene.faults.heal();
    await scene.expectPaidOnce(withdrawal, waiting);
  },

  async 'a new sender carries on from the stored slots alone'(scene: Scene) {
    const { driver } = scene;
    const unsent = scene.pay('coin');
    await driver.stage(unsent);
    await driver.restart();
    await driver.settle();

    const sent = scene.pay('token');
    const slot = await driver.stage(sent);
    await driver.send([slot]);
    // The process died before it could store the answer.
    newest(slot).providerId = null;
    const queued = scene.pay('coin');
    await driver.until(
      () => driver.live.length + driver.queue.length === 0,
      async () => {
        await driver.restart();
        await driver.step();
      },
    );
    await scene.expectPaidOnce(unsent, sent, queued);
  },

  async 'a held transaction is not delivered'(scene: Scene) {
    const withdrawal = scene.pay('coin');
    const slot = await scene.driver.stage(withdrawal);
    scene.hold(true);
    await scene.driver.send([slot]);
    await scene.glance();
    expect(withdrawal.outcome).toBe('pending');
    expect(slot.seen?.inclusion).toBeUndefined();
    expect(await scene.received(withdrawal)).toBe(0n);
    scene.hold(false);
    await scene.expectPaidOnce(withdrawal);
  },

  async 'an evicted transaction is still paid once'(scene: Scene) {
    const withdrawal = scene.pay('token');
    const slot = await scene.driver.stage(withdrawal);
    scene.hold(true);
    await scene.driver.send([slot]);
    await scene.glance();
    scene.harness.local.evict?.();
    scene.hold(false);
    await scene.expectPaidOnce(withdrawal);
  },

  async 'a boost pays once'(scene: Scene) {
    scene.need(scene.driver.sender.capabilities().boost, 'the sender declares no boost');
    const [withdrawal, slot] = await scene.stuck();
    await scene.replace(slot, 'boost');
    expect(await scene.driver.send([slot])).toMatchObject([{ result: 'sent' }]);
    await scene.glance();
    scene.hold(false);
    await scene.expectPaidOnce(withdrawal);
    expect(withdrawal.slots).toHaveLength(1);
  },

  async 'a drop that wins pays nobody'(scene: Scene) {
    scene.need(scene.driver.sender.capabilities().drop, 'the sender declares no drop');
    const [withdrawal, slot] = await scene.stuck();
    await scene.replace(slot, 'drop');
    expect(await scene.driver.send([slot])).toMatchObject([{ result: 'sent' }]);
    await scene.glance();
    expect(withdrawal.outcome, 'a drop decides nothing until it is final').toBe('pending');
    scene.hold(false);
    await scene.flush();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'dropped' });
    expect(await scene.received(withdrawal)).toBe(0n);
  },

  async 'an original that beats its drop is delivered'(scene: Scene) {
    scene.need(scene.driver.sender.capabilities().drop, 'the sender declares no drop');
    const [withdrawal, slot] = await scene.stuck();
    await scene.replace(slot, 'drop');
    scene.hold(false);
    await scene.driver.until(async () => (await scene.received(withdrawal)) > 0n);
    await scene.driver.send([slot]);
    await scene.expectPaidOnce(withdrawal);
  },

  async 'a failed signature leaves no gap'(scene: Scene) {
    const { driver } = scene;
    const signing = scene.need(scene.wallet.signing, 'the provider signs and orders');
    let signatures = 0;
    signing.fails = () => [0, 2].includes(signatures++);
    await scene.expectPaidOnce(...[1, 2, 3, 4].map(() => scene.pay('coin')));
    expect(signatures).toBeGreaterThan(2);
    if (driver.sender.ordered) expect((await driver.sender.nonces()).latest).toBe(driver.nextNonce);
  },

  async 'balances move by the amounts and the network fees, exactly'(scene: Scene) {
    const { driver, harness } = scene;
    const { coin, token } = harness.local;
    const truth = async () => ({
      [coin]: await harness.local.balanceOf(driver.sender.address, coin),
      [token]: await harness.local.balanceOf(driver.sender.address, token),
    });
    const before = await truth();
    scene.pay('coin');
    scene.pay('token');
    await driver.settle();

    const expected = {
      [coin]: (before[coin] as bigint) - harness.units.coin - driver.networkFees(),
      [token]: (before[token] as bigint) - harness.units.token,
    };
    expect(await truth()).toEqual(expected);
    for (const { seen, attempts } of driver.slots) {
      expect(seen?.networkFee).toBeLessThanOrEqual(attempts.at(-1)?.maxFee as bigint);
    }
    const last = Math.max(...driver.slots.map((slot) => slot.seen?.inclusion?.height ?? 0));
    await driver.until(async () => {
      const { units, height } = await driver.sender.balances('final');
      if (height === null) return [coin, token].every((one) => units.get(one) === expected[one]);
      if (height >= last) expect(Object.fromEntries(units)).toMatchObject(expected);
      return height >= last;
    });
    // A wallet may have to keep some of its coin, so less of it may be spendable.
    const { units } = await driver.sender.balances('spendable');
    expect(units.get(token)).toBe(expected[token]);
    expect(units.get(coin)).toBeGreaterThan(0n);
    expect(units.get(coin)).toBeLessThanOrEqual(expected[coin] as bigint);
    const asset = driver.chain.settings.coin;
    expect(await driver.sender.quote(asset)).toBeGreaterThan(0n);
  },

  async 'history reports a payment made outside, and none of its own'(scene: Scene) {
    scene.need(scene.wallet.payOutside, 'only Sluice can pay from a supplied wallet');
    expect(await scene.driver.history()).toEqual([]);
    scene.pay('token');
    await scene.flush();
    expect(await scene.driver.history()).toEqual([]);

    const payment = scene.payment('coin');
    await scene.wallet.payOutside?.(payment);
    const { all, transfers } = await scene.reported(payment.to);
    expect(transfers).toMatchObject([{ contract: null, units: payment.units }]);
    // A provider may have named it once before, while it showed no payment.
    expect(all.filter((one) => one.transfers.length > 0)).toHaveLength(1);
    expect(all.length).toBeLessThanOrEqual(2);
  },

  async 'history reports a slot that a restored database has forgotten'(scene: Scene) {
    const { driver } = scene;
    await driver.history();
    await scene.flush();

    const lost = await Driver.start(driver.open);
    lost.memory = driver.memory;
    const payment = scene.payment('token');
    const forgotten = lost.pay(payment);
    await lost.settle();

    await driver.restart();
    const { all, transfers } = await scene.reported(payment.to);
    const { reference, asset, units } = forgotten.payment;
    expect(transfers).toMatchObject([{ contract: asset.contract, units }]);
    const references = scene.harness.keepsReference ? [reference] : [reference, null];
    expect(references).toContain(transfers[0]?.reference);
    expect(all.length).toBeLessThanOrEqual(lost.slots.length);
  },

  async "the chain's reader agrees with the verdict"(scene: Scene) {
    const { driver } = scene;
    const reader = scene.need(driver.chain.reader, 'Sluice cannot read this chain');
    await reader.check();
    const withdrawals = [scene.pay('coin'), scene.pay('token')];
    await driver.settle();

    for (const { verdict, payment, slots } of withdrawals) {
      expect(verdict?.kind).toBe('delivered');
      const txHash = verdict?.kind === 'delivered' ? verdict.txHash : '';
      const { asset, units, destination } = payment;
      const query = {
        txHash,
        asset,
        recipient: destination.address,
        source: driver.sender.address,
      };
      await driver.until(async () => (await reader.receipt(query)).state === 'final');
      expect(await reader.receipt(query)).toMatchObject({
        succeeded: true,
        transfers: [{ contract: asset.contract, units }],
      });
      const stranger = { ...query, recipient: scene.harness.local.newAddress() };
      expect(await reader.receipt(stranger)).not.toHaveProperty('transfers.0');
      expect(slots.at(-1)?.seen?.inclusion).toBeDefined();
    }
  },
};
