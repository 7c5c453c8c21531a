import { z } from 'zod';
import type { Json } from '../../core/json.ts';
import { SUI } from './address.ts';
import { type Coin, coinSchema, totalOf } from './coins.ts';
import type { Checkpointed } from './replies.ts';
import type { Plan } from './slot-data.ts';

/** Enough for a full pool of two assets and one large merge. Nodes have caught up with the rest. */
const MAX_NOTES = 256;

const noteSchema = z.object({
  id: z.string(),
  /** Every lower version is spent. */
  version: z.number(),
  height: z.number(),
  /** The coin at that version. Null if it is gone, or if only a node can tell. */
  coin: coinSchema.nullable(),
});

const storedSchema = z.object({
  notes: z.array(noteSchema),
  /** The last epoch in which upkeep failed on chain. */
  upkeepFailedIn: z.number(),
});

type Note = z.output<typeof noteSchema>;

/**
 * What effects have shown about the wallet's coins, which nodes list only later. It holds only
 * final facts, so two copies can be merged in any order, whether or not either was stored.
 */
export class KnownCoins {
  #notes = new Map<string, Note>();
  upkeepFailedIn = -1;

  /** The newest checkpoint that it knows of. */
  get height(): number {
    return Math.max(0, ...[...this.#notes.values()].map((note) => note.height));
  }

  merge(stored: Json | undefined): void {
    // Anything else was left by another backend that served this lane.
    const { data } = storedSchema.safeParse(stored);
    if (!data) return;
    this.upkeepFailedIn = Math.max(this.upkeepFailedIn, data.upkeepFailedIn);
    this.#add(data.notes);
  }

  toJson(): Json {
    const notes = [...this.#notes.values()];
    return storedSchema.encode({ notes, upkeepFailedIn: this.upkeepFailedIn });
  }

  /** Effects give versions and no balances, so those are worked out from the plan. */
  recordEffects(plan: Plan, executed: Checkpointed, wallet: string): void {
    const left = balancesAfter(plan, executed);
    const created = { type: plan.type, balance: plan.units };
    this.#add(
      executed.objects.flatMap(({ id, consumed, written }): Note[] => {
        const height = executed.checkpoint;
        const contents = consumed === null ? created : left.get(id);
        if (written?.owner === wallet && contents) {
          const { version, digest } = written;
          return [{ id, version, height, coin: { id, version, digest, ...contents } }];
        }
        return consumed === null ? [] : [{ id, version: consumed + 1, height, coin: null }];
      }),
    );
  }

  /** These versions were spent by `height`, by some other transaction. */
  recordSpent(coins: readonly Pick<Coin, 'id' | 'version'>[], height: number): void {
    this.#add(coins.map(({ id, version }) => ({ id, version: version + 1, height, coin: null })));
  }

  isSpent({ id, version }: Coin): boolean {
    return (this.#notes.get(id)?.version ?? 0) > version;
  }

  /** Brings up to date the coins of `type` that a node listed at `height` or later. */
  update(listed: readonly Coin[], type: string, height: number): Coin[] {
    const coins = new Map(listed.map((coin) => [coin.id, coin]));
    for (const { id, version, height: noted, coin } of this.#notes.values()) {
      const theirs = coins.get(id);
      // A node that has the note's checkpoint and lacks the coin has seen it spent since.
      if (theirs ? theirs.version >= version : noted <= height) continue;
      if (coin?.type === type) coins.set(id, coin);
      else coins.delete(id);
    }
    return [...coins.values()];
  }

  #add(notes: readonly Note[]): void {
    for (const note of notes) {
      const old = this.#notes.get(note.id);
      const newer =
        !old || note.version > old.version || (note.version === old.version && !old.coin);
      if (newer) this.#notes.set(note.id, note);
    }
    if (this.#notes.size <= MAX_NOTES) return;
    const newest = [...this.#notes].sort(([, a], [, b]) => b.height - a.height);
    this.#notes = new Map(newest.slice(0, MAX_NOTES));
  }
}

/** Gas coins are merged whatever happens. Token coins are merged only on success. */
function balancesAfter(
  plan: Plan,
  executed: Checkpointed,
): Map<string, Pick<Coin, 'type' | 'balance'>> {
  const succeeded = executed.failure === null;
  const taken = succeeded && !plan.redeem ? plan.units * BigInt(plan.count) : 0n;
  const left = new Map(plan.tokens.map(({ id, type, balance }) => [id, { type, balance }]));
  const [gas] = plan.gas;
  const [token] = plan.tokens;
  if (gas) {
    const balance = totalOf(plan.gas) - executed.netGas - (token ? 0n : taken);
    left.set(gas.id, { type: SUI, balance });
  }
  if (token && succeeded) {
    left.set(token.id, { type: token.type, balance: totalOf(plan.tokens) - taken });
  }
  return left;
}
