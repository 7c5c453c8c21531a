import { Address, toNano } from '@ton/core';
import { describe, expect, test } from 'vitest';
import { ton } from '../../../src/chains/ton/plugin.ts';
import { Jetton } from '../../../src/sandbox/ton/jetton.ts';
import { openChain, openSender, signerFor } from '../../conformance/open.ts';
import { bounceable, deploy, openLane, sdkClient, THROWS_42, useTon } from './scene.ts';

const local = useTon({ endpoints: 2 });

describe('receipts', () => {
  test.each(['TON', 'USDT'])(
    '%s is found by any of its hashes, with or without its source',
    async (symbol) => {
      const { wallet, driver } = await openLane(local);
      const { reader, settings } = driver.chain;
      const asset = settings.assets.get(symbol);
      const to = local.newAddress();
      const txHash = await local.pay(wallet, { to, symbol, units: 5000n, memo: 'order 1' });
      const fee =
        toNano(100) -
        (await local.balanceOf(wallet.address, 'TON')) -
        (asset.contract ? 0n : 5000n);
      await local.pay(wallet, { to, symbol, units: 1n });

      const holder = asset.contract
        ? await local.jetton.walletOf(Address.parse(to))
        : Address.parse(to);
      const departure = local.ledger.transactionsAt(Address.parse(wallet.address)).at(-2).hash();
      const arrival = local.ledger.transactionsAt(holder).at(-1).hash();
      for (const hash of [txHash, departure.toString('base64'), arrival.toString('hex')]) {
        for (const source of [wallet.address, undefined]) {
          expect(
            await reader.receipt({ txHash: hash, recipient: bounceable(to), asset, source }),
          ).toMatchObject({
            state: 'final',
            succeeded: true,
            feePayer: wallet.address,
            networkFee: fee,
            transfers: [
              {
                index: 0,
                from: wallet.address,
                to,
                contract: asset.contract,
                units: 5000n,
                memo: 'order 1',
              },
            ],
          });
        }
      }
      for (const query of [
        { txHash: 'nonsense' },
        { txHash: '0'.repeat(64) },
        { txHash, source: local.newAddress() },
      ]) {
        expect(await reader.receipt({ recipient: to, asset, ...query })).toEqual({
          state: 'unseen',
        });
      }
    },
  );

  test('a payment on its way credits nothing, and one that bounces has failed', async () => {
    const lane = await openLane(local);
    const { reader, settings } = lane.driver.chain;
    const recipient = bounceable(local.newAddress());
    local.ledger.delays = () => true;
    const slot = await lane.driver.stage(lane.pay('TON', toNano(1), recipient));
    await lane.driver.run(() => slot.seen?.progress === 'included');
    const query = {
      txHash: slot.attempts[0].txHash,
      recipient,
      asset: settings.coin,
      source: lane.wallet.address,
    };
    const { height } = slot.seen.inclusion;
    expect(await reader.receipt(query)).toMatchObject({ state: 'included', height, transfers: [] });

    local.ledger.delays = () => false;
    await lane.driver.settle();
    expect(await reader.receipt(query)).toMatchObject({
      state: 'final',
      succeeded: false,
      networkFee: slot.seen.networkFee,
      transfers: [],
    });
  });

  test("one jetton's transfer is not a credit of another", async () => {
    const { wallet, driver } = await openLane(local);
    const other = new Jetton(local.ledger, Address.parse(wallet.address), 6);
    const to = local.newAddress();
    const txHash = await local.pay(wallet, { to, symbol: 'USDT', units: 5n });
    const asset = { symbol: 'OTHER', decimals: 6, contract: other.master.toString() };
    const query = { txHash, recipient: to, asset, source: wallet.address };
    expect(await driver.chain.reader.receipt(query)).toMatchObject({ transfers: [] });
  });

  test('a standard wallet is not a contract', async () => {
    const { wallet, driver } = await openLane(local);
    await local.pay(wallet, { to: local.newAddress(), symbol: 'TON', units: 1n });
    const addresses = [wallet.address, local.newAddress(), deploy(local, THROWS_42)];
    const answers = addresses.map((address) => driver.chain.reader.isContract(address));
    expect(await Promise.all(answers)).toEqual([false, false, true]);
  });
});

describe('history', () => {
  test('a payment under pages of deposits is reported once', async () => {
    const { wallet, driver } = await openLane(local);
    await driver.history();
    const id = await local.pay(wallet, { to: local.newAddress(), symbol: 'TON', units: 1n });
    await Promise.all(Array.from({ length: 510 }, () => local.fund(wallet.address, 'TON', 1n)));
    expect(await driver.history()).toMatchObject([{ id, nonce: 0 }]);
    expect(await driver.history()).toEqual([]);
  });

  test('a lane with no cursor reports the seqnos that it has not used', async () => {
    const lane = await openLane(local);
    lane.pay('TON', 1000n);
    await lane.driver.settle();
    const id = await local.pay(lane.wallet, { to: local.newAddress(), symbol: 'TON', units: 1n });
    expect(await lane.driver.history()).toMatchObject([{ id, nonce: 1 }]);
  });

  test('the rent that dust makes a wallet pay is within maxRent', async () => {
    const lane = await openLane(local);
    lane.pay('TON', 1000n);
    await lane.driver.settle();
    const before = await lane.driver.sender.balances('final');
    local.ledger.skewSeconds += 300 * 86_400;
    await local.fund(lane.wallet.address, 'TON', 1n);
    await local.fund(lane.wallet.address, 'TON', 1n);
    const after = await lane.driver.sender.balances('final');
    const shortfall = before.units.get('TON') - after.units.get('TON');
    expect(shortfall).toBeGreaterThan(0n);
    expect(shortfall).toBeLessThanOrEqual(after.maxRent);
  });
});

describe('endpoints', () => {
  test.each([
    [
      'is down',
      (faults) => {
        faults.choose = () => ({ kind: 'lose-request' });
      },
    ],
    [
      'is far behind',
      (faults) => {
        faults.lag = local.ledger.height;
      },
    ],
  ])('the second pays while the first %s', async (_, harm) => {
    const lane = await openLane(local);
    harm(local.faults);
    const withdrawal = lane.pay('USDT', 5n);
    await lane.driver.settle();
    expect(await lane.received(withdrawal)).toBe(5n);
    expect(lane.driver.chain.reader.endpoints().map(({ healthy }) => healthy)).toEqual([
      false,
      true,
    ]);
  });

  test('a refusal after a lost reply is not a certain "not sent"', async () => {
    const lane = await openLane(local);
    const slot = await lane.driver.stage(lane.pay('TON', 1000n));
    local.faults.choose = (call) => (call === 'send' ? { kind: 'lose-reply' } : undefined);
    local.endpoints[1].faults.lag = local.ledger.height;
    expect(await lane.driver.send([slot])).toMatchObject([{ result: 'unknown' }]);
  });

  test('an endpoint that asks for a rest gets no call meanwhile', async () => {
    const lane = await openLane(local);
    let calls = 0;
    local.faults.choose = () => {
      calls += 1;
      return { kind: 'refuse', status: 429, retryAfterSeconds: 200 };
    };
    await lane.driver.sender.nonces();
    await lane.driver.until(() => calls > 0);
    await lane.driver.sender.balances('final');
    calls = 0;
    lane.pay('TON', 1000n);
    await lane.driver.settle();
    expect(calls).toBe(0);
  });

  test('requests keep to requestsPerSecond, and carry the credentials of the URL', async () => {
    const rpc = `${local.config.rpc[0].replace('//', '//me:p%40ss@')}?api_key=k3y`;
    const { reader } = await openChain(ton, { ...local.config, rpc, requestsPerSecond: '20' });
    const seen = [];
    local.faults.choose = (_, { headers }) => void seen.push(headers);
    const started = performance.now();
    await Promise.all(Array.from({ length: 6 }, () => reader.isContract(local.newAddress())));
    expect(performance.now() - started).toBeGreaterThan((seen.length - 1) * 48);
    expect(seen[0]).toMatchObject({
      'x-api-key': 'k3y',
      authorization: `Basic ${btoa('me:p@ss')}`,
    });
  });

  test.each([
    ['global id -3, not -239', () => ({ network: 'mainnet' })],
    [
      'USDT has 6 decimals, not 9',
      ({ TON, USDT }) => ({ assets: { TON, USDT: { ...USDT, decimals: '9' } } }),
    ],
    [
      'not a jetton master',
      ({ TON, USDT }) => ({ assets: { TON, USDT: { ...USDT, contract: local.newAddress() } } }),
    ],
  ])('the checks say: %s', async (message, change) => {
    const open = () => openChain(ton, { ...local.config, ...change(local.config.assets) });
    await expect((await open()).reader.check()).rejects.toThrow(message);
    const chain = await open();
    const sender = openSender(ton, chain, await signerFor(chain, (await local.newWallet()).key));
    const said = await sender.balances('spendable').then(
      ({ faults }) => faults?.get('USDT')?.message,
      (error) => error.message,
    );
    expect(said).toContain(message);
  });

  test("the SDK's own client can read the local chain", async () => {
    const { wallet } = await openLane(local);
    await local.pay(wallet, { to: local.newAddress(), symbol: 'TON', units: 1n });
    const [client, address] = [sdkClient(local), Address.parse(wallet.address)];
    expect(await client.getBalance(address)).toBe(await local.balanceOf(wallet.address, 'TON'));
    expect(await client.getTransactions(address, { limit: 5 })).toHaveLength(2);
    expect((await client.runMethod(address, 'seqno')).stack.readNumber()).toBe(1);
    expect((await client.getMasterchainInfo()).workchain).toBe(-1);
  });
});

test('a signature by another key is never stored', async () => {
  const { wallet, driver } = await openLane(local);
  const [right, wrong] = [
    await signerFor(driver.chain, wallet.key),
    await signerFor(driver.chain, '11'.repeat(32)),
  ];
  driver.sender = openSender(ton, driver.chain, { ...right, sign: wrong.sign });
  driver.pay({ to: local.newAddress(), symbol: 'TON', units: 1n });
  expect(await driver.prepare()).toMatchObject({
    drafts: [],
    refusals: [{ reason: { code: 'bad_signature' } }],
  });
});
