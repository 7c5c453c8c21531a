import { type Reason, reasonOf } from '../../core/errors.ts';
import type { Observation, StoredAttempt } from '../../core/sender.ts';
import { type Poll, type PolledSlot, unlessUnavailable, verdictsFor } from './poll.ts';
import { withRetries } from './retry.ts';
import { dataOf } from './slot-data.ts';
import type { Landing, Tracked } from './tracker.ts';
import { verdictOnAttempt } from './verdict.ts';

type Landed = [PolledSlot, Tracked];

/** Answers for the slots that have an attempt in a canonical block, and returns the others. */
export async function observeIncluded(
  poll: Poll,
  all: readonly PolledSlot[],
): Promise<PolledSlot[]> {
  const byBlock = new Map<Landing, Landed[]>();
  for (const polled of all) {
    for (const track of polled.tracks) {
      if (!track.landing) continue;
      const landed = byBlock.get(track.landing) ?? [];
      byBlock.set(track.landing, landed);
      landed.push([polled, track]);
    }
  }
  await Promise.all(
    [...byBlock].map(([landing, landed]) =>
      observeBlock(poll, landing, landed).catch((error: unknown) => {
        unlessUnavailable(error);
        for (const [polled, track] of landed) {
          polled.observation ??= included(track, landing, reasonOf(error));
        }
      }),
    ),
  );
  return all.filter(({ observation }) => !observation);
}

async function observeBlock(poll: Poll, landing: Landing, landed: Landed[]): Promise<void> {
  const status = await poll.statusOf(landing, 'confirmed');
  if (status === 'orphaned') {
    for (const [polled, track] of landed) orphan(polled, track, landing);
    return;
  }
  // Receipts are read only now, so those of a block that is replaced are mostly never read.
  const decides = status !== 'included';
  if (decides && landed.some(([, track]) => !track.outcome)) {
    await poll.network.tracker.loadOutcomes(landing);
  }

  for (const [polled, track] of landed) {
    const closed = decides ? closing(poll, polled, track, landing) : undefined;
    if (decides && !closed && !landing.tried) {
      polled.observation = { verdictsDue: true, ...included(track, landing) };
      continue;
    }
    const verdicts = [...(closed?.verdicts?.values() ?? [])];
    const delivered = verdicts.length > 0 && verdicts.every(({ kind }) => kind === 'delivered');
    if (!closed || !(delivered || (await poll.statusOf(landing, 'release')) === 'final')) {
      polled.observation = withDeliveries(included(track, landing, landing.trouble), closed);
      continue;
    }
    polled.observation = delivered ? closed : await withRetries(poll, polled, track, closed);
    if (verdicts.some(({ kind }) => kind === 'unclear')) continue;
    for (const { txHash } of polled.tracks) poll.network.tracker.forget(txHash);
  }
}

/** How the slot ends if this block stands. Undefined until the receipt is in. */
function closing(
  { wallet }: Poll,
  { slot, tracks }: PolledSlot,
  track: Tracked,
  landing: Landing,
): Observation | undefined {
  const { outcome } = track;
  if (outcome?.block.hash !== landing.hash) return undefined;
  const { key, kind } = slot.attempts[tracks.indexOf(track)] as StoredAttempt;
  const { items } = dataOf(slot);
  return {
    progress: 'closed',
    inclusion: { key, height: landing.height },
    verdicts: verdictsFor(slot, (payment) =>
      verdictOnAttempt(payment, wallet, kind, outcome, items),
    ),
    networkFee: outcome.networkFee,
  };
}

/** An item that failed waits for the strongest finality, and its neighbours do not wait with it. */
function withDeliveries(waiting: Observation, closed: Observation | undefined): Observation {
  const delivered = [...(closed?.verdicts ?? [])].filter(([, { kind }]) => kind === 'delivered');
  if (delivered.length === 0) return waiting;
  return { ...waiting, verdicts: new Map(delivered), networkFee: closed?.networkFee };
}

function included({ txHash }: Tracked, { height }: Landing, reason?: Reason): Observation {
  return { progress: 'included', inclusion: { key: txHash, height }, ...(reason && { reason }) };
}

function orphan(polled: PolledSlot, track: Tracked, landing: Landing): void {
  polled.newest.lastObserved = undefined;
  // It may have been seen in a newer block meanwhile.
  if (track.landing !== landing) return;
  track.landing = undefined;
  track.outcome = undefined;
}
