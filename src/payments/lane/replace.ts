import type { Reason } from '../../core/errors.ts';
import type { AttemptDraft, Obstacle, Replacement, ReplaceRequest } from '../../core/sender.ts';
import type { Session } from '../../db/database.ts';
import type { Signoff } from '../../events/rules/event.ts';
import { saveAttempts } from '../queries/slots.ts';
import type { Gate } from '../rules/gate.ts';
import { dueForBoost, dueForCancel, dueForGapFill } from '../rules/lane.ts';
import { kindAfter } from '../rules/replacement.ts';
import { newestAttempt, type Slot } from '../rules/slot.ts';
import { REPLACING } from '../rules/slot-status.ts';
import { advance, type Change } from '../rules/withdrawal.ts';
import { gateOf, obstaclesTo } from './gate.ts';
import type { LeasedLane } from './leased-lane.ts';
import { underDeadline } from './prepare.ts';
import { send } from './send.ts';

/** Where a provider sets the fee and no ceiling is configured. */
const NO_CEILING = 10n ** 60n;

/** For the check before signing. The lane's row is read, and a pause seen, only in a commit. */
const NOT_PAUSED = { pausedByOperator: false };

type Kind = ReplaceRequest['kind'];

/** An operator's, and the withdrawal that they named. */
type Order = { withdrawalId: string; signoff: Signoff };

/**
 * Boosts whatever the watch that began at `watchedAt` found stuck, and drops what is withheld and in
 * the lane's way. Returns whether it tried.
 */
export async function replaceOverdue(lane: LeasedLane, watchedAt: number): Promise<boolean> {
  const { settings, sender } = lane;
  const { autoBoost } = settings;
  const { boost, drop, cancel, signsAtSend } = sender.capabilities();
  const withheld = [
    ...(autoBoost && drop ? dueForGapFill(lane.slots, settings, watchedAt) : []),
    ...(signsAtSend && cancel ? dueForCancel(lane.slots) : []),
  ];
  if (withheld.length > 0) await fillGaps(lane, withheld);
  const stuck = autoBoost && boost ? dueForBoost(lane.slots, settings, watchedAt) : [];
  if (stuck.length > 0) await boostAll(lane, stuck);
  return withheld.length + stuck.length > 0;
}

async function fillGaps(lane: LeasedLane, slots: Slot[]): Promise<void> {
  const { drafts } = await buildAutomatic(lane, slots, 'drop');
  await store(lane, drafts, 'drop');
}

async function boostAll(lane: LeasedLane, slots: Slot[]): Promise<void> {
  const { drafts, refusals } = await buildAutomatic(lane, slots, 'boost');
  lane.slots = lane.slotsWith(
    slots.map((slot) => ({ ...slot, unboostable: refusals.get(slot.id) ?? null })),
  );
  // Paying more behind a nonce that cannot move would buy nothing.
  if (lane.sender.ordered && refusals.has(slots[0]?.id ?? '')) return;
  await store(lane, drafts, 'boost');
}

/** The gate is asked first, so that nothing is signed in vain. `refusals` are by slot id. */
async function buildAutomatic(
  lane: LeasedLane,
  slots: Slot[],
  kind: Kind,
): Promise<{ drafts: { slot: Slot; attempt: AttemptDraft }[]; refusals: Map<string, Reason> }> {
  const gate = gateOf(lane, NOT_PAUSED);
  const obstacles = await obstaclesToReplacing(lane.context.database, gate, slots, kind);
  const refusals = new Map([...obstacles].map(([id, { reason }]) => [id, reason]));
  const free = slots.filter(({ id }) => !obstacles.has(id));
  const built = await build(lane, free, kind, lane.settings.maxNetworkFee);
  const drafts = built.flatMap(({ slot, replacement }) => {
    if ('attempt' in replacement) return [{ slot, ...replacement }];
    refusals.set(slot.id, replacement.refused);
    return [];
  });
  return { drafts, refusals };
}

/** An operator's boost or drop. Returns why it was not made. */
export async function replaceOne(
  lane: LeasedLane,
  slot: Slot,
  kind: Kind,
  ceiling: bigint | null,
  order: Order,
): Promise<Reason | undefined> {
  const gate = gateOf(lane, NOT_PAUSED);
  const obstacles = await obstaclesToReplacing(lane.context.database, gate, [slot], kind, order);
  if (obstacles.has(slot.id)) return obstacles.get(slot.id)?.reason;
  const [built] = await build(lane, [slot], kind, ceiling ?? lane.settings.maxNetworkFee);
  if (!built) return { code: 'not_replaceable', message: `Its backend cannot ${kind}` };
  if ('refused' in built.replacement) return built.replacement.refused;
  return (await store(lane, [{ slot, ...built.replacement }], kind, order)).get(slot.id)?.reason;
}

async function build(
  lane: LeasedLane,
  slots: Slot[],
  kind: Kind,
  ceiling: bigint | null,
): Promise<{ slot: Slot; replacement: Replacement }[]> {
  if (slots.length === 0) return [];
  const requests = slots.map((slot) => ({ slot, kind, ceiling: ceiling ?? NO_CEILING }));
  const replacements = await underDeadline(
    lane,
    async (context) => (await lane.sender.replace?.(requests, context)) ?? [],
  );
  return replacements.map((replacement, index) => ({ slot: slots[index] as Slot, replacement }));
}

function obstaclesToReplacing(
  session: Session,
  gate: Gate,
  slots: readonly Slot[],
  kind: Kind,
  order?: Order,
): Promise<Map<string, Obstacle>> {
  const byOperator = order !== undefined;
  const attempts = slots.map((slot) => ({
    slot,
    kind: kindAfter(slot.attempts, kind),
    byOperator,
  }));
  return obstaclesTo(session, gate, attempts);
}

/** Stores and sends. Returns what the gate held back. Without an order it is automatic. */
async function store(
  lane: LeasedLane,
  drafts: { slot: Slot; attempt: AttemptDraft }[],
  kind: Kind,
  order?: Order,
): Promise<Map<string, Obstacle>> {
  let obstacles = new Map<string, Obstacle>();
  let stored: Slot[] = [];
  if (drafts.length === 0) return obstacles;
  await lane.commit(true, async (tx, state) => {
    const slots = drafts.map(({ slot }) => slot);
    obstacles = await obstaclesToReplacing(tx, gateOf(lane, state), slots, kind, order);
    const replaced = drafts
      .filter(({ slot }) => !obstacles.has(slot.id))
      .map(({ slot, attempt }) => withAttempt(slot, attempt, kind, lane.now, order));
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
    if (after > before) lane.funds.spend(lane.settings.coin.symbol, after - before);
  }
  await send(lane, stored);
  return obstacles;
}

function withAttempt(
  slot: Slot,
  draft: AttemptDraft,
  asked: Kind,
  now: number,
  order?: Order,
): { slot: Slot; changes: Change[] } {
  const newest = newestAttempt(slot);
  const kind = kindAfter(slot.attempts, asked);
  const attempt = {
    ...draft,
    kind,
    providerId: null,
    replaces: newest.key,
    fillsGap: asked === 'drop' ? !order : newest.fillsGap,
    dropFor: asked === 'drop' ? order?.withdrawalId : newest.dropFor,
    sends: 1,
    lastSend: null,
    storedAt: now,
  };
  const changes = slot.withdrawals.map((withdrawal) => {
    const txHash = (kind === 'boost' && draft.txHash) || withdrawal.txHash;
    return {
      ...advance(withdrawal, ['REPLACED'], { reason: REPLACING[kind], txHash, review: null }, now),
      signoff: order?.signoff,
    };
  });
  const withdrawals = changes.map(({ withdrawal }) => withdrawal);
  const progress = slot.progress === 'unseen' ? 'queued' : slot.progress;
  return {
    slot: {
      ...slot,
      withdrawals,
      progress,
      arrived: false,
      attempts: [...slot.attempts, attempt],
      unboostable: null,
    },
    changes,
  };
}
