import { fromUnits } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import type { Collector } from '../../core/collector.ts';
import { BackendError, invariant, type Reason } from '../../core/errors.ts';
import type { Destination } from '../../core/payment.ts';
import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { sendCommand } from '../../payments/actions/send-command.ts';
import { findLaneByLabel } from '../../payments/queries/lanes.ts';
import type { Lane } from '../../payments/rules/lane.ts';
import { isUnknownAddress } from '../../payments/rules/wallet.ts';
import { newestMadeAddress } from '../queries/addresses.ts';
import { findCursor, scanCursorOf } from '../queries/cursors.ts';
import { lowestSpendToBook } from '../queries/spends.ts';
import type { CollectionRules } from '../rules/collection.ts';

const CHECK_EVERY_MS = { clear: 600_000, blocked: 10_000 };

const ADDRESSES_CHANGED: Reason = {
  code: 'addresses_changed',
  message: 'The config no longer makes the addresses that were given out. Put `collect` back',
};

/** What `app` makes of a chain's `collect`. */
export interface CollectorSetup {
  chain: Chain;
  /** The collecting wallet's. */
  backend: string;
  /** Absent for memos, and where this process lacks the seed. */
  open?(wallet: string): Collector;
  parseContract(text: string): Promise<string | undefined>;
}

export type MakeAddressesCommand = { type: 'make_addresses'; salts: readonly string[] };

/** A chain's collecting wallet, and how its deposit addresses are made. */
export class ChainCollector {
  readonly #context: Context;
  #opened: { wallet: string; collector: Collector } | undefined;
  #checked: { obstacle: Reason | null; at: number } | undefined;

  constructor(
    context: Context,
    readonly setup: CollectorSetup,
  ) {
    this.#context = context;
  }

  async lane(): Promise<Lane> {
    const { id, collect } = this.setup.chain.settings;
    const lane = await findLaneByLabel(this.#context.database, `${id}:${collect?.wallet}`);
    if (lane && !isUnknownAddress(lane.address)) return lane;
    throw new BackendError('lane_unavailable', 'No worker has opened the collecting wallet yet');
  }

  /** A user has one address for each issuer. That is the wallet, where money arrives in it. */
  issuerFor(lane: Lane): string {
    const { chain, open, backend } = this.setup;
    return chain.depositMemo || (open && this.of(lane).inWallet) ? lane.address : backend;
  }

  /** A process without the seed asks the one that drives the lane. */
  async makeAddresses(lane: Lane, salts: readonly string[]): Promise<Destination[] | Reason> {
    const { chain, open } = this.setup;
    if (chain.depositMemo) {
      const made = salts.map(chain.depositMemo).map((memo) => ({ address: lane.address, memo }));
      // A configured pattern for memos may refuse the kind that Sluice makes.
      const parsed = made.map(({ address, memo }) => chain.parseDestination(address, memo));
      return parsed.find((one) => 'refused' in one)?.refused ?? made;
    }
    if (open) return (await this.obstacle(lane)) ?? this.of(lane).makeAddresses(salts);
    const command = { type: 'make_addresses', salts } as const;
    const answer = await sendCommand<MakeAddressesCommand>(this.#context, lane.id, command);
    if (answer.failed) throw new BackendError(answer.failed.code, answer.failed.message);
    return answer.refused ?? answer.destinations ?? [];
  }

  of({ address: wallet }: Pick<Lane, 'address'>): Collector {
    invariant(this.setup.open, 'a process that drives the collecting lane can open its collector');
    if (this.#opened?.wallet !== wallet)
      this.#opened = { wallet, collector: this.setup.open(wallet) };
    return this.#opened.collector;
  }

  async rules(lane: Pick<Lane, 'address'>): Promise<CollectionRules> {
    const collector = this.of(lane);
    const units = (await collector.minimumBalance?.()) ?? 0n;
    const minimumBalance = fromUnits(units, this.setup.chain.settings.coin.decimals);
    const feesBookedBelow = collector.addressPaysFee && (await this.#spendsBookedBelow());
    return { coinFirst: collector.coinFirst ?? false, feesBookedBelow, minimumBalance };
  }

  async #spendsBookedBelow(): Promise<number> {
    const { database } = this.#context;
    const { network } = this.setup.chain;
    const scanned = (await findCursor(database, scanCursorOf(network)))?.comparableTo ?? 0;
    return Math.min(scanned, (await lowestSpendToBook(database, network)) ?? scanned);
  }

  /** Why nothing could be collected. In an outage the last answer stands, if there is one. */
  async obstacle(lane: Pick<Lane, 'address'>): Promise<Reason | null> {
    const now = this.#context.clock.now();
    const last = this.#checked;
    const keepMs = last?.obstacle ? CHECK_EVERY_MS.blocked : CHECK_EVERY_MS.clear;
    if (last && !hasElapsed(keepMs, last.at, now)) return last.obstacle;
    const obstacle = await this.#check(this.of(lane)).catch((error: unknown) => {
      if (last && error instanceof BackendError) return last.obstacle;
      throw error;
    });
    this.#checked = { obstacle, at: now };
    return obstacle;
  }

  async #check(collector: Collector): Promise<Reason | null> {
    const { chain, backend } = this.setup;
    const newest = await newestMadeAddress(this.#context.database, chain.network, backend);
    const [again] = newest ? await collector.makeAddresses([newest.salt]) : [];
    return again?.address === newest?.address ? collector.obstacle() : ADDRESSES_CHANGED;
  }
}
