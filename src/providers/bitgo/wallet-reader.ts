import { BackendError } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import type { Clock } from '../../core/runtime.ts';
import type { RecordPage } from '../client.ts';
import type { ProviderRecord } from '../record.ts';
import type { BitgoApi, Path } from './api.ts';
import { Approvals } from './approvals.ts';
import type { Coins } from './assets.ts';
import { ConsolidationFees } from './consolidations.ts';
import { hasCode, NOT_FOUND, UNRECOGNISED } from './errors.ts';
import { approvalIdIn, transferRecord } from './records.ts';
import * as replies from './replies.ts';

const PAGE_SIZE = 250;
/** A listing filters by `date`, which may be a block's time and so before the transfer was made. */
const DATE_SLACK_MS = 120_000;
const ALL_TOKENS = { allTokens: 'true' };

/** Left to itself, the listing leaves out `pendingApproval` and `rejected`. */
const TRANSFER_STATES = [
  'initialized',
  'pendingApproval',
  'rejected',
  'signed',
  'unconfirmed',
  'confirmed',
  'failed',
  'removed',
  'replaced',
];

/** Marks a page of the order by id. A stored page without it is of another order, and starts over. */
const BY_ID = 'id:';

/** Everything that Sluice reads of one BitGo wallet. */
export class WalletReader {
  readonly consolidationFees: ConsolidationFees;
  readonly #approvals: Approvals;

  constructor(
    readonly api: BitgoApi,
    readonly coins: Coins,
    readonly ref: string,
    clock: Clock,
  ) {
    const { reconcileIntervalMs, stuckAfterMs } = coins.chain.settings;
    this.#approvals = new Approvals(api, coins, ref);
    this.consolidationFees = new ConsolidationFees(clock, 2 * reconcileIntervalMs + stuckAfterMs);
  }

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
      const balances = listed ?? (await this.#tokenBalances(coin));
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
    page: string | null,
  ): Promise<{ transfers: replies.TransferReply[]; next: string | null }> {
    const query = {
      ...ALL_TOKENS,
      type,
      state: TRANSFER_STATES,
      includeRbf: 'true',
      dateGte: new Date(sinceMs).toISOString(),
      // The default is by height, where a transfer that confirms moves between pages.
      sortBy: 'id',
      limit: `${PAGE_SIZE}`,
      ...(page?.startsWith(BY_ID) && { prevId: page.slice(BY_ID.length) }),
    };
    const path = this.path(this.coins.native, 'transfer');
    const { transfers, nextBatchPrevId } = await this.api.get(path, replies.transferPage, query);
    return {
      transfers: transfers.filter((transfer) => transfer.type === type),
      next: nextBatchPrevId ? BY_ID + nextBatchPrevId : null,
    };
  }

  async list(since: number, page: string | null): Promise<RecordPage> {
    const { transfers, next } = await this.transfers('send', since - DATE_SLACK_MS, page);
    const records = transfers.map((transfer) => this.#recordOf(transfer));
    for (const record of records) if (record.sweep) this.consolidationFees.note(record);
    return { records: records.filter(({ createdAt }) => createdAt >= since), next };
  }

  /** Open approvals, less any with no key to tie it to a transfer that `list` already shows. */
  async unlisted(): Promise<ProviderRecord[]> {
    const records: ProviderRecord[] = [];
    for (const record of await this.#openApprovals()) {
      const id = record.key === null && approvalIdIn(record.id);
      if (!id || !(await this.#approvals.find(id))?.formerId) records.push(record);
    }
    return records;
  }

  async approvalIdOf({ id, formerId, key }: ProviderRecord): Promise<string | undefined> {
    const known = approvalIdIn(formerId ?? id);
    if (known || key === null) return known;
    return approvalIdIn((await this.#openApprovals()).find((record) => record.key === key)?.id);
  }

  /** As `find`, for a key that BitGo says it has: it may be an approval that was rejected since. */
  async findDuplicate(key: string, asset: Asset): Promise<ProviderRecord | undefined> {
    const open = await this.find(key, null, asset);
    return open ?? (await this.#approvals.rejected()).find((record) => record.key === key);
  }

  async find(key: string, providerId: string | null, asset: Asset): Promise<ProviderRecord | null> {
    const approvalId = approvalIdIn(providerId);
    if (approvalId) return this.#approvals.find(approvalId);
    const name = providerId ? [providerId] : ['sequenceId', key];
    const transfer = await this.transfer(this.coins.idOf(asset), ...name);
    if (transfer) return this.#recordOf(transfer);
    return (await this.#openApprovals()).find((record) => record.key === key) ?? null;
  }

  async #openApprovals(): Promise<ProviderRecord[]> {
    return this.#approvals.open((await this.wallet()).pendingApprovals);
  }

  #tokenBalances(coin: string): Promise<replies.Balances> {
    return this.api.get(this.path(coin), replies.balances).catch((error: unknown) => {
      if (!hasCode(error, NOT_FOUND, UNRECOGNISED)) throw error;
      const message = `BitGo has no token ${coin} in wallet ${this.ref} (${error.message})`;
      throw new BackendError('invalid_config', message);
    });
  }

  #recordOf(transfer: replies.TransferReply): ProviderRecord {
    return this.#approvals.link(transferRecord(this.coins, this.ref, transfer));
  }
}
