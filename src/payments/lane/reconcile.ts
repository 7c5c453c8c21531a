import { formatAmount, fromUnits, sum } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import type { OrderedSender } from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import { recordEvents } from '../../events/queries/events.ts';
import { post } from '../../ledger/queries/postings.ts';
import { type Posting, walletPosting } from '../../ledger/rules/postings.ts';
import { addressOf } from '../../ledger/rules/transfers.ts';
import { findingEvent } from '../actions/reconciliation.ts';
import { knownAttempts, loadLandedSlots } from '../queries/slots.ts';
import { openUnexplained, updateUnexplained } from '../queries/unexplained.ts';
import { discrepancyOf, type Finding, writeOffsOf } from '../rules/reconciliation.ts';
import { beingCollected, exposureOf } from '../rules/slot.ts';
import type { LeasedLane } from './leased-lane.ts';
import { saveUnexplained, unexplainedFinding } from './unexplained.ts';

const MAX_HISTORY_PAGES = 200;

type Nonces = Awaited<ReturnType<OrderedSender['nonces']>>;

export interface Reconciled {
  findings: Finding[];
  nonces: Nonces | null;
  /** What left the wallet without explanation. Null if the balance was too old to compare. */
  shortfalls: Posting[] | null;
}

/**
 * Compares a lane with its chain. It runs in the lane's own loop, so the slots stand still. What is
 * unexplained at the `firstCheck` after this process took the lane starts a recovery.
 */
export async function reconcile(lane: LeasedLane, firstCheck = false): Promise<Reconciled> {
  const { sender, context } = lane;
  const nonces = sender.ordered ? await readNonces(lane, sender) : null;
  await readHistory(lane, nonces, firstCheck);
  const findings =
    nonces && sender.ordered ? await compareNonces(lane, sender, nonces, firstCheck) : [];

  if (lane.state.reconciledAt === null) await openBooks(lane);
  let compared = await compareBalances(lane);
  // A lagging answer is asked again before it counts.
  if (compared?.shortfalls.length) compared = await compareBalances(lane);
  const shortfalls = (compared?.shortfalls ?? []).map(({ amount, asset }): Finding => {
    const message = `The wallet has ${formatAmount(amount)} ${asset} less than its books allow`;
    return { code: 'wallet_shortfall', message, lane: lane.state.label };
  });

  const { unreconciled, booksHeight } = lane.state;
  const explained = compared?.explained ?? [];
  const progress = { reconciledAt: lane.now, booksHeight: compared?.height ?? booksHeight };
  if (!unreconciled && explained.length + findings.length + shortfalls.length === 0) {
    await lane.saveReconciled(progress);
  } else {
    await lane.commit(false, async (tx) => {
      await post(tx, explained, lane.now);
      const events = [...findings, ...(unreconciled ? [] : shortfalls)].map(findingEvent);
      await recordEvents(tx, events, lane.now);
      const state = { ...progress, shortfalls: compared && writeOffsOf(compared.shortfalls) };
      return { state: { ...state, unreconciled: unreconciled || shortfalls.length > 0 } };
    });
  }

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

async function readNonces(lane: LeasedLane, sender: OrderedSender): Promise<Nonces> {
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

async function readHistory(
  lane: LeasedLane,
  nonces: Nonces | null,
  firstCheck: boolean,
): Promise<void> {
  const known = (ids: readonly string[]): Promise<Set<string>> =>
    knownAttempts(lane.context.database, ids);
  for (let page = 0; page < MAX_HISTORY_PAGES; page++) {
    const { historyCursor, nextNonce } = lane.state;
    const { unknown, retracted, cursor, more } = await lane.sender.history({
      cursor: historyCursor,
      nextNonce,
      // At the first check, a second reading is a second chance to notice a forgotten payment.
      counted: (!firstCheck && page === 0 && nonces) || undefined,
      known,
    });
    await saveUnexplained(lane, unknown, firstCheck);
    const ended = unknown.filter(({ inFlight }) => inFlight === false).map(({ id }) => id);
    if (retracted?.length || ended.length > 0) {
      await lane.commit(false, async (tx) => {
        await updateUnexplained(tx, lane.state.id, { retracted: retracted ?? [], ended });
        return {};
      });
    }
    // The next commit stores it. If there is none, this page is read again, to the same effect.
    lane.state = { ...lane.state, historyCursor: cursor };
    if (!more) return;
  }
  await lane.commit(false, async () => ({}));
  throw new BackendError('history_unread', "The wallet's history is still being read");
}

async function compareNonces(
  lane: LeasedLane,
  sender: OrderedSender,
  first: Nonces,
  firstCheck: boolean,
): Promise<Finding[]> {
  const next = lane.state.nextNonce ?? 0;
  const settledBelow = lane.slots[0]?.nonce ?? next;
  const isAhead = ({ latest, pending }: Nonces): boolean => Math.max(latest, pending) > next;
  if (!isAhead(first) && first.latest >= settledBelow) return [];

  const again = await sender.nonces();
  if (isAhead(first) && isAhead(again) && !lane.state.unreconciled) {
    await saveUnexplained(lane, [{ id: `nonce:${next}`, nonce: next, transfers: [] }], firstCheck);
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
async function openBooks(lane: LeasedLane): Promise<void> {
  const final = await lane.sender.balances('final');
  if (final.height === null) return;
  const { units, height } = await lane.sender.balances('spendable');
  const falling = [...final.units].some(([symbol, had]) => (units.get(symbol) ?? 0n) < had);
  if (!falling && !final.provisional) return;
  const booksHeight = falling ? height : final.height;
  await lane.commit(false, async () => ({ state: { booksHeight } }));
}

async function compareBalances(
  lane: LeasedLane,
): Promise<{ height: number | null; explained: Posting[]; shortfalls: Posting[] } | null> {
  const { settings, slots, state } = lane;
  const { units, height, faults, provisional, maxRent = 0n } = await lane.sender.balances('final');
  if (provisional) return null;
  // Books that are pinned to a height cannot be compared with a balance that is older, or has none.
  if (state.booksHeight !== null && (height ?? -1) < state.booksHeight) return null;
  const address = addressOf(lane.wallet.chain.network, lane.sender.address);
  const books = await lane.reconciliations.readBooks({ laneId: state.id, address, height });
  const exposure = exposureOf(slots, settings.coin.symbol);

  // With no slot live for a while, even a balance that has no height is up to date.
  const isIdle = slots.length === 0 && hasElapsed(settings.stuckAfterMs, lane.busyAt, lane.now);

  const compared = { height, explained: [] as Posting[], shortfalls: [] as Posting[] };
  for (const { symbol, decimals } of settings.assets.values()) {
    if (faults?.has(symbol)) continue;
    const booked = slots.map((slot) => slot.booked[symbol] ?? 0n);
    const discrepancy = discrepancyOf({
      balance: fromUnits(units.get(symbol) ?? 0n, decimals),
      books: books.balance.get(symbol) ?? 0n,
      bookedEarly: (books.bookedAbove.get(symbol) ?? 0n) + sum(booked.filter((one) => one > 0n)),
      collectedEarly:
        (books.collectedAbove.get(symbol) ?? 0n) - sum(booked.filter((one) => one < 0n)),
      collecting: beingCollected(slots, symbol),
      exposure: fromUnits(exposure.get(symbol) ?? 0n, decimals),
    });
    const fields = { subject: null, asset: symbol, laneId: state.id };
    const rent = symbol === settings.coin.symbol ? fromUnits(maxRent, decimals) : 0n;
    if (discrepancy < 0n && -discrepancy <= rent) {
      compared.explained.push(walletPosting('network_fee', { ...fields, amount: -discrepancy }));
    } else if (discrepancy < 0n) {
      compared.shortfalls.push(walletPosting('write_off', { ...fields, amount: -discrepancy }));
    } else if (discrepancy > 0n && (height !== null || isIdle)) {
      compared.explained.push(walletPosting('arrival', { ...fields, amount: discrepancy }));
    }
  }
  if (height !== null || isIdle) compared.explained.push(...books.transfersEnded);
  return compared;
}
