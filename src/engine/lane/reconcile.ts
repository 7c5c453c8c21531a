import { formatAmount, fromUnits, sum } from '../../core/amount.ts';
import { discrepancyOf, type Finding } from '../../core/books.ts';
import { BackendError } from '../../core/errors.ts';
import { type Posting, walletPosting } from '../../core/ledger.ts';
import type { OrderedSender } from '../../core/sender.ts';
import { exposureOf } from '../../core/slot.ts';
import { readBooks } from '../../store/books.ts';
import { recordEvents } from '../../store/events.ts';
import { post } from '../../store/postings.ts';
import { knownAttempts, loadLandedSlots } from '../../store/slots.ts';
import { openUnexplained } from '../../store/unexplained.ts';
import { findingEvent } from '../reconciliation.ts';
import type { HeldLane } from './held-lane.ts';
import { noteUnexplained, unexplainedFinding } from './unexplained.ts';

const MAX_HISTORY_PAGES = 200;

type Nonces = Awaited<ReturnType<OrderedSender['nonces']>>;

export interface Reconciled {
  findings: Finding[];
  nonces: Nonces | null;
  /** What left the wallet without explanation. Null if the balance was too old to judge by. */
  shortfalls: Posting[] | null;
}

export interface Occasion {
  /** The first look since this process took the lane. */
  opening: boolean;
  /** No slot has been live for a while, so even a balance that has no height is up to date. */
  quiet: boolean;
}

/** Compares a lane with its chain. It runs in the lane's own loop, so the slots stand still. */
export async function reconcile(lane: HeldLane, { opening, quiet }: Occasion): Promise<Reconciled> {
  const { sender, context } = lane;
  const nonces = sender.ordered ? await readNonces(lane, sender) : null;
  await readHistory(lane, nonces, opening);
  const findings =
    nonces && sender.ordered ? await compareNonces(lane, sender, nonces, opening) : [];

  if (lane.state.reconciledAt === null) await openBooks(lane);
  let compared = await compareBalances(lane, quiet);
  // A lagging answer is asked again before it counts.
  if (compared?.shortfalls.length) compared = await compareBalances(lane, quiet);
  const shortfalls = (compared?.shortfalls ?? []).map(({ amount, asset }): Finding => {
    const message = `The wallet has ${formatAmount(amount)} ${asset} less than its books allow`;
    return { code: 'wallet_shortfall', message, lane: lane.state.label };
  });

  const { unreconciled, booksHeight } = lane.state;
  await lane.commit(false, async (tx) => {
    await post(tx, compared?.explained ?? [], lane.now);
    await recordEvents(
      tx,
      [...findings, ...(unreconciled ? [] : shortfalls)].map(findingEvent),
      lane.now,
    );
    const state = { reconciledAt: lane.now, booksHeight: compared?.height ?? booksHeight };
    return { state: { ...state, unreconciled: unreconciled || shortfalls.length > 0 } };
  });

  const open = lane.state.unreconciled
    ? await openUnexplained(context.database, lane.state.id)
    : [];
  if (open.length > 0) findings.push(unexplainedFinding(lane, open));
  return {
    findings: [...findings, ...shortfalls],
    nonces,
    shortfalls: compared?.shortfalls ?? null,
  };
}

async function readNonces(lane: HeldLane, sender: OrderedSender): Promise<Nonces> {
  const nonces = await sender.nonces();
  if (lane.state.nextNonce !== null) return nonces;
  // Starting after them would leave a hole if they were evicted, and before them would race them.
  if (nonces.pending > nonces.latest) {
    throw new BackendError(
      'wallet_busy',
      'The new wallet has pending transactions, which must land first',
    );
  }
  await lane.commit(false, async () => ({ state: { nextNonce: nonces.latest } }));
  return nonces;
}

async function readHistory(lane: HeldLane, nonces: Nonces | null, opening: boolean): Promise<void> {
  const known = (ids: readonly string[]): Promise<Set<string>> =>
    knownAttempts(lane.context.database, ids);
  for (let page = 0; page < MAX_HISTORY_PAGES; page++) {
    const { historyCursor, nextNonce } = lane.state;
    const { unknown, cursor, more } = await lane.sender.history({
      cursor: historyCursor,
      nextNonce,
      // At the opening, a second reading is a second chance to notice a forgotten payment.
      counted: (!opening && page === 0 && nonces) || undefined,
      known,
    });
    await noteUnexplained(lane, unknown, opening);
    // The next commit stores it. If there is none, this page is read again, to the same effect.
    lane.state = { ...lane.state, historyCursor: cursor };
    if (!more) return;
  }
  await lane.commit(false, async () => ({}));
  throw new BackendError('history_unread', "The wallet's history is still being read");
}

async function compareNonces(
  lane: HeldLane,
  sender: OrderedSender,
  first: Nonces,
  opening: boolean,
): Promise<Finding[]> {
  const next = lane.state.nextNonce ?? 0;
  const settledBelow = lane.slots[0]?.nonce ?? next;
  const isAhead = ({ latest, pending }: Nonces): boolean => Math.max(latest, pending) > next;
  if (!isAhead(first) && first.latest >= settledBelow) return [];

  const again = await sender.nonces();
  if (isAhead(first) && isAhead(again) && !lane.state.unreconciled) {
    await noteUnexplained(lane, [{ id: `nonce:${next}`, nonce: next, transfers: [] }], opening);
    await lane.commit(false, async () => ({ state: { unreconciled: true } }));
  }
  const latest = Math.max(first.latest, again.latest);
  if (latest >= settledBelow) return [];

  // A reorg deeper than `finality` undid settled payments. The same bytes put them back.
  await sender.send(
    await loadLandedSlots(lane.context.database, lane.state.id, latest, settledBelow),
  );
  const message = `The chain's next nonce is ${latest}, yet those below ${settledBelow} were settled. They were sent again`;
  return [{ code: 'nonce_behind', message, lane: lane.state.label }];
}

/** What a wallet spent just before Sluice had it must be final first, or it would be a shortfall. */
async function openBooks(lane: HeldLane): Promise<void> {
  const final = await lane.sender.balances('final');
  if (final.height === null) return;
  const { units, height } = await lane.sender.balances('spendable');
  const falling = [...final.units].some(([symbol, had]) => (units.get(symbol) ?? 0n) < had);
  if (falling) await lane.commit(false, async () => ({ state: { booksHeight: height } }));
}

async function compareBalances(
  lane: HeldLane,
  quiet: boolean,
): Promise<{ height: number | null; explained: Posting[]; shortfalls: Posting[] } | null> {
  const { settings, slots, state } = lane;
  const { units, height, maxRent = 0n } = await lane.sender.balances('final');
  // Books that are pinned to a height cannot be judged by a balance that is older, or has none.
  if (state.booksHeight !== null && (height ?? -1) < state.booksHeight) return null;
  const books = await readBooks(lane.context.database, state.id, height);
  const exposure = exposureOf(slots, settings.coin.symbol);

  const compared = { height, explained: [] as Posting[], shortfalls: [] as Posting[] };
  for (const { symbol, decimals } of settings.assets.values()) {
    const discrepancy = discrepancyOf({
      balance: fromUnits(units.get(symbol) ?? 0n, decimals),
      books: books.balance.get(symbol) ?? 0n,
      bookedEarly:
        (books.bookedAbove.get(symbol) ?? 0n) +
        sum(slots.map(({ booked }) => booked[symbol] ?? 0n)),
      exposure: fromUnits(exposure.get(symbol) ?? 0n, decimals),
    });
    const fields = { subject: null, asset: symbol, laneId: state.id };
    const rent = symbol === settings.coin.symbol ? fromUnits(maxRent, decimals) : 0n;
    if (discrepancy < 0n && -discrepancy <= rent) {
      compared.explained.push(walletPosting('network_fee', { ...fields, amount: -discrepancy }));
    } else if (discrepancy < 0n) {
      compared.shortfalls.push(walletPosting('write_off', { ...fields, amount: -discrepancy }));
    } else if (discrepancy > 0n && (height !== null || quiet)) {
      compared.explained.push(walletPosting('arrival', { ...fields, amount: discrepancy }));
    }
  }
  return compared;
}
