import type { Context } from '../db/context.ts';
import type { JobHost } from '../db/job.ts';
import { TOPICS } from '../db/wakeups.ts';
import { WebhookSender } from '../events/jobs/webhook-sender.ts';
import type { Receiver } from '../events/rules/webhook.ts';
import type { Host } from './host.ts';

const GRACE_MS = 2000;

/** Returns what to call before the jobs are stopped, so that no slow receiver holds that up. */
export function startWebhooks(
  context: Context,
  loops: JobHost,
  { id, createPoster }: Host,
  receivers: readonly Receiver[],
): () => void {
  const stops = receivers.map((receiver) => {
    const stopping = new AbortController();
    const post = createPoster(receiver, stopping.signal);
    const sender = new WebhookSender(context, receiver, id, post);
    const stopListening = context.wakeups.on(TOPICS.resend(receiver.name), () =>
      sender.alarm.ring(),
    );
    loops.start(sender);
    return () => {
      stopListening();
      setTimeout(() => stopping.abort(), GRACE_MS).unref();
    };
  });
  return () => {
    for (const stop of stops) stop();
  };
}
