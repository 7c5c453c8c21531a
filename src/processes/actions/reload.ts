import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { Alarm } from '../../db/job.ts';
import type { Signoff } from '../../events/rules/event.ts';
import { listProcesses, requestReload } from '../queries/processes.ts';
import type { Process } from '../rules/process.ts';

const WAIT_MS = 25_000;
const POLL_MS = 200;

/** Asks every process to read its file again, and waits for them. One that dies meanwhile is listed too. */
export async function reloadEverywhere(
  { database, clock }: Context,
  signoff: Signoff,
): Promise<{ request: number; processes: Process[] }> {
  const askedAt = clock.now();
  const request = await requestReload(database, signoff, askedAt);
  const seen = new Map<string, Process>();
  for (;;) {
    const running = await listProcesses(database);
    for (const process of running) seen.set(process.id, process);
    const done = running.every(({ answered }) => answered >= request);
    if (done || hasElapsed(WAIT_MS, askedAt, clock.now())) {
      return { request, processes: [...seen.values()] };
    }
    await new Alarm().wait(POLL_MS);
  }
}
