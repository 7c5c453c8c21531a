import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { evm } from '../../../src/chains/evm/plugin.ts';
import { GWEI, startEvm } from '../../../src/sandbox/evm/index.ts';
import { CONTRARY, startFireblocks, USUAL } from '../../../src/sandbox/fireblocks/index.ts';
import { fundedVault, openVault, startLane } from './setup.ts';

const [local, standIn] = await Promise.all([startEvm({ blockMs: 40 }), startFireblocks()]);
const { workspace } = standIn;
const stage = { standIn, local, family: evm, units: { coin: 10n ** 15n, token: 1_500_000n } };
afterEach(() => {
  standIn.faults.heal();
  local.hold(false);
  local.node.stallFinality(false);
  local.node.fees = { baseFee: GWEI, tip: GWEI };
  workspace.policy = () => 'allow';
  Object.assign(workspace.quirks, USUAL);
});
afterAll(() => Promise.all([standIn.close(), local.close()]));

async function stuckLane(kind?: 'token') {
  const lane = await startLane(stage);
  local.hold(true);
  const reached = await lane.reach('pending', kind);
  await lane.driver.run(() => reached.slot.attempts[0].txHash !== null);
  return { ...lane, ...reached };
}

const kinds = (slot) => slot.attempts.map(({ kind }) => kind);

describe.each([
  ['as usual', USUAL],
  ['the contrary way', CONTRARY],
])('with undocumented behaviour going %s', (_, quirks) => {
  const stuck = (kind?: 'token') => Object.assign(workspace.quirks, quirks) && stuckLane(kind);

  test('follows a chain of console boosts that were made while it was down', async () => {
    const { driver, slot, record, withdrawal, received } = await stuck('token');
    await driver.history();
    const first = workspace.replace(record, 'boost');
    await driver.until(() => first.broadcast);
    const second = workspace.replace(first, 'boost');
    await driver.until(
      () => second.broadcast && second.createdAt + quirks.readDelayMs < Date.now(),
    );
    local.hold(false);
    await driver.restart();
    expect(await driver.history()).toEqual([]);
    await driver.settle();

    expect(withdrawal.verdict).toMatchObject({ kind: 'delivered', txHash: second.broadcast.hash });
    expect(slot.attempts.map(({ replaces }) => replaces)).toEqual([
      null,
      slot.attempts[0].key,
      first.id,
    ]);
    expect(await received(withdrawal)).toBe(withdrawal.payment.units);
  });

  test('takes a completed console drop for unpaid only at finality', async () => {
    const { driver, slot, record, withdrawal, received, glance } = await stuck();
    local.node.stallFinality(true);
    const drop = workspace.replace(record, 'drop');
    await driver.until(() => drop.broadcast);
    local.hold(false);
    await driver.run(() => drop.status === 'COMPLETED' && slot.seen?.progress === 'included');
    await glance();
    expect(withdrawal.outcome).toBe('pending');

    local.node.stallFinality(false);
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'dropped' });
    expect([kinds(slot), slot.seen.networkFee]).toEqual([['original', 'drop'], drop.fee]);
    expect(await received(withdrawal)).toBe(0n);
  });

  test('delivers an original that is mined after it was replaced', async () => {
    const { driver, slot, record, withdrawal, received } = await stuck();
    await driver.replace(slot, 'drop');
    await driver.send([slot]);
    const drop = workspace.byId(slot.attempts[1].providerId);
    await driver.run(() => slot.attempts[1].txHash !== null);
    expect(record.status).toBe(quirks.replacedFailsAtOnce ? 'FAILED' : 'CONFIRMING');

    // A miner who never heard of the drop still has the original.
    const { raw } = local.sent.find(({ hash }) => hash === record.broadcast.hash);
    drop.broadcast.abandon();
    await local.node.alone(() => local.node.accept(raw));
    local.hold(false);
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject({ kind: 'delivered', txHash: record.broadcast.hash });
    expect(await received(withdrawal)).toBe(withdrawal.payment.units);
  });

  test.each(['boost', 'drop'])('finds a %s whose reply was lost, and makes one', async (kind) => {
    const { driver, slot, record, withdrawal } = await stuck();
    await driver.replace(slot, kind);
    standIn.faults.choose = (call) => (call === 'send' ? { kind: 'lose-reply' } : undefined);
    expect(await driver.send([slot])).toMatchObject([{ result: 'unknown' }]);
    await driver.restart();
    await driver.run(() => slot.attempts[1].txHash !== null);
    standIn.faults.heal();
    local.hold(false);
    await driver.settle();

    expect(withdrawal.outcome).toBe(kind === 'boost' ? 'paid' : 'not_paid');
    expect(kinds(slot)).toEqual(['original', kind]);
    expect(workspace.transactions.filter(({ source }) => source === record.source)).toHaveLength(2);
  });

  test('lets a cancel that comes too late decide nothing', async () => {
    Object.assign(workspace.quirks, quirks);
    workspace.policy = () => 'approve';
    const { driver, reach, received } = await startLane(stage);
    const { slot, record, withdrawal } = await reach('awaiting-approval');
    await driver.replace(slot, 'drop');
    workspace.approve(record);
    await driver.until(() => record.broadcast);
    expect(await driver.send([slot])).toMatchObject([{ result: 'not-sent' }]);
    await driver.settle();
    expect(withdrawal.outcome).toBe('paid');
    expect(await received(withdrawal)).toBe(withdrawal.payment.units);
  });

  test('pays again only on proof that the nonce of an abandoned payment is gone', async () => {
    const { driver, record, withdrawal, received, pay, glance } = await stuck();
    workspace.abandon(record);
    local.hold(false);
    await driver.run(() => withdrawal.verdict);
    expect(withdrawal.verdict).toMatchObject({ reason: { code: 'provider_failed' } });

    const next = pay();
    await driver.run(() => next.outcome === 'paid');
    if (quirks.reportsNonce) await driver.settle();
    else await glance();
    const paid = quirks.reportsNonce ? withdrawal.payment.units : 0n;
    expect(withdrawal.verdict.kind).toBe(quirks.reportsNonce ? 'delivered' : 'unclear');
    expect(await received(withdrawal)).toBe(paid);
  });
});

test('a failed boost decides nothing, and the next bids higher', async () => {
  const { driver, slot, withdrawal, received, glance } = await stuckLane();
  workspace.policy = () => 'block';
  await driver.replace(slot, 'boost');
  await driver.send([slot]);
  await driver.until(() => workspace.byExternalId(slot.attempts[1].key).status === 'BLOCKED');
  await glance();
  expect([slot.seen.progress, withdrawal.verdict]).toEqual(['pending', undefined]);

  workspace.policy = () => 'allow';
  await driver.replace(slot, 'boost');
  await driver.run(() => slot.attempts[2].txHash !== null);
  local.hold(false);
  await driver.settle();
  expect(slot.attempts[2].maxFee).toBeGreaterThan(slot.attempts[1].maxFee);
  expect(slot.seen.inclusion.key).toBe(slot.attempts[2].key);
  expect(await received(withdrawal)).toBe(withdrawal.payment.units);
});

test('a boost after a drop raises the drop', async () => {
  const { driver, slot, withdrawal, received } = await stuckLane('token');
  for (const [place, kind] of ['drop', 'boost'].entries()) {
    await driver.replace(slot, kind);
    await driver.run(() => slot.attempts[place + 1].txHash !== null);
  }
  local.hold(false);
  await driver.settle();
  expect(withdrawal.verdict).toMatchObject({ cause: 'dropped' });
  expect(slot.seen.inclusion.key).toBe(slot.attempts[2].key);
  expect(await received(withdrawal)).toBe(0n);
});

test('FAILED after broadcast is no proof, and the payment can still be delivered', async () => {
  const { driver, slot, record, withdrawal, glance } = await stuckLane();
  workspace.end(record, 'FAILED', 'INSUFFICIENT_FUNDS');
  record.shown = { txHash: '', signedBy: [] };
  await glance();
  expect([slot.seen.progress, withdrawal.verdict]).toEqual(['pending', undefined]);
  local.hold(false);
  await driver.settle();
  expect([withdrawal.outcome, withdrawal.slots.length]).toEqual(['paid', 1]);
});

test('COMPLETED that the chain does not show waits a while, and then goes to review', async () => {
  const { driver, slot, record, withdrawal } = await stuckLane();
  workspace.end(record, 'COMPLETED', 'CONFIRMED');
  record.broadcast.abandon();
  await driver.run(() => slot.seen.reason?.code === 'provider_unconfirmed');
  expect([slot.seen.progress, withdrawal.verdict]).toEqual(['pending', undefined]);
  await driver.restart();
  await driver.run(() => withdrawal.verdict);
  expect(withdrawal.verdict).toMatchObject({
    kind: 'unclear',
    reason: { code: 'provider_unconfirmed' },
  });
});

test('a reorg takes a COMPLETED payment back to pending', async () => {
  const { driver, reach, received } = await startLane(stage);
  local.node.stallFinality(true);
  const { slot, withdrawal } = await reach('included');
  local.hold(true);
  await local.node.reorg(slot.seen.inclusion.height);
  await driver.run(() => slot.seen.progress === 'pending');
  local.hold(false);
  local.node.stallFinality(false);
  await driver.settle();
  expect(withdrawal.slots).toHaveLength(1);
  expect(await received(withdrawal)).toBe(withdrawal.payment.units);
});

test.each([
  ['reverts', { kind: 'unpaid', cause: 'failed' }],
  ['returns-false', { kind: 'unclear', units: 0n }],
  ['takes-fee', { kind: 'unclear', reason: { code: 'delivery_mismatch' } }],
])('judges a token that %s by the chain', async (habit, verdict) => {
  const { reach } = await startLane(stage);
  await local.setTokenHabit(habit);
  const { withdrawal, slot, record } = await reach('closed', 'token').finally(() =>
    local.setTokenHabit('honest'),
  );
  expect(withdrawal.verdict).toMatchObject(verdict);
  expect(slot.seen.networkFee).toBe(record.fee);
});

test('a gas shortage keeps its own cause, and pays once there is gas', async () => {
  const vault = await standIn.createVault(local);
  await local.fund(vault.address, local.token, stage.units.token);
  const { driver, reach, received } = await startLane(stage, {}, vault);
  const { withdrawal } = await reach('closed', 'token');
  expect(withdrawal.verdict).toMatchObject({
    cause: 'insufficient-gas',
    reason: { code: 'insufficient_gas' },
  });
  await local.fund(vault.address, local.coin, 10n ** 18n);
  await driver.settle();
  expect(await received(withdrawal)).toBe(stage.units.token);
});

test('keeps to the fee ceiling, and leaves room under it for one boost', async () => {
  const dear = await startLane(stage, { chain: { maxNetworkFee: '0.0002' } });
  dear.pay();
  expect((await dear.driver.prepare()).refusals).toMatchObject([
    { retry: 'wait', reason: { code: 'fee_above_ceiling' } },
  ]);

  const { driver, reach } = await startLane(stage, { chain: { maxNetworkFee: '0.0003' } });
  local.hold(true);
  const { slot } = await reach('pending');
  expect(await driver.replace(slot, 'boost')).toHaveProperty('attempt');
  await driver.run(() => slot.attempts[1].txHash !== null);
  expect(await driver.replace(slot, 'boost')).toMatchObject({
    refused: { code: 'fee_above_ceiling' },
  });
});

test('a fee that rose before Fireblocks signed is a lapse', async () => {
  const { driver, pay } = await startLane(stage);
  const withdrawal = pay();
  await driver.stage(withdrawal);
  local.node.fees.baseFee = 10n * GWEI;
  await driver.run(() => withdrawal.verdict);
  expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed' });
});

test('check names what does not match', async () => {
  const vault = await fundedVault(stage);
  const { assets } = standIn.chainConfig(local);
  const usdc = (keys) => ({ chain: { assets: { ...assets, USDC: { ...assets.USDC, ...keys } } } });
  for (const [changes, message] of [
    [{ wallet: { address: local.newAddress() } }, 'as an address of vault'],
    [{ wallet: { ref: '999' } }, 'has no vault 999'],
    [{ chain: { chainId: '1' } }, 'on chain 1'],
    [usdc({ refs: {} }), 'has no refs.fireblocks'],
    [usdc({ refs: { fireblocks: 'NOPE' } }), 'has no asset NOPE'],
    [usdc({ decimals: '18' }), '6 decimals'],
    [usdc({ contract: local.newAddress() }), 'another contract'],
  ]) {
    const said = openVault(stage, vault, changes).then(async ({ sender }) => {
      await sender.check();
      return (await sender.balances('spendable')).faults?.get('USDC')?.message;
    });
    expect(await said.catch((error) => error.message)).toContain(message);
  }
});

test('pays each once with a fifth of the replies lost, 429s and restarts', async () => {
  const { driver, pay, received } = await startLane(stage);
  const count = process.env.SLUICE_FULL ? 200 : 24;
  const withdrawals = Array.from({ length: count }, (_, at) => pay(at % 2 ? 'coin' : 'token'));
  let calls = 0;
  const faulty = () => {
    calls += 1;
    if (calls % 5 === 0) return { kind: 'lose-reply' };
    return calls % 13 === 0 ? { kind: 'refuse', status: 429 } : undefined;
  };
  for (const share of [1 / 3, 2 / 3, 1]) {
    standIn.faults.choose = faulty;
    await driver.run(() => withdrawals.filter((one) => one.verdict).length >= count * share);
    standIn.faults.heal();
    await driver.restart();
  }
  for (const one of withdrawals) expect(await received(one)).toBe(one.payment.units);
  expect(await local.nonceOf(driver.sender.address)).toBe(count);
});
