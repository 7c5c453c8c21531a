import type { Observation, StoredSlot, Verdict } from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import { nullIfUnanswered } from '../kit/unanswered.ts';
import { OVERDUE_SLOTS } from './blocks.ts';
import { isExpired, isProvedAbsent } from './expiry.ts';
import type { Lane } from './lane.ts';
import type { Network } from './network.ts';
import type { Commitment, Position } from './replies.ts';
import { attemptOf, dataOf, type SlotData } from './slot-data.ts';
import type { Sighting } from './status-poll.ts';
import { networkFeeOf } from './transfers.ts';
import { meetsFinality, verdictsOf } from './verdict.ts';

interface Watch extends Sighting {
  readonly slot: StoredSlot;
  /** The slot's data before this poll added to it. */
  readonly stored: SlotData;
}

export async function observe(
  { network, address }: Lane,
  slots: readonly StoredSlot[],
): Promise<(Observation | null)[]> {
  if (slots.length === 0) return [];
  const watches = slots.map((slot): Watch => {
    const data = dataOf(slot);
    return { slot, signature: attemptOf(slot).key, data, stored: data };
  });
  const { finalized, sightings } = await network.statusPoll.poll(address, watches);
  const sighted = watches.map((watch) => ({ ...watch, ...sightings.get(watch.signature) }));
  return Promise.all(
    sighted.map((watch) => observeOne(network, watch, finalized).catch(nullIfUnanswered)),
  );
}

async function observeOne(
  network: Network,
  watch: Watch,
  finalized: Position,
): Promise<Observation> {
  const { status, foundIn, data } = watch;
  if (status?.confirmationStatus === 'processed') return { progress: 'pending' };
  const awaitsFinality = (data.landedIn ?? 0) > finalized.slot;
  const landedIn = status?.slot ?? foundIn ?? (awaitsFinality ? data.landedIn : undefined);
  if (landedIn === undefined) return absent(network, watch, finalized);

  const isFinal = foundIn !== undefined || status?.confirmationStatus === 'finalized';
  const isSettled = isFinal || (status && meetsFinality(status, network.settings));
  if (!isSettled || network.lookUps.isFull) return included(watch, landedIn);
  const commitment = isFinal ? 'finalized' : 'confirmed';
  return network.lookUps.run(() => close(network, watch, landedIn, commitment, finalized));
}

function included({ stored, signature, data }: Watch, landedIn: number): Observation {
  const changed = stored.landedIn === landedIn ? {} : { data: { ...data, landedIn } };
  return { progress: 'included', inclusion: { key: signature, height: landedIn }, ...changed };
}

async function close(
  network: Network,
  watch: Watch,
  landedIn: number,
  commitment: Commitment,
  finalized: Position,
): Promise<Observation> {
  const { signature, slot } = watch;
  const landed = await network.queries.transaction(signature, commitment);
  if (!landed) {
    const message = 'The transaction is in a block, but no endpoint will show what it did';
    const reason = { code: 'history_unavailable', message };
    const waiting = { ...included(watch, landedIn), reason };
    if (finalized.slot - landedIn < OVERDUE_SLOTS) return waiting;
    const evidence = { signature, slot: landedIn };
    const verdict = { kind: 'unclear', reason, mayStillLand: false, evidence } as const;
    return { ...waiting, verdicts: verdictFor(slot, verdict) };
  }
  // A failure frees the withdrawal, which takes the strongest finality whatever is configured.
  if (landed.meta.err !== null && commitment !== 'finalized') return included(watch, landed.slot);

  const inclusion = { key: signature, height: landed.slot };
  const verdicts = verdictsOf(slot.payments, landed, commitment);
  return { progress: 'closed', inclusion, networkFee: networkFeeOf(landed), verdicts };
}

/** No node has a status for it, and no block that was read holds it. */
function absent(network: Network, watch: Watch, finalized: Position): Observation {
  const { slot, signature, data, stored } = watch;
  const moved = data.absentThrough?.slot !== stored.absentThrough?.slot;
  const changed = moved ? { data } : {};
  if (!isExpired(data, finalized.height)) {
    // There is no mempool to ask, so a transaction counts as pending for a moment after each send.
    const { lastSend } = attemptOf(slot);
    const { options, runtime } = network;
    const isFresh =
      lastSend?.result === 'sent' &&
      !hasElapsed(options.resendAfter, lastSend.at, runtime.clock.now());
    return { progress: isFresh ? 'pending' : 'unseen', ...changed };
  }

  const { landedIn: _, ...window } = data;
  const proof = { signature, ...window, finalized };
  if (isProvedAbsent(data)) {
    const reason = { code: 'expired', message: 'Its blockhash expired before it reached a block' };
    const verdicts = verdictFor(slot, { kind: 'unpaid', cause: 'lapsed', reason, proof });
    return { progress: 'closed', networkFee: 0n, verdicts };
  }
  if (watch.blocksGoneAt !== undefined) {
    const message = 'It has expired, and no endpoint has all the blocks that it could have been in';
    const reason = { code: 'history_unavailable', message };
    const verdict = { kind: 'unclear', reason, mayStillLand: false, evidence: proof } as const;
    return { progress: 'pending', reason, verdicts: verdictFor(slot, verdict), ...changed };
  }
  const message = 'It has expired. Sluice is reading the blocks that it could have been in';
  return { progress: 'pending', reason: { code: 'proving_expiry', message }, ...changed };
}

function verdictFor({ payments }: StoredSlot, verdict: Verdict): Map<string, Verdict> {
  return new Map(payments.map(({ withdrawalId }) => [withdrawalId, verdict]));
}
