import { createHash } from 'node:crypto';
import { Checker } from './checker/checker.ts';
import { Dice } from './machine/dice.ts';
import type { Postgres } from './machine/postgres.ts';
import { Process, type Services } from './machine/process.ts';
import { Scheduler } from './machine/scheduler.ts';
import { Server } from './machine/server.ts';
import { drawPlan, type Fault, type Plan } from './plan.ts';
import { tell } from './story.ts';
import { Clients } from './world/clients.ts';
import { Custodian } from './world/custodian.ts';
import { Network } from './world/network.ts';

const BLOCK_MS = 1000;

export interface Result {
  seed: number;
  /** The first rule that was broken. */
  failure: { rule: string; detail: string } | undefined;
  /** A digest of everything that happened, and when. */
  trace: string;
  /** Withdrawals by their last status, faults by name, and the like. */
  counts: Record<string, number>;
}

/** One seed's world, and the processes in it. */
export class Run {
  readonly dice: Dice;
  readonly plan: Plan;
  readonly scheduler = new Scheduler();
  readonly checker = new Checker(this);
  readonly clients = new Clients(this);
  readonly server: Server;
  readonly networks: Network[];
  readonly processes: Process[] = [];
  /** Until when each chain's endpoints are down. */
  readonly outages = new Map<Network, number>();
  /** Wallets that somebody else has spent from. */
  readonly robbed = new Set<string>();
  stormy = true;
  wasRestored = false;
  /** Until then, no request reaches a process. */
  closedUntil = 0;

  readonly #custodians: Map<Network, Custodian>;
  readonly #trace = createHash('sha256');
  readonly #counts: Record<string, number> = {};
  #failure: Result['failure'];
  #started = 0;
  #down = false;

  constructor(
    private readonly seed: number,
    private readonly postgres: Postgres,
    private readonly print?: (line: string) => void,
  ) {
    this.dice = new Dice(seed);
    this.plan = drawPlan(this.dice);
    this.server = new Server(this, postgres);
    this.networks = this.plan.chains.map((plan) => new Network(this, plan));
    this.#custodians = new Map(this.networks.map((one) => [one, new Custodian(this, one)]));
  }

  async play(): Promise<Result> {
    const { scheduler, plan, seed } = this;
    await this.postgres.reset();
    this.note(JSON.stringify(plan, (_, value) => (typeof value === 'bigint' ? `${value}` : value)));
    let over = false;
    scheduler.after(0, scheduler.world, () => {
      for (const network of this.networks) void this.#produce(network);
      tell(this)
        .catch((error: Error) => this.fail('the simulation broke', `${error.stack}`))
        .finally(() => {
          over = true;
        });
    });
    await scheduler.run(() => over || this.#failure !== undefined);

    for (const { status } of this.checker.withdrawals.values()) this.#count(`status: ${status}`);
    for (const { kind } of plan.chains) this.#count(`backend: ${kind}`);
    if (this.wasRestored) this.#count(`fault: ${plan.restore} restore`);
    const totals = {
      withdrawals: this.checker.withdrawals.size,
      statements: this.server.statements,
      seconds: Math.round(scheduler.now / 1000),
    };
    const trace = this.#trace.digest('hex').slice(0, 16);
    return { seed, failure: this.#failure, trace, counts: { ...totals, ...this.#counts } };
  }

  /** Whether a fault happens at this occasion for it. */
  strikes(fault: Fault, weight = 1): boolean {
    if (!this.stormy || !this.dice.chance(this.plan.rates[fault] * weight)) return false;
    this.#count(`fault: ${fault}`);
    this.note(`fault: ${fault}`);
    return true;
  }

  note(text: string): void {
    if (this.#failure) return;
    const line = `${this.scheduler.now} ${text}\n`;
    this.#trace.update(line);
    this.print?.(line);
  }

  fail(rule: string, detail: string): void {
    this.note(`FAILED: ${rule}`);
    this.#failure ??= { rule, detail };
  }

  /** Through a load balancer. */
  call<Answer>(work: (services: Services) => Promise<Answer>): Promise<Answer | undefined> {
    return this.dice.pick(this.processes).call(work);
  }

  startProcesses(restored = false): void {
    this.#down = false;
    for (let index = 0; index < this.plan.processes; index++) this.#start(index, restored);
  }

  stopProcesses(): void {
    this.#down = true;
    for (const process of this.processes) process.alive = false;
  }

  /** A supervisor starts a dead process again. */
  replace(dead: Process, restored: boolean): void {
    const { scheduler, dice } = this;
    this.note(`${dead.id} ends`);
    scheduler.after(dice.between(100, 3000), scheduler.world, () => {
      const index = this.processes.indexOf(dead);
      if (index >= 0 && !this.#down) this.#start(index, restored);
    });
  }

  networkOf(chain: string): Network {
    return this.networks.find(({ plan }) => plan.id === chain) as Network;
  }

  custodianOf(network: Network): Custodian {
    return this.#custodians.get(network) as Custodian;
  }

  isCutOff(network: Network): boolean {
    return this.scheduler.now < (this.outages.get(network) ?? 0);
  }

  #start(index: number, restored: boolean): void {
    this.processes[index] = new Process(this, `p${++this.#started}`, restored);
  }

  async #produce(network: Network): Promise<never> {
    for (;;) {
      await this.scheduler.sleep(this.dice.between(0.7 * BLOCK_MS, 1.3 * BLOCK_MS));
      this.custodianOf(network).work();
      network.mine();
    }
  }

  #count(name: string): void {
    this.#counts[name] = (this.#counts[name] ?? 0) + 1;
  }
}
