import { BackendError } from '../../core/errors.ts';
import type { Sender } from '../../core/sender.ts';
import type { Signer } from '../../core/signer.ts';
import { Account } from './account.ts';
import { coinTypeOf } from './address.ts';
import { finalBalances, spendableBalances } from './balances.ts';
import { replace } from './drop.ts';
import { budgetFor } from './gas.ts';
import { history } from './history.ts';
import type { Lane } from './lane.ts';
import { Memory } from './memory.ts';
import { observe } from './observe.ts';
import { prepare } from './prepare.ts';
import type { SuiReader } from './reader.ts';
import { send } from './send.ts';

const MAX_WINDOW = 64;

type Shared = Pick<Lane, 'settings' | 'network' | 'runtime'>;

export function suiSender(shared: Shared, reader: SuiReader, signer: Signer): Sender {
  const { settings, network } = shared;
  if (settings.maxNetworkFee === null) {
    throw new BackendError('invalid_config', 'A self-managed Sui wallet needs maxNetworkFee');
  }
  const lane: Lane = {
    ...shared,
    account: new Account(signer),
    memory: new Memory(),
    ceiling: settings.maxNetworkFee,
    poolSize: Math.min(settings.window, MAX_WINDOW),
  };
  const { address } = lane.account;

  return {
    ordered: false,
    address,
    account: null,
    capabilities: () => ({
      maxWindow: MAX_WINDOW,
      paymentsPerSlot: 1,
      boost: false,
      drop: network.knownTerms?.conflictsResolve ?? false,
      cancel: false,
    }),
    available: () => network.endpoints.usable().length > 0,

    // One working endpoint is enough for a lane. Each of the others is proved before its first use.
    async check() {
      await reader.checkAssets();
      await network.recentTerms();
      // Proofs and reconciliation need the transaction index, which a node may have turned off.
      await network.read(async (node) =>
        node.scan({ of: { address }, from: (await node.info()).height }),
      );
    },

    balances: (view) => (view === 'final' ? finalBalances(lane) : spendableBalances(lane)),
    quote: async (asset) => budgetFor(await network.recentTerms(), coinTypeOf(asset), 1),
    prepare: (payments, context) => prepare(lane, payments, context),
    send: (slots) => Promise.all(slots.map((slot) => send(network, slot))),
    observe(slots, memory) {
      lane.memory.join(memory);
      return observe(lane, slots);
    },
    replace: (requests, { signal }) =>
      Promise.all(requests.map((request) => replace(lane, request, signal))),
    history: (query) => history(lane, query),
  };
}
