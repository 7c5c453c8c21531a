import { BackendError } from '../../../src/core/errors.ts';
import type { Process } from '../machine/process.ts';
import type { Run } from '../run.ts';
import type { Network, View } from '../world/network.ts';

/** The way from one process to a node or a provider. */
export class Link {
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
    await scheduler.sleep(0, process);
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
      if (network.orphans.length > 0 && run.strikes('forked endpoint')) {
        return look(run.dice.pick(network.orphans));
      }
      const lag = run.strikes('lagging endpoint') ? run.dice.between(1, 5) : 0;
      return look(lag > 0 ? network.tip.back(lag) : network.tip);
    });
  }

  async #timeOut(): Promise<never> {
    await this.run.scheduler.sleep(this.run.dice.between(50, 1500), this.process);
    throw new BackendError('backend_unavailable', 'The backend did not answer');
  }
}
