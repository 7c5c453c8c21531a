import type { Chain, ChainSettings, Receipt, ReceiptQuery } from '../../../src/core/chain.ts';
import type { AnySender } from '../../../src/core/sender.ts';
import type { Wallet } from '../../../src/core/wallet.ts';
import type { Process } from '../machine/process.ts';
import { type ChainPlan, DECIMALS, FEE, MAX_NETWORK_FEE, SCALE } from '../plan.ts';
import type { Run } from '../run.ts';
import { COIN, type Network, TOKEN, type View } from '../world/network.ts';
import { Link } from './link.ts';
import { ProviderSender } from './provider.ts';
import { contractOf } from './reading.ts';
import { SelfManagedSender } from './self-managed.ts';

/** One process's adapters, in place of those that the config would open. */
export function openBackends(run: Run, process: Process) {
  const chains = new Map<string, Chain>();
  const wallets: Wallet[] = [];
  for (const network of run.networks) {
    const link = new Link(run, process, network);
    const chain: Chain = {
      settings: settingsOf(network.plan),
      network: `simulated:${network.plan.id}`,
      chainId: null,
      memo: 'none',
      parseDestination: (address, memo) => ({ address, memo, canonical: address }),
      reader: {
        check: async () => {},
        endpoints: () => [],
        isContract: async () => false,
        receipt: (query) => link.read((view) => receiptIn(network, view, query)),
      },
    };
    chains.set(network.plan.id, chain);
    for (const { address, backend } of network.plan.wallets) {
      const Sender = backend === 'self' ? SelfManagedSender : ProviderSender;
      const sender = new Sender(link, address) as AnySender;
      wallets.push({ name: address, chain, backend, ref: null, weight: 1, sender });
    }
  }
  return { chains, wallets };
}

function settingsOf({ id, kind, window, autoBoost, keepFeeOnFailure }: ChainPlan): ChainSettings {
  const terms = { decimals: DECIMALS, fee: FEE * SCALE, minimum: 0n, refs: {} };
  const assetOf = (symbol: string) => ({ symbol, contract: contractOf(symbol), ...terms });
  return {
    id,
    family: kind,
    rpc: [],
    backend: ['self', 'custodian'],
    finality: 'finalized',
    pollIntervalMs: 1000,
    window,
    stuckAfterMs: 4000,
    autoBoost,
    reconcileIntervalMs: 15_000,
    keepFeeOnFailure,
    saveUpAfterMs: 5000,
    explorer: null,
    maxNetworkFee: MAX_NETWORK_FEE,
    assets: new Map([COIN, TOKEN].map((symbol) => [symbol, assetOf(symbol)])),
    coin: assetOf(COIN),
  };
}

function receiptIn(network: Network, view: View, query: ReceiptQuery): Receipt {
  const landed = view.find(({ hash }) => hash === query.txHash);
  if (!landed) return { state: network.pool.has(query.txHash) ? 'pending' : 'unseen' };
  const { transaction, results, height, fee } = landed;
  const transfers = transaction.legs.flatMap(({ to, asset }, index) => {
    const units = results[index]?.credited ?? 0n;
    if (to !== query.recipient || asset !== query.asset.symbol || units === 0n) return [];
    return [{ from: transaction.from, to, contract: contractOf(asset), units, memo: null, index }];
  });
  const state = height <= view.final.height ? 'final' : 'included';
  const paid = { feePayer: transaction.from, networkFee: fee, nonce: null };
  return { state, height, succeeded: true, transfers, ...paid };
}
