import { fromUnits } from '../../core/amount.ts';
import type { Finding } from '../../core/books.ts';
import { withdrawalIdIn } from '../../core/ids.ts';
import type { Outgoing } from '../../core/sender.ts';
import { recordEvents } from '../../store/events.ts';
import { shutGate } from '../../store/gate.ts';
import {
  alreadyNoted,
  beginRecovery,
  recordUnexplained,
  type Unexplained,
} from '../../store/unexplained.ts';
import { TOPICS } from '../context.ts';
import { findingEvent } from '../reconciliation.ts';
import type { HeldLane } from './held-lane.ts';

const IDS_SHOWN = 5;

/**
 * Records transactions that Sluice has no attempt for, and pauses the lane. Found while `opening`,
 * they may be Sluice's own that a restored database has forgotten, so the chain goes into recovery.
 */
export async function noteUnexplained(
  lane: HeldLane,
  found: readonly Outgoing[],
  opening: boolean,
): Promise<void> {
  if (found.length === 0) return;
  const { database, cues } = lane.context;
  const noted = await alreadyNoted(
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
    await shutGate(tx);
    await recordUnexplained(
      tx,
      fresh.flatMap((outgoing) => rowsOf(lane, outgoing)),
    );
    await recordEvents(tx, [findingEvent(finding)], lane.now);
    if (opening) {
      await beginRecovery(tx, lane.state.id, lane.settings.id);
      await recordEvents(
        tx,
        [{ type: 'recovery.started', data: { chain: lane.settings.id, lane: lane.state.label } }],
        lane.now,
      );
    }
    return { state: { unreconciled: true, booksHeight: height } };
  });
  lane.log.error({ finding: finding.message, recovery: opening }, 'unexplained transactions');
  cues.announce(TOPICS.roster);
}

export function unexplainedFinding(lane: HeldLane, ids: readonly string[]): Finding {
  const more = ids.length > IDS_SHOWN ? ` and ${ids.length - IDS_SHOWN} more` : '';
  const message = `Sluice has no record of making ${ids.slice(0, IDS_SHOWN).join(', ')}${more}`;
  return { code: 'unexplained_transaction', message, lane: lane.state.label };
}

function rowsOf({ state, settings, now }: HeldLane, { id, transfers }: Outgoing): Unexplained[] {
  const base = { laneId: state.id, txId: id, chain: settings.id, foundAt: now };
  if (transfers.length === 0) {
    return [
      { ...base, position: 0, recipient: null, asset: null, amount: null, withdrawalId: null },
    ];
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
