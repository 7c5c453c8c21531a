import type { Clock } from '../../../core/runtime.ts';
import type { StoredSlot } from '../../../core/sender.ts';
import { hasElapsed } from '../../../core/time.ts';
import { DEPLOYER } from '../contracts/deployer.ts';
import { withMargin } from '../gas.ts';
import type { Nodes } from '../nodes.ts';
import { estimateCall } from '../plain-transfers.ts';
import type { Planned } from '../plan.ts';
import { unlessAnswered } from '../rpc.ts';
import { type Call, deserialize } from '../transaction.ts';

/** Upkeep that lands and changes nothing costs a fee each time, so it is tried ever less often. */
const RETRY = { firstPolls: 20, mostMs: 3_600_000 };

/** Keeps one chain's lanes from repeating a deployment or an allowance. */
export class Upkeep {
  readonly #nodes: Nodes;
  readonly #pollMs: number;
  readonly #clock: Clock;
  readonly #tries = new Map<string, { at: number; waitMs: number }>();

  constructor(nodes: Nodes, pollMs: number, clock: Clock) {
    this.#nodes = nodes;
    this.#pollMs = pollMs;
    this.#clock = clock;
  }

  /** Those of `calls` that are not under way, are due, and would succeed. */
  async plan(
    wallet: string,
    calls: readonly Call[],
    live: readonly StoredSlot[],
  ): Promise<Planned[]> {
    const due = calls.filter((call) => this.#isDue(wallet, call) && !isAmong(call, live));
    const planned = due.map(async (call): Promise<Planned[]> => {
      const gas = await this.#nodes.number(...estimateCall(wallet, call)).catch(unlessAnswered);
      return gas ? [{ payments: [], call, gas: withMargin(gas), batched: false }] : [];
    });
    return (await Promise.all(planned)).flat();
  }

  /** Counts a try. False if another lane has just made it. */
  claim(wallet: string, call: Call): boolean {
    if (!this.#isDue(wallet, call)) return false;
    const key = keyOf(wallet, call);
    const last = this.#tries.get(key)?.waitMs;
    const waitMs = last ? Math.min(2 * last, RETRY.mostMs) : RETRY.firstPolls * this.#pollMs;
    this.#tries.set(key, { at: this.#clock.now(), waitMs });
    return true;
  }

  #isDue(wallet: string, call: Call): boolean {
    const last = this.#tries.get(keyOf(wallet, call));
    return !last || hasElapsed(last.waitMs, last.at, this.#clock.now());
  }
}

/** One lane's deployment serves them all. */
function keyOf(wallet: string, { to, data }: Call): string {
  return to === DEPLOYER ? data : wallet + to + data;
}

function isAmong({ to, data }: Call, slots: readonly StoredSlot[]): boolean {
  return slots.some(({ payments, attempts: [original] }) => {
    const made = payments.length === 0 && original?.payload && deserialize(original.payload);
    return made && made.transaction.to === to && made.transaction.data === data;
  });
}
