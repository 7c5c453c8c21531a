import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { type LocalEvm, startEvm } from '../../src/sandbox/evm/index.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { CUSTODIANS, type Custodian } from './custodians.ts';
import { CHAIN, type Customer, type Order, openSite, settingsFor } from './site.ts';

describe.skipIf(!needPostgres("a provider's conditions")).each(CUSTODIANS)(
  'at $name',
  ({ name, onEvm }) => {
    let evm: LocalEvm;
    let custodian: Custodian;
    let customer: Customer;
    let close: () => Promise<void>;

    beforeAll(async () => {
      evm = await startEvm({ blockMs: 60 });
      custodian = await onEvm(evm);
      const settings = settingsFor(evm, [custodian], {
        stuckAfter: '1s',
        autoBoost: 'false',
        reconcileInterval: '1h',
      });
      ({ customer, close } = await openSite(evm, settings, [custodian.wallet.address]));
    });
    afterEach(async () => {
      custodian.rule('allow');
      custodian.standIn.faults.heal();
      evm.hold(false);
      await customer.api.drained();
      await customer.expectBooksToMatchChain();
    });
    afterAll(async () => {
      await close();
      await custodian.standIn.close();
      await evm.close();
    });

    const lane = () => customer.api.lane(`${CHAIN}:${custodian.name}`);
    const reasonOf = ({ id }: Order, code: string) =>
      customer.api.until(id, ({ reason }) => reason?.code === code);

    async function stuck() {
      evm.hold(true);
      const order = await customer.order();
      const { txHash, reason } = await customer.api.until(
        order.id,
        (one) => one.status === 'STUCK' && one.txHash !== null,
      );
      return { order, txHash, reason };
    }

    async function awaitingApproval() {
      custodian.rule('ask');
      const order = await customer.order();
      await reasonOf(order, 'provider_approval');
      return order;
    }

    test('a policy refusal ends the withdrawal, and releases its hold', async () => {
      custodian.rule('deny');
      expect(await customer.api.ended((await customer.order()).id)).toMatchObject({
        status: 'PROVIDER_REJECTED',
        reason: { code: 'provider_rejected' },
        debited: '0',
      });
    });

    test('a gas shortage waits, and pays once there is gas', async () => {
      const payer = custodian.standIn.evm?.gasTank ?? custodian.wallet.address;
      const before = await evm.call('eth_getBalance', payer, 'latest');
      await evm.node.cheat('anvil_setBalance', payer, '0x0');
      const order = await customer.order();
      const { reason } = await customer.api.until(order.id, 'WAITING_FOR_GAS');
      expect(reason?.code).toMatch(/gas/);
      await evm.node.cheat('anvil_setBalance', payer, before);
      await customer.expectPaid(order);
    });

    test('during an outage, withdrawals wait unsigned with a reason, and can be cancelled', async () => {
      custodian.standIn.faults.choose = () => ({ kind: 'refuse', status: 503 });
      expect((await customer.api.reconcile()).findings).toMatchObject([
        { code: 'lane_unreachable' },
      ]);
      const [kept, cancelled] = await customer.orderMany(2);
      const waiting = await customer.api.until(kept.id, ({ reason }) =>
        reason?.code.startsWith('provider_'),
      );
      expect(waiting).toMatchObject({ status: 'FAILED_RETRYABLE', attempts: [] });
      expect((await customer.steer(cancelled, 'cancel')).data?.status).toBe('CANCELLED');
      custodian.standIn.faults.heal();
      await customer.expectPaid(kept);
    });

    test('a stuck payment pauses the lane, and a boost gets both going again', async () => {
      const { order, txHash, reason } = await stuck();
      expect(reason?.code).toBe('not_included');
      expect(await lane()).toMatchObject({
        status: 'PAUSED',
        health: 'STUCK',
        pausedBy: ['stuck'],
      });
      const behind = await customer.order();

      expect((await customer.steer(order, 'boost')).response.status).toBe(202);
      const boosted = await customer.api.until(order.id, (one) => one.txHash !== txHash);
      expect(boosted.attempts).toMatchObject([
        { kind: 'original', txHash },
        { kind: 'boost', txHash: boosted.txHash },
      ]);
      expect(await lane()).toMatchObject({ status: 'PAUSED', health: 'BOOSTING' });
      expect(custodian.requestsTo(behind.to)).toEqual([]);

      evm.hold(false);
      await customer.expectPaid(order, behind);
      expect((await customer.api.withdrawal(order.id)).txHash).toBe(boosted.txHash);
      expect((await lane()).status).toBe('ACTIVE');
    });

    test("a boost made in the provider's console is followed", async () => {
      const { order, txHash } = await stuck();
      await custodian.boostInConsole(order.to);
      const { attempts } = await customer.api.until(order.id, (one) => one.txHash !== txHash);
      expect(attempts.map(({ kind }) => kind)).toEqual(['original', 'boost']);
      evm.hold(false);
      await customer.expectPaid(order);
    });

    test.runIf(name === 'Fireblocks')('a drop releases the hold once it is final', async () => {
      const { order, txHash } = await stuck();
      expect((await customer.steer(order, 'drop')).response.status).toBe(202);
      await customer.api.until(order.id, ({ attempts }) => Boolean(attempts[1]?.txHash));
      expect((await customer.api.balance('alice', 'USDC')).held).not.toBe('0');
      evm.hold(false);
      expect(await customer.api.ended(order.id)).toMatchObject({ status: 'DROPPED', txHash });
    });

    test.runIf(name === 'BitGo')('what is broadcast cannot be dropped', async () => {
      const { order } = await stuck();
      expect((await customer.steer(order, 'drop')).error?.code).toBe('not_replaceable');
      evm.hold(false);
      await customer.expectPaid(order);
    });

    test('a payment that awaits approval is not stuck, and goes on when it is approved', async () => {
      const order = await awaitingApproval();
      await eventually(lane, ({ oldestPendingAgeSeconds }) => oldestPendingAgeSeconds >= 2);
      expect(await lane()).toMatchObject({ status: 'ACTIVE' });
      expect((await customer.steer(order, 'cancel')).response.status).toBe(409);
      expect((await customer.steer(order, 'boost')).error?.code).toBe('not_replaceable');
      await custodian.decide(order.to, 'approved');
      await customer.expectPaid(order);
    });

    test("an approver's refusal is a rejection", async () => {
      const order = await awaitingApproval();
      await custodian.decide(order.to, 'rejected');
      expect((await customer.api.ended(order.id)).status).toBe('PROVIDER_REJECTED');
    });

    test('a drop before the broadcast cancels it', async () => {
      const order = await awaitingApproval();
      expect((await customer.steer(order, 'drop')).response.status).toBe(202);
      expect((await customer.api.ended(order.id)).status).toBe('CANCELLED');
    });

    test('a payment that fails on chain ends once that is final', async () => {
      await evm.setTokenHabit('reverts');
      const ended = await customer.api.ended((await customer.order()).id);
      await evm.setTokenHabit('honest');
      expect(ended).toMatchObject({ status: 'FAILED_FINAL', reason: { code: 'reverted' } });
    });
  },
);
