import { setTimeout as sleep } from 'node:timers/promises';
import { toHex } from 'viem';
import { type LocalEvm, startEvm } from '../src/sandbox/evm/index.ts';
import { eventually } from '../test/support/eventually.ts';
import { spawnGateway } from '../test/support/gateway.ts';
import { queryOnce } from '../test/support/postgres.ts';
import { allReconciled } from './lanes.ts';
import { newDatabase, startSite } from './site.ts';
import { type Defer, inParallel, peakMbOf, percentile, scoped } from './tools.ts';

const BLOCKS_PER_DEPOSIT = 50;
const SINGLE_DEPOSITS = 30;
const PATIENCE_MS = 300_000;

async function startChain(defer: Defer) {
  const evm = await startEvm({ blockMs: null });
  defer(() => evm.close());
  const [payer, hot] = [await evm.newWallet(), await evm.newWallet()];
  await evm.fund(payer.address, 'ETH', 10n ** 22n);
  await evm.fund(payer.address, 'USDC', 10n ** 15n);
  const config = { ...evm.config, wallets: { hot: { signer: { type: 'key', key: hot.key } } } };
  const pay = (to: string, symbol = 'USDC') => evm.pay(payer, { to, symbol, units: 1_000_000n });
  const finalize = () => evm.node.mine(evm.node.options.finalityDepth + 1);
  return { evm, config, pay, finalize };
}

async function startWatching(defer: Defer, config: object, addresses: readonly string[]) {
  const database = await newDatabase(defer, 'postgres');
  const site = await startSite(defer, database, config, 'USDC', { deposits: {} });
  await allReconciled(site);
  await inParallel(addresses.length, 16, (user) => {
    const body = { chain: 'main', userId: `user-${user}`, address: addresses[user] };
    return site.call('ledger', '/v1/deposit-addresses', body);
  });
  /** The time at which a query first has a row. */
  const when = async (sql: string) => {
    await eventually(async () => (await queryOnce(database, sql)).rowCount, Boolean, PATIENCE_MS);
    return performance.now();
  };
  const reach = (status: string, count: number) =>
    when(`select from deposits where status = '${status}' having count(*) >= ${count}`);
  /** By the gateway's own record, so that looking for it adds nothing. */
  const lastCreditAt = async (count: number) => {
    await reach('CREDITED', count);
    const { rows } = await queryOnce(database, 'select max(updated_at) as at from deposits');
    return (rows[0].at as Date).getTime();
  };
  return { site, database, when, reach, lastCreditAt };
}

/** From finality to `CREDITED` with no screener: one deposit at a time, and then a burst. */
export function creditTimes(burst: number) {
  return scoped(async (defer) => {
    const { evm, config, pay, finalize } = await startChain(defer);
    const addresses = Array.from({ length: burst }, () => evm.newAddress());
    const { reach, lastCreditAt } = await startWatching(defer, config, addresses);
    let credited = 0;

    async function timeToCredit(recipients: readonly string[]) {
      evm.node.stallFinality(true);
      for (const to of recipients) await pay(to);
      while (evm.node.pool.senders.length > 0) await evm.node.mine();
      await reach('CONFIRMING', recipients.length);
      // Or finality would always come just after a poll.
      await sleep(Math.random() * 1000);
      await finalize();
      evm.node.stallFinality(false);
      await evm.node.mine();
      const finalAt = Date.now();
      credited += recipients.length;
      return (await lastCreditAt(credited)) - finalAt;
    }

    const single: number[] = [];
    for (const to of addresses.slice(0, SINGLE_DEPOSITS)) single.push(await timeToCredit([to]));
    const burstMs = await timeToCredit(addresses);
    return { medianMs: percentile(single, 50), p90Ms: percentile(single, 90), burstMs };
  });
}

/** Anvil would be the limit, so its answers for these blocks are taken beforehand. */
async function serveFromMemory(evm: LocalEvm, from: number, to: number) {
  const blocks = new Map<unknown, unknown>();
  for (let height = from; height <= to; height += 1) {
    blocks.set(toHex(height), await evm.call('eth_getBlockByNumber', toHex(height), true));
  }
  const range = { fromBlock: toHex(from), toBlock: toHex(to) };
  const logs = await evm.call<{ blockNumber: string }[]>('eth_getLogs', range);
  const listed = logs.map((log) => ({ log, height: Number(log.blockNumber) }));
  evm.endpoint.quirks.intercept = async ({ method, params = [] }, answer) => {
    if (method === 'eth_getBlockByNumber' && params[1]) return blocks.get(params[0]) ?? answer();
    if (method !== 'eth_getLogs') return answer();
    const { fromBlock, toBlock } = params[0] as Record<string, string>;
    const [first, last] = [Number(fromBlock), Number(toBlock)];
    if (!(last <= to)) return answer();
    return listed.filter(({ height }) => height >= first && height <= last).map(({ log }) => log);
  };
}

/**
 * Catching up on blocks that each hold a token transfer and a coin transfer: 100 ms from the
 * endpoint, and then close by with a thousand addresses and with many.
 */
export function catchUpRuns(blocks: number, manyAddresses: number) {
  return scoped(async (deferChain) => {
    const { evm, config, pay, finalize } = await startChain(deferChain);
    const [old, fresh] = [evm.newAddress(), evm.newAddress()];
    const first = evm.node.head + 1;
    for (let block = 0; block < blocks; block += 1) {
      await pay(block % BLOCKS_PER_DEPOSIT === 0 ? old : evm.newAddress());
      await pay(evm.newAddress(), 'ETH');
      await evm.node.mine();
    }
    await finalize();
    await serveFromMemory(evm, first, first + blocks - 1);
    const calls = () => [...evm.endpoint.calls.values()].reduce((sum, count) => sum + count, 0);

    const run = (addresses: number, delayMs: number) =>
      scoped(async (defer) => {
        const { site, database, when } = await startWatching(defer, config, [old, fresh]);
        await site.stop();
        await queryOnce(database, fillAddresses(addresses, evm.tokenAddress));
        await queryOnce(database, `update deposit_cursors set position = '${first}'`);
        evm.faults.choose = () => (delayMs ? { kind: 'delay', ms: delayMs } : undefined);
        defer(() => evm.faults.heal());
        const gateway = await spawnGateway({ database, chains: { main: config }, deposits: {} });
        defer(gateway.stop);

        const [startedAt, callsBefore] = [performance.now(), calls()];
        const passed = (height: number) =>
          when(`select from deposit_cursors where position::bigint >= ${height}`);
        const caughtUp = passed(first + blocks).then((at) => ({ at, calls: calls() }));
        await passed(first + 1);
        const txHash = await pay(fresh);
        await finalize();
        const finalAt = performance.now();
        const freshAt = await when(
          `select from deposits where tx_hash = '${txHash}' and status = 'CREDITED'`,
        );
        const end = await caughtUp;
        return {
          blocksPerSecond: (blocks * 1000) / (end.at - startedAt),
          callsPerBlock: (end.calls - callsBefore) / blocks,
          newDepositMs: freshAt - finalAt,
          peakMb: peakMbOf(gateway.child.pid ?? 0),
        };
      });
    return {
      distant: await run(1000, 100),
      few: await run(1000, 0),
      many: await run(manyAddresses, 0),
    };
  });
}

function fillAddresses(count: number, token: string) {
  return `
    insert into deposit_addresses (id, chain, network, address, user_id, created_by, created_at)
    select gen_random_uuid(), chain, network, '0x' || left(encode(sha256(n::text::bytea), 'hex'), 40), 'more-' || n, 'bench', now()
    from (select * from deposit_addresses limit 1) as model, generate_series(1, ${count}) as n;
    insert into deposit_balances (network, address, contract, read_at)
    select network, address, contract, now() from deposit_addresses, unnest(array['', '${token}']) as contract
    on conflict do nothing;
    analyze`;
}
