import { invariant } from '../../core/errors.ts';
import { deriveId } from '../../core/ids.ts';
import { blockOn } from '../../core/policy/instant.ts';
import type { Draft, Refusal } from '../../core/sender.ts';
import type { Slot } from '../../core/slot.ts';
import {
  advance,
  type Change,
  defer,
  isSweep,
  paymentOf,
  release,
  type Withdrawal,
} from '../../core/withdrawal.ts';
import { inspect } from '../../store/gate.ts';
import { insertSlots } from '../../store/slots.ts';
import type { Funds } from './funds.ts';
import type { HeldLane } from './held-lane.ts';
import { prepare } from './prepare.ts';

const WAIT_POLLS = 3;

export interface Opened {
  /** Stored, and yet to be sent. */
  slots: Slot[];
  refusals: Refusal[];
}

/** Signs withdrawals and stores them in new slots. Those that are not stored stay in the queue. */
export async function open(
  lane: HeldLane,
  funds: Funds,
  offered: readonly Withdrawal[],
): Promise<Opened> {
  const { drafts, refusals } = await prepare(lane, funds, offered);
  const byId = new Map(offered.map((withdrawal) => [withdrawal.id, withdrawal]));
  const withdrawalOf = (id: string): Withdrawal => {
    const withdrawal = byId.get(id);
    invariant(
      withdrawal && byId.delete(id),
      'a sender answers once for each payment that it is given',
    );
    return withdrawal;
  };
  const now = lane.now;
  const candidates = drafts.map((draft) =>
    toSlot(lane, draft, draft.withdrawalIds.map(withdrawalOf), now),
  );
  const refused = refusals.flatMap(
    (refusal) => refuse(lane, withdrawalOf(refusal.withdrawalId), refusal) ?? [],
  );
  if (candidates.length === 0 && refused.length === 0) return { slots: [], refusals };

  let slots: Slot[] = [];
  await lane.commit(true, async (tx, { pausedByOperator, nextNonce }) => {
    if (pausedByOperator && !offered.every(isSweep)) return {};
    const clearances = await inspect(
      tx,
      offered.map(({ id }) => id),
      'skip',
    );
    const isClear = ({ withdrawal, fromVersion }: Change): boolean => {
      const found = clearances.get(withdrawal.id);
      if (found?.version !== fromVersion) return false;
      const blocked = blockOn(lane.context.policy, withdrawal, found.userBlocked);
      return !blocked && !found.frozen && !found.suspect && !found.recovering;
    };
    // A withdrawal that was cancelled meanwhile takes its nonce with it, and so those after it.
    const broken = candidates.findIndex(({ changes }) => !changes.every(isClear));
    const kept = candidates.filter(({ changes }, index) =>
      lane.sender.ordered ? broken < 0 || index < broken : changes.every(isClear),
    );
    slots = kept.map(({ slot }) => slot);
    const owner = {
      laneId: lane.state.id,
      backend: lane.wallet.backend,
      account: lane.sender.account,
    };
    await insertSlots(tx, owner, slots, now);
    await lane.apply(tx, [...kept.flatMap(({ changes }) => changes), ...refused.filter(isClear)]);
    const state = { nextNonce: nextNonce === null ? null : nextNonce + slots.length };
    return { slots: [...lane.slots, ...slots], state };
  });
  funds.reserve(slots, lane.settings.coin.symbol);
  return { slots, refusals };
}

function toSlot(
  lane: HeldLane,
  draft: Draft,
  members: Withdrawal[],
  now: number,
): { slot: Slot; changes: Change[] } {
  const { nonce, data, attempt } = draft;
  const id = deriveId('slot', attempt.key);
  const placed = { laneId: lane.state.id, slotId: id, txHash: attempt.txHash, proof: null };
  const changes = members.map((withdrawal) =>
    advance(withdrawal, ['ROUTED', 'SUBMITTED'], placed, now),
  );
  const slot: Slot = {
    id,
    nonce,
    data,
    withdrawals: changes.map(({ withdrawal }) => withdrawal),
    payments: members.map(paymentOf),
    attempts: [
      {
        kind: 'original',
        providerId: null,
        replaces: null,
        sends: 1,
        lastSend: null,
        storedAt: now,
        ...attempt,
      },
    ],
    size: members.length,
    storedAt: now,
    waitingSince: now,
    booked: {},
    progress: 'queued',
    height: null,
    networkFee: undefined,
    nonceUnused: undefined,
    unboostable: null,
  };
  return { slot, changes };
}

function refuse(
  { settings, now }: HeldLane,
  withdrawal: Withdrawal,
  { retry, reason }: Refusal,
): Change | undefined {
  if (retry === 'next') return undefined;
  if (retry === 'never') return release(withdrawal, 'FAILED_FINAL', { reason }, now);
  const status = retry === 'wait' ? 'HELD' : 'FAILED_RETRYABLE';
  const dueAt = now + (retry === 'wait' ? WAIT_POLLS : 1) * settings.pollIntervalMs;
  return defer(withdrawal, { status, reason, dueAt }, now);
}
