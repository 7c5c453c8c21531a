import { parseEther } from 'viem';
import { expect, onTestFinished, test, vi } from 'vitest';
import { NodeError } from '../../src/sandbox/evm/index.ts';
import { keyOf, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { prepareSite, refusal } from '../support/site.ts';
import { depositsAt, newDepositor, startScreener, TIMEOUT_MS } from './scene.ts';

vi.setConfig({ testTimeout: TIMEOUT_MS });

const TRACES = ['debug_traceBlockByHash', 'trace_block'];

/** Bob's address held 3 ETH before it was registered. Blocks come only while the test waits. */
async function start({
  screened = false,
  traces = false,
  stateBlocks = Infinity,
  finalityDepth = 2,
}) {
  const screener = await startScreener();
  onTestFinished(screener.close);
  const site = await prepareSite({
    evm: { blockMs: null, finalityDepth },
    chain: { pollInterval: '10ms', traceEveryBlock: 'false' },
    config: { deposits: { pollInterval: '50ms' }, ...(screened && { policy: screener.policy }) },
  });
  const { evm } = site;
  const [signer, bob, multisig] = [
    await newDepositor(evm),
    await evm.newWallet(),
    await evm.newContractWallet(),
  ];
  await evm.fund(multisig, 'ETH', parseEther('100'));
  await evm.fund(bob.address, 'ETH', parseEther('3'));
  await evm.node.mine(10);
  if (!traces) evm.endpoint.quirks.missing = new Set(TRACES);
  evm.endpoint.quirks.stateBlocks = stateBlocks;
  await site.start();

  const deposits = depositsAt(site.api);
  const mineUntil = <Value>(read: () => Promise<Value>, done: (value: Value) => unknown) =>
    eventually(() => evm.node.mine(2).then(read), done, TIMEOUT_MS);
  const prefunded = async (count: number) => {
    const read = () => site.api.events({ type: 'deposit_address.prefunded' });
    return (await mineUntil(read, ({ length }) => length === count)).map(({ data }) => data.amount);
  };
  await success(deposits.register({ chain: 'eth', address: bob.address, userId: 'bob' }));
  expect(await prefunded(1)).toEqual(['3']);

  const payInside = async (amount: string, to = bob.address) => {
    const payment = { to, symbol: 'ETH', units: parseEther(amount) };
    const txHash = await evm.payThrough(multisig, signer, payment);
    return { chain: 'eth', txHash, to, asset: 'ETH', amount };
  };
  /** Bob's deposits, oldest first, once so many have their verdict. */
  const screenedDeposits = async (count: number, status?: 'CREDITED') => {
    const all = await mineUntil(
      () => deposits.list({ userId: 'bob', status }),
      (found) => found.length >= count && found.every(({ saga }) => saga.endedAt),
    );
    return all.reverse();
  };
  const answerTo = (report: Parameters<typeof deposits.report>[0]) =>
    mineUntil(
      () => deposits.report(report),
      ({ error }) => error?.code !== 'transaction_not_found',
    );
  const helpers = { payInside, screenedDeposits, answerTo, prefunded };
  return { site, evm, deposits, signer, bob, multisig, ...helpers };
}

test('on a pruned node with no traces, coin from a contract is found by balance and reviewed', async () => {
  const scene = await start({ screened: true, stateBlocks: 12, finalityDepth: 14 });
  const { evm, deposits, signer, bob, payInside, screenedDeposits, answerTo } = scene;

  // One block also has a plain deposit, and a sweep of more than either.
  await evm.pay(signer, { to: bob.address, symbol: 'ETH', units: parseEther('0.25') });
  const report = await payInside('1.5');
  await evm.pay(bob, { to: signer.address, symbol: 'ETH', units: parseEther('2.9') });
  await evm.node.mine();
  const height = evm.node.head;
  expect(await refusal(deposits.report(report))).toBe('409 transaction_not_found');

  const { data, response } = await answerTo(report);
  expect(response.status).toBe(200);
  const all = await screenedDeposits(2);
  expect(all).toMatchObject([
    { amount: '0.25', status: 'CREDITED', foundByBalance: null },
    { id: data?.id, amount: '1.5', status: 'QUARANTINED', from: null, seenBy: ['balance', 'api'] },
  ]);
  expect(all[1]?.hits).toMatchObject([{ details: { sourceUnknown: true } }]);
  expect(data?.foundByBalance?.fromHeight).toBeLessThanOrEqual(height);
  expect(data?.foundByBalance?.toHeight).toBeGreaterThanOrEqual(height);
  expect(await refusal(deposits.report({ ...report, amount: '2' }))).toBe('409 amount_conflict');
  await success(deposits.release(data?.id ?? ''));
  expect(await scene.site.api.balance('bob', 'ETH')).toMatchObject({ available: '1.75' });

  // The balance refutes a false report. Of an address that is not watched, nothing can be known.
  const elsewhere = await payInside('4', evm.newAddress());
  expect(await refusal(answerTo({ ...elsewhere, to: bob.address }))).toBe('422 transfer_not_found');
  const { id } = await success(deposits.report({ ...elsewhere, userId: 'carol' }));
  expect((await deposits.until(id, 'QUARANTINED')).reason?.code).toBe('transfer_unverified');
  expect((await success(deposits.report(elsewhere))).id).toBe(id);
  expect(await refusal(deposits.report({ ...elsewhere, amount: '1' }))).toBe(
    '409 possible_duplicate',
  );
  expect(await screenedDeposits(2)).toHaveLength(2);
});

test('a reported deposit that a reorg undid does not explain coin from a contract', async () => {
  const { evm, deposits, signer, bob, payInside, screenedDeposits } = await start({});
  const txHash = await evm.pay(signer, { to: bob.address, symbol: 'ETH', units: parseEther('2') });
  await evm.node.mine();
  await success(
    deposits.report({ chain: 'eth', txHash, to: bob.address, asset: 'ETH', amount: '2' }),
  );

  // The block that takes its place has the same nonce in it.
  await evm.node.reorg(evm.node.head);
  await payInside('1.5');
  expect(await screenedDeposits(1, 'CREDITED')).toMatchObject([{ amount: '1.5' }]);
});

test('where a balance has grown and the endpoint has traces, the sender is found', async () => {
  const scene = await start({ screened: true, traces: true });
  const { site, evm, deposits, multisig, payInside, screenedDeposits, answerTo } = scene;
  const unreported = await payInside('1.5');
  await screenedDeposits(1);
  const reported = await payInside('1.5');
  expect((await answerTo(reported)).data?.txHash).toBe(reported.txHash);
  expect((await deposits.report(unreported)).response.status).toBe(200);
  expect(await refusal(deposits.report({ ...reported, amount: '2' }))).toBe(
    '422 transfer_not_found',
  );

  // By the time that a third is found, the comparison has passed the second.
  const last = await payInside('0.1');
  expect(await screenedDeposits(3)).toMatchObject(
    [unreported, reported, last].map(({ txHash, amount }) => ({
      txHash,
      amount,
      from: multisig,
      status: 'CREDITED',
    })),
  );

  evm.endpoint.quirks.intercept = ({ params }, answer) =>
    params?.[1] === true ? Promise.reject(new NodeError('pruned history unavailable')) : answer();
  await evm.node.mine();
  const watcher = await deposits.watcher('eth:blocks', 'FAILING');
  expect(watcher?.problem?.message).toContain('pruned history unavailable');
  const headers = { authorization: `Bearer ${keyOf('viewer')}` };
  await eventually(
    async () => (await fetch(`${site.api.url}/metrics`, { headers })).text(),
    (text) => text.includes('sluice_deposit_watcher_failing{chain="eth",watcher="eth:blocks"} 1'),
  );
  evm.endpoint.quirks.intercept = (_call, answer) => answer();
  await deposits.watcher('eth:blocks', 'OK');
});

test.skipIf(!needPostgres('an upgrade of the scan'))(
  'with no policy it is credited, but not for blocks that the earlier release scanned',
  async () => {
    const { site, evm, signer, bob, payInside, screenedDeposits, prefunded } = await start({});
    await payInside('1.5');
    expect(await screenedDeposits(1)).toMatchObject([{ amount: '1.5', status: 'CREDITED' }]);

    // That release moves the cursor, and what it books has no height to be counted by.
    await site.stop();
    await evm.pay(signer, { to: bob.address, symbol: 'ETH', units: parseEther('2') });
    await evm.node.mine(3);
    const moved = `update deposit_cursors set position = '${evm.node.finalized() + 1}', revision = revision + 1`;
    await queryOnce(`${site.config.database}`, moved);
    await site.start();
    expect(await prefunded(2)).toEqual(['3', '5']);
    expect(await depositsAt(site.api).list({ userId: 'bob' })).toHaveLength(1);
  },
);
