import { BackendError, type Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Payment } from '../../core/payment.ts';
import type { Observation, StoredAttempt, StoredSlot, Verdict } from '../../core/sender.ts';
import type { Coin } from './coins.ts';
import { findConsumer } from './consumer.ts';
import { type Checkpointed, type Executed, isCheckpointed, isIndexed } from './executed.ts';
import { readLabel } from './label.ts';
import type { Lane } from './lane.ts';
import type { Found } from './node.ts';
import { dropOf, inputsOf, planOf } from './plan.ts';
import { outgoingOf } from './transfers.ts';
import { verdictOf } from './verdict.ts';

/** How long after its effects were returned a transaction may be missing before it is resent. */
const CHECKPOINT_PATIENCE_MS = 5000;

export async function observe(
  lane: Lane,
  slots: readonly StoredSlot[],
): Promise<(Observation | null)[]> {
  if (slots.length === 0) return [];
  const { seen, coins } = await lane.network.read(async (node) => {
    const own = await node.transactions(
      slots.flatMap((slot) => slot.attempts.map(({ key }) => key)),
    );
    const seen = slots.map((slot) => byDigest(lane, slot, own.found));
    const missing = slots.filter((_, index) => !seen[index]);
    const { found, at } = await node.versions(missing.flatMap(sharedInputs).map(({ id }) => id));
    // Both answers must be from after an epoch for it to count as over.
    return { seen, coins: { found, at: own.at.height < at.height ? own.at : at } };
  });
  const observations = await Promise.all(
    slots.map((slot, index) => seen[index] ?? byCoins(lane, slot, coins).catch(unanswered)),
  );
  if (!observations.some(ends)) return observations;
  const memory = lane.memory.toJson();
  return observations.map((one) => (one && ends(one) ? { ...one, memory } : one));
}

/** An unclear slot is observed again and again, and must not cost a commit each time. */
function ends(observation: Observation | null): boolean {
  const verdicts = [...(observation?.verdicts?.values() ?? [])];
  return observation?.progress === 'closed' && verdicts.every(({ kind }) => kind !== 'unclear');
}

function unanswered(error: unknown): null {
  if (error instanceof BackendError) return null;
  throw error;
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
  const ageMs = last?.result === 'sent' ? lane.runtime.clock.now() - last.at : Infinity;
  return ageMs < CHECKPOINT_PATIENCE_MS ? { progress: 'pending' } : undefined;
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
  const consumer = moved && (await findConsumer(lane.network, moved));
  if (consumer) {
    const attempt = slot.attempts.find(({ key }) => key === consumer.digest);
    return attempt ? landed(lane, slot, attempt, consumer) : displaced(lane, slot, moved, consumer);
  }
  if (epoch <= plan.epoch) return { progress: 'unseen' };

  const facts = { lastEpoch: plan.epoch, epoch, checkpoint: height };
  const untouched = inputs.find((coin) => coins.found.get(coin.id) === coin.version);
  if (untouched) {
    const reason = { code: 'expired', message: 'Its epoch ended before it ran' };
    return lapsed(slot, reason, { ...facts, coin: untouched.id, version: untouched.version });
  }
  const message = 'Its coins were spent, and no endpoint can say by which transaction';
  const reason = { code: 'consumer_unknown', message };
  const verdict: Verdict = { kind: 'unclear', reason, mayStillLand: false, evidence: facts };
  lane.memory.learnSpent(inputs, height);
  return { progress: 'closed', reason, verdicts: forEach(slot, () => verdict) };
}

function landed(
  { account, memory }: Lane,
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
  const ran = attempt.kind === 'drop' ? dropOf(plan, account.address) : plan;
  memory.learnOwn(ran, executed, account.address);
  if (plan.to === account.address && failure !== null) {
    memory.upkeepFailedIn = Math.max(memory.upkeepFailedIn, plan.epoch);
  }
  return {
    progress: 'closed',
    inclusion,
    verdicts: forEach(slot, (payment) => verdictOf(payment, attempt.kind, executed)),
    // A rebate beyond the cost is money arriving, which the reconciler books as such.
    networkFee: netGas > 0n ? netGas : 0n,
  };
}

function displaced(
  { account, memory }: Lane,
  slot: StoredSlot,
  coin: Coin,
  consumer: Checkpointed,
): Observation {
  const { digest, checkpoint } = consumer;
  const label = readLabel(consumer.bytes);
  const intruder = outgoingOf(consumer, account.address);
  const proof = { coin: coin.id, version: coin.version, consumer: digest, checkpoint };
  const spent = consumer.objects.flatMap(({ id, consumed }) =>
    consumed === null ? [] : [{ id, version: consumed }],
  );
  memory.learnSpent(spent, checkpoint);

  // Another copy of this database, or whoever holds the key, may have made this very payment.
  const paidAnyway = slot.payments.some(({ reference, destination }) =>
    intruder.transfers.some((one) =>
      label ? one.reference === reference : one.to === destination.address,
    ),
  );
  if (paidAnyway) {
    const message = 'Another transaction spent its coin, and made what looks like this payment';
    const reason = { code: 'possibly_paid_outside', message };
    const verdict: Verdict = { kind: 'unclear', reason, mayStillLand: false, evidence: proof };
    return { progress: 'closed', verdicts: forEach(slot, () => verdict), networkFee: 0n, intruder };
  }
  const reason = { code: 'coin_spent', message: 'Another transaction spent one of its coins' };
  // With a label it is an earlier slot's, and the coin list was stale. `history` checks that.
  return { ...lapsed(slot, reason, proof), ...(label ? {} : { intruder }) };
}

function lapsed(slot: StoredSlot, reason: Reason, proof: JsonObject): Observation {
  const verdicts = forEach(slot, () => ({ kind: 'unpaid', cause: 'lapsed', reason, proof }));
  return { progress: 'closed', verdicts, networkFee: 0n };
}

function forEach(slot: StoredSlot, judge: (payment: Payment) => Verdict): Map<string, Verdict> {
  return new Map(slot.payments.map((payment) => [payment.withdrawalId, judge(payment)]));
}
