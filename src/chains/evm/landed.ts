import { type Reason, reasonOf } from '../../core/errors.ts';
import type { Observation, StoredAttempt } from '../../core/sender.ts';
import type { Standing } from './blocks.ts';
import { type Look, unlessUnavailable, verdictsFor, type Watched } from './look.ts';
import type { Landing, Track } from './tracker.ts';
import { judgeAttempt } from './verdict.ts';

type Landed = [Watched, Track];

/** Answers for the slots that have an attempt in a canonical block, and returns the others. */
export async function observeLanded(look: Look, all: readonly Watched[]): Promise<Watched[]> {
  const byBlock = new Map<Landing, Landed[]>();
  for (const watched of all) {
    for (const track of watched.tracks) {
      if (!track.landing) continue;
      const landed = byBlock.get(track.landing) ?? [];
      byBlock.set(track.landing, landed);
      landed.push([watched, track]);
    }
  }
  await Promise.all(
    [...byBlock].map(([landing, landed]) =>
      observeBlock(look, landing, landed).catch((error: unknown) => {
        unlessUnavailable(error);
        for (const [watched, track] of landed) {
          watched.observation ??= included(track, landing, reasonOf(error));
        }
      }),
    ),
  );
  return all.filter(({ observation }) => !observation);
}

async function observeBlock(look: Look, landing: Landing, landed: Landed[]): Promise<void> {
  const standing = await look.standing(landing, 'confirmed');
  if (standing === 'orphaned') {
    for (const [watched, track] of landed) orphan(watched, track, landing);
    return;
  }
  // Receipts are read only now, so those of a block that is replaced are mostly never read.
  const decides = standing !== 'included';
  if (decides && landed.some(([, track]) => !track.outcome)) {
    await look.network.tracker.loadOutcomes(landing);
  }

  for (const [watched, track] of landed) {
    const closed = decides ? closing(look, watched, track, landing) : undefined;
    const verdicts = [...(closed?.verdicts?.values() ?? [])];
    const delivered = verdicts.length > 0 && verdicts.every(({ kind }) => kind === 'delivered');
    const needsFinal = closed && !delivered && standing !== 'final';
    const reached: Standing = needsFinal ? await look.standing(landing, 'final') : standing;
    if (!closed || (needsFinal && reached !== 'final')) {
      watched.observation = included(track, landing, landing.trouble);
      continue;
    }
    watched.observation = closed;
    if (verdicts.some(({ kind }) => kind === 'unclear')) continue;
    for (const { txHash } of watched.tracks) look.network.tracker.forget(txHash);
  }
}

/** How the slot ends if this block stands. Undefined until the receipt is in. */
function closing(
  { wallet }: Look,
  { slot, tracks }: Watched,
  track: Track,
  landing: Landing,
): Observation | undefined {
  const { outcome } = track;
  if (outcome?.block.hash !== landing.hash) return undefined;
  const { key, kind } = slot.attempts[tracks.indexOf(track)] as StoredAttempt;
  return {
    progress: 'closed',
    inclusion: { key, height: landing.height },
    verdicts: verdictsFor(slot, (payment) => judgeAttempt(payment, wallet, kind, outcome)),
    networkFee: outcome.networkFee,
  };
}

function included({ txHash }: Track, { height }: Landing, reason?: Reason): Observation {
  return { progress: 'included', inclusion: { key: txHash, height }, ...(reason && { reason }) };
}

function orphan(watched: Watched, track: Track, landing: Landing): void {
  watched.newest.belief = undefined;
  // It may have been seen in a newer block meanwhile.
  if (track.landing !== landing) return;
  track.landing = undefined;
  track.outcome = undefined;
}
