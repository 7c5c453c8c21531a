import type { Reason } from '../../core/errors.ts';
import type { Signoff } from '../../core/event.ts';
import { REPLACING } from '../../core/judge.ts';
import { dueForBoost } from '../../core/lane.ts';
import { blockOn } from '../../core/policy/instant.ts';
import { IN_RECOVERY } from '../../core/recovery.ts';
import type { AttemptDraft, Replacement, ReplaceRequest } from '../../core/sender.ts';
import { newestAttempt, type Slot } from '../../core/slot.ts';
import { advance, type Change } from '../../core/withdrawal.ts';
import type { Session } from '../../store/database.ts';
import { inspect } from '../../store/gate.ts';
import { saveAttempts } from '../../store/slots.ts';
import type { Funds } from './funds.ts';
import type { HeldLane } from './held-lane.ts';
import { underDeadline } from './prepare.ts';
import { send } from './send.ts';

/** Where a provider sets the fee and no ceiling is configured. */
const NO_CEILING = 10n ** 60n;

const FROZEN: Reason = { code: 'frozen', message: 'A freeze covers it' };

type Kind = ReplaceRequest['kind'];

/** Boosts whatever the watch that began at `watchedAt` found stuck. Returns whether it tried. */
export async function boostOverdue(
  lane: HeldLane,
  funds: Funds,
  watchedAt: number,
): Promise<boolean> {
  const { settings, sender, state } = lane;
  if (!settings.autoBoost || !sender.capabilities().boost || state.pausedByOperator) return false;
  const due = dueForBoost(lane.slots, settings, watchedAt);
  const [oldest] = due;
  if (!oldest) return false;

  const obstacles = await obstaclesTo(lane, lane.context.database, due, 'boost');
  const free = due.filter(({ id }) => !obstacles.has(id));
  const built = await build(lane, funds, free, 'boost', settings.maxNetworkFee);
  for (const { slot, replacement } of built) {
    if ('refused' in replacement) obstacles.set(slot.id, replacement.refused);
  }
  lane.slots = lane.slotsWith(
    due.map((slot) => ({ ...slot, unboostable: obstacles.get(slot.id) ?? null })),
  );
  // Paying more behind a nonce that cannot move would buy nothing.
  if (sender.ordered && obstacles.has(oldest.id)) return true;
  const drafts = built.flatMap(({ slot, replacement }) =>
    'attempt' in replacement ? [{ slot, ...replacement }] : [],
  );
  await store(lane, funds, drafts, 'boost');
  return true;
}

/** An operator's boost or drop. Returns why it was not made. */
export async function replaceOne(
  lane: HeldLane,
  funds: Funds,
  slot: Slot,
  kind: Kind,
  ceiling: bigint | null,
  signoff: Signoff,
): Promise<Reason | undefined> {
  const obstacle = (await obstaclesTo(lane, lane.context.database, [slot], kind)).get(slot.id);
  if (obstacle) return obstacle;
  const [built] = await build(lane, funds, [slot], kind, ceiling ?? lane.settings.maxNetworkFee);
  if (!built) return { code: 'not_replaceable', message: `Its backend cannot ${kind}` };
  if ('refused' in built.replacement) return built.replacement.refused;
  return (await store(lane, funds, [{ slot, ...built.replacement }], kind, signoff)).get(slot.id);
}

async function build(
  lane: HeldLane,
  funds: Funds,
  slots: Slot[],
  kind: Kind,
  ceiling: bigint | null,
): Promise<{ slot: Slot; replacement: Replacement }[]> {
  if (slots.length === 0) return [];
  const requests = slots.map((slot) => ({ slot, kind, ceiling: ceiling ?? NO_CEILING }));
  const replacements = await underDeadline(
    lane,
    funds,
    async (context) => (await lane.sender.replace?.(requests, context)) ?? [],
  );
  return replacements.map((replacement, index) => ({ slot: slots[index] as Slot, replacement }));
}

/** By slot. A drop pays nobody, so a freeze or a block lets it through. */
async function obstaclesTo(
  { context: { policy } }: HeldLane,
  session: Session,
  slots: readonly Slot[],
  kind: Kind,
): Promise<Map<string, Reason>> {
  const ids = slots.flatMap(({ withdrawals }) => withdrawals.map(({ id }) => id));
  const clearances = await inspect(session, ids, 'wait');
  const obstacles = new Map<string, Reason>();
  for (const slot of slots) {
    const found = slot.withdrawals.flatMap(({ id }) => clearances.get(id) ?? []);
    const block = slot.withdrawals
      .map((one) => blockOn(policy, one, clearances.get(one.id)?.userBlocked ?? false))
      .find((breach) => breach !== null);
    if (found.some(({ recovering }) => recovering)) obstacles.set(slot.id, IN_RECOVERY);
    else if (kind === 'boost' && found.some(({ frozen }) => frozen)) obstacles.set(slot.id, FROZEN);
    else if (kindAfter(slot, kind) === 'boost' && block) obstacles.set(slot.id, block.reason);
  }
  return obstacles;
}

/** Stores and sends. Returns what the gate held back. Without a signoff it is automatic. */
async function store(
  lane: HeldLane,
  funds: Funds,
  drafts: { slot: Slot; attempt: AttemptDraft }[],
  kind: Kind,
  signoff?: Signoff,
): Promise<Map<string, Reason>> {
  let obstacles = new Map<string, Reason>();
  let stored: Slot[] = [];
  if (drafts.length === 0) return obstacles;
  await lane.commit(true, async (tx, { pausedByOperator }) => {
    if (pausedByOperator && !signoff) return {};
    obstacles = await obstaclesTo(
      lane,
      tx,
      drafts.map(({ slot }) => slot),
      kind,
    );
    const replaced = drafts
      .filter(({ slot }) => !obstacles.has(slot.id))
      .map(({ slot, attempt }) => withAttempt(slot, attempt, kind, lane.now, signoff));
    stored = replaced.map(({ slot }) => slot);
    await saveAttempts(tx, stored);
    await lane.apply(
      tx,
      replaced.flatMap(({ changes }) => changes),
    );
    return { slots: lane.slotsWith(stored) };
  });
  for (const { attempts } of stored) {
    const [before = 0n, after = 0n] = attempts.slice(-2).map(({ maxFee }) => maxFee);
    if (after > before) funds.spend(lane.settings.coin.symbol, after - before);
  }
  await send(lane, stored);
  return obstacles;
}

/** After a drop, a boost raises the drop. */
function kindAfter(slot: Slot, asked: Kind): Kind {
  return newestAttempt(slot).kind === 'drop' ? 'drop' : asked;
}

function withAttempt(
  slot: Slot,
  draft: AttemptDraft,
  asked: Kind,
  now: number,
  signoff?: Signoff,
): { slot: Slot; changes: Change[] } {
  const newest = newestAttempt(slot);
  const kind = kindAfter(slot, asked);
  const attempt = {
    ...draft,
    kind,
    providerId: null,
    replaces: newest.key,
    sends: 1,
    lastSend: null,
    storedAt: now,
  };
  const changes = slot.withdrawals.map((withdrawal) => {
    const txHash = (kind === 'boost' && draft.txHash) || withdrawal.txHash;
    return {
      ...advance(withdrawal, ['REPLACED'], { reason: REPLACING[kind], txHash, review: null }, now),
      signoff,
    };
  });
  const withdrawals = changes.map(({ withdrawal }) => withdrawal);
  const progress = slot.progress === 'unseen' ? 'queued' : slot.progress;
  return {
    slot: {
      ...slot,
      withdrawals,
      progress,
      attempts: [...slot.attempts, attempt],
      unboostable: null,
    },
    changes,
  };
}
