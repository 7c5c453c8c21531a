import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type LocalBitgo, startBitgo } from '../../src/sandbox/bitgo/index.ts';
import { type LocalEvm, NodeError, startEvm } from '../../src/sandbox/evm/index.ts';
import { type LocalFireblocks, startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway, spawnGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { depositsAt, newDepositor, payIn, startScreener, TIMEOUT_MS } from './scene.ts';

vi.setConfig({ testTimeout: TIMEOUT_MS });

const XRP = {
  vault: 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh',
  sender: 'rGWrZyQqhTp9Xu7G5Pkayo7bXjH4k4QYpf',
};

describe.skipIf(!needPostgres('detecting deposits'))('detecting deposits', () => {
  let evm: LocalEvm;
  let ton: Awaited<ReturnType<typeof startTon>>;
  let fireblocks: LocalFireblocks;
  let bitgo: LocalBitgo;
  let vaults: Record<'ann' | 'bob' | 'house', Awaited<ReturnType<LocalFireblocks['createVault']>>>;
  let custodial: Awaited<ReturnType<LocalBitgo['createWallet']>>;
  let database: Awaited<ReturnType<typeof createDatabase>>;
  let gateway: Awaited<ReturnType<typeof spawnGateway>>;
  let deposits: ReturnType<typeof depositsAt>;
  let settings: Record<string, unknown> & { chains: Record<string, object> };
  let hotWallet: string;
  let screener: Awaited<ReturnType<typeof startScreener>>;

  async function start(changes: object) {
    gateway = await spawnGateway({ ...settings, ...changes });
    deposits = depositsAt(gateway.api);
  }

  const register = (address: string, userId: string) =>
    success(deposits.register({ chain: 'eth', address, userId }));
  const available = async (user: string, asset = 'USDC') =>
    (await gateway.api.balance(user, asset)).available;
  const foundFor = async (userId: string) => {
    const [deposit] = await eventually(
      () => deposits.list({ userId }),
      ([first]) => first?.status === 'CREDITED',
      TIMEOUT_MS,
    );
    return deposit ?? expect.unreachable();
  };

  const flaggedFor = async (userId: string) => {
    const sender = await newDepositor(evm);
    screener.verdicts.set(sender.address, 'hit');
    const { id } = await success(deposits.report({ ...(await payIn(evm, sender)), userId }));
    return (await deposits.until(id, 'QUARANTINED')).id;
  };

  beforeAll(async () => {
    [evm, ton, fireblocks, database] = await Promise.all([
      startEvm(),
      startTon(),
      startFireblocks(),
      createDatabase('postgres'),
    ]);
    bitgo = await startBitgo({ evm });
    screener = await startScreener();
    const vault = () => fireblocks.createVault(evm);
    vaults = { ann: await vault(), bob: await vault(), house: await vault() };
    custodial = await bitgo.createWallet({ type: 'custodial' });
    const pool = { wallets: 1, coin: 0n, token: 0n };
    const { config, wallets } = await fundedChain(evm, pool, { backend: 'self' });
    hotWallet = wallets[0]?.address as string;
    // Only `house` is a lane. The other two vaults are where users deposit.
    const lanes = { ...config.wallets, house: vaults.house.config, custodial: custodial.config };
    const xrp = {
      family: 'xrp',
      backend: fireblocks.name,
      assets: { XRP: { decimals: 6, refs: { [fireblocks.name]: 'XRP' } } },
      wallets: { vault: { backend: fireblocks.name, ref: '99', address: XRP.vault } },
    };
    settings = {
      database: database.setting,
      policy: { ...screener.policy, reviewQuorum: 2 },
      providers: { [fireblocks.name]: fireblocks.config, [bitgo.name]: bitgo.config },
      chains: {
        eth: { ...bitgo.withRefs(fireblocks.chainConfig(evm, config)), wallets: lanes },
        ton: (await fundedChain(ton, pool)).config,
        xrp,
      },
    };
    await start({ deposits: { pollInterval: '100ms', listInterval: '1h' } });
    for (const { webhooks, name } of [fireblocks, bitgo]) {
      webhooks.url = `${gateway.url}/v1/providers/${name}/webhook`;
    }
  }, TIMEOUT_MS);

  afterAll(async () => {
    await gateway?.kill();
    await Promise.all([bitgo?.close(), fireblocks?.close(), screener?.close()]);
    await Promise.all([evm?.close(), ton?.close(), database?.remove()]);
  });

  describe.concurrent('while the gateway runs', () => {
    test('the watcher finds the coin and a token at a registered address, and nowhere else', async () => {
      const [sender, to] = [await newDepositor(evm), evm.newAddress()];
      await register(to.toLowerCase(), 'watched');
      const elsewhere = await payIn(evm, sender);
      for (const asset of ['ETH', 'USDC']) {
        const { txHash } = await payIn(evm, sender, { to, asset, amount: '1.25' });
        const deposit = await deposits.found(txHash, 'CREDITED');
        expect(deposit).toMatchObject({ from: sender.address, to, seenBy: ['chain'] });
        expect(await available('watched', asset)).toBe('1.25');
      }
      expect(await deposits.list({ txHash: elsewhere.txHash })).toEqual([]);
    });

    test('a transfer seen by Fireblocks, the watcher and an indexer is one deposit', async () => {
      await register(vaults.ann.address, 'ann');
      fireblocks.deposit(await newDepositor(evm), vaults.ann, {
        symbol: 'USDC',
        units: 7_000_000n,
      });
      const { id, txHash, to } = await foundFor('ann');
      const shouted = `0x${txHash.slice(2).toUpperCase()}`;
      const report = { chain: 'eth', txHash: shouted, index: 41, to, asset: 'USDC', amount: '7.0' };
      expect((await deposits.report(report)).response.status).toBe(200);
      const { seenBy } = await deposits.until(id, (one) => one.seenBy.length === 3);
      expect(seenBy.sort()).toEqual(['api', 'chain', 'fireblocks']);
      expect(await available('ann')).toBe('7');
    });

    test('a deposit with no user is quarantined, and a top-up is no deposit', async () => {
      const sender = await newDepositor(evm);
      const topUp = fireblocks.deposit(sender, vaults.house, { symbol: 'USDC', units: 1n });
      await eventually(() => topUp.status === 'COMPLETED');
      const stray = fireblocks.deposit(sender, vaults.bob, { symbol: 'USDC', units: 2_000_000n });
      const { id, reason } = await deposits.found(
        await eventually(() => stray.broadcast?.hash),
        'QUARANTINED',
      );
      expect(reason?.code).toBe('unknown_user');
      expect(await deposits.list({ txHash: topUp.broadcast.hash })).toEqual([]);
      expect((await deposits.release(id)).error?.code).toBe('unknown_user');
      await success(deposits.release(id, 'bob'));
      expect((await deposits.release(id, 'mallory')).error?.code).toBe('user_conflict');
      expect(await available('bob')).toBe('2');
    });

    test("BitGo's webhook is looked up", async () => {
      const sender = await newDepositor(evm);
      const { txHash } = await payIn(evm, sender, { to: custodial.address });
      // It reached a lane, so it is the house's: all that shows is that it was asked about.
      const settled = `select from incoming where provider = 'bitgo' and tx_hash = '${txHash}' and due_at is null`;
      await eventually(async () => (await queryOnce(database.setting, settled)).rowCount);
      expect(await deposits.list({ txHash })).toEqual([]);
    });

    test('a report that the chain does not bear out stores nothing', async () => {
      const report = { ...(await payIn(evm, await newDepositor(evm))), userId: 'liar' };
      const refusals = {
        transfer_not_found: [{ amount: '50' }, { from: evm.newAddress() }],
        transaction_not_found: [{ txHash: `0x${'1'.repeat(64)}` }],
        invalid_amount: [{ amount: '0' }, { amount: '1.0000001' }],
        invalid_address: [{ to: '0x12' }],
        invalid_memo: [{ memo: '7' }],
        unknown_asset: [{ asset: 'DOGE' }],
        unknown_chain: [{ chain: 'mars' }],
        invalid_request: [{ txHash: 'a b' }, { userId: 'sluice:house' }],
      };
      for (const [code, changes] of Object.entries(refusals)) {
        for (const change of changes) {
          expect((await deposits.report({ ...report, ...change })).error?.code).toBe(code);
        }
      }
      expect(await deposits.list({ userId: 'liar' })).toEqual([]);
      await success(deposits.report(report));
      expect((await deposits.report({ ...report, userId: 'x' })).error?.code).toBe('user_conflict');
    });

    test("an address has one user, and is none of Sluice's wallets", async () => {
      const request = { chain: 'eth', address: evm.newAddress(), userId: 'first' };
      expect((await deposits.register(request)).response.status).toBe(201);
      expect((await deposits.register(request)).response.status).toBe(200);
      const taken = await deposits.register({ ...request, userId: 'second' });
      expect(taken.error?.code).toBe('user_conflict');
      const own = await deposits.register({ ...request, address: hotWallet });
      expect(own.error?.code).toBe('invalid_address');
    });

    test('on a chain that Sluice cannot read, a memo names the user and an index the transfer', async () => {
      await success(
        deposits.register({ chain: 'xrp', address: XRP.vault, memo: '7', userId: 'tag' }),
      );
      const txHash = 'AB'.repeat(32);
      const report = { chain: 'xrp', txHash, to: XRP.vault, memo: '7', asset: 'XRP', amount: '3' };
      const statusOf = async (change: object) =>
        (await deposits.report({ ...report, ...change })).response.status;
      const racing = await Promise.all([0, 0, 0, 1].map((index) => statusOf({ index })));
      expect(racing.sort()).toEqual([200, 200, 201, 201]);
      expect(await statusOf({ txHash: txHash.toLowerCase(), amount: '6' })).toBe(200);
      expect(await statusOf({ index: 1, amount: '4' })).toBe(409);
      for (const { id } of await deposits.list({ userId: 'tag' }))
        await deposits.until(id, 'CREDITED');
      expect(await available('tag', 'XRP')).toBe('6');

      for (const change of [{ memo: null }, { memo: '8', index: 0 }]) {
        const { error } = await deposits.report({ ...report, ...change, userId: 'tag' });
        expect(error?.code).toBe('possible_duplicate');
      }
      const other = { txHash: 'CD'.repeat(32), memo: null, from: XRP.sender };
      const untagged = await success(deposits.report({ ...report, ...other }));
      await deposits.until(untagged.id, 'QUARANTINED');
    });

    test('a freeze on a user holds the refund of their deposit', async () => {
      const id = await flaggedFor('iced');
      const body = { userId: 'iced', note: 'Court order' };
      const operator = gateway.api.as('operator');
      const freeze = await success(operator.POST('/v1/freezes', { body }));
      await success(deposits.refund(id, evm.newAddress()));
      const { refunds } = await deposits.until(id, (one) => one.refunds[0]?.withdrawalId);
      const held = await gateway.api.until(
        refunds[0]?.withdrawalId ?? '',
        ({ reason }) => reason?.code === 'frozen',
      );
      expect(held).toMatchObject({ kind: 'refund', status: 'HELD' });

      const at = ({ id }: { id: string }) => ({ params: { path: { id } } });
      await success(operator.POST('/v1/withdrawals/{id}/cancel', at(held)));
      await success(operator.POST('/v1/freezes/{id}/lift', at(freeze)));
      await deposits.until(id, ({ status, saga }) => status === 'QUARANTINED' && saga.endedAt);
    });

    test('it takes the review quorum to release a flagged deposit', async () => {
      const id = await flaggedFor('doubted');
      await success(deposits.release(id));
      expect(await success(deposits.release(id))).toMatchObject({
        status: 'QUARANTINED',
        approvals: [{ actor: 'approver' }],
      });
      expect(await available('doubted')).toBe('0');
      const call = { params: { path: { id } }, body: { note: 'Agreed' } };
      await success(gateway.api.as('approver-2').POST('/v1/deposits/{id}/release', call));
      expect(await available('doubted')).toBe('5');
    });

    test('on TON, the several hashes of one transfer are one deposit', async () => {
      const [sender, to] = [await ton.newWallet(), ton.newAddress()];
      await ton.fund(sender.address, ton.coin, 10n ** 10n);
      const txHash = await ton.pay(sender, { to, symbol: ton.coin, units: 10n ** 9n, memo: 'hi' });
      const report = { chain: 'ton', to, asset: ton.coin, amount: '1', userId: 'tom' };
      const { data } = await eventually(
        () => deposits.report({ ...report, txHash }),
        (reply) => reply.data,
      );
      const [endpoint] = ton.config.rpc as string[];
      const params = { address: to, limit: 1, archival: true };
      const body = JSON.stringify({ id: 1, jsonrpc: '2.0', method: 'getTransactions', params });
      const { result } = await (await fetch(endpoint as string, { method: 'POST', body })).json();
      const arrival = result[0].transaction_id.hash;
      expect((await success(deposits.report({ ...report, txHash: arrival }))).id).toBe(data?.id);
      expect(await foundFor('tom')).toMatchObject({ id: data?.id, memo: 'hi' });
    });
  });

  test("coin from a contract is one deposit, whether its balance or a provider's word is first", async () => {
    const { quirks } = evm.endpoint;
    quirks.missing = new Set(['debug_traceBlockByHash', 'trace_block']);
    onTestFinished(() => quirks.missing.clear());
    const [signer, multisig, to] = [
      await newDepositor(evm),
      await evm.newContractWallet(),
      evm.newAddress(),
    ];
    await evm.fund(multisig, 'ETH', 10n ** 19n);
    await register(to, 'twice');
    const comparedAfter = async (height: number) => {
      const compared = `select from deposit_balances where address = '${to}' and height >= ${height}`;
      await eventually(
        async () => (await queryOnce(database.setting, compared)).rowCount,
        Boolean,
        TIMEOUT_MS,
      );
    };
    const pay = (units: bigint) => evm.payThrough(multisig, signer, { to, symbol: 'ETH', units });
    const providerSays = (txHash: string, units: bigint) =>
      queryOnce(
        database.setting,
        `insert into incoming (id, provider, chain, tx_hash, recipient, units, due_at)
         values (gen_random_uuid(), 'fireblocks', 'eth', '${txHash}', '${to}', ${units}, now())`,
      );
    await comparedAfter(0);

    const first = await pay(10n ** 18n);
    const [found] = await eventually(
      () => deposits.list({ userId: 'twice' }),
      ({ length }) => length,
      TIMEOUT_MS,
    );
    await providerSays(first, 10n ** 18n);
    await deposits.until(found?.id ?? '', ({ seenBy }) => seenBy.includes('fireblocks'));

    quirks.intercept = ({ params }, answer) =>
      JSON.stringify(params?.[1] ?? '').includes('blockHash')
        ? Promise.reject(new NodeError('missing trie node'))
        : answer();
    const second = await pay(2n * 10n ** 18n);
    await providerSays(second, 2n * 10n ** 18n);
    await deposits.found(second, 'CREDITED');
    quirks.intercept = (_call, answer) => answer();
    await comparedAfter(evm.node.head);
    const all = await deposits.list({ userId: 'twice' });
    expect(all.map(({ amount, seenBy }) => [amount, ...seenBy])).toEqual([
      ['2', 'fireblocks'],
      ['1', 'balance', 'fireblocks'],
    ]);
  });

  test('a chain cannot be renamed while it has a deposit in quarantine', async () => {
    const { eth, ...others } = settings.chains;
    const stray = await success(deposits.report(await payIn(evm, await newDepositor(evm))));
    await deposits.until(stray.id, 'QUARANTINED');
    const renamed = { ...settings, deposits: {}, chains: { ...others, main: eth } };
    await expect(runGateway(renamed)).rejects.toThrow(/deposits on eth .* renames that chain/);
  });

  test('a transfer that a reorg undoes is never credited', async () => {
    const sender = await newDepositor(evm);
    evm.node.stallFinality(true);
    onTestFinished(() => evm.node.stallFinality(false));
    const report = { ...(await payIn(evm, sender)), userId: 'reorged' };
    const { id, status } = await success(deposits.report(report));
    expect(status).toBe('CONFIRMING');
    await deposits.until(id, ({ saga }) => saga.step === 'confirm');

    // The same transaction lands again, and this time fails.
    const { raw } = evm.sent.find(({ hash }) => hash === report.txHash) ?? expect.unreachable();
    const receipt = await evm.call<{ blockNumber: string }>(
      'eth_getTransactionReceipt',
      report.txHash,
    );
    await evm.node.reorg(Number(receipt.blockNumber));
    await evm.setTokenHabit('reverts');
    onTestFinished(() => evm.setTokenHabit('honest'));
    await evm.node.accept(raw);
    evm.node.stallFinality(false);
    expect((await deposits.until(id, 'VOID')).reason?.code).toBe('transfer_not_found');
    expect(await deposits.postings(id)).toEqual([]);
  });

  test('what arrives while the gateway is down is found from the stored block and the listing', async () => {
    const [sender, to] = [await newDepositor(evm), evm.newAddress()];
    await register(to, 'absent');
    await gateway.kill();
    fireblocks.webhooks.url = null;
    const { txHash } = await payIn(evm, sender, { to });
    const missed = fireblocks.deposit(sender, vaults.bob, { symbol: 'ETH', units: 10n ** 18n });
    await eventually(() => missed.status === 'COMPLETED');
    await evm.node.mine(25);

    fireblocks.faults.choose = () => ({ kind: 'lose-request' });
    await start({ balances: 'external', deposits: { listInterval: '200ms' } });
    await deposits.watcher('eth:listing:fireblocks', 'FAILING');
    fireblocks.faults.heal();
    const watched = await deposits.found(txHash, 'CREDITED');
    const listed = await deposits.found(missed.broadcast?.hash, 'QUARANTINED');
    expect([watched.seenBy, listed.seenBy]).toEqual([['chain'], ['fireblocks']]);

    // The caller's ledger has the balances now, and learns of a credit from its event.
    await success(deposits.release(listed.id, 'absent'));
    expect(await deposits.postings(watched.id)).toEqual(['5 uncollected > external']);
    expect((await deposits.postings(listed.id)).at(-1)).toBe('1 quarantine > external');
    const history = async () =>
      (await gateway.api.events({ type: 'deposit.updated' }))
        .filter(({ data }) => data.id === watched.id)
        .map(({ data }) => data.status);
    await expect.poll(history, { timeout: 60_000 }).toEqual(['SCREENING', 'CREDITED']);
  });

  test('with deposits off, reads go on and writes say how to turn them on', async () => {
    await eventually(
      () => queryOnce(database.setting, 'select from sagas where ended_at is null'),
      ({ rowCount }) => rowCount === 0,
    );
    await gateway.stop();
    await start({});
    expect(await deposits.list({ userId: 'absent' })).toHaveLength(2);
    const request = { chain: 'eth', address: evm.newAddress(), userId: 'x' };
    expect((await deposits.register(request)).error?.code).toBe('deposits_disabled');
  });
});
