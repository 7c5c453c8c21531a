import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { startBitgo } from '../../../src/sandbox/bitgo/index.ts';
import { Quirks } from '../../../src/sandbox/bitgo/quirks.ts';
import { testRuntime } from '../../conformance/open.ts';
import { drive, simulated } from './setup.ts';

const bitgo = await startBitgo();
const { enterprise, token } = bitgo;
const { network, symbol, newAddress, newWallet } = simulated(bitgo, 'xrp');
const SCOPES = token.scopes;

afterEach(() => {
  bitgo.faults.heal();
  bitgo.routes.maxPageSize = 500;
  Object.assign(enterprise, { policy: () => 'allow', custodianSigns: true });
  Object.assign(enterprise.quirks, new Quirks());
  token.scopes = SCOPES;
  network.held = false;
});
afterAll(() => bitgo.close());

async function lane(quirks = {}) {
  Object.assign(enterprise.quirks, quirks);
  const wallet = await newWallet();
  const driver = await drive(wallet);
  const pay = (to = newAddress()) => driver.pay({ to, symbol, units: 5n });
  return {
    wallet,
    driver,
    pay,
    transfers: () => enterprise.transfers.filter((one) => one.wallet.id === wallet.ref),
    async sendWith(fault, withdrawal = pay()) {
      const slot = await driver.stage(withdrawal);
      bitgo.faults.choose = (call) => (call === 'send' ? fault : undefined);
      await driver.send([slot]);
      bitgo.faults.heal();
      return { withdrawal, slot };
    },
  };
}

const isListing = ({ path }) => path.includes('/transfer?');

describe('an approval', () => {
  test.each(['wrapped', 'bare'])(
    'that is rejected is seen through its %s transfer alone',
    async (approvalTransfer) => {
      const { driver, sendWith, transfers } = await lane({ approvalTransfer });
      enterprise.custodianSigns = false;
      const { withdrawal } = await sendWith(undefined);
      await bitgo.resolve(transfers()[0], 'rejected');
      bitgo.faults.choose = (_, request) =>
        isListing(request) ? { kind: 'refuse', status: 400 } : undefined;
      await driver.observe();
      expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'rejected' });
    },
  );

  test('costs no call of its own while it waits', async () => {
    const { driver, pay } = await lane();
    enterprise.policy = () => 'approval';
    for (let count = 0; count < 5; count += 1) pay();
    await driver.send(await driver.store());
    const calls = [];
    bitgo.faults.choose = (_, request) => void calls.push(isListing(request));
    await driver.observe();
    expect(driver.live.map(({ seen }) => seen.progress)).toEqual(
      Array(5).fill('awaiting-approval'),
    );
    expect(calls).toEqual([true]);
  });

  test.each([
    ['pendingVideoApproval', false],
    ['pendingCustodianApproval', false],
    ['processing', false],
    ['pendingBitGoAdminApproval', true],
  ])(
    'in state %s is found after a lost reply, on any page',
    async (state, walletListsApprovals) => {
      const quirks = { transferBeforeApproval: false, walletListsApprovals };
      const { wallet, driver, sendWith, transfers } = await lane(quirks);
      enterprise.custodianSigns = false;
      const { slot } = await sendWith({ kind: 'lose-reply' });
      const [{ approval }] = transfers();
      approval.state = state;
      await bitgo.pay(wallet.ref, { to: newAddress(), symbol, units: 1n });
      bitgo.routes.maxPageSize = 1;
      await driver.observe();
      expect(slot.attempts).toMatchObject([{ sends: 1, providerId: `approval:${approval.id}` }]);
    },
  );

  test('that was rejected before a lost reply was made up for is not asked again', async () => {
    const { driver, sendWith, transfers } = await lane({ transferBeforeApproval: false });
    enterprise.policy = () => 'approval';
    const { withdrawal, slot } = await sendWith({ kind: 'lose-reply' });
    await bitgo.resolve(transfers()[0], 'rejected');
    await driver.run(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict.reason.message).toContain('rejected at BitGo');
    expect([slot.attempts[0].sends, transfers().length]).toEqual([2, 1]);
  });

  test('and the transfer that it becomes are one attempt', async () => {
    const { driver, sendWith, transfers } = await lane({ transferBeforeApproval: false });
    enterprise.custodianSigns = false;
    network.held = true;
    const { slot } = await sendWith(undefined);
    await driver.observe();
    await bitgo.resolve(transfers()[0], 'approved');
    bitgo.faults.choose = (_, request) =>
      isListing(request) ? undefined : { kind: 'refuse', status: 400 };
    await driver.observe();
    expect(slot.attempts).toMatchObject([{ providerId: transfers()[0].id }]);
  });

  test('can be cancelled by a process that has seen only its transfer', async () => {
    const { driver, sendWith } = await lane();
    enterprise.custodianSigns = false;
    const { withdrawal, slot } = await sendWith({ kind: 'lose-reply' });
    await driver.restart();
    await driver.observe();
    expect(await driver.replace(slot, 'drop')).toHaveProperty('attempt');
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'cancelled' });
  });

  test('stays open when the token may not reject it', async () => {
    const { driver, sendWith, transfers } = await lane();
    enterprise.policy = () => 'approval';
    const { withdrawal, slot } = await sendWith(undefined);
    token.scopes = ['wallet_view_all', 'wallet_spend_all'];
    await driver.replace(slot, 'drop');
    expect(await driver.send([slot])).toMatchObject([{ result: 'not-sent' }]);
    expect(driver.sender.problem()).toBeNull();
    await bitgo.resolve(transfers()[0], 'approved');
    await driver.settle();
    expect(withdrawal.outcome).toBe('paid');
  });
});

describe('a send', () => {
  test.each([400, 404])('that is lost is made again when "none" is a %i', async (status) => {
    const { driver, sendWith, transfers } = await lane({ notFoundStatus: status });
    const { withdrawal } = await sendWith({ kind: 'lose-request' });
    await driver.settle();
    expect([withdrawal.outcome, transfers().length]).toEqual(['paid', 1]);
  });

  test('to a sanctioned address is rejected at once', async () => {
    const { driver, pay } = await lane();
    const withdrawal = pay();
    enterprise.sanctioned.add(withdrawal.payment.destination.address);
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject({ cause: 'rejected', proof: { sends: 1 } });
  });

  test.each([
    [400, 'DuplicateSequenceIdError'],
    [404, 'NotFound'],
  ])('that always meets a %i %s, with nothing to show, goes to review', async (status, name) => {
    const { driver, pay } = await lane();
    const refusal = { kind: 'refuse', status, body: JSON.stringify({ name }) };
    bitgo.faults.choose = (call) => (call === 'send' ? refusal : undefined);
    const withdrawal = pay();
    await driver.run(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unclear' });
  });

  test.each([
    [403, 'anything', 'wallet_refused'],
    [423, 'anything', 'wallet_refused'],
    [403, 'You have been denied by a policy', 'provider_rejected'],
  ])('that meets a %i "%s" certainly did not pay', async (status, error, code) => {
    const { driver, sendWith } = await lane();
    const { withdrawal } = await sendWith({
      kind: 'refuse',
      status,
      body: JSON.stringify({ error }),
    });
    await driver.observe();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', reason: { code } });
  });
});

describe('history', () => {
  test('misses no payment while transfers confirm between its pages', async () => {
    const { wallet, driver } = await lane();
    await driver.history();
    network.held = true;
    enterprise.custodianSigns = false;
    const made = [];
    for (const units of [1n, 2n, 3n]) {
      made.push(await bitgo.pay(wallet.ref, { to: newAddress(), symbol, units }));
    }
    for (const transfer of made) await bitgo.resolve(transfer, 'approved');
    bitgo.routes.maxPageSize = 1;
    // By height, the newest now sorts last, and the page after it is empty.
    bitgo.faults.choose = (_, { path }) => {
      if (path.includes('prevId')) made[2].inclusion ??= { height: 1, confirmations: 8, fee: 0n };
    };
    const found = await driver.history();
    expect(found.map(({ transfers }) => transfers[0].units).sort()).toEqual([1n, 2n, 3n]);
  });

  test.each([true, false])(
    'reports a request made in the console once (transfer: %s)',
    async (transferBeforeApproval) => {
      const { wallet, driver } = await lane({ transferBeforeApproval });
      await driver.history();
      enterprise.custodianSigns = false;
      await bitgo.pay(wallet.ref, { to: newAddress(), symbol, units: 7n });
      expect(await driver.history()).toMatchObject([{ transfers: [{ units: 7n }] }]);
      expect(await driver.history()).toEqual([]);
    },
  );

  test('leaves out a sweep, whose fee is allowed for a while', async () => {
    const wallet = await newWallet();
    let later = 0;
    const clock = { now: () => Date.now() + later };
    const { sender } = await wallet.open({ ...testRuntime(), clock });
    const known = async () => new Set();
    const { cursor } = await sender.history({ cursor: null, known });
    const to = await bitgo.createReceiveAddress(wallet.ref);
    network.deposit({ from: newAddress(), to, coin: network.coin, units: 100n, memo: null });
    const sweep = await bitgo.consolidate(wallet.ref, to, symbol);
    await expect.poll(() => sweep.state, { timeout: 60_000 }).toBe('confirmed');

    for (const [laterMs, maxRent] of [
      [0, 12n],
      [3_600_000, undefined],
      [3_600_001, undefined],
    ]) {
      later = laterMs;
      expect((await sender.history({ cursor, known })).unknown).toEqual([]);
      expect((await sender.balances('final')).maxRent).toBe(maxRent);
    }

    // The mark alone does not hide money that leaves the wallet.
    sweep.to = newAddress();
    expect((await sender.history({ cursor, known })).unknown).toMatchObject([{ id: sweep.txid }]);
  });
});

test('a deposit listing that the previous release left half read starts its pass again', async () => {
  const wallet = await newWallet();
  const { provider, chain } = await wallet.open();
  const { cursor } = await provider.listIncoming(chain, null);
  const txHash = network.deposit({
    from: newAddress(),
    to: wallet.address,
    coin: network.coin,
    units: 1n,
    memo: '1',
  });
  const confirmed = () => enterprise.transfers.find((one) => one.txid === txHash && one.inclusion);
  await expect.poll(confirmed, { timeout: 60_000 }).toBeDefined();
  cursor[wallet.ref].page = confirmed().id;
  expect((await provider.listIncoming(chain, cursor)).incoming).toMatchObject([{ txHash }]);
});
