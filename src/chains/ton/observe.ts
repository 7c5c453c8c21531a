import type { Transaction } from '@ton/core';
import { sum } from '../../core/amount.ts';
import { BackendError, invariant, type Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type {
  Observation,
  Outgoing,
  StoredAttempt,
  StoredSlot,
  Verdict,
} from '../../core/sender.ts';
import { canonicalOf } from './address.ts';
import { type Fate, fateOf } from './fate.ts';
import type { Follower } from './follower.ts';
import type { Landed, Lane, Memory, SlotData } from './lane.ts';
import type { Account } from './node.ts';
import { outgoingOf } from './outgoing.ts';
import { settledOutcome, type Trace, tracesOf } from './trace.ts';
import { balanceChange, idOf } from './transaction.ts';
import { fromPayload } from './wallet.ts';

/** No endpoint shows what is waiting, and nodes forget, so a request is sent again at this pace. */
const POLLS_PER_RESEND = 10;
const SENDS_PER_LIFE = 4;
/** A hop takes seconds. One that cannot be found for this long needs a person. */
const OVERDUE_SECONDS = 3600;

/** `account` is the wallet as of one block, against which every slot is judged. */
export async function observe(
  lane: Lane,
  follower: Follower,
  account: Account,
  slots: readonly StoredSlot[],
): Promise<(Observation | null)[]> {
  const traces = slots.flatMap((slot) => dataOf(slot).landed?.traces ?? []);
  const followed = await follower.follow(traces, account);
  const latest = new Map(traces.map((trace, index) => [trace, followed[index] ?? trace]));

  return Promise.all(
    slots.map((slot) => {
      const { landed, validUntil } = dataOf(slot);
      if (!landed) return observeRequest(lane, account, slot).catch(nullIfUnreadable);
      const traces = landed.traces.map((trace) => latest.get(trace) ?? trace);
      const hasMoved = traces.some((trace, index) => trace !== landed.traces[index]);
      const isOverdue = account.time > validUntil + OVERDUE_SECONDS;
      const lost = landed.traces.filter((trace) => isOverdue && follower.hasSought(trace));
      return observeTraces(slot, { ...landed, traces }, hasMoved, new Set(lost));
    }),
  );
}

async function observeRequest(
  lane: Lane,
  account: Account,
  slot: StoredSlot,
): Promise<Observation> {
  const { node, wallet } = lane;
  const data = dataOf(slot);
  const { key, payload } = attemptOf(slot);
  invariant(slot.nonce !== null && payload !== null, 'a slot has a seqno and signed bytes');
  const since: Transaction[] = [];
  if (account.last) {
    const floor = BigInt(data.signedAfter.lt);
    for await (const one of node.walk(wallet.address, floor, account.last)) since.push(one);
  }

  const fate = fateOf(wallet, { ...data, key, nonce: slot.nonce }, account, since);
  if (fate.kind === 'open') return waiting(lane, attemptOf(slot));
  if (fate.kind === 'untraceable') return untraceable(slot, account);
  if (fate.kind !== 'landed') return observeDead(lane, account, slot, fate);

  const { transaction } = fate;
  const { messages } = fromPayload(wallet, payload);
  const landed = {
    height: await node.heightOf(wallet.address, transaction, account, data.signedAfter.height),
    transaction: idOf(transaction).hash,
    spent: String(spentOn(fate)),
    traces: tracesOf(wallet.address.toRawString(), messages, transaction),
  };
  return observeTraces(slot, landed, true);
}

function waiting({ settings, options, runtime }: Lane, { lastSend }: StoredAttempt): Observation {
  const { pollIntervalMs } = settings;
  const patienceMs = Math.min(pollIntervalMs * POLLS_PER_RESEND, options.validFor / SENDS_PER_LIFE);
  const isFresh = lastSend?.result === 'sent' && runtime.clock.now() - lastSend.at < patienceMs;
  return { progress: isFresh ? 'pending' : 'unseen' };
}

/** The request has not run and never can. */
async function observeDead(
  lane: Lane,
  account: Account,
  slot: StoredSlot,
  fate: Fate & { kind: 'expired' | 'displaced' },
): Promise<Observation> {
  const { node, wallet, jettons } = lane;
  const { validUntil, signedAfter } = dataOf(slot);
  const { key } = attemptOf(slot);
  const { height, time, last } = account;
  const proof = { seqno: slot.nonce, validUntil, height, time, lastTransaction: last?.hash };
  const closed: Observation = { progress: 'closed', networkFee: spentOn(fate) };
  const [lastRun] = fate.runs;
  if (lastRun) {
    const ranAt = await node.heightOf(wallet.address, lastRun, account, signedAfter.height);
    closed.inclusion = { key, height: ranAt };
  }

  if (fate.kind === 'displaced') {
    const intruder = fate.by
      ? outgoingOf(wallet, fate.by, await jettons.walletsOf(wallet.address))
      : { id: `nonce:${slot.nonce}`, nonce: slot.nonce, transfers: [] };
    return { ...closed, intruder, verdicts: displaced(slot, intruder, proof) };
  }
  // A second witness, against an endpoint that gives its own clock as the time of a stale state.
  if ((await node.timeOf(height)) < validUntil) return waiting(lane, attemptOf(slot));
  const reason = { code: 'expired', message: 'The message expired before the wallet ran it' };
  const memory: Memory = { time };
  return { ...closed, nonceUnused: true, memory, verdicts: lapsed(slot, reason, proof) };
}

/** The message that took the seqno may have made one of these very payments, for any amount. */
function displaced(slot: StoredSlot, intruder: Outgoing, facts: JsonObject): Map<string, Verdict> {
  const proof = { ...facts, by: intruder.id };
  const reason = { code: 'displaced', message: 'Another message used its seqno' };
  const verdicts = lapsed(slot, reason, proof);
  const paid = new Set<string | undefined>(intruder.transfers.map(({ to }) => to));
  for (const { withdrawalId, destination } of slot.payments) {
    if (!paid.has(canonicalOf(destination.address))) continue;
    const message = 'A message from outside Sluice took the seqno, and pays the recipient';
    verdicts.set(withdrawalId, {
      kind: 'unclear',
      reason: { code: 'possibly_paid_outside', message },
      mayStillLand: false,
      evidence: proof,
    });
  }
  return verdicts;
}

function untraceable(slot: StoredSlot, { height, time }: Account): Observation {
  const { validUntil } = dataOf(slot);
  const mayStillLand = time < validUntil;
  const verdicts = forAll(slot, {
    kind: 'unclear',
    reason: { code: 'history_broken', message: 'The wallet was deleted after this was signed' },
    mayStillLand,
    evidence: { seqno: slot.nonce, validUntil, height },
  });
  return mayStillLand
    ? { progress: 'pending', verdicts }
    : { progress: 'closed', verdicts, networkFee: 0n };
}

function observeTraces(
  slot: StoredSlot,
  landed: Landed,
  hasMoved: boolean,
  lost: ReadonlySet<Trace> = new Set(),
): Observation {
  const data = dataOf(slot);
  const { key } = attemptOf(slot);
  const open = new Set(slot.payments.map(({ withdrawalId }) => withdrawalId));
  const verdicts = new Map<string, Verdict>();
  for (const [index, withdrawalId] of data.withdrawalIds.entries()) {
    const trace = landed.traces[index];
    invariant(trace, 'each message has a trace');
    const verdict = open.has(withdrawalId) && verdictOf(trace, key, landed, lost.has(trace));
    if (verdict) verdicts.set(withdrawalId, verdict);
  }

  const seen = {
    inclusion: { key, height: landed.height },
    verdicts,
    data: hasMoved ? { ...data, landed } : undefined,
  };
  if (landed.traces.some(({ hops }) => hops.length > 0)) return { ...seen, progress: 'included' };
  const paid = landed.traces.filter((one) => !one.isJetton && one.outcome?.kind === 'delivered');
  const networkFee =
    BigInt(landed.spent) -
    sum(paid.map(({ units }) => BigInt(units))) -
    sum(landed.traces.map(({ returned }) => BigInt(returned)));
  // A jetton contract may send back more than it was given. The surplus is then an arrival.
  return { ...seen, progress: 'closed', networkFee: networkFee > 0n ? networkFee : 0n };
}

function verdictOf(
  trace: Trace,
  txHash: string,
  landed: Landed,
  isLost: boolean,
): Verdict | undefined {
  const outcome = settledOutcome(trace);
  const proof = { height: landed.height, transactions: [landed.transaction, ...trace.path] };
  if (!outcome) {
    const reason = {
      code: 'trace_lost',
      message: 'It left the wallet, and its arrival cannot be found',
    };
    return isLost ? { kind: 'unclear', reason, mayStillLand: true, evidence: proof } : undefined;
  }
  if (outcome.kind === 'delivered') return { kind: 'delivered', txHash, proof };
  if (outcome.kind === 'unpaid') return { ...outcome, proof };
  const units = outcome.units === undefined ? undefined : BigInt(outcome.units);
  return { ...outcome, units, mayStillLand: false, evidence: proof };
}

function lapsed(slot: StoredSlot, reason: Reason, proof: JsonObject): Map<string, Verdict> {
  return forAll(slot, { kind: 'unpaid', cause: 'lapsed', reason, proof });
}

function forAll(slot: StoredSlot, verdict: Verdict): Map<string, Verdict> {
  return new Map(slot.payments.map(({ withdrawalId }) => [withdrawalId, verdict]));
}

function spentOn({ runs }: Fate): bigint {
  return -sum(runs.map(balanceChange));
}

function dataOf(slot: StoredSlot): SlotData {
  return slot.data as SlotData;
}

function attemptOf({ attempts: [attempt] }: StoredSlot): StoredAttempt {
  invariant(attempt, 'a slot has an attempt');
  return attempt;
}

function nullIfUnreadable(error: unknown): null {
  if (error instanceof BackendError) return null;
  throw error;
}
