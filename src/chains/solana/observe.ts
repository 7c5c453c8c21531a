import { BackendError } from '../../core/errors.ts';
import type { Observation, StoredSlot, Verdict } from '../../core/sender.ts';
import type { Cluster, Commitment } from './cluster.ts';
import type { Position, Status } from './replies.ts';
import { isExpired, isProvedAbsent, type Search, scan } from './scan.ts';
import { attemptOf, dataOf } from './slot-data.ts';
import { judge } from './verdict.ts';

/** About ten minutes: how long a landed transaction may stay unreadable before a person is asked. */
const UNREADABLE_SLOTS = 1500;

interface Watch extends Search {
  readonly slot: StoredSlot;
}

export async function observe(
  cluster: Cluster,
  slots: readonly StoredSlot[],
): Promise<(Observation | null)[]> {
  if (slots.length === 0) return [];
  const watches = slots.map((slot): Watch => {
    return { slot, signature: attemptOf(slot).key, data: dataOf(slot) };
  });
  const finalized = await cluster.finalized();

  // Nothing is learnt by asking after a confirmed transaction before finality reaches its block.
  const isMaturing = ({ data }: Watch) => (data.landedIn ?? 0) > finalized.slot;
  const waitsForFinality = cluster.settings.finality === 'finalized';
  const active = watches.filter((watch) => !(waitsForFinality && isMaturing(watch)));
  const statuses = await readStatuses(cluster, active, finalized);
  const missing = active.filter(({ signature }) => !statuses.has(signature));
  const blocked = await scan(cluster, missing, finalized).catch(orNull);

  let lookUps = cluster.burst;
  const observeOne = async (watch: Watch): Promise<Observation> => {
    const status = statuses.get(watch.signature);
    if (status?.confirmationStatus === 'processed') return { progress: 'pending' };
    const landedIn =
      status?.slot ?? watch.foundIn ?? (isMaturing(watch) ? watch.data.landedIn : undefined);
    if (landedIn === undefined) return absent(cluster, watch, finalized, blocked?.has(watch));

    const isFinal = watch.foundIn !== undefined || status?.confirmationStatus === 'finalized';
    const isSettled = isFinal || (status && cluster.isSettled(status));
    if (!isSettled || lookUps-- <= 0) return included(watch, landedIn);
    return close(cluster, watch, landedIn, isFinal ? 'finalized' : 'confirmed', finalized);
  };
  return Promise.all(watches.map((watch) => observeOne(watch).catch(orNull)));
}

/** Searching history costs a node much more, so only those that may need it ask for it. */
async function readStatuses(
  cluster: Cluster,
  watches: readonly Watch[],
  finalized: Position,
): Promise<Map<string, Status>> {
  const read = (expired: boolean) => {
    const group = watches.filter(({ data }) => isExpired(data, finalized.height) === expired);
    const signatures = group.map(({ signature }) => signature);
    return cluster.statuses(signatures, finalized.slot, expired);
  };
  const [young, old] = await Promise.all([read(false), read(true)]);
  return new Map([...young, ...old]);
}

function included({ signature, data }: Watch, landedIn: number): Observation {
  const changed = data.landedIn === landedIn ? {} : { data: { ...data, landedIn } };
  return { progress: 'included', inclusion: { key: signature, height: landedIn }, ...changed };
}

async function close(
  cluster: Cluster,
  watch: Watch,
  landedIn: number,
  commitment: Commitment,
  finalized: Position,
): Promise<Observation> {
  const { signature, slot } = watch;
  const landed = await cluster.transaction(signature, commitment);
  if (!landed) {
    const message = 'The transaction is in a block, but no endpoint will show what it did';
    const reason = { code: 'history_unavailable', message };
    const waiting = { ...included(watch, landedIn), reason };
    if (finalized.slot - landedIn < UNREADABLE_SLOTS) return waiting;
    const evidence = { signature, slot: landedIn };
    const verdict = { kind: 'unclear', reason, mayStillLand: false, evidence } as const;
    return { ...waiting, verdicts: verdictFor(slot, verdict) };
  }
  // A failure frees the withdrawal, which takes the strongest finality whatever is configured.
  if (landed.meta.err !== null && commitment !== 'finalized') return included(watch, landed.slot);

  const inclusion = { key: signature, height: landed.slot };
  const [payment] = slot.payments;
  if (!payment) return { progress: 'closed', inclusion, networkFee: landed.meta.fee };
  const { verdict, networkFee } = judge(payment, landed, commitment);
  return { progress: 'closed', inclusion, networkFee, verdicts: verdictFor(slot, verdict) };
}

/** No node has a status for it, and no block that was read holds it. */
function absent(cluster: Cluster, watch: Watch, finalized: Position, blocked = false): Observation {
  const { slot, signature, data } = watch;
  const moved = data.absentThrough?.slot !== dataOf(slot).absentThrough?.slot;
  const changed = moved ? { data } : {};
  if (!isExpired(data, finalized.height)) {
    // There is no mempool to ask, so a transaction counts as pending for a moment after each send.
    const { lastSend } = attemptOf(slot);
    const ageMs = cluster.runtime.clock.now() - (lastSend?.at ?? 0);
    const isFresh = lastSend?.result === 'sent' && ageMs < cluster.options.resendAfter;
    return { progress: isFresh ? 'pending' : 'unseen', ...changed };
  }

  const { landedIn: _, ...window } = data;
  const proof = { signature, ...window, finalized };
  if (isProvedAbsent(data)) {
    const reason = { code: 'expired', message: 'Its blockhash expired before it reached a block' };
    const verdicts = verdictFor(slot, { kind: 'unpaid', cause: 'lapsed', reason, proof });
    return { progress: 'closed', networkFee: 0n, verdicts };
  }
  if (blocked) {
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

/** One look-up that fails must not cost the other slots their news. */
function orNull(error: unknown): null {
  if (error instanceof BackendError) return null;
  throw error;
}
