import { LRUCache } from 'lru-cache';
import type { ProviderRecord } from '../record.ts';
import type { BitgoApi } from './api.ts';
import type { Coins } from './assets.ts';
import { approvalRecord, approvalRecordId, transferRecord } from './records.ts';
import * as replies from './replies.ts';

const PAGE_SIZE = 250;
const REMEMBERED_KEYS = 10_000;

/** Left to itself, the listing leaves out those that wait for BitGo's own staff. */
const OPEN_STATES = [
  'pending',
  'awaitingSignature',
  'pendingFinalApproval',
  'pendingCustodianApproval',
  'pendingVideoApproval',
  'pendingVideoApprovalFromSupport',
  'pendingIdVerification',
  'pendingLivenessVerification',
  'pendingManualTrustReview',
  'pendingManualSupportReview',
  'processing',
];

/** One multisig wallet's withdrawals as pending approvals, which need not have a transfer yet. */
export class Approvals {
  readonly #api: BitgoApi;
  readonly #coins: Coins;
  readonly #ref: string;
  readonly #idsByKey = new LRUCache<string, string>({ max: REMEMBERED_KEYS });

  constructor(api: BitgoApi, coins: Coins, ref: string) {
    this.#api = api;
    this.#coins = coins;
    this.#ref = ref;
  }

  /** `alsoListed` is the wallet's own list, which may have states that the spec does not name. */
  async open(alsoListed: readonly replies.ApprovalReply[]): Promise<ProviderRecord[]> {
    const records = [...this.#recordsOf(alsoListed), ...(await this.#list(OPEN_STATES))];
    return [...new Map(records.map((record) => [record.id, record])).values()];
  }

  rejected(): Promise<ProviderRecord[]> {
    return this.#list(['rejected']);
  }

  /** Its transfer, once it has one. */
  async find(id: string): Promise<ProviderRecord | null> {
    const path = ['pendingapprovals', id];
    const transfer = await this.#api.find([...path, 'transfer'], replies.approvalTransfer);
    if (transfer) {
      return {
        ...transferRecord(this.#coins, this.#ref, transfer),
        formerId: approvalRecordId(id),
      };
    }
    const approval = await this.#api.find(path, replies.approval);
    return approval && this.#recordOf(approval);
  }

  /** A transfer need not name its approval, and the two must not pass for two attempts. */
  link(transfer: ProviderRecord): ProviderRecord {
    if (transfer.formerId || transfer.key === null || transfer.replaces !== null) return transfer;
    return { ...transfer, formerId: this.#idsByKey.get(transfer.key) };
  }

  async #list(state: readonly string[]): Promise<ProviderRecord[]> {
    const filter = { walletId: this.#ref, allTokens: 'true', state, limit: `${PAGE_SIZE}` };
    const records: ProviderRecord[] = [];
    for (let from = {}; ; ) {
      const query = { ...filter, ...from };
      const page = await this.#api.get(['pendingapprovals'], replies.approvalPage, query);
      records.push(...this.#recordsOf(page.pendingApprovals));
      if (!page.nextBatchPrevId) return records;
      from = { prevId: page.nextBatchPrevId };
    }
  }

  #recordsOf(approvals: readonly replies.ApprovalReply[]): ProviderRecord[] {
    return approvals
      .filter(({ info }) => info.transactionRequest)
      .map((one) => this.#recordOf(one));
  }

  #recordOf(approval: replies.ApprovalReply): ProviderRecord {
    const record = approvalRecord(this.#coins, approval);
    if (record.key !== null) this.#idsByKey.set(record.key, record.id);
    return record;
  }
}
