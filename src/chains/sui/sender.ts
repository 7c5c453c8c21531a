import { BackendError } from '../../core/errors.ts';
import type { Sender } from '../../core/sender.ts';
import { coinTypeOf } from './address.ts';
import { finalBalances, spendableBalances } from './balances.ts';
import type { DepositKey } from './deposits/collector.ts';
import { budgetFor } from './fees.ts';
import { history } from './history.ts';
import { KnownCoins } from './known-coins.ts';
import type { Lane } from './lane.ts';
import type { Network } from './network.ts';
import { observe } from './observe.ts';
import { prepare } from './prepare.ts';
import { replace } from './replace.ts';
import { send } from './send.ts';
import type { Wallet } from './wallet.ts';

const MAX_WINDOW = 64;

export function openSender(network: Network, wallet: Wallet, depositKey?: DepositKey): Sender {
  const { settings, nodes, terms, waiting } = network;
  if (settings.maxNetworkFee === null) {
    throw new BackendError('invalid_config', 'A self-managed Sui wallet needs maxNetworkFee');
  }
  const lane: Lane = {
    ...network,
    wallet,
    depositKey,
    knownCoins: new KnownCoins(),
    ceiling: settings.maxNetworkFee,
    poolSize: Math.min(settings.window, MAX_WINDOW),
  };
  const { address } = lane.wallet;

  const sender: Sender = {
    ordered: false,
    address,
    account: null,
    capabilities: () => ({
      maxWindow: MAX_WINDOW,
      paymentsPerSlot: 1,
      collectionsPerSlot: depositKey ? 1 : undefined,
      boost: false,
      drop: terms.known?.conflictsResolve ?? false,
      cancel: false,
    }),
    available: () => nodes.endpoints.usable().length > 0,

    // One working endpoint is enough for a lane. Each of the others is proved before its first use.
    async check() {
      await network.tokens.faults();
      await terms.recent();
      // Proofs and reconciliation need the transaction index, which a node may have turned off.
      await nodes.read(async (rpc) =>
        rpc.listTransactions({ of: { address }, from: (await rpc.info()).height }),
      );
    },

    balances: (view) => (view === 'final' ? finalBalances(lane) : spendableBalances(lane)),
    quote: async (asset) => budgetFor(await terms.recent(), coinTypeOf(asset), 1),
    prepare: (payments, context) => prepare(lane, payments, context),
    send: (slots) => Promise.all(slots.map((slot) => send(nodes, slot))),
    observe: waiting.paceObserving(address, (slots, memory) => {
      lane.knownCoins.merge(memory);
      return observe(lane, slots);
    }),
    replace: (requests, { signal }) =>
      Promise.all(requests.map((request) => replace(lane, request, signal))),
    history: (query) => history(lane, query),
  };
  return network.sendWindow.limit(waiting.pace(sender));
}
