import type { LaneFact } from '../checker/facts.ts';
import type { Input } from '../machine/api.ts';
import { type ChainPlan, hotWallets } from '../plan.ts';
import type { Run } from '../run.ts';
import { USERS } from './clients.ts';
import { amountOf, type KeyName } from './config.ts';
import { COIN, TOKEN } from './network.ts';

export const NOTE = { note: 'simulated' };

const laneOf = ({ chain, address }: Pick<LaneFact, 'chain' | 'address'>) => ({
  id: `${chain}:${address}`,
});

/** The people on call. They meddle in the storm, and then only do their duty. */
export class Operators {
  /** The transfers that they have asked for, by request id. */
  readonly transfers = new Map<string, { from: string; to: string; units: bigint }>();
  /** The wallets that they have asked to sweep. */
  readonly swept = new Set<string>();

  constructor(private readonly run: Run) {}

  /** Called each second of the storm. */
  meddle(): void {
    const { run } = this;
    const { dice, checker } = run;
    for (const { id, lane_id, outcome } of checker.withdrawals.values()) {
      if (lane_id === null || outcome !== 'pending') continue;
      const type = (['boost', 'drop'] as const).find((fault) => run.strikes(fault, 0.3));
      if (!type) continue;
      checker.meddled.add(id);
      if (type === 'drop') checker.unwanted.add(id);
      const body = { maxNetworkFee: dice.pick([undefined, amountOf(400n)]) };
      this.#soon(`${type}Withdrawal`, { params: { id }, body });
    }
    const lane = dice.pick([...checker.lanes.values()].filter(({ retired }) => !retired));
    if (lane && run.strikes('pause')) this.#soon('pauseLane', { params: laneOf(lane) });
    if (run.strikes('operator freeze')) {
      const chain = dice.pick(run.plan.chains).id;
      const scope = dice.pick([{}, { chain }, { asset: COIN }, { userId: USERS[0] }]);
      this.#soon('createFreeze', { body: { ...scope, ...NOTE } });
    }
    if (run.strikes('user block')) {
      this.#soon('updateUser', {
        params: { userId: dice.pick(USERS) },
        body: { standing: 'blocked' },
      });
    }
    this.#moveMoney(run.plan.chains[0] as ChainPlan);
    this.#changeConfig();
  }

  /**
   * Undoes their own pauses, freezes and blocks, and answers the lanes' alarms. The checker has
   * already refused any alarm for which the world gave no cause.
   */
  async attend(): Promise<void> {
    const { run } = this;
    const { lanes, freezes, blocked } = run.checker;
    for (const lane of lanes.values()) {
      if (lane.paused_by_operator) this.#once('resumeLane', { params: laneOf(lane) });
    }
    for (const { id, lifted } of freezes.values()) {
      if (!lifted) this.#once('liftFreeze', { params: { id: `${id}` } });
    }
    for (const userId of blocked) {
      this.#once('updateUser', { params: { userId }, body: { standing: 'verified' } }, 'first');
    }
    if (!run.wasRestored && run.robbed.size === 0) return;
    const alarmed = await run.server.inspect((postgres) =>
      postgres.rows(`select chain, address from lanes
        where not retired and (unreconciled or id in (select lane_id from recoveries)) order by id`),
    );
    for (const lane of alarmed) {
      const expectedNonce = run.networkOf(lane.chain).tip.count(lane.address);
      this.#once('syncLane', { params: laneOf(lane), body: { expectedNonce } });
    }
  }

  /** The house's own transfers can empty a wallet, and only a person can fill it from outside. */
  refill(): void {
    const { run } = this;
    const funded = new Set<string>();
    for (const { id, kind, chain, status } of run.checker.withdrawals.values()) {
      if (!status.startsWith('WAITING_FOR') || (kind === 'user' && !run.plan.has.treasury))
        continue;
      if (kind === 'sweep' || kind === 'rebalance' || kind === 'skim') {
        this.#once('cancelWithdrawal', { params: { id } });
      } else funded.add(chain);
    }
    const load = BigInt(run.plan.load);
    for (const chain of funded) {
      const network = run.networkOf(chain);
      for (const { address } of network.plan.wallets) network.fund(address, COIN, 20_000n * load);
      network.fund(run.dice.pick(hotWallets(network.plan)).address, TOKEN, 7000n * load);
    }
  }

  #moveMoney(chain: ChainPlan): void {
    const { run } = this;
    const { address } = run.dice.pick(hotWallets(chain));
    const source = laneOf({ chain: chain.id, address });
    if (run.strikes('sweep')) {
      this.swept.add(address);
      this.#soon('sweepLane', { params: source });
    }
    if (!run.strikes('transfer')) return;
    const { address: other } = run.dice.pick(hotWallets(chain));
    const [requestId, units] = [
      `transfer-${this.transfers.size}`,
      BigInt(run.dice.between(1, 2000)),
    ];
    this.transfers.set(requestId, { from: address, to: other === address ? 'cold' : other, units });
    const to = other === address ? 'cold' : laneOf({ chain: chain.id, address: other }).id;
    const body = { requestId, from: source.id, to, asset: TOKEN, amount: amountOf(units) };
    this.#soon('createTransfer', { body });
    if (run.dice.chance(0.3)) this.#soon('createTransfer', { body });
  }

  /** One process or all of them are told of an edit, so configs differ for a while. */
  #changeConfig(): void {
    const { run } = this;
    const { config, dice, scheduler } = run;
    if (run.strikes('config change')) {
      config.change(run.wasRestored);
      if (dice.chance(0.5)) this.#soon('reload', {});
      else dice.pick(run.processes).reload();
    } else if (run.strikes('broken config')) {
      config.edit({ broken: true });
      dice.pick(run.processes).reload();
      scheduler.after(1, scheduler.world, () => config.edit({ broken: false }));
    }
  }

  #soon(operation: string, input: Input): void {
    const { run } = this;
    const act = () => void (run.stormy && run.api('operator', operation, input));
    run.scheduler.after(run.dice.between(0, 999), run.scheduler.world, act);
  }

  #once(operation: string, input: Input, key: KeyName = 'operator'): void {
    const task = `${operation} ${Object.values(input.params ?? {})}`;
    this.run.once(task, () => this.run.api(key, operation, input));
  }
}
