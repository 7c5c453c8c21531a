import { setTimeout as sleep } from 'node:timers/promises';
import { type EvmOptions, startEvm } from '../src/sandbox/evm/index.ts';
import { success } from '../test/support/api.ts';
import { eventually } from '../test/support/eventually.ts';
import { allReconciled } from './lanes.ts';
import { newDatabase, startSite } from './site.ts';
import { type Defer, inParallel, scoped } from './tools.ts';

const BLOCK_MS = 250;
/** Two reconciliations. Finality is further away than this. */
const COUNTED_MS = 120_000;
const FINALITY_BLOCKS = 1000;
const DAY_MS = 86_400_000;
const METERED = { callsPerSecond: 15, withdrawals: 400, blockMs: 2000, window: 64 };

async function startChain(defer: Defer, options: EvmOptions) {
  const evm = await startEvm(options);
  defer(() => evm.close());
  const { address, key } = await evm.newWallet();
  await evm.fund(address, 'ETH', 10n ** 21n);
  const config = { ...evm.config, wallets: { hot: { signer: { type: 'key', key } } } };
  const calls = () => [...evm.endpoint.calls.values()].reduce((sum, count) => sum + count, 0);
  return { evm, config, calls };
}

/** Calls a day by one lane, on a rollup's full node with quick blocks and distant finality. */
export function dailyCalls(state: 'idle' | 'waiting' | 'deposits') {
  return scoped(async (defer) => {
    const { evm, config, calls } = await startChain(defer, { blockMs: BLOCK_MS });
    await evm.node.mine(FINALITY_BLOCKS);
    evm.node.options.finalityDepth = FINALITY_BLOCKS;
    evm.endpoint.quirks.stateBlocks = 128;
    const database = await newDatabase(defer, 'postgres');
    const more = state === 'deposits' ? { deposits: {} } : {};
    const site = await startSite(defer, database, config, 'ETH', more);
    await allReconciled(site);
    if (state === 'deposits') {
      const address = { chain: 'main', userId: 'user-0', address: evm.newAddress() };
      await site.call('ledger', '/v1/deposit-addresses', address);
    }
    for (let count = 0; state !== 'idle' && count < 20; count += 1) {
      await site.withdraw(evm.newAddress(), 0);
      await sleep(BLOCK_MS);
    }
    await sleep(15_000);

    const [callsBefore, headBefore] = [calls(), evm.node.head];
    await sleep(COUNTED_MS);
    const perDay = (count: number) => (count * DAY_MS) / COUNTED_MS;
    return { calls: perDay(calls() - callsBefore), blocks: perDay(evm.node.head - headBefore) };
  });
}

/** How much of a plan's allowance a burst turns into payments, with no limit configured. */
export function meteredRate(refuses: 'call' | 'request') {
  return scoped(async (defer) => {
    const { callsPerSecond, withdrawals, blockMs, window } = METERED;
    const { evm, config } = await startChain(defer, { blockMs });
    const { plan } = evm.faults;
    Object.assign(plan, { callsPerSecond, refuses });
    const database = await newDatabase(defer, 'postgres');
    const site = await startSite(defer, database, { ...config, window }, 'ETH');
    await allReconciled(site);

    const [startedAt, before] = [performance.now(), { ...plan.counts }];
    await inParallel(withdrawals, 16, (user) => site.withdraw(evm.newAddress(), user));
    await eventually(
      () => evm.sent.length,
      (sent) => sent >= withdrawals,
      120_000,
    );
    const allowed = ((performance.now() - startedAt) / 1000) * callsPerSecond;
    const [taken, refused] = [
      plan.counts.taken - before.taken,
      plan.counts.refused - before.refused,
    ];
    const params = { query: { outcome: 'pending', limit: 1 } } as const;
    await eventually(
      () => success(site.api.as('viewer').GET('/v1/withdrawals', { params })),
      ({ data }) => data.length === 0,
    );
    return { used: taken / allowed, sends: withdrawals / allowed, refused: refused / allowed };
  });
}
