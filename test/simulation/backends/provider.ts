import type { Payment } from '../../../src/core/payment.ts';
import type {
  Capabilities,
  History,
  HistoryQuery,
  Observation,
  Outgoing,
  PrepareContext,
  Prepared,
  Replacement,
  ReplaceRequest,
  Sender,
  SendResult,
  StoredAttempt,
  StoredSlot,
} from '../../../src/core/sender.ts';
import { CUSTODIAN_MAX_FEE, type CustodyRecord } from '../world/custodian.ts';
import { SIGNED, type View } from '../world/network.ts';
import { BaseSender } from './base.ts';
import { closed, legOf, observeLanded, outgoing, reason, unpaid } from './reading.ts';

const CAUSES = { rejected: 'rejected', cancelled: 'cancelled', failed: 'lapsed' } as const;

/** How many of the wallet's requests have been read, and which of them had not ended. */
type Cursor = { read: number; open: string[] };

const original = ({ attempts }: StoredSlot) => attempts[0] as StoredAttempt;

/** A wallet at a custody provider. */
export class ProviderSender extends BaseSender implements Sender {
  readonly ordered = false;
  readonly account = 'custody-account';
  readonly #custodian = this.link.run.custodianOf(this.link.network);

  capabilities(): Capabilities {
    return { maxWindow: 64, paymentsPerSlot: 1, boost: false, drop: false, cancel: true };
  }

  /** It only forms requests, so it takes no time. */
  async prepare(payments: readonly Payment[], { room }: PrepareContext): Promise<Prepared> {
    const { drafts, refusals }: Prepared = { drafts: [], refusals: [] };
    for (const payment of payments) {
      const { withdrawalId, reference: key } = payment;
      const refusal = this.refusalOf(payment);
      const attempt = { key, txHash: null, payload: SIGNED + key, maxFee: CUSTODIAN_MAX_FEE };
      if (refusal) refusals.push(refusal);
      else if (drafts.length < room) {
        drafts.push({ withdrawalIds: [withdrawalId], nonce: null, attempt, data: null });
      } else refusals.push({ withdrawalId, retry: 'next', reason: reason('busy') });
    }
    return { drafts, refusals };
  }

  async replace(requests: readonly ReplaceRequest[]): Promise<Replacement[]> {
    return requests.map(({ slot }) => {
      if (slot.attempts.length > 1) return { refused: reason('not_replaceable') };
      const key = `${original(slot).key}-cancel`;
      return { attempt: { key, txHash: null, payload: SIGNED + key, maxFee: 0n } };
    });
  }

  send(slots: readonly StoredSlot[]): Promise<SendResult[]> {
    const { run, network } = this.link;
    const errands = slots.map((slot) => {
      const leg = legOf(slot.payments[0] as Payment);
      const request = { key: original(slot).key, from: this.address, leg };
      const refused = run.strikes('provider refusal');
      run.checker.requested(network, request, refused);
      return { request, refused, cancels: slot.attempts.some(({ kind }) => kind === 'drop') };
    });
    return this.hand(slots, errands, ({ request, refused, cancels }) => {
      if (refused) return { result: 'not-sent', reason: reason('provider_refused') };
      const { id } = this.#custodian.submit(request);
      if (!cancels) return { result: 'sent', providerId: id };
      this.#custodian.cancel(request.key);
      return { result: 'sent' };
    });
  }

  observe(slots: readonly StoredSlot[]): Promise<(Observation | null)[]> {
    return this.link.read((view) =>
      slots.map((slot) => {
        if (this.link.run.strikes('failed look-up')) return null;
        const record = this.#custodian.records.get(original(slot).key);
        if (record) return { ...this.#observe(slot, record, view), attempts: newsOf(slot, record) };
        const { sends, lastSend } = original(slot);
        const neverSent =
          slot.attempts.length === 1 && sends === 1 && lastSend?.result === 'not-sent';
        return neverSent ? closed(slot.payments, unpaid('lapsed')) : { progress: 'unseen' };
      }),
    );
  }

  /** A request that is not broadcast shows only its reference, and is looked at again later. */
  async history({ cursor, known }: HistoryQuery): Promise<History> {
    const records = await this.link.call(() =>
      [...this.#custodian.records.values()].filter(({ from }) => from === this.address),
    );
    const { read, open } = (cursor as Cursor | null) ?? { read: records.length, open: [] };
    const fresh = records.filter(({ id }, place) => place >= read || open.includes(id));
    const ours = await known(fresh.map(({ key }) => key));
    const unknown = fresh
      .filter(({ key, state }) => !ours.has(key) && !(state in CAUSES))
      .map(({ id, from, leg }): Outgoing => {
        const landed = this.link.network.tip.final.find(({ counter }) => counter === id);
        if (!landed)
          return { id, nonce: null, transfers: [], reference: leg.reference, inFlight: true };
        return outgoing({ id: landed.transaction.hash, from, nonce: null, legs: [leg] }, true);
      });
    const stillOpen = unknown.flatMap(({ id, inFlight }) => (inFlight ? id : []));
    const retracted = open.filter((id) => !stillOpen.includes(id));
    return { unknown, retracted, cursor: { read: records.length, open: stillOpen }, more: false };
  }

  #observe({ payments }: StoredSlot, record: CustodyRecord, view: View): Observation {
    const { state, id, key, transactions } = record;
    if (state === 'queued' || state === 'awaiting-approval') return { progress: state };
    if (state === 'cancelled-signed') {
      const unclear = { reason: reason('provider_unproven'), mayStillLand: true, evidence: {} };
      return {
        progress: 'closed',
        verdicts: closed(payments, { kind: 'unclear', ...unclear }).verdicts,
      };
    }
    if (state !== 'broadcast') return closed(payments, unpaid(CAUSES[state]));
    const landed = view.find(({ counter }) => counter === id);
    if (!landed) return { progress: 'pending' };
    const observation = observeLanded(payments, landed, view, this.link.network.plan);
    const first = landed.transaction === transactions[0];
    return first ? { ...observation, inclusion: { key, height: landed.height } } : observation;
  }
}

function newsOf(slot: StoredSlot, { id, key, state, transactions }: CustodyRecord) {
  const [first, ...replacements] = state === 'cancelled-signed' ? [] : transactions;
  const news = [
    { key, providerId: id, txHash: first?.hash },
    ...replacements.map(({ hash }) => ({ key: hash, txHash: hash, replaces: key })),
  ];
  const isNew = ({ key, txHash = null }: (typeof news)[number]) =>
    !slot.attempts.some((known) => known.key === key && known.txHash === txHash);
  return news.some(isNew) || !original(slot).providerId ? news : undefined;
}
