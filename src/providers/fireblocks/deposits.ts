import type { Json } from '../../core/json.ts';
import type { Incoming } from '../../core/provider.ts';
import { canonicalAddress } from '../watcher.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { standingOf } from './status.ts';
import { type Transaction, vaultOf } from './transaction.ts';

/** A listing may show a transaction late, so each pass reaches back into the one before. */
const OVERLAP_MS = 120_000;
const PAGES_PER_CALL = 4;
/** Sweeps and gas top-ups are the house's own money. */
const OWN_SOURCES = ['VAULT_ACCOUNT', 'GAS_STATION'];

type Cursor = {
  since: number;
  page: string | null;
  /** Creation times seen in this pass: the newest of all, and the oldest still in flight. */
  newest: number;
  waiting: number | null;
};

/** Empty unless it is a completed deposit of one of this chain's assets. */
export function depositOf(assets: Assets, transaction: Transaction): Incoming[] {
  const { chain } = assets;
  const { status, source, sourceAddress, destination, assetId } = transaction;
  const txHash = assets.hash(transaction.txHash);
  if (status !== 'COMPLETED' || txHash === null || !assets.find(assetId)) return [];
  if (vaultOf(destination) === null || OWN_SOURCES.includes(source?.type ?? '')) return [];
  const from = sourceAddress && canonicalAddress(chain, sourceAddress, null);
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
  let { since, page, newest, waiting } = (stored as Cursor | null) ?? start;
  const incoming: Incoming[] = [];
  const filter = { destType: 'VAULT_ACCOUNT', assets: assets.ids.join(',') } as const;

  for (let pages = 0; pages < PAGES_PER_CALL && assets.ids.length > 0; pages += 1) {
    const { transactions, next } = await api.list(filter, since, page);
    for (const transaction of transactions) {
      const { createdAt, source } = transaction;
      incoming.push(...depositOf(assets, transaction));
      newest = Math.max(newest, createdAt);
      const ended = ['completed', 'stopped', 'failed'].includes(standingOf(transaction).stage);
      if (!ended && vaultOf(source) === null) waiting = Math.min(waiting ?? createdAt, createdAt);
    }
    page = next;
    if (page !== null) continue;
    since = Math.max(since, Math.min(newest - OVERLAP_MS, waiting ?? newest));
    waiting = null;
    break;
  }
  return { incoming, cursor: { since, page, newest, waiting } satisfies Cursor };
}
