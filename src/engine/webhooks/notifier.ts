import { nextTry, probeDelay, type Receiver, wants } from '../../core/webhook.ts';
import { readEvents, type StoredEvent, showEvent } from '../../store/events.ts';
import {
  type Delivery,
  dueDeliveries,
  holdReceiver,
  type ReceiverState,
  type Round,
  saveRound,
} from '../../store/webhooks.ts';
import type { Context } from '../context.ts';
import { Alarm, type Job } from '../job.ts';
import type { Message, Post } from './post.ts';

const POLL_MS = 200;
const STANDBY_MS = 1000;
const EVENTS_PER_ROUND = 1000;
const RETRIES_PER_ROUND = 200;
/** Progress is stored about this often, which bounds what a crash sends twice. */
const ROUND_MS = 2000;

type Parcel = Message & Pick<Delivery, 'type' | 'tries' | 'firstTriedAt'>;

/** A parcel that was sent, and why it was not taken. */
type Sent = { parcel: Parcel; failure: string | null };

/**
 * Follows the event log for one receiver. An event that is not taken is set aside for retries, so
 * it holds up no other. While nothing is taken at all, events stay in the log and only probes go.
 */
export class Notifier implements Job {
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
    const before = await holdReceiver(database, name, this.#worker);
    if (!before) return STANDBY_MS;

    const startedAt = clock.now();
    const page = { after: before.position, limit: EVENTS_PER_ROUND };
    const events = await readEvents(database, {}, page);
    const due = await dueDeliveries(database, name, startedAt, RETRIES_PER_ROUND);
    if (events.length + due.length === 0) return POLL_MS;

    const wanted = events.filter((event) => wants(this.#receiver, event));
    const share = before.failingSince === null ? EVENTS_PER_ROUND : 1;
    const parcels = wanted.slice(0, share).map((event) => parcelOf(event, startedAt));
    const fresh = await this.#send(parcels);
    const retried = await this.#send(due.slice(0, share));

    const firstUnsent = wanted[fresh.length];
    const done = firstUnsent ? events.slice(0, events.indexOf(firstUnsent)) : events;
    const after = {
      position: done.at(-1)?.position ?? before.position,
      ...this.#healthAfter(before, fresh, retried, startedAt),
    };
    await saveRound(
      database,
      { before, after, ...this.#sort([...fresh, ...retried]) },
      clock.now(),
    );

    if (after.failingSince !== null) return probeDelay(clock.now() - after.failingSince);
    const more = firstUnsent || events.length === EVENTS_PER_ROUND || retried.length > 0;
    return more ? 0 : POLL_MS;
  }

  /** Sends the first so many, in order. It stops early for time, or for a run of failures. */
  async #send(parcels: readonly Parcel[]): Promise<Sent[]> {
    const { clock } = this.#context;
    const { concurrency } = this.#receiver;
    const deadline = clock.now() + ROUND_MS;
    const waiting = parcels.values();
    const sent: Sent[] = [];
    let failuresInRow = 0;
    const carry = async (): Promise<void> => {
      while (failuresInRow < concurrency && clock.now() < deadline) {
        const { value: parcel } = waiting.next();
        if (!parcel) return;
        const failure = await this.#post(parcel, clock.now());
        failuresInRow = failure === null ? 0 : failuresInRow + 1;
        sent.push({ parcel, failure });
      }
    };
    await Promise.all(Array.from({ length: concurrency }, carry));
    return sent;
  }

  /** Only new events show that a receiver is down: a retry may be one that it can never take. */
  #healthAfter(
    before: ReceiverState,
    fresh: readonly Sent[],
    retried: readonly Sent[],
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

  #sort(sent: readonly Sent[]): Pick<Round, 'delivered' | 'undelivered'> {
    const { clock, random } = this.#context;
    const now = clock.now();
    const delivered: string[] = [];
    const undelivered: Delivery[] = [];
    for (const { parcel, failure } of sent) {
      const { eventId, type, body, firstTriedAt } = parcel;
      if (failure === null) {
        delivered.push(eventId);
        continue;
      }
      const record = {
        tries: parcel.tries + 1,
        firstTriedAt,
        lastTriedAt: now,
        lastError: failure,
      };
      const dueAt = nextTry(record, now, random());
      undelivered.push({ receiver: this.#receiver.name, eventId, type, body, ...record, dueAt });
    }
    return { delivered, undelivered };
  }
}

function parcelOf(event: StoredEvent, now: number): Parcel {
  const body = JSON.stringify(showEvent(event));
  return { eventId: event.id, type: event.type, body, tries: 0, firstTriedAt: now };
}
