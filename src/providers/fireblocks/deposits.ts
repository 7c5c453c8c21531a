import type { Json } from '../../core/json.ts';
import type { Incoming } from '../../core/provider.ts';
import { canonicalAddress } from '../address.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { type Transaction, vaultOf } from './replies.ts';
import { stateOf } from './status.ts';

/** A listing may show a transaction late, so each pass reaches back into the one before. */
const OVERLAP_MS = 120_000;
const PAGES_PER_CALL = 4;
const FROZEN_PER_CALL = 10;
/** Sweeps and gas top-ups are the house's own money. */
const OWN_SOURCES = ['VAULT_ACCOUNT', 'GAS_STATION'];

type Cursor = {
  since: number;
  page: string | null;
  /** Creation times seen in this pass: the newest of all, and the oldest still in flight. */
  newest: number;
  waiting: number | null;
  /** Ids of frozen deposits, which are looked up in turn, since an admin may unfreeze one. */
  frozen?: string[];
};

/** Empty unless it is a completed deposit of one of this chain's assets. */
export function depositOf(assets: Assets, transaction: Transaction): Incoming[] {
  const { chain } = assets;
  const { status, source, sourceAddress, destination, assetId } = transaction;
  const txHash = assets.hash(transaction.txHash);
  if (status !== 'COMPLETED' || txHash === null || !assets.find(assetId)) return [];
  if (vaultOf(destination) === null || OWN_SOURCES.includes(source?.type ?? '')) return [];
  const from = sourceAddress && canonicalAddress(chain, sourceAddress);
  const transfer = assets.transferOf(transaction, from);
  if (!transfer || transfer.units === 0n) return [];
  // Fireblocks may count differently from the chain's reader, and one deposit must not become two.
  const index = chain.reader ? null : transaction.index;
  return [{ ...transfer, chain: chain.settings.id, txHash, index }];
}

/** The listing goes by creation time, so the cursor stays behind any deposit still confirming. */
export async function listDeposits(
  api: FireblocksApi,
  assets: Assets,
  stored: Json,
  now: number,
): Promise<{ incoming: Incoming[]; cursor: Json }> {
  const start: Cursor = { since: now, page: null, newest: now, waiting: null };
  const cursor = (stored as Cursor | null) ?? start;
  let { since, page, newest, waiting } = cursor;
  const frozen = new Set(cursor.frozen);
  const incoming: Incoming[] = [];
  for (const id of [...frozen].slice(0, FROZEN_PER_CALL)) {
    const transaction = await api.byId(id);
    frozen.delete(id);
    // One that is not found, or is confirming again, keeps its turn.
    if (transaction?.status === 'COMPLETED') incoming.push(...depositOf(assets, transaction));
    else if (transaction?.status !== 'FAILED') frozen.add(id);
  }

  const filter = { destType: 'VAULT_ACCOUNT', assets: assets.ids.join(',') } as const;

  for (let pages = 0; pages < PAGES_PER_CALL && assets.ids.length > 0; pages += 1) {
    const { transactions, next } = await api.list(filter, since, page);
    for (const transaction of transactions) {
      const { id, status, createdAt, source } = transaction;
      incoming.push(...depositOf(assets, transaction));
      newest = Math.max(newest, createdAt);
      if (vaultOf(source) !== null) continue;
      if (status === 'REJECTED') frozen.add(id);
      const ended = ['completed', 'stopped', 'failed'].includes(stateOf(transaction).stage);
      if (!ended) waiting = Math.min(waiting ?? createdAt, createdAt);
    }
    page = next;
    if (page !== null) continue;
    since = Math.max(since, Math.min(newest - OVERLAP_MS, waiting ?? newest));
    waiting = null;
    break;
  }
  return {
    incoming,
    cursor: { since, page, newest, waiting, frozen: [...frozen] } satisfies Cursor,
  };
}
