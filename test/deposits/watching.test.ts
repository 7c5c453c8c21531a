import { randomUUID } from 'node:crypto';
import { encodeFunctionData, type Hex, toHex } from 'viem';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { type LocalEvm, NodeError, startEvm, Token } from '../../src/sandbox/evm/index.ts';
import type { LocalWallet } from '../../src/sandbox/local-chain.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { depositsAt, newDepositor, payIn, startScreener, TIMEOUT_MS } from './scene.ts';

vi.setConfig({ testTimeout: TIMEOUT_MS });

let evm: LocalEvm;
let screener: Awaited<ReturnType<typeof startScreener>>;
let database: Awaited<ReturnType<typeof createDatabase>>;
let gateway: Awaited<ReturnType<typeof runGateway>>;
let deposits: ReturnType<typeof depositsAt>;
let settings: object;
let sender: LocalWallet;
let gasWallet: LocalWallet;

async function start() {
  gateway = await runGateway(settings);
  deposits = depositsAt(gateway.api);
}

beforeAll(async () => {
  [evm, screener, database] = await Promise.all([
    startEvm({ blockMs: 100 }),
    startScreener(),
    createDatabase(needPostgres('watching on PostgreSQL') ? 'postgres' : 'embedded'),
  ]);
  [sender, gasWallet] = [await newDepositor(evm), await newDepositor(evm)];
  const { config } = await fundedChain(evm, { wallets: 1, coin: 10n ** 20n, token: 0n });
  const USDC = { decimals: 6, contract: evm.tokenAddress, minimumDeposit: '1' };
  const assets = { ETH: { decimals: 18 }, USDC };
  const eth = {
    ...config,
    assets,
    pollInterval: '50ms',
    gasWallets: gasWallet.address.toLowerCase(),
  };
  settings = {
    database: database.setting,
    chains: { eth },
    policy: screener.policy,
    deposits: { pollInterval: '50ms' },
  };
  await start();
}, TIMEOUT_MS);

afterEach(() => {
  evm.node.stallFinality(false);
  evm.endpoint.quirks.intercept = (_call, answer) => answer();
});

afterAll(async () => {
  await gateway?.stop();
  await Promise.all([evm?.close(), screener?.close(), database?.remove()]);
});

async function addressOf(userId: string) {
  const address = evm.newAddress();
  await success(deposits.register({ chain: 'eth', address, userId }));
  return address;
}

const available = async (user: string, asset = 'USDC') =>
  (await gateway.api.balance(user, asset)).available;

const historyOf = async (id: string) =>
  (await gateway.api.events({ type: 'deposit.updated' }))
    .filter(({ data }) => data.id === id)
    .map(({ data }) => data.status);

async function heightOf(txHash: string) {
  const receipt = await evm.call<{ blockNumber: Hex }>('eth_getTransactionReceipt', txHash);
  return Number(receipt.blockNumber);
}

/** Returns what sends the transaction again. */
async function reorgOut(txHash: string) {
  const { raw } = evm.sent.find(({ hash }) => hash === txHash) ?? expect.unreachable();
  await evm.node.reorg(await heightOf(txHash));
  return () => evm.node.alone(() => evm.node.accept(raw));
}

async function scanState() {
  const { data } = await success(gateway.api.as('viewer').GET('/v1/deposit-watchers'));
  return data.find(({ id }) => id === 'eth:blocks');
}

test('a deposit is CONFIRMING from its first block, and needs no saga until it is final', async () => {
  const to = await addressOf('ann');
  evm.node.stallFinality(true);
  const { txHash } = await payIn(evm, sender, { to });
  const { id, saga } = await deposits.found(txHash, 'CONFIRMING');
  expect([await available('ann'), saga.step]).toEqual(['0', null]);
  evm.node.stallFinality(false);
  await deposits.until(id, 'CREDITED');
  await expect.poll(() => historyOf(id)).toEqual(['CONFIRMING', 'SCREENING', 'CREDITED']);
  expect(await available('ann')).toBe('5');
});

test('one that a reorg moves to another block is credited once', async () => {
  const to = await addressOf('bob');
  evm.node.stallFinality(true);
  const { txHash } = await payIn(evm, sender, { to });
  const { id } = await deposits.found(txHash, 'CONFIRMING');
  await (await reorgOut(txHash))();
  evm.node.stallFinality(false);
  await deposits.until(id, 'CREDITED');
  await expect.poll(() => historyOf(id)).toEqual(['CONFIRMING', 'SCREENING', 'CREDITED']);
  expect(await deposits.list({ userId: 'bob' })).toHaveLength(1);
});

test.each(['scanned', 'reported'])(
  'a %s one that a reorg removes is VOID, until it lands again',
  async (userId) => {
    const to = userId === 'scanned' ? await addressOf(userId) : evm.newAddress();
    evm.node.stallFinality(true);
    const report = await payIn(evm, sender, { to });
    if (userId === 'reported') await success(deposits.report({ ...report, userId }));
    const { id } = await deposits.found(report.txHash, 'CONFIRMING');
    const sendAgain = await reorgOut(report.txHash);
    evm.node.stallFinality(false);
    const { reason, saga } = await deposits.until(id, 'VOID');
    expect([reason?.code, saga.endedAt]).toEqual(['transaction_reorged', expect.any(String)]);
    expect(await deposits.postings(id)).toEqual([]);

    await sendAgain();
    expect((await deposits.until(id, 'CREDITED')).reason).toBeNull();
    expect(await available(userId)).toBe('5');
    expect(await deposits.list({ userId })).toHaveLength(1);
  },
);

test('small deposits wait unscreened until they add up, and each is then screened', async () => {
  const [to, other] = [await addressOf('cat'), await addressOf('dan')];
  const tainted = await newDepositor(evm);
  screener.verdicts.set(tainted.address, 'hit');
  const small = [
    await payIn(evm, sender, { to, amount: '0.6' }),
    await payIn(evm, tainted, { to, amount: '0.399999' }),
    await payIn(evm, sender, { to: other, amount: '0.9' }),
  ].map(({ txHash }) => txHash) as [string, string, string];
  for (const txHash of small) await deposits.found(txHash, 'BELOW_MINIMUM');
  expect([await available('cat'), screener.timesAsked(tainted.address)]).toEqual(['0', 0]);

  const last = await payIn(evm, sender, { to, amount: '0.000001' });
  await deposits.found(last.txHash, 'CREDITED');
  await deposits.found(small[0], 'CREDITED');
  await deposits.found(small[1], 'QUARANTINED');
  expect(await available('cat')).toBe('0.600001');
  await deposits.found(small[2], 'BELOW_MINIMUM');
});

test("the house's gas is no deposit, and a user's withdrawal to a deposit address is one", async () => {
  const to = await addressOf('eve');
  const gas = await payIn(evm, gasWallet, { to, asset: 'ETH', amount: '0.01' });
  expect((await deposits.report(gas)).error?.code).toBe('house_gas');

  const money = { requestId: randomUUID(), userId: 'fay', asset: 'ETH', amount: '2' };
  await success(gateway.api.as('ledger').POST('/v1/credits', { body: money }));
  const { id } = await gateway.api.withdraw({
    ...money,
    chain: 'eth',
    destination: { address: to },
  });
  const { txHash } = await gateway.api.until(id, 'FINALIZED');
  await deposits.found(txHash as string, 'CREDITED');
  expect(await available('eve', 'ETH')).toBe('2');
  expect(await deposits.list({ userId: 'eve' })).toHaveLength(1);
});

test('a token that only looks like a configured one is no deposit', async () => {
  const [to, copy] = [await addressOf('gus'), evm.newAddress()];
  await evm.node.cheat('anvil_setCode', copy, Token.code);
  const call = (functionName: 'mint' | 'transfer', account: string) =>
    encodeFunctionData({ abi: Token.abi, functionName, args: [account as Hex, 9_000_000n] });
  await evm.node.transact({ to: copy, data: call('mint', sender.address) });
  const txHash = await evm.send(sender, { to: copy, data: call('transfer', to) });
  const real = await payIn(evm, sender, { to });
  await deposits.found(real.txHash, 'CREDITED');
  const report = { ...real, txHash, amount: '9' };
  expect((await deposits.report(report)).error?.code).toBe('transfer_not_found');
  expect(await deposits.list({ userId: 'gus' })).toHaveLength(1);
});

test('a new deposit does not wait behind a backlog, which shows as lag', async () => {
  const to = await addressOf('hal');
  await gateway.stop();
  await evm.node.mine(20);
  const old = await payIn(evm, sender, { to, amount: '2' });
  await evm.node.mine(130);
  const unreadable = toHex(await heightOf(old.txHash));
  evm.endpoint.quirks.intercept = ({ params }, answer) =>
    params?.[0] === unreadable && params[1] ? Promise.reject(new NodeError('busy')) : answer();
  await start();
  await eventually(scanState, (state) => (state?.lagBlocks ?? 0) > 100);

  const fresh = await payIn(evm, sender, { to, amount: '3' });
  await deposits.found(fresh.txHash, 'CREDITED');
  expect(await available('hal')).toBe('3');

  evm.endpoint.quirks.intercept = (_call, answer) => answer();
  await deposits.found(old.txHash, 'CREDITED');
  await eventually(scanState, (state) => state?.status === 'OK' && state.lagBlocks === 0);
  expect(await available('hal')).toBe('5');
});
