import { BackendError } from '../../../core/errors.ts';
import type { JsonObject } from '../../../core/json.ts';
import type { Path } from '../api.ts';
import { anything, type TransferReply, transfer as transferReply } from '../replies.ts';
import type { WalletReader } from '../wallet-reader.ts';
import { isDelivered } from './records.ts';
import type { TxRequest } from './replies.ts';
import * as replies from './replies.ts';

const PAGE_SIZE = 100;
/** Transfers are listed by `date`, which may be a block's time and so before the request's. */
const DATE_SLACK_MS = 120_000;

/** The filters that name one request, and how each shows in it. */
const FILTERS = {
  txRequestIds: ({ txRequestId }: TxRequest) => txRequestId,
  sequenceIds: ({ intent }: TxRequest) => intent.sequenceId,
  idempotencyKeys: ({ idempotencyKey }: TxRequest) => idempotencyKey,
};

/** One MPC wallet's transaction requests. */
export class TxRequests {
  readonly #reader: WalletReader;

  constructor(reader: WalletReader) {
    this.#reader = reader;
  }

  /** Has BitGo build an intent and store nothing. */
  preview(intent: JsonObject): Promise<replies.Preview> {
    const body = { apiVersion: 'full', preview: true, intent };
    return this.#reader.api.post(this.#path(), replies.preview, body);
  }

  create(fields: JsonObject): Promise<TxRequest> {
    return this.#reader.api.post(this.#path(), replies.txRequest, fields);
  }

  /** Builds the transaction afresh, and discards any signing that was under way. */
  async rebuild(id: string): Promise<TxRequest> {
    const body = { txRequestIds: [id] };
    const rebuilt = await this.#reader.api.post(this.#path('rebuild'), replies.txRequests, body);
    const request = rebuilt.find(({ txRequestId }) => txRequestId === id);
    if (request) return request;
    throw new BackendError('provider_bad_reply', 'BitGo did not rebuild the request');
  }

  /** Has BitGo combine the signature shares and broadcast. */
  async send(id: string): Promise<void> {
    await this.#reader.api.post(this.#path(id, 'transactions', '0', 'send'), anything, {});
  }

  async cancel(id: string, cancellationReason: string): Promise<void> {
    await this.#reader.api.put(this.#path(id), anything, { state: 'canceled', cancellationReason });
  }

  /** Of several with one name, always the oldest, so that Sluice never signs two. */
  async find(filter: keyof typeof FILTERS, name: string): Promise<TxRequest | null> {
    const { txRequests } = await this.#get({ [filter]: name });
    const matches = txRequests.filter((request) => FILTERS[filter](request) === name);
    return matches.sort((a, b) => a.createdDate - b.createdDate)[0] ?? null;
  }

  /** Those created at `since` or later, newest first. */
  async list(
    since: number,
    prevId: string | null,
  ): Promise<{ requests: TxRequest[]; next: string | null }> {
    const { txRequests, nextBatchPrevId } = await this.#get({
      dateGte: new Date(since).toISOString(),
      sortBy: 'createdDate',
      sortDirection: 'DESC',
      limit: `${PAGE_SIZE}`,
      ...(prevId && { prevId }),
    });
    const requests = txRequests.filter(({ createdDate }) => createdDate >= since);
    return { requests, next: nextBatchPrevId ?? null };
  }

  /** The transfers of those that are delivered, by request id. Only they tell how one ended. */
  async transfersOf(requests: readonly TxRequest[]): Promise<Map<string, TransferReply>> {
    const delivered = requests.filter((one) => isDelivered(one) && one.transactions.length > 0);
    const wanted = new Set(delivered.map(({ txRequestId }) => txRequestId));
    const found = new Map<string, TransferReply>();
    const since = Math.min(...delivered.map(({ createdDate }) => createdDate)) - DATE_SLACK_MS;
    for (let page: string | null = null; wanted.size > 0; ) {
      const { transfers, next } = await this.#reader.transfers('send', since, page);
      for (const transfer of transfers) {
        const { txRequestId } = transfer;
        if (txRequestId && wanted.delete(txRequestId)) found.set(txRequestId, transfer);
      }
      page = next;
      if (page === null) break;
    }
    // BitGo's SDK asks for the transfer after each send, so there may be none until someone does.
    for (const id of wanted) {
      const asking = this.#reader.api.post(this.#path(id, 'transfers'), transferReply, {});
      const transfer = await asking.catch(() => undefined);
      if (transfer) found.set(id, transfer);
    }
    return found;
  }

  #get(query: Record<string, string>) {
    // Without `latest`, every earlier version of a request is listed too.
    return this.#reader.api.get(this.#path(), replies.txRequestPage, { ...query, latest: 'true' });
  }

  #path(...rest: string[]): Path {
    return ['wallet', this.#reader.ref, 'txrequests', ...rest];
  }
}
