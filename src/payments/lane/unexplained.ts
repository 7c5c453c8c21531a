import { fromUnits } from '../../core/amount.ts';
import { withdrawalIdIn } from '../../core/ids.ts';
import type { Outgoing } from '../../core/sender.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { recordEvents } from '../../events/queries/events.ts';
import { findingEvent } from '../actions/reconciliation.ts';
import { lockGate } from '../queries/gate.ts';
import {
  beginRecovery,
  knownUnexplained,
  recordUnexplained,
  type Unexplained,
} from '../queries/unexplained.ts';
import type { Finding } from '../rules/reconciliation.ts';
import type { LeasedLane } from './leased-lane.ts';

const IDS_SHOWN = 5;

/**
 * Records transactions that Sluice has no attempt for, and pauses the lane. Found at its `firstCheck`,
 * they may be Sluice's own that a restored database has forgotten, so the chain goes into recovery.
 */
export async function saveUnexplained(
  lane: LeasedLane,
  found: readonly Outgoing[],
  firstCheck: boolean,
): Promise<void> {
  if (found.length === 0) return;
  const { database, wakeups } = lane.context;
  const noted = await knownUnexplained(
    database,
    lane.state.id,
    found.map(({ id }) => id),
  );
  const fresh = found.filter(({ id }) => !noted.has(id));
  if (fresh.length === 0) return;

  // What they spent is written off at a sync, which must therefore wait until it is final.
  const { height } = await lane.sender.balances('spendable');
  const finding = unexplainedFinding(
    lane,
    fresh.map(({ id }) => id),
  );
  await lane.commit(false, async (tx) => {
    await lockGate(tx);
    await recordUnexplained(
      tx,
      fresh.flatMap((outgoing) => rowsOf(lane, outgoing)),
    );
    await recordEvents(tx, [findingEvent(finding)], lane.now);
    if (firstCheck) {
      await beginRecovery(tx, lane.state.id, lane.settings.id);
      await recordEvents(
        tx,
        [{ type: 'recovery.started', data: { chain: lane.settings.id, lane: lane.state.label } }],
        lane.now,
      );
    }
    return { state: { unreconciled: true, booksHeight: height, shortfalls: null } };
  });
  lane.log.error({ finding: finding.message, recovery: firstCheck }, 'unexplained transactions');
  wakeups.announce(TOPICS.roster);
}

export function unexplainedFinding(lane: LeasedLane, ids: readonly string[]): Finding {
  const more = ids.length > IDS_SHOWN ? ` and ${ids.length - IDS_SHOWN} more` : '';
  const message = `Sluice has no record of making ${ids.slice(0, IDS_SHOWN).join(', ')}${more}`;
  return { code: 'unexplained_transaction', message, lane: lane.state.label };
}

function rowsOf({ state, settings, now }: LeasedLane, outgoing: Outgoing): Unexplained[] {
  const { id, inFlight = null } = outgoing;
  // What the wallet collected can be no withdrawal, refund or top-up that was forgotten.
  const transfers = outgoing.transfers.filter(({ to }) => to !== state.address);
  const base = { laneId: state.id, txId: id, chain: settings.id, inFlight, foundAt: now };
  if (transfers.length === 0) {
    const withdrawalId = withdrawalIdIn(outgoing.reference ?? null);
    return [{ ...base, position: 0, recipient: null, asset: null, amount: null, withdrawalId }];
  }
  return transfers.map(({ to, contract, units, reference }, position) => {
    const asset = [...settings.assets.values()].find((known) => known.contract === contract);
    return {
      ...base,
      position,
      recipient: to,
      asset: asset?.symbol ?? null,
      amount: asset ? fromUnits(units, asset.decimals) : null,
      withdrawalId: withdrawalIdIn(reference),
    };
  });
}
