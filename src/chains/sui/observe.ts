import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Payment } from '../../core/payment.ts';
import type {
  Observation,
  StoredAttempt,
  StoredSlot,
  UnpaidCause,
  Verdict,
} from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import { nullIfUnanswered } from '../kit/unanswered.ts';
import type { Coin } from './coins.ts';
import type { Lane } from './lane.ts';
import { readLabel } from './reference.ts';
import { type Checkpointed, type Executed, isCheckpointed, isIndexed } from './replies.ts';
import type { Found } from './rpc.ts';
import { dropOf, inputsOf, isUpkeep, planOf } from './slot-data.ts';
import { findAnywhere, findSpender } from './spender.ts';
import { outgoingOf } from './transfers.ts';
import { verdictOf } from './verdict.ts';

/** How long after its effects were returned a transaction may be missing before it is resent. */
const RESEND_AFTER_MS = 5000;

export async function observe(
  lane: Lane,
  slots: readonly StoredSlot[],
): Promise<(Observation | null)[]> {
  if (slots.length === 0) return [];
  const { seen, coins } = await lane.nodes.read(async (rpc) => {
    const own = await rpc.transactions(
      slots.flatMap((slot) => slot.attempts.map(({ key }) => key)),
    );
    const seen = slots.map((slot) => byDigest(lane, slot, own.found));
    const missing = slots.filter((_, index) => !seen[index]);
    const { found, at } = await rpc.versions(missing.flatMap(sharedInputs).map(({ id }) => id));
    // Both answers must be from after an epoch for it to count as over.
    return { seen, coins: { found, at: own.at.height < at.height ? own.at : at } };
  });
  const observations = await Promise.all(
    slots.map((slot, index) => seen[index] ?? byCoins(lane, slot, coins).catch(nullIfUnanswered)),
  );
  if (!observations.some(ends)) return observations;
  const memory = lane.knownCoins.toJson();
  return observations.map((one) => (one && ends(one) ? { ...one, memory } : one));
}

/** An unclear slot is observed again and again, and must not cost a commit each time. */
function ends(observation: Observation | null): boolean {
  const verdicts = [...(observation?.verdicts?.values() ?? [])];
  return observation?.progress === 'closed' && verdicts.every(({ kind }) => kind !== 'unclear');
}

function byDigest(
  lane: Lane,
  slot: StoredSlot,
  found: ReadonlyMap<string, Executed>,
): Observation | undefined {
  for (const attempt of slot.attempts) {
    const executed = found.get(attempt.key);
    if (isCheckpointed(executed)) return landed(lane, slot, attempt, executed);
    if (executed) return { progress: 'pending' };
  }
  const last = slot.attempts.at(-1)?.lastSend;
  const isFresh =
    last?.result === 'sent' && !hasElapsed(RESEND_AFTER_MS, last.at, lane.runtime.clock.now());
  return isFresh ? { progress: 'pending' } : undefined;
}

/** The coins that every attempt of the slot consumes if it runs. */
function sharedInputs(slot: StoredSlot): Coin[] {
  const plan = planOf(slot);
  return slot.attempts.some(({ kind }) => kind === 'drop') ? plan.gas : inputsOf(plan);
}

/**
 * A node lacks every attempt of the slot, which proves nothing. Its coins can: one that another
 * transaction consumed, or one that is untouched after the slot's last epoch.
 */
async function byCoins(lane: Lane, slot: StoredSlot, coins: Found<number>): Promise<Observation> {
  const plan = planOf(slot);
  const inputs = sharedInputs(slot);
  const { height, epoch } = coins.at;
  // To a node that is this far behind, a coin that is not made yet looks like one that is gone.
  if (height < plan.since) return { progress: 'unseen' };

  const moved = inputs.find((coin) => (coins.found.get(coin.id) ?? Infinity) > coin.version);
  const digests = slot.attempts.map(({ key }) => key);
  const spender =
    moved && ((await findAnywhere(lane.nodes, digests)) ?? (await findSpender(lane.nodes, moved)));
  if (spender) {
    const attempt = slot.attempts.find(({ key }) => key === spender.digest);
    return attempt ? landed(lane, slot, attempt, spender) : displaced(lane, slot, moved, spender);
  }
  if (epoch <= plan.epoch) return { progress: 'unseen' };

  const facts = { lastEpoch: plan.epoch, epoch, checkpoint: height };
  const untouched = inputs.find((coin) => coins.found.get(coin.id) === coin.version);
  if (untouched) {
    const reason = { code: 'expired', message: 'Its epoch ended before it ran' };
    return unpaid(slot, 'lapsed', reason, {
      ...facts,
      coin: untouched.id,
      version: untouched.version,
    });
  }
  const message = 'Its coins were spent, and no endpoint can say by which transaction';
  const reason = { code: 'consumer_unknown', message };
  const verdict: Verdict = { kind: 'unclear', reason, mayStillLand: false, evidence: facts };
  lane.knownCoins.recordSpent(inputs, height);
  return { progress: 'closed', reason, verdicts: verdictsOf(slot, () => verdict) };
}

function landed(
  { wallet, knownCoins }: Lane,
  slot: StoredSlot,
  attempt: StoredAttempt,
  executed: Checkpointed,
): Observation {
  const { checkpoint, failure, netGas } = executed;
  const inclusion = { key: attempt.key, height: checkpoint };
  if (!isIndexed(executed)) {
    const message = 'The node has the transaction, but not yet its balance changes';
    return { progress: 'included', inclusion, reason: { code: 'awaiting_index', message } };
  }
  const plan = planOf(slot);
  const ran = attempt.kind === 'drop' ? dropOf(plan, wallet.address) : plan;
  knownCoins.recordEffects(ran, executed, wallet.address);
  if (isUpkeep(plan, wallet.address) && failure !== null) {
    knownCoins.upkeepFailedIn = Math.max(knownCoins.upkeepFailedIn, plan.epoch);
  }
  return {
    progress: 'closed',
    inclusion,
    verdicts: verdictsOf(slot, (payment) => verdictOf(payment, attempt.kind, executed)),
    // A rebate beyond the cost is money arriving, which the reconciler books as such.
    networkFee: netGas > 0n ? netGas : 0n,
  };
}

function displaced(
  { wallet, knownCoins }: Lane,
  slot: StoredSlot,
  coin: Coin,
  spender: Checkpointed,
): Observation {
  const { digest, checkpoint } = spender;
  const label = readLabel(spender.bytes);
  const foreignTx = outgoingOf(spender, wallet.address);
  const proof = { coin: coin.id, version: coin.version, consumer: digest, checkpoint };
  const spent = spender.objects.flatMap(({ id, consumed }) =>
    consumed === null ? [] : [{ id, version: consumed }],
  );
  knownCoins.recordSpent(spent, checkpoint);

  // Another copy of this database, or whoever holds the key, may have made this very payment.
  const paidAnyway = slot.payments.some(({ reference, destination }) =>
    foreignTx.transfers.some((one) =>
      label ? one.reference === reference : one.to === destination.address,
    ),
  );
  if (paidAnyway) {
    const message = 'Another transaction spent its coin, and made what looks like this payment';
    const reason = { code: 'possibly_paid_outside', message };
    const verdict: Verdict = { kind: 'unclear', reason, mayStillLand: false, evidence: proof };
    return {
      progress: 'closed',
      verdicts: verdictsOf(slot, () => verdict),
      networkFee: 0n,
      foreignTx,
    };
  }
  const reason = { code: 'coin_spent', message: 'Another transaction spent one of its coins' };
  // With a label it is an earlier slot's, and the coin list was stale. `history` checks that.
  const isForeign = !label && [spender.sender, spender.gasOwner].includes(wallet.address);
  // What is left at a deposit address may not be clean, so its collection is not tried again.
  const cause = planOf(slot).source ? 'failed' : 'lapsed';
  return { ...unpaid(slot, cause, reason, proof), ...(isForeign ? { foreignTx } : {}) };
}

function unpaid(
  slot: StoredSlot,
  cause: UnpaidCause,
  reason: Reason,
  proof: JsonObject,
): Observation {
  const verdicts = verdictsOf(slot, () => ({ kind: 'unpaid', cause, reason, proof }));
  return { progress: 'closed', verdicts, networkFee: 0n };
}

function verdictsOf(
  slot: StoredSlot,
  verdictFor: (payment: Payment) => Verdict,
): Map<string, Verdict> {
  return new Map(slot.payments.map((payment) => [payment.withdrawalId, verdictFor(payment)]));
}
