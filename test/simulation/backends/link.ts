import { BackendError } from '../../../src/core/errors.ts';
import type { Process } from '../machine/process.ts';
import type { Run } from '../run.ts';
import type { Network, View } from '../world/network.ts';

/** A call that would wait longer than this for its turn is refused. */
const MAX_THROTTLE_MS = 3000;

/** The way from one process to a node or a provider. */
export class Link {
  /** Its endpoint has stopped following the chain. */
  #stalled: { view: View; until: number } | undefined;

  constructor(
    readonly run: Run,
    readonly process: Process,
    readonly network: Network,
  ) {}

  /** An error does not say whether `act` ran, or whether it still will. */
  async call<Result>(act: () => Result): Promise<Result> {
    const { run, process } = this;
    const { scheduler, dice } = run;
    process.tempt(0.3);
    const turnMs = run.strikes('rate limit') ? null : this.network.takeTurn(MAX_THROTTLE_MS);
    await scheduler.sleep(turnMs ?? 20, process);
    if (turnMs === null) throw new BackendError('rate_limited', 'Too many calls');
    if (run.isCutOff(this.network) || run.strikes('lost request')) return this.#timeOut();
    if (run.strikes('late request')) {
      scheduler.after(dice.between(1000, 9000), scheduler.world, () => void act());
      return this.#timeOut();
    }
    const result = await new Promise<Result>((resolve) => {
      scheduler.after(dice.between(1, 15), scheduler.world, () => resolve(act()));
    });
    if (run.strikes('lost reply')) return this.#timeOut();
    process.tempt(0.3);
    await scheduler.sleep(dice.between(1, 15), process);
    return result;
  }

  /** Each call may reach another endpoint: one that is behind, or on a fork that has lost. */
  read<Result>(look: (view: View) => Result): Promise<Result> {
    const { run, network } = this;
    return this.call(() => {
      const { now } = run.scheduler;
      if (run.stormy && this.#stalled && now < this.#stalled.until) return look(this.#stalled.view);
      if (run.strikes('stalled endpoint')) {
        this.#stalled = { view: network.tip, until: now + run.dice.between(2000, 12_000) };
      }
      if (network.orphans.length > 0 && run.strikes('forked endpoint')) {
        return look(run.dice.pick(network.orphans));
      }
      const lag = run.strikes('lagging endpoint') ? run.dice.between(1, 5) : 0;
      return look(lag > 0 ? network.tip.back(lag) : network.tip);
    });
  }

  /** Throws if the call has reached an endpoint that keeps only the newest blocks. */
  needsOldBlocks(): void {
    if (!this.run.strikes('pruned endpoint')) return;
    throw new BackendError('history_unavailable', 'The endpoint has pruned that block');
  }

  async #timeOut(): Promise<never> {
    await this.run.scheduler.sleep(this.run.dice.between(50, 1500), this.process);
    throw new BackendError('backend_unavailable', 'The backend did not answer');
  }
}
