import type { Reason } from '../../core/errors.ts';
import { pausesOf } from '../../core/lane.ts';
import { route } from '../../core/routing.ts';
import type { Status } from '../../core/status.ts';
import { type Change, defer, type Withdrawal } from '../../core/withdrawal.ts';
import { applyChanges } from '../../store/changes.ts';
import { listLanes } from '../../store/lanes.ts';
import { readTied } from '../../store/queue.ts';
import { isRecovering } from '../../store/unexplained.ts';
import { cancel } from '../cancel.ts';
import type { Funds } from '../lane/funds.ts';
import type { HeldLane } from '../lane/held-lane.ts';
import { freeSlots } from '../lane/prepare.ts';
import { detain, SHORTAGES } from '../waits.ts';
import { mayBeFunded, TREASURER } from './top-up.ts';

const PAGE = 100;

const PAUSED: Reason = { code: 'lane_paused', message: 'The only lane that may pay it is paused' };

/**
 * Of the withdrawals that only this lane may pay, those to sign now. There is no choice of lane to
 * make, so they never pass the router. The others are told why they wait.
 */
export async function takeTied(lane: HeldLane, funds: Funds): Promise<Withdrawal[]> {
  const { context, settings, sender, now } = lane;
  const { database } = context;
  const queued = await readTied(database, lane.state.id, now, PAGE);
  if (queued.length === 0 || (await isRecovering(database, settings.id))) return [];

  const lanes = (await listLanes(database)).filter(({ chain }) => chain === settings.id);
  const pauses = pausesOf(lanes.find(({ id }) => id === lane.state.id) ?? lane.state);
  const wait = (withdrawal: Withdrawal, status: Status, reason: Reason): Change =>
    defer(withdrawal, { status, reason, dueAt: now }, now);
  const changes: Change[] = [];
  const free: Withdrawal[] = [];
  for (const item of queued) {
    const { withdrawal } = item;
    const { id, kind, recipient } = withdrawal;
    const detained = detain(context, item, now);
    // Behind a gap no nonce can land, so that is the one pause which a sweep waits for.
    const paused = kind === 'sweep' ? pauses.includes('gap') : pauses.length > 0;
    const wanted = lanes.some((other) => other.address === recipient && mayBeFunded(other));
    if (kind === 'top_up' && !wanted && !item.suspect) {
      await cancel(context, id, { actor: TREASURER, note: 'Its wallet was paused or removed' });
    } else if (detained) changes.push(detained);
    else if (paused) changes.push(wait(withdrawal, 'HELD', PAUSED));
    else free.push(withdrawal);
  }

  const able = funds.readAt !== undefined && sender.available();
  const only = {
    laneId: lane.state.id,
    room: able ? freeSlots(lane) * sender.capabilities().paymentsPerSlot : 0,
    spendable: new Map(funds.spendable),
    quotes: funds.quotes,
    savingFor: new Map<string, string>(),
    weight: 1,
    depth: 0,
    penalty: 1,
    lastTurn: 0,
  };
  const { assigned, unfunded } = route(free, [only], settings.coin.symbol);
  for (const { withdrawal, lack } of unfunded) {
    const { status, code, lacks } = SHORTAGES[lack];
    const message = `${lane.state.label} cannot cover ${lacks}`;
    changes.push(wait(withdrawal, status, { code, message }));
  }
  const news = changes.filter(({ passed }) => passed.length > 0);
  if (news.length > 0) await database.transaction((tx) => applyChanges(tx, news, now));
  return assigned.get(only.laneId) ?? [];
}
