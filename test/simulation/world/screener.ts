import { BackendError } from '../../../src/core/errors.ts';
import type { Screener, ScreeningSubject } from '../../../src/core/screening.ts';
import type { Process } from '../machine/process.ts';
import type { Run } from '../run.ts';

/** A screening service. It goes by an address's first word, and does not always decide at once. */
export class ScreeningService {
  /** The subjects that it has ever cleared, and those that it has ever flagged. */
  readonly cleared = new Set<string>();
  readonly flagged = new Set<string>();

  constructor(private readonly run: Run) {}

  reachedFrom(process: Process): Screener {
    const { run } = this;
    return {
      register: async ({ id }) => id,
      poll: async (subject) => {
        await run.scheduler.sleep(run.dice.between(1, 30), process);
        if (run.strikes('screener outage')) throw new BackendError('backend_unavailable', 'Down');
        if (run.stormy && run.dice.chance(0.1)) return null;
        const isHit = this.#isHit(subject);
        (isHit ? this.flagged : this.cleared).add(subject.id);
        return isHit ? { verdict: 'hit', details: {} } : { verdict: 'clear' };
      },
    };
  }

  /** A doubtful address has been taken off its list by the time of a restore. */
  #isHit({ address }: ScreeningSubject): boolean {
    if (address?.startsWith('doubtful')) return !this.run.wasRestored;
    return address?.startsWith('sanctioned') ?? false;
  }
}
