import { createHash } from 'node:crypto';
import type { Workflow } from './backends/sagas.ts';
import { Checker } from './checker/checker.ts';
import { type Answer, type Input, operate } from './machine/api.ts';
import { Dice } from './machine/dice.ts';
import type { Postgres } from './machine/postgres.ts';
import { Process, type Services } from './machine/process.ts';
import { Scheduler } from './machine/scheduler.ts';
import { Server } from './machine/server.ts';
import { type ChainPlan, type Choices, drawPlan, type Fault, type Plan } from './plan.ts';
import { tell } from './story.ts';
import { Approvers } from './world/approvers.ts';
import { Clients } from './world/clients.ts';
import { ConfigFile, type KeyName } from './world/config.ts';
import { Credits } from './world/credits.ts';
import { Custodian } from './world/custodian.ts';
import { Depositors } from './world/depositors.ts';
import { Network } from './world/network.ts';
import { Operators } from './world/operators.ts';
import { Receiver } from './world/receiver.ts';
import { ScreeningService } from './world/screener.ts';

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

export interface RunOptions extends Choices {
  print?(line: string): void;
}

/** One seed's world, and the processes in it. */
export class Run {
  readonly dice: Dice;
  readonly plan: Plan;
  readonly scheduler = new Scheduler();
  readonly checker = new Checker(this);
  readonly clients = new Clients(this);
  readonly credits = new Credits(this);
  readonly operators = new Operators(this);
  readonly approvers = new Approvers(this);
  readonly screener = new ScreeningService(this);
  readonly receiver = new Receiver(this);
  readonly config = new ConfigFile(this);
  readonly depositors: Depositors;
  readonly server: Server;
  readonly networks: Network[];
  /** It has the first chain's wallets, with nothing in them. */
  readonly testnet: Network;
  /** The saga engine's, by id. */
  workflows = new Map<string, Workflow>();
  readonly processes: Process[] = [];
  /** Until when each chain's endpoints are down. */
  readonly outages = new Map<Network, number>();
  /** Wallets that somebody else has spent from. */
  readonly robbed = new Set<string>();
  stormy = true;
  wasRestored = false;
  /** Until then, no request reaches a process. */
  closedUntil = 0;
  /** How far ahead any clock has been, and how far all are between storms. */
  greatestSkewMs = 0;
  agreedSkewMs = 0;
  /** How many people and programs have yet to get their answer. */
  waiting = 0;

  readonly #custodians: Map<Network, Custodian>;
  readonly #trace = createHash('sha256');
  readonly #counts: Record<string, number> = {};
  readonly #tasks = new Set<string>();
  #failure: Result['failure'];
  #started = 0;
  #down = false;

  constructor(
    private readonly seed: number,
    private readonly postgres: Postgres,
    private readonly options: RunOptions = {},
  ) {
    this.dice = new Dice(seed);
    this.plan = drawPlan(this.dice, options);
    this.server = new Server(this, postgres);
    this.networks = this.plan.chains.map((plan) => new Network(this, plan));
    const first = this.plan.chains[0] as ChainPlan;
    const wallets = first.wallets.map((wallet) => ({ ...wallet, coin: 0n, token: 0n }));
    this.testnet = new Network(this, { ...first, wallets }, `test:${first.id}`);
    this.#custodians = new Map(
      [...this.networks, this.testnet].map((one) => [one, new Custodian(this, one)]),
    );
    this.depositors = new Depositors(this);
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

    const { withdrawals, deposits } = this.checker;
    for (const { kind, status } of withdrawals.values()) {
      this.#count(kind === 'user' ? `status: ${status}` : `transfer: ${kind} ${status}`);
    }
    for (const { status } of deposits.facts.values()) this.#count(`deposit: ${status}`);
    for (const { kind } of plan.chains) this.#count(`backend: ${kind}`);
    for (const { kind, batch } of plan.chains)
      if (batch) this.#count(`backend: ${kind} with batches`);
    if (this.wasRestored) this.#count(`fault: ${plan.restore} restore`);
    const totals = {
      withdrawals: this.clients.orders.size,
      deposits: this.depositors.payins.size,
      credits: this.credits.movements.size,
      webhooks: this.receiver.taken.size,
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
    this.options.print?.(line);
  }

  fail(rule: string, detail: string): void {
    this.note(`FAILED: ${rule}`);
    this.#failure ??= { rule, detail };
  }

  /** Through a load balancer. Undefined if no answer came, whether or not it was done. */
  async api(key: KeyName, operation: string, input: Input): Promise<Answer | undefined> {
    const ask = (services: Services) => operate(services, key, operation, input);
    const answer = await this.dice.pick(this.processes).call(ask);
    const { status = 'no answer', body } = answer ?? {};
    this.note(`${key} ${operation} ${JSON.stringify(input)}: ${status} ${body?.code ?? ''}`);
    return answer;
  }

  /** Repeats a request until it has an answer that is not "later". */
  insist(key: KeyName, operation: string, input: Input): Promise<Answer> {
    const repeat = async () => {
      for (; ; await this.nextSecond()) {
        const answer = await this.api(key, operation, input);
        if (answer && answer.status !== 503) return answer;
      }
    };
    return this.expect(repeat());
  }

  /** Retries meet on the second, so they share a commit as a batch would. */
  nextSecond(): Promise<void> {
    return this.scheduler.sleep(1000 - (this.scheduler.now % 1000));
  }

  /** The run is not over until this is. */
  expect<Value>(work: Promise<Value>): Promise<Value> {
    this.waiting += 1;
    return work.finally(() => {
      this.waiting -= 1;
    });
  }

  /** Starts a person on a task, unless one is at it already. */
  once(task: string, work: () => Promise<unknown>): void {
    if (this.#tasks.has(task)) return;
    this.#tasks.add(task);
    void work().then(() => this.#tasks.delete(task));
  }

  /** Those that are not running, up to `count`. */
  startProcesses(restored = false, count = this.plan.processes): void {
    this.#down = false;
    for (let index = 0; index < count; index++) {
      if (!this.processes[index]?.alive) this.#start(index, restored);
    }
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

  networkNamed(name: string): Network {
    return this.networks.find((network) => network.name === name) ?? this.testnet;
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
