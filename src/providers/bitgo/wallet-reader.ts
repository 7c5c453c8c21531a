import type { Asset } from '../../core/payment.ts';
import type { RecordPage } from '../client.ts';
import type { ProviderRecord } from '../record.ts';
import type { BitgoApi, Path } from './api.ts';
import type { Coins } from './coins.ts';
import { approvalIdIn, approvalRecord, approvalRecordId, transferRecord } from './records.ts';
import * as replies from './replies.ts';

const PAGE_SIZE = 250;
/** A listing filters by `date`, which may be a block's time and so before the transfer was made. */
const DATE_SLACK_MS = 120_000;
const ALL_TOKENS = { allTokens: 'true' };

/** Everything that Sluice reads of one BitGo wallet. */
export class WalletReader {
  constructor(
    readonly api: BitgoApi,
    readonly coins: Coins,
    readonly ref: string,
  ) {}

  path(coin: string, ...rest: string[]): Path {
    return [coin, 'wallet', this.ref, ...rest];
  }

  wallet(): Promise<replies.WalletReply> {
    return this.api.get(this.path(this.coins.native), replies.wallet, ALL_TOKENS);
  }

  async balances(view: 'spendable' | 'final'): Promise<Map<string, bigint>> {
    const field = view === 'final' ? 'confirmedBalanceString' : 'spendableBalanceString';
    const wallet = await this.wallet();
    const units = new Map<string, bigint>();
    for (const asset of this.coins.chain.settings.assets.values()) {
      const coin = this.coins.idOf(asset);
      const listed = asset.contract === null ? wallet : wallet.tokens?.[coin];
      const balances = listed ?? (await this.api.get(this.path(coin), replies.balances));
      units.set(asset.symbol, balances[field]);
    }
    return units;
  }

  transfer(coin: string, ...name: string[]): Promise<replies.TransferReply | null> {
    return this.api.find(this.path(coin, 'transfer', ...name), replies.transfer);
  }

  async transfers(
    type: 'send' | 'receive',
    sinceMs: number,
    prevId: string | null,
  ): Promise<{ transfers: replies.TransferReply[]; next: string | null }> {
    const dateGte = new Date(sinceMs).toISOString();
    const query = {
      ...ALL_TOKENS,
      type,
      dateGte,
      limit: `${PAGE_SIZE}`,
      ...(prevId && { prevId }),
    };
    const path = this.path(this.coins.native, 'transfer');
    const page = await this.api.get(path, replies.transferPage, query);
    const transfers = page.transfers.filter((transfer) => transfer.type === type);
    return { transfers, next: page.nextBatchPrevId ?? null };
  }

  async list(since: number, page: string | null): Promise<RecordPage> {
    const { transfers, next } = await this.transfers('send', since - DATE_SLACK_MS, page);
    const records = transfers.map((transfer) => transferRecord(this.coins, this.ref, transfer));
    return { records: records.filter(({ createdAt }) => createdAt >= since), next };
  }

  /** Withdrawals that await approval, which need not have a transfer yet. */
  async approvals(): Promise<ProviderRecord[]> {
    return (await this.wallet()).pendingApprovals
      .filter(({ info }) => info.transactionRequest)
      .map((approval) => approvalRecord(this.coins, approval));
  }

  async find(key: string, providerId: string | null, asset: Asset): Promise<ProviderRecord | null> {
    const approvalId = approvalIdIn(providerId);
    if (approvalId) return this.#findApproval(approvalId);
    const name = providerId ? [providerId] : ['sequenceId', key];
    const transfer = await this.transfer(this.coins.idOf(asset), ...name);
    if (transfer) return transferRecord(this.coins, this.ref, transfer);
    return (await this.approvals()).find((record) => record.key === key) ?? null;
  }

  async #findApproval(id: string): Promise<ProviderRecord | null> {
    const transfer = await this.api.find(['pendingapprovals', id, 'transfer'], replies.transfer);
    if (transfer) {
      return { ...transferRecord(this.coins, this.ref, transfer), formerId: approvalRecordId(id) };
    }
    const approval = await this.api.find(['pendingapprovals', id], replies.approval);
    return approval && approvalRecord(this.coins, approval);
  }
}
