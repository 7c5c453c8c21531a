import { BackendError, invariant } from '../../core/errors.ts';
import type { Asset, Payment } from '../../core/payment.ts';
import type {
  Balances,
  Capabilities,
  History,
  HistoryQuery,
  Observation,
  OrderedSender,
  PrepareContext,
  Prepared,
  SendResult,
  StoredSlot,
} from '../../core/sender.ts';
import { canonical } from './address.ts';
import { baseFee, typicalMessageFee } from './batch.ts';
import { Follower } from './follower.ts';
import { history } from './history.ts';
import type { Lane } from './lane.ts';
import type { Account } from './node.ts';
import { observe } from './observe.ts';
import { prepare } from './prepare.ts';
import { seqnoOf } from './wallet.ts';

/** Following a full batch takes hundreds of reads. Doing a part at a time lets the next one start. */
const SECONDS_PER_LOOK = 2;
const MAX_ACCOUNTS_PER_LOOK = 256;

/** Pays from one V5R1 or V4R2 wallet: one seqno at a time, and many payments in each. */
export class TonSender implements OrderedSender {
  readonly ordered = true;
  readonly account = null;
  readonly address: string;
  readonly #lane: Lane;
  readonly #follower: Follower;
  #newest: Account | undefined;

  constructor(lane: Lane) {
    this.#lane = lane;
    this.address = canonical(lane.wallet.address);
    const accounts = lane.options.requestsPerSecond * SECONDS_PER_LOOK;
    this.#follower = new Follower(lane.node, Math.min(accounts, MAX_ACCOUNTS_PER_LOOK));
  }

  capabilities(): Capabilities {
    // Fees buy no priority on TON, and a message that is not included expires by itself.
    const paymentsPerSlot = this.#lane.wallet.maxMessages;
    return { maxWindow: 1, paymentsPerSlot, boost: false, drop: false, cancel: false };
  }

  available(): boolean {
    return this.#lane.node.api.endpoints.usable().length > 0;
  }

  async check(): Promise<void> {
    await this.#wallet();
    await this.#lane.jettons.check();
  }

  /** Endpoints show only what the masterchain has committed, so both views are the same. */
  async balances(): Promise<Balances> {
    const { settings, jettons, wallet, prices } = this.#lane;
    const { balance, height } = await this.#wallet();
    const held = jettons.all.map(
      async ({ symbol, contract }) =>
        [symbol, await jettons.balanceOf(contract, wallet.address, height)] as const,
    );
    const units = new Map([[settings.coin.symbol, balance], ...(await Promise.all(held))]);
    return { units, height, maxRent: (await prices.current()).yearlyRent };
  }

  async quote(asset: Asset): Promise<bigint> {
    const prices = await this.#lane.prices.current();
    const attached = asset.contract === null ? 0n : this.#lane.options.jettonGas;
    return baseFee(prices, this.#newest?.state !== 'active') + typicalMessageFee(prices) + attached;
  }

  async nonces(): Promise<{ latest: number; pending: number }> {
    const seqno = seqnoOf(this.#lane.wallet, await this.#wallet());
    if (seqno === null) throw new BackendError('wallet_frozen', 'The wallet is frozen');
    return { latest: seqno, pending: seqno };
  }

  async prepare(
    payments: readonly Payment[],
    context: PrepareContext,
    nonce: number,
  ): Promise<Prepared> {
    return prepare(this.#lane, await this.#wallet(), { payments, context, nonce });
  }

  async send(slots: readonly StoredSlot[]): Promise<SendResult[]> {
    const results: SendResult[] = [];
    for (const slot of slots) {
      const payload = slot.attempts.at(-1)?.payload;
      invariant(payload, 'a slot has signed bytes');
      results.push(await this.#lane.node.api.send(payload));
    }
    return results;
  }

  async observe(slots: readonly StoredSlot[]): Promise<(Observation | null)[]> {
    if (slots.length === 0) return [];
    return observe(this.#lane, this.#follower, await this.#wallet(), slots);
  }

  async history(query: HistoryQuery): Promise<History> {
    return history(this.#lane, await this.#wallet(), query);
  }

  /** Never goes back to an older block, so no balance predates a verdict that was given. */
  async #wallet(): Promise<Account> {
    const read = await this.#lane.node.account(this.#lane.wallet.address);
    if (!this.#newest || read.height >= this.#newest.height) this.#newest = read;
    return this.#newest;
  }
}
