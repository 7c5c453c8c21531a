import type { Observation, Verdict } from '../../core/sender.ts';
import { describeError } from '../../db/errors.ts';
import { claimsOn } from '../queries/claims.ts';
import { type Claim, claimOf, isTaken, normalized, TRANSFER_TAKEN } from '../rules/delivery.ts';
import type { Slot } from '../rules/slot.ts';
import type { LeasedLane } from './leased-lane.ts';

/** What the sender sees of each slot. Null where it could not look. */
export async function observe(
  lane: LeasedLane,
  slots: readonly Slot[],
): Promise<(Observation | null)[]> {
  if (slots.length === 0) return [];
  let observations: (Observation | null)[];
  try {
    observations = await lane.sender.observe(slots, lane.state.memory);
  } catch (error) {
    lane.log.warn(describeError(error), 'could not observe');
    return [];
  }
  return reviewTakenTransfers(lane, slots, observations);
}

/**
 * A delivery by a transfer that proves another withdrawal goes to review. If two lanes race for one
 * transfer, the database refuses the second commit, and that lane finds the claim here next time.
 */
async function reviewTakenTransfers(
  { context, wallet }: LeasedLane,
  slots: readonly Slot[],
  observations: (Observation | null)[],
): Promise<(Observation | null)[]> {
  const deliveries = slots.flatMap(({ withdrawals }, place) =>
    withdrawals.flatMap((withdrawal) => {
      const verdict = observations[place]?.verdicts?.get(withdrawal.id);
      if (verdict?.kind !== 'delivered') return [];
      const transfer = normalized(verdict.transfer);
      return [{ place, withdrawal, transfer, names: new Set([verdict.txHash, transfer.txHash]) }];
    }),
  );
  if (deliveries.length === 0) return observations;

  const claims = new Map<string, Claim[]>();
  const note = (claim: Claim): void => {
    claims.set(claim.txHash, [...(claims.get(claim.txHash) ?? []), claim]);
  };
  const asked = deliveries.flatMap(({ names }) => [...names]);
  for (const claim of await claimsOn(context.database, wallet.chain.network, asked)) note(claim);

  const doubted = [...observations];
  for (const { place, withdrawal, transfer, names } of deliveries) {
    const earlier = [...names].flatMap((name) => claims.get(name) ?? []);
    const observation = doubted[place];
    if (observation && isTaken(withdrawal, transfer, earlier)) {
      const evidence = { txHash: transfer.txHash };
      const doubt: Verdict = {
        kind: 'unclear',
        reason: TRANSFER_TAKEN,
        mayStillLand: false,
        evidence,
      };
      const verdicts = new Map(observation.verdicts).set(withdrawal.id, doubt);
      doubted[place] = { ...observation, verdicts };
    } else note(claimOf(withdrawal, transfer));
  }
  return doubted;
}
