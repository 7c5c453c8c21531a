import { z } from 'zod';
import type { Json } from '../../core/json.ts';
import type { Incoming } from '../../core/provider.ts';
import { isConsolidation } from './consolidations.ts';
import { creditsOf } from './records.ts';
import type { TransferReply } from './replies.ts';
import type { WalletReader } from './wallet-reader.ts';

const PAGES_PER_CALL = 4;
/** Each pass reaches back into the one before. Bitcoin's block times can run hours out of order. */
const OVERLAP_MS = 10 * 60_000;
const BITCOIN_OVERLAP_MS = 3 * 3_600_000;

const subject = z.object({ transfer: z.string(), coin: z.string().nullable() });

/** Where one wallet's listing stands. Times are BitGo's own, after the first. */
export type DepositCursor = {
  since: number;
  page: string | null;
  newest: number;
  /** The earliest deposit of this pass that is not complete yet. */
  waiting: number | null;
};

export async function findDeposit(reader: WalletReader, named: Json): Promise<Incoming[]> {
  const { data } = subject.safeParse(named);
  if (!data) return [];
  const coin = data.coin ?? reader.coins.native;
  if (!reader.coins.assetOf(coin)) return [];
  const transfer = await reader.transfer(coin, data.transfer);
  return transfer ? depositsIn(reader, transfer) : [];
}

export function firstCursor(now: number): DepositCursor {
  return { since: now, page: null, newest: now, waiting: null };
}

export async function listDeposits(
  reader: WalletReader,
  cursor: DepositCursor,
): Promise<{ incoming: Incoming[]; cursor: DepositCursor }> {
  const incoming: Incoming[] = [];
  let { page, newest, waiting } = cursor;
  for (let pages = 0; pages < PAGES_PER_CALL; pages += 1) {
    const { transfers, next } = await reader.transfers('receive', cursor.since, page);
    for (const transfer of transfers) {
      incoming.push(...depositsIn(reader, transfer));
      newest = Math.max(newest, transfer.date);
      // Gaining a confirmation need not change its date, so the cursor must not pass it.
      const open = transfer.state === 'confirmed' || transfer.state === 'unconfirmed';
      if (open && !isComplete(reader, transfer))
        waiting = Math.min(waiting ?? newest, transfer.date);
    }
    page = next;
    if (page === null) break;
  }
  if (page !== null) return { incoming, cursor: { since: cursor.since, page, newest, waiting } };

  const bitcoin = reader.coins.chain.settings.family === 'bitcoin';
  const reached = (waiting ?? newest) - (bitcoin ? BITCOIN_OVERLAP_MS : OVERLAP_MS);
  return {
    incoming,
    cursor: { since: Math.max(cursor.since, reached), page, newest, waiting: null },
  };
}

function isComplete({ coins }: WalletReader, { state, confirmations }: TransferReply): boolean {
  return state === 'confirmed' && (confirmations ?? 0) >= coins.confirmations;
}

function depositsIn(reader: WalletReader, reply: TransferReply): Incoming[] {
  const { txid: txHash, type } = reply;
  if (type !== 'receive' || !txHash || !isComplete(reader, reply)) return [];
  if (isConsolidation(reader.ref, reply)) return [];
  const { id: chain, assets } = reader.coins.chain.settings;
  const contracts = new Set([...assets.values()].map(({ contract }) => contract));

  const flagged = Boolean(reply.riskIndicators?.length);

  // BitGo gives no index, so two credits to one destination are one deposit of their sum.
  const deposits = new Map<string, Incoming>();
  for (const { wallet, transfer } of creditsOf(reader.coins, reply)) {
    if (wallet !== reader.ref || !contracts.has(transfer.contract)) continue;
    const name = JSON.stringify([transfer.to, transfer.memo, transfer.contract]);
    const units = transfer.units + (deposits.get(name)?.units ?? 0n);
    deposits.set(name, {
      ...transfer,
      units,
      chain,
      txHash,
      index: null,
      ...(flagged && { flagged }),
    });
  }
  return [...deposits.values()];
}
