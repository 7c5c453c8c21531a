import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { bitcoin, generic, stellar, xrp } from '../../../src/chains/provider-only/plugin.ts';
import {
  CONTRARY,
  LocalLedger,
  startFireblocks,
  USUAL,
} from '../../../src/sandbox/fireblocks/index.ts';
import { fundedVault, startLane } from './setup.ts';

const local = new LocalLedger('xrp');
const units = { coin: 2_000_000n, token: 1_500_000n };
const standIn = await startFireblocks();
const { workspace } = standIn;
const stage = { standIn, local, family: xrp, units };
afterEach(() => {
  standIn.faults.heal();
  standIn.rateLimit.limit = null;
  local.hold(false);
  workspace.policy = () => 'allow';
  workspace.pageSize = 500;
  workspace.stallAt = null;
  Object.assign(workspace.quirks, USUAL);
});
afterAll(() => standIn.close());

function countCalls() {
  const paths = [];
  standIn.faults.choose = (_, { path }) => void paths.push(path);
  return paths;
}

test.each([
  [xrp, '0'],
  [stellar, 'é "invoice" 7'],
  [bitcoin, undefined],
  [generic, 'a&b=c'],
])('pays on $family with the memo as given', async (family, memo) => {
  const ledger = new LocalLedger(family.family);
  const { driver, pay } = await startLane({ standIn, local: ledger, family, units });
  const { payment } = pay('coin', { memo });
  await driver.settle();
  expect(ledger.entries).toMatchObject([
    { to: payment.destination.address, units: units.coin, memo },
  ]);
  expect(driver.slots[0].seen).toMatchObject({
    networkFee: LocalLedger.FEE,
    inclusion: { height: null },
  });
});

describe('before broadcast', () => {
  async function awaiting() {
    workspace.policy = () => 'approve';
    const lane = await startLane(stage);
    return { ...lane, ...(await lane.reach('awaiting-approval')) };
  }

  test('a policy block is a rejection', async () => {
    workspace.policy = () => 'block';
    const { withdrawal } = await (await startLane(stage)).reach('closed');
    expect(withdrawal.verdict).toMatchObject({
      cause: 'rejected',
      reason: { code: 'provider_rejected', message: expect.stringContaining('BLOCKED_BY_POLICY') },
    });
  });

  test('a shortage of the asset keeps its own cause', async () => {
    const { driver, pay } = await startLane(stage);
    const withdrawal = pay('token', { units: units.token * 2000n });
    await driver.run(() => withdrawal.verdict);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'insufficient-liquidity' });
  });

  test('a drop cancels, even when its first send is lost, and a boost is refused', async () => {
    const { driver, slot, withdrawal, received } = await awaiting();
    expect(await driver.replace(slot, 'boost')).toMatchObject({
      refused: { code: 'not_replaceable' },
    });
    await driver.replace(slot, 'drop');
    standIn.faults.choose = () => ({ kind: 'lose-request' });
    await driver.send([slot]);
    standIn.faults.heal();
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'cancelled' });
    expect(await received(withdrawal)).toBe(0n);
  });

  test('a status that it has never heard of is in flight', async () => {
    const { driver, slot, record, withdrawal } = await awaiting();
    record.shown = { status: 'PENDING_SOMETHING_NEW' };
    await driver.run(() => slot.seen.progress === 'queued');
    record.shown = undefined;
    workspace.approve(record);
    await driver.settle();
    expect([withdrawal.outcome, withdrawal.slots.length]).toEqual(['paid', 1]);
  });
});

test.each([
  ['CANCELLED', 'CANCELLED_BY_USER_REQUEST'],
  ['CANCELLED', 'CANCELLED_BY_USER'],
  ['BLOCKED', 'BLOCKED_BY_POLICY'],
])('%s/%s is no proof for what is signed and shows no hash', async (status, subStatus) => {
  const { driver, reach, received } = await startLane(stage);
  workspace.stallAt = 'BROADCASTING';
  local.hold(true);
  const { withdrawal, record, slot } = await reach('pending');
  workspace.end(record, status, subStatus);
  await driver.run(() => withdrawal.verdict);
  expect([slot.attempts[0].txHash, withdrawal.verdict.kind]).toEqual([null, 'unclear']);
  local.hold(false);
  expect(await received(withdrawal)).toBe(units.coin);
});

test('what was once shown as broadcast is never taken for unsigned', async () => {
  const { driver, reach } = await startLane(stage);
  workspace.stallAt = 'BROADCASTING';
  const { withdrawal, record } = await reach('pending');
  workspace.end(record, 'CANCELLED', 'CANCELLED_BY_USER');
  record.shown = { signedBy: [] };
  await driver.restart();
  await driver.run(() => withdrawal.verdict);
  expect(withdrawal.verdict.kind).toBe('unclear');
});

describe('with only the word of Fireblocks', () => {
  test.each([
    ['FAILED after broadcast', { status: 'FAILED', subStatus: 'TIMEOUT' }, 'provider_failed'],
    ['a short amount', { amountInfo: { amount: '2', netAmount: '1.9' } }, 'provider_mismatch'],
    ['another tag', { destinationTag: '7' }, 'provider_mismatch'],
    ['another recipient', { destinationAddress: local.newAddress() }, 'provider_mismatch'],
    ['another asset', { assetId: 'OTHER' }, 'provider_mismatch'],
    ['COMPLETED with no hash', { txHash: '' }, 'provider_unproven'],
  ])('%s is unclear, until it is put right', async (_, shown, code) => {
    const { driver, reach } = await startLane(stage);
    local.hold(true);
    const { withdrawal, record } = await reach('pending');
    record.shown = { status: 'COMPLETED', ...shown };
    await driver.run(() => withdrawal.verdict);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', reason: { code } });
    record.shown = undefined;
    local.hold(false);
    await driver.settle();
    expect([withdrawal.outcome, withdrawal.slots.length]).toEqual(['paid', 1]);
  });

  test('an id that another vault has used is not paid again', async () => {
    const [first, second] = [await startLane(stage), await startLane(stage)];
    const paid = first.pay();
    await first.driver.settle();
    const again = second.pay('coin', { to: paid.payment.destination.address });
    again.payment.reference = paid.payment.reference;
    await second.driver.run(() => again.verdict);
    expect(again.verdict).toMatchObject({ kind: 'unclear', reason: { code: 'provider_mismatch' } });
    expect(await first.received(paid)).toBe(units.coin);
  });
});

describe('a refused create', () => {
  async function staged() {
    const lane = await startLane(stage);
    const withdrawal = lane.pay();
    return { ...lane, withdrawal, slot: await lane.driver.stage(withdrawal) };
  }

  async function sendWithoutVault({ driver, vault, slot }) {
    const account = workspace.vaults.get(vault.ref);
    workspace.vaults.delete(vault.ref);
    expect(await driver.send([slot])).toMatchObject([{ result: 'not-sent' }]);
    workspace.vaults.set(vault.ref, account);
  }

  test.each([USUAL, CONTRARY])(
    'is proof when it was the only send and the look-up is empty',
    async ({ missingCodes }) => {
      workspace.quirks.missingCodes = missingCodes;
      const lane = await staged();
      await sendWithoutVault(lane);
      await lane.driver.observe();
      expect(lane.withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed' });
    },
  );

  test('is no proof after a send that a slow look-up does not show yet', async () => {
    const lane = await staged();
    const { driver, slot, withdrawal } = lane;
    workspace.quirks.readDelayMs = 3_600_000;
    standIn.faults.choose = () => ({ kind: 'lose-reply' });
    await driver.send([slot]);
    standIn.faults.heal();
    await sendWithoutVault(lane);
    await lane.glance();
    expect(withdrawal.verdict).toBeUndefined();
    await driver.until(() => driver.sender.available());
    expect(await driver.send([slot])).toEqual([{ result: 'sent' }]);
    workspace.quirks.readDelayMs = 0;
    await driver.settle();
    expect(await lane.received(withdrawal)).toBe(units.coin);
  });

  test('goes to review when the error is not a recognised one', async () => {
    const { driver, withdrawal } = await staged();
    standIn.faults.choose = (call) =>
      call === 'send' ? { kind: 'refuse', status: 400 } : undefined;
    await driver.run(() => withdrawal.verdict);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', mayStillLand: false });
  });

  test('a timeout is unknown and has its own reason', async () => {
    const { driver, pay, received } = await startLane(stage, { provider: { timeout: '2s' } });
    const withdrawal = pay();
    const slot = await driver.stage(withdrawal);
    standIn.faults.choose = () => ({ kind: 'delay', ms: 2500 });
    const [answer] = await driver.send([slot]);
    expect(answer).toMatchObject({ result: 'unknown', reason: { code: 'provider_timeout' } });
    standIn.faults.heal();
    await driver.settle();
    expect(await received(withdrawal)).toBe(units.coin);
  });
});

test('forms no request for a provider that is down, and says that it is unavailable', async () => {
  const { driver, pay } = await startLane(stage);
  const { payment } = pay();
  const context = await driver.context();
  await driver.sender.quote(payment.asset);
  standIn.faults.choose = () => ({ kind: 'refuse', status: 503, retryAfterSeconds: 120 });
  await expect(driver.sender.balances('spendable')).rejects.toThrow('HTTP 503');

  const calls = countCalls();
  expect(driver.sender.available()).toBe(false);
  expect((await driver.sender.prepare([payment], context)).refusals).toMatchObject([
    { retry: 'elsewhere' },
  ]);
  expect(calls).toEqual([]);
});

test.each([USUAL, CONTRARY])(
  'gets through a rate limit (Retry-After: $retryAfterHeader)',
  async (quirks) => {
    const { driver, pay, received } = await startLane(stage);
    Object.assign(workspace.quirks, quirks);
    const before = standIn.rateLimit.refused;
    standIn.rateLimit.limit = { requests: 4, windowMs: 3_600_000 };
    const withdrawals = [1, 2, 3, 4, 5, 6].map(() => pay());
    await driver.step();
    expect(standIn.rateLimit.refused).toBeGreaterThan(before);
    standIn.rateLimit.limit = null;
    // An hour's Retry-After is obeyed, so only a new process tries again within this test.
    expect(driver.sender.available()).toBe(!quirks.retryAfterHeader);
    if (quirks.retryAfterHeader) await driver.restart();
    await driver.settle();
    for (const one of withdrawals) expect(await received(one)).toBe(units.coin);
  },
);

test('a limit on one route holds back no other', async () => {
  const { driver, pay, received } = await startLane(stage);
  standIn.rateLimit.limit = { requests: 0, windowMs: 3_600_000, route: 'GET /transactions' };
  const before = standIn.rateLimit.refused;
  const withdrawals = [];
  for (const _ of [1, 2]) {
    withdrawals.push(pay());
    await driver.settle();
  }
  expect([standIn.rateLimit.refused - before, driver.sender.available()]).toEqual([1, true]);
  for (const one of withdrawals) expect(await received(one)).toBe(units.coin);
});

describe('the final balance', () => {
  const finalOf = async ({ sender }, symbol) => (await sender.balances('final')).units.get(symbol);

  test('leaves out a deposit until it is confirmed, and keeps one that is frozen', async () => {
    const { driver, vault } = await startLane(stage);
    const [before, outsider] = [await finalOf(driver, 'XRP'), await local.newWallet()];
    await local.fund(outsider.address, 'XRP', 100n);
    local.hold(true);
    const deposit = standIn.deposit(outsider, vault, { symbol: 'XRP', units: 7n });
    await driver.until(() => deposit.status === 'CONFIRMING');
    expect(await finalOf(driver, 'XRP')).toBe(before);
    local.hold(false);
    await driver.until(() => deposit.status === 'COMPLETED');
    workspace.freeze(deposit);
    expect(await finalOf(driver, 'XRP')).toBe(before + 7n);
  });

  test("keeps a Bitcoin payment's change, should Fireblocks count that as pending", async () => {
    workspace.quirks.changeIsPending = true;
    const ledger = new LocalLedger('bitcoin');
    const { driver, reach } = await startLane({ standIn, local: ledger, family: bitcoin, units });
    const before = await finalOf(driver, 'BTC');
    ledger.hold(true);
    await reach('pending');
    expect(await finalOf(driver, 'BTC')).toBe(before);
  });
});

test('watches hundreds of slots with a few calls a round, across pages', async () => {
  workspace.policy = () => 'approve';
  const { driver, pay } = await startLane(stage, { chain: { window: '300' } });
  const withdrawals = Array.from({ length: 300 }, () => pay());
  await driver.run(
    () => driver.live.filter(({ seen }) => seen?.progress === 'awaiting-approval').length === 300,
  );
  const calls = countCalls();
  await driver.observe();
  expect(calls).toHaveLength(1);

  workspace.pageSize = 40;
  await driver.restart();
  for (const { payment } of withdrawals)
    workspace.cancel(workspace.byExternalId(payment.reference));
  await driver.until(
    () => driver.live.length === 0,
    async () => {
      calls.length = 0;
      await driver.observe();
      expect(calls.length).toBeLessThanOrEqual(18);
    },
  );
  expect(new Set(withdrawals.map(({ verdict }) => verdict.cause))).toEqual(new Set(['cancelled']));
});

test('history names a request before it has a recipient, and reports how it ends', async () => {
  const vault = await fundedVault(stage);
  const [{ driver }, lost] = [await startLane(stage, {}, vault), await startLane(stage, {}, vault)];
  await driver.history();
  workspace.policy = () => 'approve';
  const paid = await lost.reach('awaiting-approval');
  const stopped = await lost.reach('awaiting-approval');
  const early = [stopped, paid].map(({ record, withdrawal: { payment } }) => ({
    id: record.id,
    reference: payment.reference,
    inFlight: true,
    transfers: [],
  }));
  expect(await driver.history()).toMatchObject(early);
  expect(await driver.history()).toEqual([]);

  // By now the listing has moved on.
  for (const { record } of [paid, stopped]) record.createdAt -= 3_600_000;
  workspace.approve(paid.record);
  workspace.cancel(stopped.record);
  await driver.until(() => paid.record.status === 'COMPLETED');
  const known = async () => new Set();
  const later = await driver.sender.history({ cursor: driver.cursor, known });
  const { destination, reference } = paid.withdrawal.payment;
  expect(later).toMatchObject({
    unknown: [
      { id: paid.record.broadcast.hash, transfers: [{ to: destination.address, reference }] },
    ],
    retracted: [stopped.record.id, paid.record.id],
  });
  expect((await driver.sender.history({ cursor: later.cursor, known })).unknown).toEqual([]);
});

test('history pages, reports each payment once, and skips what was stopped', async () => {
  const vault = await fundedVault(stage);
  const { driver } = await startLane(stage, {}, vault);
  await driver.history();
  workspace.pageSize = 2;
  const transfer = () =>
    standIn.transfer(vault, { to: local.newAddress(), symbol: 'USD', units: 5n });
  workspace.cancel(transfer());
  const made = Array.from({ length: 11 }, transfer);
  await driver.until(() => made.every(({ status }) => status === 'COMPLETED'));
  const reported = await driver.history();
  expect(reported.map(({ id }) => id).sort()).toEqual(made.map((one) => one.broadcast.hash).sort());
  expect(await driver.history()).toEqual([]);
});
