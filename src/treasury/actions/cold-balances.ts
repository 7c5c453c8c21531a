import { formatAmount, fromUnits } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { AnySender, Balances } from '../../core/sender.ts';
import type { Context } from '../../db/context.ts';
import { recordEvents } from '../../events/queries/events.ts';
import { post } from '../../ledger/queries/postings.ts';
import { addressOf, addressPosting, ownAccountOn } from '../../ledger/rules/transfers.ts';
import { listLaneNames } from '../../payments/queries/lanes.ts';
import type { Finding } from '../../payments/rules/reconciliation.ts';
import {
  coldBooks,
  findColdReading,
  fundedColdAddresses,
  saveColdReading,
} from '../queries/cold.ts';
import { lockTreasury } from '../queries/transfers.ts';

/** What a hot wallet holds is on its own books, even if it is also another's cold address. */
const NOTHING: Balances = { units: new Map(), height: null };

/** Keeps the books of one chain's cold addresses equal to their final balances. It needs no key. */
export class ColdBalances {
  readonly chain: Chain;
  readonly #context: Context;
  readonly #configured: readonly string[];
  /** Kept, because on some endpoints a balance is final only at a later reading. */
  readonly #watchers = new Map<string, AnySender>();

  constructor(
    context: Context,
    chain: Chain,
    wallets: readonly { cold?: string; coldMemo?: string }[],
  ) {
    this.#context = context;
    this.chain = chain;
    this.#configured = wallets.flatMap(({ cold, coldMemo = null }) => {
      const parsed = cold && chain.parseDestination(cold, coldMemo);
      return parsed && 'canonical' in parsed
        ? addressOf(chain.network, parsed.canonical, parsed.memo)
        : [];
    });
  }

  /** Returns a finding for each address that could not be read. */
  async compare(): Promise<Finding[]> {
    const { database } = this.#context;
    const { network, settings, selfManaged } = this.chain;
    const addresses = new Set([...this.#configured, ...(await fundedColdAddresses(database))]);
    const accounts = [...addresses].flatMap((address) => ownAccountOn(network, address) ?? []);
    if (!selfManaged || !this.chain.reader || accounts.length === 0) return [];

    const lanes = (await listLaneNames(database)).filter(
      ({ chain, retired }) => chain === settings.id && !retired,
    );
    const findings: Finding[] = [];
    for (const canonical of accounts) {
      try {
        const watcher = this.#watchers.get(canonical) ?? selfManaged.openWatcher(canonical, {});
        this.#watchers.set(canonical, watcher);
        const isHot = lanes.some(({ address }) => address === canonical);
        const readAt = this.#context.clock.now();
        const balances = isHot ? NOTHING : await watcher.balances('final');
        if (!balances.provisional) await this.#book(canonical, balances, readAt);
      } catch (error) {
        if (!(error instanceof BackendError)) throw error;
        const message = `The cold address ${canonical} on ${settings.id} cannot be read: ${error.message}`;
        findings.push({ code: 'cold_unreachable', message });
      }
    }
    return findings;
  }

  #book(canonical: string, { units, height, faults }: Balances, readAt: number): Promise<void> {
    const { database, clock } = this.#context;
    const { id: chain, assets, stuckAfterMs } = this.chain.settings;
    const address = addressOf(this.chain.network, canonical);
    return database.transaction(async (tx) => {
      await lockTreasury(tx);
      const last = await findColdReading(tx, address);
      if (height !== null && height < (last?.height ?? 0)) return;

      const books = await coldBooks(tx, { address, canonical, height }, readAt - stuckAfterMs);
      if ([...books.values()].some(({ unsettled }) => unsettled)) return;
      for (const { symbol: asset, decimals } of assets.values()) {
        const before = books.get(asset)?.balance ?? 0n;
        const balance = fromUnits(units.get(asset) ?? 0n, decimals);
        if (balance === before || faults?.has(asset)) continue;
        const [move, amount] =
          balance > before
            ? ['entered_cold' as const, balance - before]
            : ['left_cold' as const, before - balance];
        await post(
          tx,
          [addressPosting(move, { subject: null, asset, amount, address })],
          clock.now(),
        );
        const amounts = { before: formatAmount(before), balance: formatAmount(balance) };
        const data = { chain, address: canonical, asset, ...amounts, height };
        await recordEvents(tx, [{ type: 'cold.changed', data }], clock.now());
      }
      await saveColdReading(tx, { address, chain, height, readAt });
    });
  }
}
