import { startEvm } from '../src/sandbox/evm/index.ts';
import { success } from '../test/support/api.ts';
import { eventually } from '../test/support/eventually.ts';
import { allReconciled } from './lanes.ts';
import { CONNECTIONS, newDatabase, startSite } from './site.ts';
import { type Defer, inParallel, scoped } from './tools.ts';

const COLLECTED = 100;
const PATIENCE_MS = 300_000;

async function startCollecting(defer: Defer, blockMs: number | null) {
  const evm = await startEvm({ blockMs });
  defer(() => evm.close());
  const hot = await evm.newWallet();
  await evm.fund(hot.address, 'ETH', 10n ** 19n);
  await evm.fund(hot.address, 'USDC', 1n);
  const wallets = { hot: { signer: { type: 'key', key: hot.key } } };
  const collect = { wallet: 'hot', guardian: evm.newAddress() };
  const config = { ...evm.config, maxNetworkFee: '0.1', wallets, collect };
  const database = await newDatabase(defer, 'postgres');
  const site = await startSite(defer, database, config, 'USDC', { deposits: {} });
  await allReconciled(site);
  return { evm, site };
}

/** New EVM deposit addresses a second, each by a request of its own. */
export function addressRate(count: number) {
  return scoped(async (defer) => {
    const { evm, site } = await startCollecting(defer, null);
    const make = (user: number) =>
      site.call('ledger', '/v1/deposit-addresses', { chain: 'main', userId: `user-${user}` });
    await make(-1);

    // The watchers' own, at their usual pace: a call for each address would show as a thousand a second.
    const calls = () => [...evm.endpoint.calls.values()].reduce((all, some) => all + some, 0);
    const [callsBefore, startedAt] = [calls(), performance.now()];
    await inParallel(count, CONNECTIONS, make);
    const seconds = (performance.now() - startedAt) / 1000;
    return { rate: count / seconds, chainCallsPerSecond: (calls() - callsBefore) / seconds };
  });
}

/** The gas that collecting a token takes, by the receipts. A freeze lets all of them queue first. */
export function collectionGas() {
  return scoped(async (defer) => {
    const { evm, site } = await startCollecting(defer, 500);
    const [ledger, operator] = [site.api.as('ledger'), site.api.as('operator')];
    await evm.upgradeToken();
    const payer = await evm.newWallet();
    await evm.fund(payer.address, 'ETH', 10n ** 19n);
    await evm.fund(payer.address, 'USDC', 10n ** 12n);
    const body = { note: 'Measuring' };
    const { id } = await success(operator.POST('/v1/freezes', { body }));
    for (let user = 0; user < COLLECTED; user += 1) {
      const request = { body: { chain: 'main', userId: `user-${user}` } };
      const { address } = await success(ledger.POST('/v1/deposit-addresses', request));
      await evm.pay(payer, { to: address, symbol: 'USDC', units: 5_000_000n });
    }
    const collections = async (outcome: 'pending' | 'paid') => {
      const params = { query: { kind: 'collection', outcome, limit: COLLECTED } } as const;
      const read = async () => (await success(ledger.GET('/v1/withdrawals', { params }))).data;
      return eventually(read, ({ length }) => length === COLLECTED, PATIENCE_MS);
    };
    await collections('pending');
    await success(operator.POST('/v1/freezes/{id}/lift', { params: { path: { id } }, body }));

    const hashes = new Set((await collections('paid')).map(({ txHash }) => txHash));
    let gas = 0;
    for (const hash of hashes) {
      gas += Number(
        (await evm.call<{ gasUsed: string }>('eth_getTransactionReceipt', hash)).gasUsed,
      );
    }
    return { gasEach: gas / COLLECTED, transactions: hashes.size };
  });
}
