import { invariant } from '../../core/errors.ts';
import { deriveId } from '../../core/ids.ts';
import type { Draft, Refusal } from '../../core/sender.ts';
import type { Session } from '../../db/database.ts';
import { lockGateFacts } from '../queries/gate.ts';
import { insertSlots } from '../queries/slots.ts';
import { obstacleTo } from '../rules/gate.ts';
import type { Slot } from '../rules/slot.ts';
import {
  advance,
  type Change,
  defer,
  paymentOf,
  release,
  type Withdrawal,
} from '../rules/withdrawal.ts';
import { gateOf } from './gate.ts';
import type { LeasedLane } from './leased-lane.ts';
import { prepare } from './prepare.ts';

const WAIT_POLLS = 3;

const ORIGINAL = { kind: 'original', byOperator: false } as const;

export interface Opened {
  /** Stored, and yet to be sent. */
  slots: Slot[];
  refusals: Refusal[];
}

/** Signs withdrawals and stores them in new slots. Those that are not stored stay in the queue. */
export async function openSlots(lane: LeasedLane, offered: readonly Withdrawal[]): Promise<Opened> {
  const { drafts, refusals } = await prepare(lane, offered);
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
  const ids = offered.map(({ id }) => id);
  const inspect = (tx: Session) => lockGateFacts(tx, ids, 'skip');
  await lane.commitAfter(inspect, true, async (tx, stored, gateFactsById) => {
    const { nextNonce } = stored;
    const gate = gateOf(lane, stored);
    const isClear = ({
      withdrawal,
      fromVersion,
    }: Pick<Change, 'withdrawal' | 'fromVersion'>): boolean => {
      const found = gateFactsById.get(withdrawal.id);
      if (found?.version !== fromVersion) return false;
      return !obstacleTo(ORIGINAL, withdrawal, found, gate);
    };
    // Upkeep serves the offered withdrawals, so whatever stops them all stops it too.
    const mayStore = ({ changes }: { changes: Change[] }): boolean =>
      changes.length > 0
        ? changes.every(isClear)
        : offered.some((withdrawal) => isClear({ withdrawal, fromVersion: withdrawal.version }));
    // A withdrawal that was cancelled meanwhile takes its nonce with it, and so those after it.
    const broken = candidates.findIndex((candidate) => !mayStore(candidate));
    const kept = candidates.filter((candidate, index) =>
      lane.sender.ordered ? broken < 0 || index < broken : mayStore(candidate),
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
  lane.funds.reserve(slots, lane.settings.coin.symbol);
  return { slots, refusals };
}

function toSlot(
  lane: LeasedLane,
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
    withdrawalIds: draft.withdrawalIds,
    storedAt: now,
    waitingSince: now,
    booked: {},
    progress: 'queued',
    height: null,
    verdictsDue: undefined,
    arrived: false,
    networkFee: undefined,
    nonceUnused: undefined,
    unboostable: null,
  };
  return { slot, changes };
}

function refuse(
  { settings, now }: LeasedLane,
  withdrawal: Withdrawal,
  { retry, reason }: Refusal,
): Change | undefined {
  if (retry === 'next') return undefined;
  if (retry === 'never') return release(withdrawal, 'FAILED_FINAL', { reason }, now);
  const status = retry === 'wait' ? 'HELD' : 'FAILED_RETRYABLE';
  const dueAt = now + (retry === 'wait' ? WAIT_POLLS : 1) * settings.pollIntervalMs;
  return defer(withdrawal, { status, reason, dueAt }, now);
}
