import { encodeFunctionData, formatUnits, type Hex, parseEther } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { NodeError, Token } from '../../src/sandbox/evm/index.ts';
import { keyOf, success } from '../support/api.ts';
import { backUp } from '../support/backup.ts';
import { runCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { prepareSite, refusal } from '../support/site.ts';
import { depositsAt, newDepositor, payIn, startScreener, TIMEOUT_MS } from './scene.ts';

const GUARDIAN = `0x${'1'.repeat(40)}`;
const note = 'Checked';

/** A wallet with gas and no tokens, which collects above 50 USDC or 0.1 ETH. */
async function start(chain = {}) {
  const screener = await startScreener();
  onTestFinished(screener.close);
  const site = await prepareSite({
    wallets: [{ ETH: '1' }],
    chain: { collect: { wallet: 'hot-1', guardian: GUARDIAN }, ...chain },
    config: { deposits: { pollInterval: '100ms' }, policy: screener.policy },
  });
  const { evm } = site;
  const assets = site.chain.assets as Record<string, object>;
  Object.assign(assets.USDC as object, { collectAbove: '50' });
  Object.assign(assets.ETH as object, { collectAbove: '0.1', minimumDeposit: '0.0001' });
  const [honest, tainted] = [await newDepositor(evm), await newDepositor(evm)];
  screener.verdicts.set(tainted.address, 'hit');
  const gasWallet = await newDepositor(evm);
  site.chain.gasWallets = gasWallet.address;
  await site.start();

  const until = <Value>(read: () => Promise<Value>, holds?: (value: Value) => unknown) =>
    eventually(read, holds, TIMEOUT_MS);
  const holdings = async (address: string) => {
    const params = { query: { chain: 'eth', address } };
    return (await success(site.api.as('viewer').GET('/v1/holdings', { params }))).data;
  };
  return {
    site,
    evm,
    honest,
    tainted,
    gasWallet,
    until,
    holdings,
    async make(userId: string) {
      const body = { chain: 'eth', userId };
      return (await success(site.api.as('ledger').POST('/v1/deposit-addresses', { body }))).address;
    },
    async deposit(from: typeof honest, to: string, amount: string, asset = 'USDC') {
      const { txHash } = await payIn(evm, from, { to, amount, asset });
      return depositsAt(site.api).found(txHash, from === honest ? 'CREDITED' : 'QUARANTINED');
    },
    holds: (address: string, units: bigint, asset = 'USDC') =>
      until(
        () => evm.balanceOf(address, asset),
        (held) => held === units,
      ),
    order: (address: string, key = 'approver', asset?: string) =>
      site.api.as(key).POST('/v1/collections', { body: { chain: 'eth', address, asset, note } }),
    /** Waits until the ledger has these USDC balances, and agrees with itself and the chain. */
    booksShow: (wanted: Record<string, string>) =>
      until(
        async () => ({
          ...(await site.api.reconcile()),
          totals: await Promise.all(Object.keys(wanted).map((name) => site.total(name, 'USDC'))),
        }),
        ({ ok, totals }) =>
          ok && `${totals}` === `${Object.values(wanted).map((one) => parseEther(one))}`,
      ),
  };
}

test('small money waits until a wallet needs it, and tainted money until an approver says', {
  timeout: 2 * TIMEOUT_MS,
}, async () => {
  const { site, evm, honest, tainted, make, deposit, holds, holdings, order, until, booksShow } =
    await start();
  const [bob, carol] = [await make('bob'), await make('carol')];

  await deposit(honest, bob, '30');
  await until(
    () => holdings(bob),
    ([one]) => one?.clean === '30',
  );
  await site.blocksPass();
  expect(await holdings(bob)).toMatchObject([{ amount: '30', collectionId: null }]);
  await site.reach('FINALIZED', { amount: '20' });
  await holds(bob, 0n);

  // Coin that is too little to screen is screened after all once it blocks a collection.
  const dave = await make('dave');
  const { txHash } = await payIn(evm, honest, { to: dave, amount: '0.00001', asset: 'ETH' });
  await depositsAt(site.api).found(txHash, 'BELOW_MINIMUM');
  await deposit(honest, dave, '60');
  await holds(dave, 0n);
  await depositsAt(site.api).found(txHash, 'CREDITED');

  const dust = await deposit(tainted, carol, '0.001', 'ETH');
  await deposit(tainted, carol, '5');
  await deposit(honest, carol, '60');
  await until(
    () => holdings(carol),
    (all) => all.some(({ obstacle }) => obstacle?.code === 'coin_in_the_way'),
  );
  expect(await refusal(order(carol, 'operator'))).toBe('403 forbidden');
  expect(await refusal(order(carol, 'approver', 'USDC'))).toBe('409 cannot_collect');
  expect(await refusal(order(bob))).toMatch(/409 (nothing_to_collect|collection_in_progress)/);
  expect(await refusal(order(honest.address))).toBe('409 cannot_collect');
  const env = { SLUICE_URL: site.api.url, SLUICE_KEY: keyOf('approver') };
  const ordered = await runCli(`holdings collect eth ${carol} --asset ETH --note ${note}`, { env });
  expect(ordered).toMatchObject({ code: 0, out: expect.stringContaining('0.001 ETH') });
  await holds(carol, 0n, 'ETH');
  await holds(carol, 5_000_000n);
  expect((await depositsAt(site.api).read(dust.id)).status).toBe('QUARANTINED');

  await evm.setTokenHabit('takes-fee');
  await site.api.drained();
  const [last] = await until(async () => (await order(carol)).data?.data);
  const { delivered } = await site.api.until(last?.id ?? '', 'FINALIZED');
  expect(Number(delivered)).toBeLessThan(5);
  await evm.setTokenHabit('honest');
  const wallet = formatUnits(await evm.balanceOf(site.wallet.address, 'USDC'), 6);
  await booksShow({ uncollected: '0', 'house:treasury': '0', 'wallet:eth:hot-1': wallet });
  const arrivals = (await site.entries('wallet:eth:hot-1')).filter(
    ({ kind }) => kind === 'arrival',
  );
  expect(arrivals).toMatchObject([{ asset: 'ETH', amount: '1' }]);

  const stray = evm.newAddress();
  const call = (functionName: 'mint' | 'balanceOf', ...args: unknown[]) => ({
    to: stray,
    data: encodeFunctionData({ abi: Token.abi, functionName, args } as never) as Hex,
  });
  await evm.node.cheat('anvil_setCode', stray, Token.code);
  await evm.node.transact(call('mint', bob, 77n));
  const recover = (contract: string) =>
    site.api
      .as('operator')
      .POST('/v1/collections/recover', { body: { chain: 'eth', address: bob, contract, note } });
  expect(await refusal(recover(evm.tokenAddress.toLowerCase()))).toBe('400 invalid_request');
  const [recovery] = await until(async () => (await recover(stray)).data?.data);
  await site.api.until(recovery?.id ?? '', 'FINALIZED');
  const held = await evm.call('eth_call', call('balanceOf', site.wallet.address), 'latest');
  expect(BigInt(held)).toBe(77n);
  expect((await site.api.reconcile()).findings).toEqual([]);
});

test("an operator's own sweep is a collection, and money that goes elsewhere is a finding", {
  timeout: 2 * TIMEOUT_MS,
}, async () => {
  const { site, evm, honest, gasWallet, make, deposit, until, holdings, booksShow } = await start();
  const own = await evm.newWallet();
  await evm.fund(own.address, 'ETH', parseEther('0.1'));
  await success(
    depositsAt(site.api).register({ chain: 'eth', address: own.address, userId: 'bob' }),
  );
  await deposit(honest, own.address, '100');
  await booksShow({ uncollected: '100' });
  await payIn(evm, own, { to: site.wallet.address, amount: '70' });
  await booksShow({ uncollected: '30', 'wallet:eth:hot-1': '70', 'house:treasury': '0' });

  const found = (code: string, address: string) =>
    until(
      () => site.api.reconcile(),
      ({ findings }) => findings.some((one) => one.code === code && one.message.includes(address)),
    );
  const accept = (address: string) =>
    success(
      site.api
        .as('operator')
        .POST('/v1/holdings/accept', { body: { chain: 'eth', address, note } }),
    );
  await payIn(evm, own, { amount: '10' });
  await found('deposit_shortfall', own.address);
  await accept(own.address);
  await booksShow({ uncollected: '20', 'house:unexplained': '10' });

  const dave = await make('dave');
  await payIn(evm, gasWallet, { to: dave, amount: '0.01', asset: 'ETH' });
  const [gas] = await until(
    () => holdings(dave),
    ({ length }) => length,
  );
  expect(gas).toMatchObject({ asset: 'ETH', amount: '0', surplus: '0.01', finding: null });

  // With no transaction and no log, only a balance shows it.
  const carol = await make('carol');
  await deposit(honest, carol, '0.05', 'ETH');
  await evm.node.cheat('anvil_setBalance', carol, '0x0');
  await found('deposit_shortfall', carol);
  await accept(carol);
  await evm.setTokenHabit('moves-silently');
  await payIn(evm, honest, { to: carol, amount: '80' });
  await found('deposit_surplus', carol);
  expect(await holdings(carol)).toMatchObject([{ asset: 'USDC', amount: '0', surplus: '80' }]);
  const headers = { authorization: `Bearer ${keyOf('viewer')}` };
  const metrics = await (await fetch(`${site.api.url}/metrics`, { headers })).text();
  expect(metrics).toContain('sluice_uncollected{chain="eth",asset="USDC"} 20\n');
  expect(metrics).toContain('sluice_deposit_findings{chain="eth",asset="USDC"} 1\n');
});

test.runIf(needPostgres('coin after a collection')).each(['no traces', 'traces'])(
  'with %s, coin from a contract is found though a larger collection left just before it',
  { timeout: 2 * TIMEOUT_MS },
  async (traces) => {
    const { site, evm, honest, make, deposit, holds, until } = await start({
      traceEveryBlock: `${traces === 'traces'}`,
    });
    if (traces === 'no traces') {
      evm.endpoint.quirks.missing = new Set(['debug_traceBlockByHash', 'trace_block']);
    }
    const [bob, multisig] = [await make('bob'), await evm.newContractWallet()];
    await evm.fund(multisig, 'ETH', parseEther('1'));
    const compared = `select from deposit_balances where contract = '' and height is not null`;
    await until(async () => (await queryOnce(`${site.config.database}`, compared)).rowCount);

    // No balance is read between the collection and the next deposit.
    const { quirks } = evm.endpoint;
    quirks.intercept = ({ params }, answer) =>
      JSON.stringify(params ?? [])
        .toLowerCase()
        .includes(bob.slice(2).toLowerCase()) &&
      JSON.stringify(params?.[1] ?? '').includes('blockHash')
        ? Promise.reject(new NodeError('busy'))
        : answer();
    await deposit(honest, bob, '2', 'ETH');
    await holds(bob, 0n, 'ETH');
    await evm.payThrough(multisig, honest, { to: bob, symbol: 'ETH', units: parseEther('0.05') });
    await site.blocksPass(12);
    const paidBy = evm.node.head;
    quirks.intercept = (_call, answer) => answer();

    const passed = `${compared} and height > ${paidBy}`;
    await until(async () => (await queryOnce(`${site.config.database}`, passed)).rowCount);
    const all = await depositsAt(site.api).list({ userId: 'bob' });
    expect(all.map(({ amount }) => amount)).toEqual(['0.05', '2']);
    expect(await site.total('uncollected', 'ETH')).toBe(parseEther('0.05'));
    expect((await site.api.reconcile()).findings).toEqual([]);
  },
);

test('a collection that a backup forgot takes no later deposit, and is not house money', {
  timeout: 2 * TIMEOUT_MS,
}, async () => {
  const { site, evm, honest, tainted, make, deposit, holds, until, holdings, booksShow } =
    await start();
  const bob = await make('bob');
  const freeze = await success(site.api.as('operator').POST('/v1/freezes', { body: { note } }));
  const lift = () =>
    success(
      site.api
        .as('operator')
        .POST('/v1/freezes/{id}/lift', { params: { path: { id: freeze.id } }, body: { note } }),
    );
  await deposit(honest, bob, '100');
  const [planned] = await until(
    () => holdings(bob),
    ([one]) => one?.collectionId,
  );
  await site.stop();
  const copy = await backUp(`${site.config.database}`);
  await site.start();
  await lift();
  await holds(bob, 0n);
  await deposit(tainted, bob, '200');
  const carol = await make('carol');
  await site.stop();

  site.config.database = copy;
  await site.start();
  await lift();
  await site.lane({ status: 'PAUSED' });
  await site.sync();
  expect(await make('carol')).toBe(carol);
  await site.api.until(planned?.collectionId ?? '', 'CANCELLED');
  await booksShow({ uncollected: '200', 'wallet:eth:hot-1': '100', 'house:treasury': '0' });
  expect(await evm.balanceOf(bob, 'USDC')).toBe(200_000_000n);

  // The forgotten one's amount is no reason to doubt the next.
  await deposit(honest, bob, '100');
  await booksShow({ uncollected: '200', 'wallet:eth:hot-1': '200', 'house:treasury': '0' });
  await site.stop();

  site.chain.collect = { wallet: 'hot-1', guardian: evm.newAddress() };
  await site.start();
  await expect(make('dave')).rejects.toThrow('no longer makes the addresses');
  expect(await make('bob')).toBe(bob);
});

test('with no scan, a collection that waits for one says so', { timeout: TIMEOUT_MS }, async () => {
  const { site, evm, honest, make, until, holdings } = await start({
    scan: 'false',
    reconcileInterval: '200ms',
  });
  await site.ready();
  await payIn(evm, site.wallet, { amount: '0.01', asset: 'ETH' });
  await site.lane({ status: 'PAUSED' });
  await site.sync();
  const bob = await make('bob');
  const report = await payIn(evm, honest, { to: bob, amount: '100' });
  await until(async () => (await depositsAt(site.api).report(report)).data);
  await until(
    () => holdings(bob),
    ([one]) => one?.obstacle?.code === 'scan_needed',
  );
  expect(await evm.balanceOf(bob, 'USDC')).toBe(100_000_000n);
});
