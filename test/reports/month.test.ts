import { parse } from 'csv-parse/sync';
import { formatEther, formatUnits, parseEther, toHex } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { sum } from '../../src/core/amount.ts';
import { depositsAt, newDepositor, payIn, startScreener, TIMEOUT_MS } from '../deposits/scene.ts';
import { keyOf, success } from '../support/api.ts';
import { runCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { CREDIT, prepareSite, type Site } from '../support/site.ts';

const DECIMALS = { ETH: 18, USDC: 6 };

/** Every transaction that the wallets got into a block, with what it cost. */
async function receiptsOf({ evm, wallets }: Site) {
  const hashes = new Set(evm.sent.map(({ hash }) => hash));
  const receipts = await Promise.all(
    [...hashes].map((hash) => evm.call('eth_getTransactionReceipt', hash)),
  );
  const own = receipts.filter((receipt) =>
    wallets.some(({ address }) => address.toLowerCase() === receipt?.from),
  );
  const nonces = await Promise.all(wallets.map(({ address }) => evm.nonceOf(address)));
  expect(own).toHaveLength(nonces.reduce((all, count) => all + count));
  return own.map(({ transactionHash: hash, status, gasUsed, effectiveGasPrice }) => ({
    hash,
    payee: evm.sent.find((sent) => sent.hash === hash)?.payee,
    failed: status === toHex(0),
    cost: BigInt(gasUsed) * BigInt(effectiveGasPrice),
  }));
}

test("a month's business is reported as the chain has it, to the unit, and stays so", {
  timeout: 2 * TIMEOUT_MS,
}, async () => {
  const screener = await startScreener();
  onTestFinished(screener.close);
  const site = await prepareSite({
    wallets: [{ ETH: '5', USDC: '100' }, { ETH: '1' }],
    chain: { collect: { wallet: 'hot-1', guardian: `0x${'1'.repeat(40)}` } },
    config: {
      deposits: { pollInterval: '100ms' },
      policy: screener.policy,
      solvency: { minimumCover: '1' },
    },
  });
  const { evm } = site;
  const cold = evm.newAddress();
  Object.assign(site.chain.wallets['hot-1'], { cold });
  Object.assign(site.chain.wallets['hot-2'], { weight: 0 });
  Object.assign(site.chain.assets.USDC, { collectAbove: '50' });
  const [honest, tainted] = [await newDepositor(evm), await newDepositor(evm)];
  screener.verdicts.set(tainted.address, 'hit');
  await site.start();
  await site.ready();
  const { api } = site;
  const deposits = depositsAt(api);
  const sluice = (args: string, key = 'operator') =>
    runCli(args, { env: { SLUICE_URL: api.url, SLUICE_KEY: keyOf(key) } });
  const report = (name: string, query: object = {}) =>
    success(site.api.as('viewer').GET(`/v1/reports/${name}`, { params: { query } }));

  const addresses: Record<string, string> = {};
  for (const userId of ['bob', 'carol', 'dave']) {
    const made = api.as('ledger').POST('/v1/deposit-addresses', { body: { chain: 'eth', userId } });
    addresses[userId] = (await success(made)).address;
  }
  const deposit = async (userId: string, amount: string, asset = 'USDC', from = honest) => {
    const { txHash } = await payIn(evm, from, { to: addresses[userId], amount, asset });
    return deposits.found(txHash, from === honest ? 'CREDITED' : 'QUARANTINED');
  };
  const payees = [evm.newAddress(), evm.newAddress(), evm.newAddress()];
  const withdraw = async (requestId: string, amount: string, asset: string, to: string) => {
    const order = { ...site.order({ requestId, amount, asset, to }), userId: 'bob' };
    return api.ended((await api.withdraw(order)).id);
  };
  const emptied = (address: string, asset: string) =>
    eventually(async () => (await evm.balanceOf(address, asset)) === 0n, Boolean, TIMEOUT_MS);

  async function reservesOnChain(asset: keyof typeof DECIMALS) {
    const held = async (all: string[]) =>
      formatUnits(
        sum(await Promise.all(all.map((one) => evm.balanceOf(one, asset)))),
        DECIMALS[asset],
      );
    const hot = site.wallets.map(({ address }) => address);
    return {
      hot: await held(hot),
      provider: '0',
      inTransit: '0',
      uncollected: await held(Object.values(addresses)),
      cold: await held([cold]),
      total: await held([...hot, ...Object.values(addresses), cold]),
    };
  }

  const periods: { to: string; reports: object[] }[] = [];
  const reportsUpTo = (to: string) =>
    Promise.all([
      report('solvency', { at: to }),
      report('trial-balance', { at: to, users: 'each' }),
      report('statement', { userId: 'bob', to }),
      report('fees', { to }),
      report('audit', { to }),
    ]);

  /** Once all is quiet, holds the reserves against the chain, and keeps the reports for later. */
  async function endWeek(owed: Record<string, object>) {
    await api.drained();
    const { at, data } = await eventually(
      async () => {
        expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
        return report('solvency');
      },
      ({ data }) => data.every(({ reserves }) => reserves.inTransit === '0'),
    );
    expect(data.map(({ asset }) => asset)).toEqual(Object.keys(DECIMALS));
    for (const { asset, ...shown } of data) {
      expect(shown.reserves, asset).toEqual(await reservesOnChain(asset));
      expect(shown.owed, asset).toMatchObject({ held: '0', ...owed[asset] });
    }
    periods.push({ to: at, reports: await reportsUpTo(at) });
    return data;
  }

  // Alice's opening credits have nothing behind them.
  const short = await sluice('reconcile');
  expect(short).toMatchObject({ code: 1, out: expect.stringContaining('owed 5000 USDC') });
  const headers = { authorization: `Bearer ${keyOf('viewer')}` };
  const metrics = await (await fetch(`${api.url}/metrics`, { headers })).text();
  expect(metrics).toContain('sluice_cover_low{asset="USDC"} 1');
  for (const asset of Object.keys(DECIMALS)) {
    const body = { requestId: `undo-${asset}`, userId: 'alice', asset, amount: CREDIT };
    await success(api.as('ledger').POST('/v1/debits', { body }));
  }

  // Deposits: two are collected, one is too small, and one is tainted.
  const first = await deposit('bob', '700.000001');
  await deposit('bob', '2', 'ETH');
  await deposit('carol', '30.5');
  const held = await deposit('dave', '80', 'USDC', tainted);
  await emptied(addresses.bob, 'USDC');
  await emptied(addresses.bob, 'ETH');
  const [, usdc] = await endWeek({
    ETH: { total: '2' },
    USDC: { available: '730.500001', quarantined: '80' },
  });
  expect(usdc.accounts).toMatchObject([
    { account: 'wallet:eth:hot-1', source: 'chain', block: expect.any(Number) },
    { account: 'uncollected', chain: 'eth', amount: '110.5', block: expect.any(Number) },
  ]);

  // Withdrawals, a failure and a refund.
  const paid = await withdraw('rent', '250.25', 'USDC', payees[0]);
  await withdraw('coin', '0.75', 'ETH', payees[1]);
  await evm.setTokenHabit('reverts');
  expect((await withdraw('fails', '10', 'USDC', payees[0])).reason.code).toBe('reverted');
  await evm.setTokenHabit('honest');
  await success(deposits.refund(held.id, payees[2]));
  await deposits.until(held.id, 'REFUNDED');
  const owed = { ETH: { total: '1.25' }, USDC: { total: '479.250001', quarantined: '0' } };
  await endWeek(owed);

  // The treasury moves some to the other wallet, and sweeps the rest to cold.
  const move = 'transfer 40 USDC --from eth:hot-1 --to eth:hot-2 --request-id float --yes';
  expect((await sluice(move)).code).toBe(0);
  await api.drained();
  const sweep = { params: { path: { id: 'eth:hot-1' } }, body: { note: 'The month ends' } };
  await success(api.as('operator').POST('/v1/lanes/{id}/sweep', sweep));
  await emptied(site.wallet.address, 'USDC');
  await endWeek(owed);
  expect((await reservesOnChain('USDC')).cold).toBe('429.750001');

  const [, balance, statement, fees, audit] = periods[2].reports;
  const receipts = await receiptsOf(site);
  const cost = (wanted: (receipt: (typeof receipts)[number]) => boolean) =>
    formatEther(sum(receipts.filter(wanted).map((receipt) => receipt.cost)));
  const house = [cold, site.wallets[1].address];
  expect(fees.data).toMatchObject([
    {
      chain: 'eth',
      asset: 'ETH',
      charged: '0',
      paid: {
        withdrawals: cost(({ payee, failed }) => payees.includes(payee) && !failed),
        failures: cost(({ failed }) => failed),
        treasury: cost(({ payee }) => house.includes(payee)),
        total: cost(() => true),
      },
    },
    { chain: 'eth', asset: 'USDC', charged: '1', paid: { total: '0' } },
  ]);
  const params = { query: { kind: 'collection' } } as const;
  const collections = (await success(api.as('viewer').GET('/v1/withdrawals', { params }))).data;
  expect(fees.data[0].paid.collection).toBe(
    cost(({ hash }) => collections.some(({ txHash }) => txHash === hash)),
  );

  const lines = statement.data.filter(({ asset }) => asset === 'USDC');
  expect(lines.filter(({ moneyIn, moneyOut }) => moneyIn || moneyOut)).toMatchObject([
    { kind: 'deposit', moneyIn: '700.000001', txHash: first.txHash },
    { kind: 'settle', moneyOut: '250.25', requestId: 'rent', txHash: paid.txHash },
    { kind: 'fee', moneyOut: '1', requestId: 'rent' },
  ]);
  expect(lines.at(-1)).toMatchObject({ kind: 'closing', balance: '448.750001' });
  expect(await evm.balanceOf(payees[0], 'USDC')).toBe(250_250_000n);
  expect(await evm.balanceOf(payees[2], 'USDC')).toBe(80_000_000n);

  const net = (asset: string, prefix: string) =>
    sum(
      balance.data
        .filter((line) => line.asset === asset && line.account.startsWith(prefix))
        .map(({ debit, credit }) => parseEther(debit) - parseEther(credit)),
    );
  expect([net('ETH', ''), net('USDC', '')]).toEqual([0n, 0n]);
  expect([net('ETH', 'house:treasury'), net('USDC', 'house:treasury')]).toEqual(
    ['-6', '-100'].map((capital) => parseEther(capital)),
  );
  expect(audit.data).toContainEqual(
    expect.objectContaining({ type: 'lane.swept', actor: 'operator', note: 'The month ends' }),
  );

  const exported = parse((await sluice('export deposits', 'viewer')).out, { columns: true });
  expect(exported.map(({ amount }) => amount).sort()).toEqual(['2', '30.5', '700.000001', '80']);
  const table = await sluice(`report solvency --at ${periods[0].to}`, 'viewer');
  expect(table.out).toMatch(/USDC +730.500001 +0 +80 +810.500001 +910.500001 +1.1233/);
  const csv = await sluice(`report statement bob --asset USDC --format csv`, 'viewer');
  expect(parse(csv.out, { columns: true }).map((line) => line.balance)).toEqual(
    lines.map((line) => line.balance),
  );

  // The wallets are renamed.
  await site.stop();
  site.chain.wallets = { main: site.chain.wallets['hot-1'], spare: site.chain.wallets['hot-2'] };
  site.chain.collect.wallet = 'main';
  await site.start();
  await site.ready();
  expect(JSON.stringify(await report('solvency'))).toContain('wallet:eth:spare');
  for (const { to, reports } of periods) expect(await reportsUpTo(to)).toEqual(reports);
});
