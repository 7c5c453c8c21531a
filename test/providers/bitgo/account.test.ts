import { createHmac } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { Quirks } from '../../../src/sandbox/bitgo/quirks.ts';
import { jsonReply, serveWithFaults } from '../../../src/sandbox/faults.ts';
import { testRuntime } from '../../conformance/open.ts';
import { drive, simulated, startOnEvm } from './setup.ts';

let world: Awaited<ReturnType<typeof startOnEvm>>;
beforeAll(async () => {
  world = await startOnEvm();
});
afterEach(() => {
  const { bitgo, local } = world;
  bitgo.faults.heal();
  Object.assign(bitgo, { garble: (reply) => reply, requestsPerMinute: 60_000 });
  Object.assign(bitgo.enterprise.quirks, new Quirks());
  bitgo.routes.maxPageSize = 500;
  local.hold(false);
  vi.restoreAllMocks();
});
afterAll(() => world.close());

const check = async (wallet) => (await wallet.open()).sender.check();
const atBitgo = ({ ref }) => world.bitgo.enterprise.wallets.get(ref);

describe('check refuses', () => {
  const assets = (changes) => ({ chain: { assets: changes } });
  const coin = (bitgo, decimals = '18') => ({ ETH: { decimals, refs: { bitgo } } });

  test.each([
    ['a wrong passphrase', { wallet: { passphrase: 'wrong' } }, 'does not open'],
    ['no passphrase', { wallet: { passphrase: undefined } }, 'needs a passphrase'],
    ['another address', { wallet: { address: `0x${'12'.repeat(20)}` } }, 'is not the hteth wallet'],
    ['an unknown wallet', { wallet: { ref: 'f'.repeat(32) } }, 'is not a hteth wallet'],
    ['a ref that is a path', { wallet: { ref: '../x' } }, 'characters'],
    ['a wrong token', { provider: { accessToken: `v2x${'0'.repeat(64)}` } }, '401'],
    ['a token that would go unsigned', { provider: { accessToken: 'abc' } }, 'v2x'],
    ['a url with a path', { provider: { url: 'http://127.0.0.1:1/api' } }, 'only a host and port'],
    ['a custom environment with no url', { provider: { url: undefined } }, 'needs a url'],
    ['no coin id', assets({ ETH: { decimals: '18' } }), 'needs refs.bitgo'],
    ['a token as the coin', assets(coin('hteth:tusdc')), 'has 6 decimals'],
    ["another chain's coin", { provider: { environment: 'test' } }, 'another network'],
    ['a test coin in production', { provider: { environment: 'prod' } }, "BitGo's prod service"],
  ])('%s', async (_, changes, message) => {
    await expect(check(await world.newWallet('hot', changes))).rejects.toThrow(message);
  });

  test("a token contract that is not the catalogue's", async () => {
    const token = {
      decimals: '6',
      contract: world.local.tokenAddress,
      refs: { bitgo: 'hteth:tusdc' },
    };
    const chain = { chainId: '560048', assets: { ...coin('hteth'), USDC: token } };
    const wallet = await world.newWallet('custodial', { chain, provider: { environment: 'test' } });
    await expect(check(wallet)).rejects.toThrow('is the contract 0x2638');
  });

  test('a wallet with no contract on the chain', async () => {
    const wallet = await world.newWallet();
    await world.local.node.cheat('anvil_setCode', wallet.address, '0x');
    await expect(check(wallet)).rejects.toThrow('has no contract');
  });

  test.each([
    [{ multisigType: 'tss' }, 'is an MPC wallet'],
    [{ type: 'cold' }, 'is cold'],
    [{ type: 'hot' }, 'only on Ethereum'],
  ])('a wallet that is %j', async (kind, message) => {
    const wallet = await simulated(world.bitgo, 'xrp').newWallet();
    Object.assign(atBitgo(wallet), kind);
    await expect(check(wallet)).rejects.toThrow(message);
  });

  test("a Bitcoin address that is not the wallet's, and a coin of another network", async () => {
    const { newWallet, newAddress } = simulated(world.bitgo, 'bitcoin');
    const provider = { environment: 'test' };
    await check(await newWallet({ provider }));
    await expect(check(await newWallet({ wallet: { address: newAddress() } }))).rejects.toThrow(
      'is not the',
    );
    await expect(
      check(await newWallet({ provider, chain: { network: 'mainnet' } })),
    ).rejects.toThrow('another network');
  });
});

describe('on a provider-only chain', () => {
  const MEMOS = {
    xrp: [null, '0', '4294967295'],
    stellar: ['0', '007', '18446744073709551616', 'a&b=c?é +'],
    eos: [null, '123', 'for alice'],
    bitcoin: [null],
  };
  const cases = Object.keys(MEMOS).flatMap((name) =>
    ['address', 'entry', 'coinSpecific'].map((memoIn) => [name, memoIn]),
  );

  test.each(cases)('%s memos arrive as given, when shown in the %s', async (name, memoIn) => {
    world.bitgo.enterprise.quirks.memoIn = memoIn;
    const { network, symbol, newAddress, newWallet } = simulated(world.bitgo, name);
    const driver = await drive(await newWallet({ chain: { finality: '1' } }));
    const to = newAddress();
    const withdrawals = MEMOS[name].map((memo, index) =>
      driver.pay({ to, symbol, units: BigInt(index + 1), memo }),
    );
    await driver.settle();
    const credits = network.credits
      .filter((one) => one.to === to)
      .sort((a, b) => Number(a.units - b.units));
    expect(credits.map(({ memo }) => memo)).toEqual(MEMOS[name]);
    for (const { outcome } of withdrawals) expect(outcome).toBe('paid');
    expect(driver.networkFees()).toBe(12n * BigInt(withdrawals.length));
  });

  test('a payment under another tag goes to review', async () => {
    const { symbol, newAddress, newWallet } = simulated(world.bitgo, 'xrp');
    const driver = await drive(await newWallet());
    const withdrawal = driver.pay({ to: newAddress(), symbol, units: 5n, memo: '42' });
    await driver.send([await driver.stage(withdrawal)]);
    world.bitgo.enterprise.transfers.findLast(({ type }) => type === 'send').memo = '43';
    await driver.watch(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({
      kind: 'unclear',
      reason: { code: 'provider_mismatch' },
    });
  });

  test('Bitcoin is delivered at six confirmations', async () => {
    const { network, symbol, newAddress, newWallet } = simulated(world.bitgo, 'bitcoin');
    const driver = await drive(await newWallet());
    network.held = true;
    const withdrawal = driver.pay({ to: newAddress(), symbol, units: 5n });
    const slot = await driver.stage(withdrawal);
    await driver.run(() => slot.seen?.progress === 'pending');
    const transfer = world.bitgo.enterprise.transfers.findLast(({ type }) => type === 'send');
    for (let blocks = 1; blocks <= 6; blocks += 1) {
      expect(withdrawal.outcome).toBe('pending');
      network.mine();
      await driver.until(() => transfer.inclusion?.confirmations === blocks);
      await driver.observe();
    }
    expect(withdrawal.outcome).toBe('paid');
  });
});

describe('deposits and webhooks', () => {
  const read = (provider, { body, headers }) =>
    provider.readWebhook(Buffer.from(body), new Headers(headers));
  const signed = (body, secret = world.bitgo.webhooks.secret) => ({
    body,
    headers: { 'x-signature-sha256': createHmac('sha256', secret).update(body).digest('hex') },
  });

  async function depositing(name, changes = {}, runtime = testRuntime()) {
    const ledger = simulated(world.bitgo, name);
    const { network, newAddress } = ledger;
    network.held = true;
    const wallet = await ledger.newWallet(changes);
    const from = newAddress();
    async function deposit(units, memo = null) {
      const txid = network.deposit({ from, to: wallet.address, coin: network.coin, units, memo });
      const find = () => world.bitgo.webhooks.made.find(({ body }) => body.includes(txid));
      await vi.waitUntil(find, { timeout: 60_000 });
      return { txid, webhook: find() };
    }
    return { ...ledger, ...(await wallet.open(runtime)), wallet, from, deposit };
  }

  test('a notification leads to a look-up, which alone gives the amount', async () => {
    const { provider, chain, wallet, from, deposit } = await depositing('xrp');
    const { txid, webhook } = await deposit(77n, '0');
    const notification = await read(provider, webhook);
    expect(await read(provider, webhook)).toEqual(notification);
    expect(await provider.incoming([chain], notification)).toEqual([
      {
        chain: 'xrp',
        txHash: txid,
        index: null,
        from,
        to: wallet.address,
        contract: null,
        units: 77n,
        memo: '0',
      },
    ]);

    const said = JSON.parse(webhook.body);
    for (const changes of [
      { transfer: 'f'.repeat(32) },
      { transfer: '../..' },
      { wallet: 'other' },
      { coin: 'btc' },
      { simulation: true },
    ]) {
      const other = await read(provider, signed(JSON.stringify({ ...said, ...changes })));
      expect(other.id).not.toBe(notification.id);
      expect(await provider.incoming([chain], other)).toEqual([]);
    }
  });

  test('the stand-in posts notifications that verify', async () => {
    const { provider, wallet, deposit } = await depositing('xrp');
    const refs = [];
    const receiver = await serveWithFaults({
      kindOf: () => 'read',
      async answer(request) {
        refs.push((await read(provider, request))?.walletRef);
        return jsonReply({});
      },
    });
    world.bitgo.webhooks.url = receiver.url;
    await deposit(1n);
    await expect.poll(() => refs, { timeout: 60_000 }).toContain(wallet.ref);
    world.bitgo.webhooks.url = null;
    await receiver.close();
  });

  test('only a configured secret signs a webhook', async () => {
    const { provider } = await depositing('xrp', { provider: { webhookSecret: ['old', 'new'] } });
    for (const secret of ['old', 'new'])
      expect(await read(provider, signed('not json', secret))).not.toBeNull();
    for (const forged of [
      signed('{}', 'other'),
      { ...signed('{}', 'new'), body: '{ }' },
      { body: '{}', headers: {} },
      { body: '{}', headers: { 'x-signature-sha256': 'zz' } },
    ]) {
      expect(await read(provider, forged)).toBeNull();
    }
    const unset = await depositing('xrp', { provider: { webhookSecret: undefined } });
    expect(await read(unset.provider, signed('{}', ''))).toBeNull();
  });

  test('a listing pages through them all, and leaves out withdrawals', async () => {
    const { provider, chain, wallet, symbol, newAddress, network, deposit } =
      await depositing('xrp');
    let { cursor } = await provider.listIncoming(chain, null);
    await world.bitgo.pay(wallet.ref, { to: newAddress(), symbol, units: 100n });
    network.held = false;
    await Promise.all([1n, 2n, 3n, 4n, 5n, 6n].map((units) => deposit(units)));
    world.bitgo.routes.maxPageSize = 1;
    const found = [];
    for (let calls = 0; calls < 2; calls += 1) {
      const listed = await provider.listIncoming(chain, JSON.parse(JSON.stringify(cursor)));
      found.push(...listed.incoming.map(({ units }) => units));
      cursor = listed.cursor;
    }
    expect(found.sort()).toEqual([1n, 2n, 3n, 4n, 5n, 6n]);
  });

  test('the cursor waits for a deposit that is short of confirmations', async () => {
    const DAY = 86_400_000;
    const runtime = { ...testRuntime(), clock: { now: () => Date.now() - 2 * DAY } };
    const { provider, chain, network, deposit } = await depositing('bitcoin', {}, runtime);
    const { txid, webhook } = await deposit(5n);
    const transfer = world.bitgo.enterprise.transfers.find((one) => one.txid === txid);
    transfer.updatedAt -= DAY;
    await deposit(6n);
    const first = await provider.listIncoming(chain, null);
    const early = await provider.listIncoming(chain, first.cursor);
    expect(early.incoming).toEqual([]);
    expect(await provider.incoming([chain], await read(provider, webhook))).toEqual([]);

    network.held = false;
    await vi.waitUntil(() => transfer.inclusion.confirmations >= 6, { timeout: 60_000 });
    expect((await provider.listIncoming(chain, early.cursor)).incoming).toContainEqual(
      expect.objectContaining({ txHash: txid, units: 5n }),
    );
  });
});

describe('availability', () => {
  test.each([true, false])(
    'a 429 is a certain refusal and a rest (Retry-After: %s)',
    async (retryAfter) => {
      world.bitgo.enterprise.quirks.retryAfter = retryAfter;
      const { symbol, newAddress, newWallet } = simulated(world.bitgo, 'xrp');
      const driver = await drive(await newWallet());
      const slot = await driver.stage(driver.pay({ to: newAddress(), symbol, units: 1n }));
      world.bitgo.requestsPerMinute = 1;
      const reason = { code: 'provider_rate_limited' };
      expect(await driver.send([slot])).toMatchObject([{ result: 'not-sent', reason }]);
      await driver.run(() => !driver.sender.available());
      expect(driver.slots).toHaveLength(1);
    },
  );

  test('silence is a timeout with an unknown outcome', async () => {
    const { network, symbol, newAddress, newWallet } = simulated(world.bitgo, 'xrp');
    const wallet = await newWallet();
    const driver = await drive(wallet);
    const to = newAddress();
    const slot = await driver.stage(driver.pay({ to, symbol, units: 3n }));
    const patient = driver.sender;
    driver.sender = (await wallet.open(undefined, { timeout: '1s' })).sender;
    world.bitgo.faults.choose = (call) =>
      call === 'send' ? { kind: 'delay', ms: 1500 } : undefined;
    const reason = { code: 'provider_timeout' };
    expect(await driver.send([slot])).toMatchObject([{ result: 'unknown', reason }]);
    driver.sender = patient;
    await driver.settle();
    expect(await network.balance(to, network.coin)).toBe(3n);
  });
});

test.each([
  ['hot', true],
  ['custodial', false],
])('a %s multisig wallet says whether a resend signs', async (type, signsAtSend) => {
  const { sender } = await (await world.newWallet(type)).open();
  await sender.check();
  expect(sender.capabilities()).toMatchObject({ signsAtSend });
});
