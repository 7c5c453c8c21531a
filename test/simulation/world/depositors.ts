import { type ChainPlan, MINIMUM_DEPOSIT } from '../plan.ts';
import type { Run } from '../run.ts';
import { USERS } from './clients.ts';
import { amountOf, collectorOf } from './config.ts';
import { type Arrival, COIN, type Network, TOKEN } from './network.ts';

const DEPOSITORS = [...USERS, 'dee', 'eve', 'flo'];

export interface Payin extends Arrival {
  userId: string;
  /** What approvers do with it if screening does not clear it. */
  fate: 'release' | 'refund' | 'leave';
}

/** Users, who ask for an address and pay into it. A sender's first word decides its screening. */
export class Depositors {
  /** By user. */
  readonly addresses = new Map<string, string>();
  /** By hash. */
  readonly payins = new Map<string, Payin>();
  readonly network: Network;

  constructor(private readonly run: Run) {
    this.network = run.networkOf((run.plan.chains[0] as ChainPlan).id);
  }

  /** They ask again after a restore, and must be given what they had. */
  async open(): Promise<void> {
    if (!this.run.plan.has.deposits) return;
    await Promise.all(DEPOSITORS.map((userId) => this.#askForAddress(userId)));
  }

  async play(): Promise<void> {
    const { dice, plan, scheduler } = this.run;
    if (!plan.has.deposits) return;
    const bursts = dice.between(3, 6);
    for (let left = bursts; left > 0; left--) {
      const count = Math.ceil((plan.deposits - this.payins.size) / left);
      for (let sent = 0; sent < count; sent++) this.#pay();
      if (left > 1) await scheduler.sleep(dice.between(0, (1.4 * plan.stormMs) / bursts));
    }
  }

  /**
   * Only a balance shows it, and only at an address whose balance has been read before. Two could
   * be booked as one, so a run has one at most.
   */
  async payByContract(): Promise<void> {
    const { run } = this;
    if (!run.plan.has.deposits || run.plan.restore || !run.strikes('deposit by a contract')) return;
    if ([...this.payins.values()].some(({ hidden }) => hidden)) return;
    const [read] = await run.server.inspect((postgres) =>
      postgres.rows(`select address from deposit_balances
        where contract = '' and height is not null order by address limit 1`),
    );
    const [userId] = [...this.addresses].find(([, address]) => address === read?.address) ?? [];
    if (!userId) return;
    const hidden = run.dice.pick(['traced', 'untraced'] as const);
    this.#send(
      { from: 'clean-contract', to: read.address, asset: COIN, units: 777n, hidden },
      userId,
      'release',
    );
  }

  async #askForAddress(userId: string): Promise<void> {
    const { run, network } = this;
    const own = collectorOf(run.plan) ? undefined : `${network.plan.id}-own-${userId}`;
    const body = { chain: network.plan.id, userId, address: own };
    const { address } = (await run.insist('ledger', 'addDepositAddress', { body })).body;
    if (typeof address !== 'string' || address !== (this.addresses.get(userId) ?? address)) {
      run.fail('a user was not given their address', `${userId}: ${address}`);
    } else this.addresses.set(userId, address);
  }

  #pay(): void {
    const { dice, plan } = this.run;
    const userId = dice.pick(DEPOSITORS);
    // Each of the others needs approvers, so their number grows more slowly than the load.
    const isClean = dice.chance(1 - 0.25 / Math.sqrt(plan.load));
    const manner = isClean ? 'clean' : dice.pick(['sanctioned', 'doubtful']);
    const most = dice.chance(0.12) ? Number(MINIMUM_DEPOSIT) : 1000;
    const transfer = {
      from: `${manner}-${this.payins.size}`,
      to: this.addresses.get(userId) as string,
      asset: dice.pick([COIN, TOKEN]),
      units: BigInt(dice.between(2, most)),
    };
    const fate = dice.pick(['release', 'release', 'refund', 'leave'] as const);
    const payin = this.#send(transfer, userId, manner === 'doubtful' ? 'refund' : fate);
    if (this.run.strikes('reported deposit')) void this.#report(payin);
  }

  #send(transfer: Omit<Arrival, 'hash'>, userId: string, fate: Payin['fate']): Payin {
    const payin = { ...this.network.send(transfer), userId, fate };
    this.payins.set(payin.hash, payin);
    return payin;
  }

  /** The exchange's indexer has seen it too, and now and then gets its amount wrong. */
  async #report({ hash: txHash, to, asset, units }: Payin): Promise<void> {
    const { run } = this;
    await run.scheduler.sleep(run.dice.between(800, 5000));
    const amount = amountOf(run.dice.chance(0.2) ? units + 1n : units);
    const body = { chain: this.network.plan.id, txHash, to, asset, amount };
    await run.api('ledger', 'reportDeposit', { body });
  }
}
