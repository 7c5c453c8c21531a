import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { readEvents, type StoredEvent } from '../queries/events.ts';
import {
  claimReceiver,
  type Delivery,
  type DeliveryRound,
  dueDeliveries,
  type ReceiverState,
  saveDeliveryRound,
} from '../queries/webhooks.ts';
import { isSubscribed, nextTryAt, probeDelayMs, type Receiver } from '../rules/webhook.ts';
import { showEvent } from '../views.ts';
import type { Message, Post } from './post.ts';

const POLL_MS = 200;
const STANDBY_MS = 1000;
const EVENTS_PER_ROUND = 1000;
const RETRIES_PER_ROUND = 200;
/** Progress is stored about this often, which bounds what a crash sends twice. */
const ROUND_MS = 2000;

type OutboundEvent = Message & Pick<Delivery, 'type' | 'tries' | 'firstTriedAt'>;

/** An event that was sent, and why it was not taken. */
type SendOutcome = { outbound: OutboundEvent; failure: string | null };

/**
 * Follows the event log for one receiver. An event that is not taken is set aside for retries, so
 * it holds up no other. While nothing is taken at all, events stay in the log and only probes go.
 */
export class WebhookSender implements Job {
  readonly name: string;
  readonly alarm = new Alarm();

  readonly #context: Context;
  readonly #receiver: Receiver;
  readonly #worker: string;
  readonly #post: Post;

  constructor(context: Context, receiver: Receiver, worker: string, post: Post) {
    this.name = `webhook ${receiver.name}`;
    this.#context = context;
    this.#receiver = receiver;
    this.#worker = worker;
    this.#post = post;
  }

  async step(): Promise<number> {
    const { database, clock } = this.#context;
    const { name } = this.#receiver;
    const before = await claimReceiver(database, name, this.#worker);
    if (!before) return STANDBY_MS;

    const startedAt = clock.now();
    const page = { after: before.position, limit: EVENTS_PER_ROUND };
    const events = await readEvents(database, {}, page);
    const due = await dueDeliveries(database, name, startedAt, RETRIES_PER_ROUND);
    if (events.length + due.length === 0) return POLL_MS;

    const wanted = events.filter((event) => isSubscribed(this.#receiver, event));
    const share = before.failingSince === null ? EVENTS_PER_ROUND : 1;
    const batch = wanted.slice(0, share).map((event) => toOutbound(event, startedAt));
    const fresh = await this.#send(batch);
    const retried = await this.#send(due.slice(0, share));

    const firstUnsent = wanted[fresh.length];
    const done = firstUnsent ? events.slice(0, events.indexOf(firstUnsent)) : events;
    const after = {
      position: done.at(-1)?.position ?? before.position,
      ...this.#healthAfter(before, fresh, retried, startedAt),
    };
    await saveDeliveryRound(
      database,
      { before, after, ...this.#splitByOutcome([...fresh, ...retried]) },
      clock.now(),
    );

    if (after.failingSince !== null) return probeDelayMs(clock.now() - after.failingSince);
    const more = firstUnsent || events.length === EVENTS_PER_ROUND || retried.length > 0;
    return more ? 0 : POLL_MS;
  }

  /** Sends the first so many, in order. It stops early for time, or for a run of failures. */
  async #send(batch: readonly OutboundEvent[]): Promise<SendOutcome[]> {
    const { clock } = this.#context;
    const { concurrency } = this.#receiver;
    const deadline = clock.now() + ROUND_MS;
    const waiting = batch.values();
    const sent: SendOutcome[] = [];
    let failuresInRow = 0;
    const sendUntilDone = async (): Promise<void> => {
      while (failuresInRow < concurrency && clock.now() < deadline) {
        const { value: outbound } = waiting.next();
        if (!outbound) return;
        const failure = await this.#post(outbound, clock.now());
        failuresInRow = failure === null ? 0 : failuresInRow + 1;
        sent.push({ outbound, failure });
      }
    };
    await Promise.all(Array.from({ length: concurrency }, sendUntilDone));
    return sent;
  }

  /** Only new events show that a receiver is down: a retry may be one that it can never take. */
  #healthAfter(
    before: ReceiverState,
    fresh: readonly SendOutcome[],
    retried: readonly SendOutcome[],
    startedAt: number,
  ): Pick<ReceiverState, 'failingSince' | 'lastError'> {
    const sent = [...fresh, ...retried];
    const lastError = sent.findLast(({ failure }) => failure)?.failure ?? before.lastError;
    const { log } = this.#context;
    if (sent.some(({ failure }) => failure === null)) {
      if (before.failingSince !== null) log.info({ job: this.name }, 'the receiver is back');
      return { failingSince: null, lastError };
    }
    if (before.failingSince !== null || fresh.length === 0) {
      return { failingSince: before.failingSince, lastError };
    }
    log.warn({ job: this.name, error: lastError }, 'the receiver takes no events');
    return { failingSince: startedAt, lastError };
  }

  #splitByOutcome(sent: readonly SendOutcome[]): Pick<DeliveryRound, 'delivered' | 'undelivered'> {
    const { clock, random } = this.#context;
    const now = clock.now();
    const delivered: string[] = [];
    const undelivered: Delivery[] = [];
    for (const { outbound, failure } of sent) {
      const { eventId, type, body, firstTriedAt } = outbound;
      if (failure === null) {
        delivered.push(eventId);
        continue;
      }
      const record = {
        tries: outbound.tries + 1,
        firstTriedAt,
        lastTriedAt: now,
        lastError: failure,
      };
      const dueAt = nextTryAt(record, now, random());
      undelivered.push({ receiver: this.#receiver.name, eventId, type, body, ...record, dueAt });
    }
    return { delivered, undelivered };
  }
}

function toOutbound(event: StoredEvent, now: number): OutboundEvent {
  const body = JSON.stringify(showEvent(event));
  return { eventId: event.id, type: event.type, body, tries: 0, firstTriedAt: now };
}
