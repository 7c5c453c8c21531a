import type { Address, Transaction } from '@ton/core';
import type { ScannedTransfer, Spend } from '../../../core/chain.ts';
import { BackendError, type Reason, reasonOf } from '../../../core/errors.ts';
import type { Transfer } from '../../../core/payment.ts';
import { nullIfUnanswered } from '../../kit/unanswered.ts';
import { account, canonical } from '../address.ts';
import { readJettonTransfer } from '../bodies.ts';
import { idOf, previousOf, sent, txHashOf } from '../executed.ts';
import type { Network } from '../network.ts';
import type { Origin, Origins, Unsent } from '../origins.ts';
import type { Gap } from './cursor.ts';
import { arrivalIn, type Holder, spendsIn } from './effects.ts';

const MAX_RETRY_MS = 300_000;

export interface GapReading {
  transfers: ScannedTransfer[];
  spends: Spend[];
  /** How many transactions it took. */
  count: number;
  /** What is still to be read. */
  left: Gap[];
}

export async function addressOf({ jettons }: Network, holder: Holder): Promise<Address> {
  const owner = account(holder.owner);
  return holder.contract === null ? owner : jettons.walletOf(holder.contract, owner);
}

/** Reads a gap's newest transactions. What cannot be read stays a gap, and holds up nothing else. */
export async function readGap(
  network: Network,
  origins: Origins,
  gap: Gap,
  limit: number,
): Promise<GapReading> {
  const { transactions, problem } = await walk(network, gap, limit);
  // The exact block would take a search of old states, which endpoints do not keep.
  const height = gap.afterHeight + 1;
  const spends = transactions.flatMap((transaction) =>
    spendsIn(transaction, gap).map((spend) => {
      const place = { address: gap.owner, txHash: txHashOf(transaction), height };
      return { ...spend, ...place, contract: gap.contract };
    }),
  );
  const reading: GapReading = { transfers: [], spends, count: transactions.length, left: [] };

  const oldest = transactions.at(-1);
  const newest = oldest ? previousOf(oldest) : gap.newest;
  if (newest && BigInt(newest.lt) > BigInt(gap.floor)) {
    reading.left.push({ ...gap, newest, retry: problem ? nextTry(network, gap, problem) : null });
  }

  const arrivals = transactions.toReversed().map(async (transaction) => {
    const transfer = arrivalIn(transaction, gap);
    const origin =
      transfer && (await origins.of(transaction, gap.contract !== null).catch(nullIfUnanswered));
    return { transaction, transfer, origin };
  });
  for (const { transaction, transfer, origin } of await Promise.all(arrivals)) {
    if (!transfer) continue;
    if (origin) {
      reading.transfers.push({ ...named(transfer, origin), height, confirmed: true });
      continue;
    }
    // Under any other name than its payer's transaction, a report of it would be a second deposit.
    const only = { newest: idOf(transaction), floor: String(transaction.lt - 1n) };
    const message = `No endpoint can find who sent what arrived in transaction ${only.newest.hash}`;
    const retry = nextTry(network, gap, { code: 'history_unavailable', message });
    reading.left.push({ ...gap, ...only, retry });
  }
  return reading;
}

async function walk(
  network: Network,
  gap: Gap,
  limit: number,
): Promise<{ transactions: Transaction[]; problem?: Reason }> {
  const transactions: Transaction[] = [];
  try {
    const address = await addressOf(network, gap);
    for await (const transaction of network.queries.walk(address, BigInt(gap.floor), gap.newest)) {
      if (transactions.push(transaction) === limit) break;
    }
    return { transactions };
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    return { transactions, problem: reasonOf(error) };
  }
}

function nextTry({ settings, runtime }: Network, { retry }: Gap, reason: Reason): Gap['retry'] {
  const failures = retry?.failures ?? 0;
  const waitMs = Math.min(settings.pollIntervalMs * 2 ** failures, MAX_RETRY_MS);
  return { at: runtime.clock.now() + waitMs, failures: failures + 1, reason };
}

/** As its receipt gives it. */
function named(
  transfer: Transfer,
  origin: Origin | Unsent,
): Omit<ScannedTransfer, 'height' | 'confirmed'> {
  if ('arrival' in origin) {
    const { hash } = idOf(origin.arrival);
    return { ...transfer, txHash: hash, canonicalHash: hash, index: 0 };
  }
  const { payer, transaction, only } = origin;
  const messages = sent(transaction);
  const index = messages.findIndex(({ info }) => info.createdLt === only);
  const body = messages[index]?.body;
  const request = transfer.contract !== null && body ? readJettonTransfer(body) : undefined;
  return {
    ...transfer,
    from: canonical(payer),
    memo: request ? request.memo : transfer.memo,
    txHash: txHashOf(transaction),
    canonicalHash: idOf(transaction).hash,
    index,
  };
}
