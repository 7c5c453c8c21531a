import type { Receiver } from '../core/webhook.ts';
import type { Context } from '../engine/context.ts';
import type { JobHost } from '../engine/job.ts';
import { Notifier } from '../engine/webhooks/notifier.ts';
import { poster } from '../engine/webhooks/post.ts';

const GRACE_MS = 2000;

/** Returns what to call before the jobs are stopped, so that no slow receiver holds that up. */
export function startWebhooks(
  context: Context,
  host: JobHost,
  worker: string,
  receivers: readonly Receiver[],
): () => void {
  const hangUps = receivers.map((receiver) => {
    const stopping = new AbortController();
    host.start(new Notifier(context, receiver, worker, poster(receiver, stopping.signal)));
    return stopping;
  });
  return () => {
    for (const stopping of hangUps) setTimeout(() => stopping.abort(), GRACE_MS).unref();
  };
}
