import { BackendError } from '../../core/errors.ts';
import type { Capabilities, Sender } from '../../core/sender.ts';
import { balances, quote } from './balances.ts';
import { history } from './history.ts';
import type { Lane } from './lane.ts';
import { observe } from './observe.ts';
import { prepare } from './prepare.ts';
import { nonWalletKind } from './refusals.ts';
import { send } from './send.ts';

/** Their accounts and references fill a transaction. */
const MOST_PER_TRANSACTION = 12;

export function openSender(lane: Lane): Sender {
  const { network, address } = lane;
  const capabilities: Capabilities = {
    maxWindow: 1024,
    paymentsPerSlot: Math.min(network.settings.batch?.size ?? 1, MOST_PER_TRANSACTION),
    collectionsPerSlot: lane.depositKeys && 1,
    boost: false,
    drop: false,
    cancel: false,
  };
  const sender: Sender = {
    ordered: false,
    address,
    account: null,
    capabilities: () => capabilities,
    available: () => network.nodes.endpoints.usable().length > 0,
    /** One endpoint is enough to work: each of the others proves its network before it is used. */
    async check() {
      await network.tokens.faults();
      const { accounts } = await network.queries.accounts([address], 'confirmed');
      const kind = nonWalletKind(address, accounts.get(address));
      if (kind) throw new BackendError('invalid_wallet', `${address} is ${kind}`);
    },
    balances: (view) => balances(lane, view),
    quote: (asset) => quote(lane, asset),
    prepare: (payments, context) => prepare(lane, payments, context),
    send: (slots) => Promise.all(slots.map((slot) => send(network, slot))),
    observe: (slots) => observe(lane, slots),
    history: (query) => history(network, address, query),
  };
  return network.sendWindow.limit(network.waiting.pace(sender));
}
