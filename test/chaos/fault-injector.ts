import { setTimeout as sleep } from 'node:timers/promises';
import type { Fault } from '../../src/sandbox/faults.ts';
import type { Dice } from '../simulation/machine/dice.ts';
import { success, type Withdrawal } from '../support/api.ts';
import { type PostgresServer, queryOnce } from '../support/postgres-server.ts';
import type { Cluster } from './cluster.ts';
import type { Tally } from './tally.ts';
import { LEASE_MS, type Network, type World } from './world.ts';

const FAULT_RATE = { send: 0.05, read: 0.02 };
const AWAIT_SEND_MS = 1000;

const FAULTS: Fault[] = [
  { kind: 'lose-request' },
  { kind: 'lose-reply' },
  { kind: 'lose-reply', status: 504 },
  { kind: 'refuse', status: 429 },
  { kind: 'refuse', status: 503 },
  { kind: 'delay', ms: 1500 },
];

type Query = Partial<Pick<Withdrawal, 'chain' | 'status'>>;

/** Everything that goes wrong. */
export class FaultInjector {
  /** The withdrawals that an operator tried to stop. No other has cause to end unpaid. */
  readonly stoppedByOperator = new Set<string>();
  /** What to do when the next send reaches a network. */
  readonly #onNextSend = new Map<Network, () => void>();

  constructor(
    readonly world: World,
    readonly cluster: Cluster,
    readonly postgres: PostgresServer,
    readonly dice: Dice,
    readonly tally: Tally,
  ) {}

  injectCallFaults() {
    for (const network of this.world.networks) {
      for (const faults of network.ways) {
        faults.choose = (call) => {
          if (call === 'send') this.#onNextSend.get(network)?.();
          if (!this.dice.chance(FAULT_RATE[call])) return undefined;
          this.tally.add(`faults: ${call}s lost, refused or delayed`);
          return this.dice.pick(FAULTS);
        };
      }
    }
  }

  healCalls() {
    for (const faults of this.world.networks.flatMap(({ ways }) => ways)) faults.heal();
  }

  /** The worst moment is when a payment has left and its answer has not come back. */
  async kill() {
    await this.cluster.atLeast(2);
    const network = this.dice.pick(this.world.networks);
    const victim = await this.#driverOn(network);
    const duringSend = await new Promise<boolean>((resolve) => {
      const killNow = (sending: boolean) => {
        clearTimeout(timer);
        this.#onNextSend.delete(network);
        this.cluster.kill(victim);
        resolve(sending);
      };
      const timer = setTimeout(killNow, AWAIT_SEND_MS, false);
      this.#onNextSend.set(network, () => killNow(true));
    });
    this.tally.add('faults: kills');
    if (duringSend) this.tally.add('faults: kills as a send arrived');
    const { url } = await this.cluster.any();
    for (const { name, webhooks } of this.world.providers) {
      webhooks.url = `${url}/v1/providers/${name}/webhook`;
    }
  }

  /** For longer than its lease, so that it wakes believing in lanes which it has lost. */
  async freeze() {
    const victim = await this.#driverOn(this.dice.pick(this.world.networks));
    await this.cluster.freeze(victim, this.dice.between(LEASE_MS * 1.25, LEASE_MS * 2.5));
    this.tally.add('faults: freezes');
  }

  async restartDatabase() {
    const how = this.tally.of('faults: database restarts') % 2 === 0 ? 'crash' : 'fast';
    await this.postgres.stop(how);
    await this.postgres.start();
    this.tally.add('faults: database restarts');
    if (how === 'crash') this.tally.add('faults: database restarts after a crash');
  }

  /** Changes how every chain is paid, so each process builds its adapters and lanes again. */
  reload() {
    const window = this.dice.between(16, 64);
    const { ethereum, solana } = this.world.settings.chains;
    for (const chain of Object.values(this.world.settings.chains)) chain.window = window;
    for (const chain of [ethereum, solana]) {
      chain.batch = { size: this.dice.between(2, 50), coin: this.dice.chance(0.5) };
    }
    this.cluster.reload();
    this.tally.add('faults: reloads');
  }

  /** A chain stops including, while an endpoint lags. It may then forget what it was given. */
  stall() {
    const network = this.dice.pick(this.world.networks);
    return network.alone(() => this.#stall(network));
  }

  async #stall({ name, local }: Network) {
    local.hold(true);
    local.faults.lag = this.dice.between(0, 8);
    await sleep(this.dice.between(500, 3000));
    // At any other time a payment is in a block before an operator can replace it.
    if (name === 'ethereum') {
      const status = this.dice.pick(['SUBMITTED', 'BROADCASTED'] as const);
      await this.intervene(this.dice.pick(['boost', 'drop'] as const), { chain: name, status });
    }
    if (this.dice.chance(0.5)) {
      local.evict();
      this.tally.add('faults: evictions');
    }
    local.hold(false);
    local.faults.lag = 0;
    this.tally.add('faults: stalls');
  }

  async reorg() {
    const { node } = this.world.evm;
    const [ethereum] = this.world.networks;
    const undoHead = () =>
      node.reorg(node.head).then(
        () => this.tally.add('faults: reorgs'),
        (error) => {
          if (!/final block/.test(error.message)) throw error;
        },
      );
    await ethereum.alone(undoHead);
  }

  /** An operator acts on what was true a moment ago. Much of it is refused, or never answered. */
  async intervene(action: 'cancel' | 'boost' | 'drop', query: Query) {
    const operator = (await this.cluster.any()).api.as('operator');
    const signal = AbortSignal.timeout(5000);
    const params = { query: { ...query, limit: 3 } };
    const found = await success(operator.GET('/v1/withdrawals', { params, signal })).catch(
      () => {},
    );
    const act = async ({ id }: Withdrawal) => {
      if (action !== 'boost') this.stoppedByOperator.add(id);
      const request = { params: { path: { id } }, body: {}, signal };
      const reply = await operator.POST(`/v1/withdrawals/{id}/${action}`, request).catch(() => {});
      if (reply?.response.status === 500) throw new Error(`A ${action} was answered with 500`);
      this.tally.add(`operators: ${action}s${reply?.response.ok ? '' : ' refused or unanswered'}`);
    };
    await Promise.all((found?.data ?? []).map(act));
  }

  /** A process that drives one of the network's lanes, or any if none does. */
  async #driverOn({ name }: Network) {
    const held = queryOnce(this.postgres.url, `select owner from lanes where chain = '${name}'`);
    const { rows } = await held.catch(() => ({ rows: [] }));
    const drivers = this.cluster.members.filter(({ child }) =>
      rows.some(({ owner }) => owner?.includes(`-${child.pid}-`)),
    );
    return drivers.length > 0 ? this.dice.pick(drivers) : this.cluster.any();
  }
}
