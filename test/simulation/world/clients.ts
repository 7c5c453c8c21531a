import type { Services } from '../machine/process.ts';
import { type ChainPlan, RICH } from '../plan.ts';
import type { Run } from '../run.ts';
import { amountOf, isScreened } from './config.ts';
import { COIN, TOKEN } from './network.ts';

export const USERS = ['ann', 'bob', 'cy'];
export const WHALE = 'whale';
export const WHALE_UNITS = 5n * RICH;

/** Above any fee that a config has. */
const FEE_ALLOWANCE = 10n;

export interface Order {
  userId: string;
  chain: string;
  asset: string;
  units: bigint;
  /** Its first word says how the recipient behaves. */
  to: string;
  batch?: false;
  /** What approvers do with it, if it comes before them. */
  fate?: 'reject' | 'leave';
  /** It was meant for a test network. */
  testnet?: true;
}

/** The services that ask for withdrawals. Each repeats its request until it has an answer. */
export class Clients {
  readonly orders = new Map<string, Order>();
  /** The users whose daily limit has been raised. */
  readonly trusted = new Set<string>();

  constructor(private readonly run: Run) {}

  async play(): Promise<void> {
    const { dice, plan, scheduler } = this.run;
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
  }

  /** Through the first process, whose config has a test network. Returns the withdrawal's id. */
  placeOnTestnet(name: string): Promise<string | undefined> {
    const chain = (this.run.plan.chains[0] as ChainPlan).id;
    const order = {
      userId: 'ann',
      chain,
      asset: TOKEN,
      units: 100n,
      to: name,
      testnet: true,
    } as const;
    this.orders.set(name, order);
    return this.#withdraw(name, order, 0);
  }

  /** After a restore, clients send everything again, not knowing what was lost. */
  repeatAll(): void {
    for (const [name, order] of this.orders) if (!order.testnet) this.#place(name, order);
  }

  #draw(): Order {
    const { dice, plan } = this.run;
    const orders = [...this.orders.values()].filter(({ to, testnet }) => to !== WHALE && !testnet);
    const last = orders.at(-1);
    const isFirstOfTwo = last?.to.startsWith('once') && orders.at(-2) !== last;
    // A twin is a payment of its own, which only its reference tells from the other.
    if (last && (isFirstOfTwo || dice.chance(0.05))) return isFirstOfTwo ? last : dice.pick(orders);
    const odd = [
      ...(dice.chance(0.04) ? ['reverts', 'short', 'unbuildable'] : []),
      ...(plan.has.reviews && dice.chance(0.04) ? ['once'] : []),
      ...(isScreened(plan) && dice.chance(0.03) ? ['sanctioned'] : []),
      ...(plan.has.policy && dice.chance(0.02) ? ['contract'] : []),
    ];
    return {
      userId: dice.pick(USERS),
      chain: dice.pick(plan.chains).id,
      asset: dice.pick([COIN, TOKEN]),
      units: BigInt(dice.between(2, 1000)),
      to: `${dice.pick(odd) ?? 'plain'}-${this.orders.size}`,
      ...(dice.chance(0.05) && { batch: false }),
      ...(dice.chance(0.25) && { fate: dice.pick(['reject', 'leave'] as const) }),
    };
  }

  #place(name: string, order: Order, gateway = 0): void {
    const { run } = this;
    this.orders.set(name, order);
    void run.expect(this.#withdraw(name, order, gateway)).then(async (id) => {
      if (!id || !run.strikes('cancel')) return;
      await run.scheduler.sleep(run.dice.pick([0, 10, 30, 1000, 4000]) + run.dice.between(0, 30));
      if (run.stormy) await run.api('payments', 'cancelWithdrawal', { params: { id } });
    });
    if (!run.strikes('duplicate request')) return;
    const again = () => void run.expect(this.#withdraw(name, order, gateway + 1));
    run.scheduler.after(run.dice.pick([0, 0, 5, 3000]), run.scheduler.world, again);
  }

  /** It calls intake as the route does, without the statements that would show each reply. */
  async #withdraw(requestId: string, order: Order, gateway: number): Promise<string | undefined> {
    const { run } = this;
    const { userId, chain, asset, units, to, batch } = order;
    const terms = { amount: amountOf(units), destination: { address: to } };
    const request = { requestId, actor: 'payments', userId, chain, asset, batch, ...terms };
    const ask = ({ intake }: Services) => intake.withdraw(request);
    for (let tries = 0; ; tries++) {
      const decision = await run.processes[(gateway + tries) % run.plan.processes]?.call(ask);
      if (decision?.result === 'conflict' || decision?.result === 'malformed') {
        run.fail('a good request was refused', `${requestId}: ${decision.result}`);
      }
      if (decision && 'record' in decision) return decision.record.id;
      if (decision?.reason.code === 'possibly_paid')
        await this.#removeCause(order, decision.reason.message);
      await run.nextSecond();
    }
  }

  /** It may have been paid before a restore, so it is not refused for what has changed since. */
  async #removeCause({ userId, asset, units }: Order, message: string): Promise<void> {
    const { run } = this;
    if (message.includes('insufficient_funds'))
      await run.credits.add(userId, asset, units + FEE_ALLOWANCE);
    if (!message.includes('daily_limit_reached')) return;
    this.trusted.add(userId);
    await run.insist('operator', 'updateUser', { params: { userId }, body: { tier: 'trusted' } });
  }
}
