import { BackendError } from '../../core/errors.ts';
import type { Capabilities, Sender } from '../../core/sender.ts';
import { history } from './history.ts';
import { observe } from './observe.ts';
import { prepare } from './prepare.ts';
import { send } from './send.ts';
import { kindOf } from './vet.ts';
import type { Wallet } from './wallet.ts';

const CAPABILITIES: Capabilities = {
  maxWindow: 1024,
  paymentsPerSlot: 1,
  boost: false,
  drop: false,
  cancel: false,
};

export function openSender(wallet: Wallet): Sender {
  const { cluster, address } = wallet;
  return {
    ordered: false,
    address,
    account: null,
    capabilities: () => CAPABILITIES,
    available: () => cluster.endpoints.usable().length > 0,
    /** One endpoint is enough to work: each of the others proves its network before it is used. */
    async check() {
      await Promise.all([...cluster.settings.assets.values()].map((asset) => wallet.token(asset)));
      const { accounts } = await cluster.accounts([address], 'confirmed');
      const kind = kindOf(address, accounts.get(address));
      if (kind) throw new BackendError('invalid_wallet', `${address} is ${kind}`);
    },
    balances: (view) => wallet.balances(view),
    quote: (asset) => wallet.quote(asset),
    prepare: (payments, context) => prepare(wallet, payments, context),
    send: (slots) => Promise.all(slots.map((slot) => send(cluster, slot))),
    observe: (slots) => observe(cluster, slots),
    history: (query) => history(cluster, address, query),
  };
}
