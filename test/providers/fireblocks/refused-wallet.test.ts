import { afterAll, afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { xrp } from '../../../src/chains/provider-only/plugin.ts';
import { fireblocksOnLedger } from '../../app/custodians.ts';
import { CHAIN, openSite, settingsFor } from '../../app/site.ts';
import { success } from '../../support/api.ts';
import { eventually } from '../../support/eventually.ts';
import { needPostgres } from '../../support/postgres.ts';
import { startLane } from './setup.ts';

const { local, custodian } = await fireblocksOnLedger('xrp');
const { standIn } = custodian;
const stage = { standIn, local, family: xrp, units: { coin: 2_000_000n, token: 1_500_000n } };
afterEach(() => {
  standIn.faults.heal();
  Object.assign(standIn.workspace, { signerFault: null, role: 'Signer', frozen: false });
});
afterAll(() => standIn.close());

/** Gives the bodies of the creates that it has refused. */
function refuseCreates(status: number, matches = (_body) => true) {
  const refused = [];
  standIn.faults.choose = (call, request) => {
    const body = call === 'send' && JSON.parse(request.body.toString());
    if (!body || !matches(body)) return undefined;
    refused.push(body);
    return { kind: 'refuse', status };
  };
  return refused;
}

test.each([403, 423])(
  'a %i rests the lane, which then tries one payment at a time',
  async (status) => {
    const { driver, pay, received } = await startLane(stage);
    const refused = refuseCreates(status);
    const withdrawals = [pay(), pay(), pay()];
    await driver.step();
    expect(driver.sender.problem()).toMatchObject({ code: 'wallet_refused' });
    await driver.observe();
    for (const { verdict } of withdrawals) {
      expect(verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed', walletFault: true });
    }
    await driver.run(() => refused.length > 3);
    expect(refused).toHaveLength(4);

    standIn.faults.heal();
    await driver.settle();
    expect([driver.sender.problem(), driver.sender.available()]).toEqual([null, true]);
    for (const one of withdrawals) expect(await received(one)).toBe(one.payment.units);
  },
);

test.each([
  [{ signerFault: 'AUTHORIZATION_FAILED' }, 'AUTHORIZATION_FAILED'],
  [{ role: 'Approver' }, 'HTTP 403'],
  [{ role: 'Viewer' }, 'HTTP 403'],
  [{ frozen: true }, 'HTTP 403'],
])('a workspace with %j rests the lane until a payment gets through', async (fault, message) => {
  const { driver, pay, received } = await startLane(stage);
  const withdrawals = [pay(), pay()];
  Object.assign(standIn.workspace, fault);
  await driver.run(() => withdrawals.every((one) => one.verdict ?? one.refusals.length > 0));
  expect(driver.sender.problem()).toEqual({
    code: 'wallet_refused',
    message: expect.stringContaining(message),
  });
  expect(withdrawals.map(({ outcome }) => outcome)).toEqual(['pending', 'pending']);

  Object.assign(standIn.workspace, { signerFault: null, role: 'Signer', frozen: false });
  await driver.settle();
  expect(driver.sender.problem()).toBeNull();
  for (const one of withdrawals) expect(await received(one)).toBe(one.payment.units);
});

test('a refusal after a send with no answer keeps the slot, and asks for no review', async () => {
  const { driver, pay, received } = await startLane(stage);
  const withdrawal = pay();
  const slot = await driver.stage(withdrawal);
  standIn.faults.choose = () => ({ kind: 'lose-request' });
  await driver.send([slot]);
  const refused = refuseCreates(403);
  await driver.run(() => refused.length >= 3);
  await driver.observe();
  expect([withdrawal.verdict, slot.seen.reason.code]).toEqual([undefined, 'wallet_refused']);
  standIn.faults.heal();
  await driver.settle();
  expect([await received(withdrawal), withdrawal.slots.length]).toEqual([stage.units.coin, 1]);
});

test('one payment that is always refused does not keep the others from their turn', async () => {
  const { driver, pay } = await startLane(stage);
  const cursed = pay();
  const { address } = cursed.payment.destination;
  refuseCreates(403, ({ destination }) => destination.oneTimeAddress.address === address);
  await driver.run(() => cursed.verdict);
  const other = pay();
  await driver.run(() => {
    driver.queue.sort((a, b) => Number(b === cursed) - Number(a === cursed));
    return other.outcome === 'paid';
  });
  expect(cursed.outcome).toBe('pending');
});

describe.skipIf(!needPostgres('a refused wallet'))('in a gateway', () => {
  async function open(pollInterval: string, wallets = {}) {
    const settings = settingsFor(local, [custodian], { pollInterval, wallets });
    const addresses = [custodian.wallet, ...Object.values(wallets)].map(({ address }) => address);
    const site = await openSite(local, settings, addresses);
    onTestFinished(site.close);
    const { customer } = site;
    return { customer, lane: () => customer.api.lane(`${CHAIN}:${custodian.name}`) };
  }

  test('the work moves to another lane, and the refused one recovers by itself', async () => {
    const { customer, lane } = await open('50ms', {
      other: (await standIn.createVault(local)).config,
    });
    const refused = refuseCreates(403, ({ source }) => source.id === custodian.wallet.ref);
    await eventually(async () => {
      await customer.expectPaid(...(await customer.orderMany(4)));
      return refused.length;
    });
    const { problem } = await eventually(lane, (one) => one.problem !== null);
    expect(problem).toEqual({ code: 'wallet_refused', message: expect.stringContaining('403') });
    await eventually(
      () => success(customer.api.as('viewer').GET('/metrics', { parseAs: 'text' })),
      (text) => /^sluice_lane_problem\{.*:fireblocks",code="wallet_refused"\} 1$/m.test(text),
    );

    standIn.faults.heal();
    await eventually(async () => {
      await customer.expectPaid(await customer.order());
      return (await lane()).problem === null;
    });
    await customer.expectBooksToMatchChain();
  });

  test('a withdrawal outlasts more than twenty refusals of its only wallet', async () => {
    const { customer } = await open('2ms');
    const refused = refuseCreates(423);
    const order = await customer.order();
    await eventually(() => new Set(refused.map(({ externalTxId }) => externalTxId)).size > 21);
    standIn.faults.heal();
    await customer.expectPaid(order);
  });
});
