import type { Post } from '../../../src/events/jobs/post.ts';
import type { Process } from '../machine/process.ts';
import type { Run } from '../run.ts';
import { SIGNED } from './network.ts';

/** The exchange's endpoint for webhooks. */
export class Receiver {
  /** The bodies that it has taken, by event id. */
  readonly taken = new Map<string, string>();
  downUntil = 0;

  constructor(private readonly run: Run) {}

  posterFor(process: Process): Post {
    const { run } = this;
    return async ({ eventId, body }) => {
      process.tempt(0.02);
      await run.scheduler.sleep(run.dice.between(1, 20), process);
      if (run.scheduler.now < this.downUntil) return 'ECONNREFUSED';
      if (run.strikes('webhook refused')) return 'HTTP 500';
      if (body.includes(SIGNED)) run.fail('secret in a webhook', eventId);
      if ((this.taken.get(eventId) ?? body) !== body) run.fail('one id names two events', eventId);
      this.taken.set(eventId, body);
      run.checker.told(JSON.parse(body));
      return run.strikes('webhook reply lost') ? 'The connection closed' : null;
    };
  }
}
