import { BackendError } from '../../core/errors.ts';
import type { OrderedSender } from '../../core/sender.ts';
import { canonical } from './address.ts';
import { balances, quote } from './balances.ts';
import { history } from './history.ts';
import { lockedReason } from './jettons.ts';
import type { Lane } from './lane.ts';
import { observe } from './observe.ts';
import { prepare } from './prepare.ts';
import type { Account } from './queries.ts';
import { send } from './send.ts';
import { Tracer } from './tracer.ts';
import { seqnoOf } from './wallet.ts';

/** Pays from one V5R1 or V4R2 wallet: one seqno at a time, and many payments in each. */
export function openSender(lane: Lane): OrderedSender {
  const { nodes, queries, jettons, wallet, waiting } = lane;
  const address = canonical(wallet.address);
  const tracer = new Tracer(queries, lane);
  let newest: Account | undefined;
  let locked: string[] = [];

  /** Never goes back to an older block, so no balance predates a verdict that was given. */
  async function readWallet(): Promise<Account> {
    const read = await queries.account(wallet.address);
    if (!newest || read.height >= newest.height) newest = read;
    return newest;
  }

  return waiting.pace<OrderedSender>({
    ordered: true,
    address,
    account: null,
    // Fees buy no priority on TON, and a message that is not included expires by itself.
    capabilities: () => ({
      maxWindow: 1,
      paymentsPerSlot: wallet.maxMessages,
      boost: false,
      drop: false,
      cancel: false,
    }),
    available: () => nodes.endpoints.usable().length > 0,
    problem: () => (locked.length > 0 ? lockedReason(locked.join(' and ')) : null),
    async check() {
      await readWallet();
      await jettons.proofs.faults();
    },
    async balances(view) {
      const account = await readWallet();
      if (view === 'spendable')
        locked = await jettons.lockedAmong(await jettons.proved(), wallet.address, account.height);
      return balances(lane, account);
    },
    quote: (asset) => quote(lane, asset, newest?.state === 'active'),
    async nonces() {
      const seqno = seqnoOf(wallet, await readWallet());
      if (seqno === null) throw new BackendError('wallet_frozen', 'The wallet is frozen');
      return { latest: seqno, pending: seqno };
    },
    prepare: async (payments, context, nonce) =>
      prepare(lane, await readWallet(), { payments, context, nonce }),
    send: (slots) => Promise.all(slots.map((slot) => send(nodes, slot))),
    observe: waiting.paceObserving(address, async (slots) =>
      slots.length === 0 ? [] : observe(lane, tracer, await readWallet(), slots),
    ),
    // The wallet was read a moment ago if its seqno was.
    history: async (query) =>
      history(lane, (query.counted && newest) || (await readWallet()), query),
  });
}
