import { formatUnits } from '../../../src/core/amount.ts';
import { cancel } from '../../../src/engine/cancel.ts';
import type { Services } from '../machine/process.ts';
import { DECIMALS, FEE, RICH } from '../plan.ts';
import type { Run } from '../run.ts';
import { COIN, TOKEN } from './network.ts';

export const USERS = ['ann', 'bob', 'cy'];
export const WHALE = 'whale';
export const WHALE_UNITS = 5n * RICH;

export interface Order {
  userId: string;
  chain: string;
  asset: string;
  units: bigint;
  /** Its first word says how the recipient behaves. */
  to: string;
}

/** The services that call the API. Each repeats its request until it has an answer. */
export class Clients {
  readonly orders = new Map<string, Order>();
  /** By `user asset`. */
  readonly credited = new Map<string, bigint>();
  /** Requests that have had no answer yet. */
  waiting = 0;
  #credits = 0;

  constructor(private readonly run: Run) {}

  async play(): Promise<void> {
    const { dice, plan, scheduler } = this.run;
    this.waiting += 1;
    if (plan.balances === 'sluice') await this.#creditUsers();
    if (plan.whale) {
      const chain = dice.pick(plan.chains).id;
      this.#place(WHALE, { userId: WHALE, chain, asset: TOKEN, units: WHALE_UNITS, to: WHALE });
    }
    const bursts = dice.between(3, 8);
    for (let left = bursts; left > 0; left--) {
      const count = Math.ceil((plan.withdrawals - this.orders.size) / left);
      const gateway = dice.between(0, plan.processes - 1);
      for (let placed = 0; placed < count; placed++) {
        this.#place(`w${this.orders.size}`, this.#draw(), gateway);
      }
      if (left > 1) await scheduler.sleep(dice.between(0, (1.6 * plan.stormMs) / bursts));
    }
    this.waiting -= 1;
  }

  /** After a restore, clients send everything again, not knowing what was lost. */
  repeatAll(): void {
    for (const [name, order] of this.orders) this.#place(name, order);
  }

  async #creditUsers(): Promise<void> {
    for (const asset of [COIN, TOKEN]) {
      for (const userId of USERS) this.credited.set(`${userId} ${asset}`, RICH);
    }
    // One user runs out, so that requests race for what is left.
    this.credited.set(`cy ${TOKEN}`, 6000n).set(`${WHALE} ${TOKEN}`, 2n * WHALE_UNITS);
    await Promise.all([...this.credited].map(([account, units]) => this.#credit(account, units)));
  }

  async #credit(account: string, units: bigint): Promise<void> {
    const [userId = '', asset = ''] = account.split(' ');
    const terms = { userId, asset, amount: formatUnits(units, DECIMALS) };
    const requestId = `credit ${++this.#credits}`;
    const credit = { kind: 'credit', requestId, actor: 'ledger', ...terms } as const;
    await this.#insist(({ intake }) => intake.move(credit), 0);
  }

  #draw(): Order {
    const { dice, plan } = this.run;
    const earlier = dice.chance(0.05) && dice.pick([...this.orders.values()]);
    // A twin is a payment of its own, which only its reference tells from the other.
    if (earlier && earlier.to !== WHALE) return earlier;
    const manner = dice.chance(0.04) ? dice.pick(['reverts', 'short', 'unbuildable']) : 'plain';
    return {
      userId: dice.pick(USERS),
      chain: dice.pick(plan.chains).id,
      asset: dice.pick([COIN, TOKEN]),
      units: BigInt(dice.between(2, 1000)),
      to: `${manner}-${this.orders.size}`,
    };
  }

  #place(name: string, order: Order, gateway = 0): void {
    const { run } = this;
    this.orders.set(name, order);
    void this.#withdraw(name, order, gateway).then(async (id) => {
      if (!id || !run.strikes('cancel')) return;
      await run.scheduler.sleep(run.dice.pick([0, 10, 30, 1000, 4000]) + run.dice.between(0, 30));
      if (!run.stormy) return;
      await run.call(({ context }) => cancel(context, id, { actor: 'payments', note: null }));
    });
    if (!run.strikes('duplicate request')) return;
    const again = () => void this.#withdraw(name, order, gateway + 1);
    run.scheduler.after(run.dice.pick([0, 0, 5, 3000]), run.scheduler.world, again);
  }

  async #withdraw(requestId: string, order: Order, gateway: number): Promise<string | undefined> {
    const { userId, chain, asset, units, to } = order;
    const terms = { amount: formatUnits(units, DECIMALS), destination: { address: to } };
    const request = { requestId, actor: 'payments', userId, chain, asset, ...terms };
    const decision = await this.#insist(({ intake }) => intake.withdraw(request), gateway);
    if (decision.result === 'unavailable') {
      // It may have been paid from a balance that has been spent again since the restore.
      const account = `${userId} ${asset}`;
      this.credited.set(account, (this.credited.get(account) ?? 0n) + units + FEE);
      await this.#credit(account, units + FEE);
      return this.#withdraw(requestId, order, gateway);
    }
    if (decision.result === 'conflict' || decision.result === 'malformed') {
      this.run.fail('a good request was refused', `${requestId}: ${decision.result}`);
    }
    return 'record' in decision ? decision.record.id : undefined;
  }

  async #insist<Decision extends { result: string; reason?: { code: string } }>(
    ask: (services: Services) => Promise<Decision>,
    gateway: number,
  ): Promise<Decision> {
    const { run } = this;
    this.waiting += 1;
    for (let tries = 0; ; tries++) {
      const decision = await run.processes[(gateway + tries) % run.plan.processes]?.call(ask);
      if (decision && decision.reason?.code !== 'in_recovery') {
        this.waiting -= 1;
        return decision;
      }
      // Retries meet on the second, so they share a commit as a batch would.
      await run.scheduler.sleep(1000 - (run.scheduler.now % 1000));
    }
  }
}
