import type { Transaction } from '@ton/core';
import { sum } from '../../core/amount.ts';
import { invariant, type Reason } from '../../core/errors.ts';
import type { Observation, StoredAttempt, StoredSlot, Verdict } from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import { nullIfUnanswered } from '../kit/unanswered.ts';
import { balanceChange, idOf } from './executed.ts';
import type { Lane } from './lane.ts';
import type { Account } from './queries.ts';
import { type RequestStatus, requestStatusOf } from './request-status.ts';
import { notFound } from './rpc.ts';
import { attemptOf, dataOf, type Landed, type LaneMemory } from './slot-data.ts';
import { type Trace, tracesOf } from './trace.ts';
import type { Tracer } from './tracer.ts';
import { outgoingOf } from './transfers.ts';
import { displaced, forAll, lapsed, verdictOf } from './verdict.ts';
import { fromPayload, seqnoOf } from './wallet.ts';

/** No endpoint shows what is waiting, and nodes forget, so a request is sent again at this pace. */
const POLLS_PER_RESEND = 10;
const SENDS_PER_LIFE = 4;
/** A hop takes seconds. One that cannot be found for this long needs a person. */
const OVERDUE_SECONDS = 3600;

const NO_HISTORY = "No endpoint has the wallet's transactions since this was signed";
const NO_SHARDS = "No endpoint lists a block's shards, whose time alone can prove that it expired";
const WALLET_DELETED = {
  code: 'history_broken',
  message: 'The wallet was deleted after this was signed',
};

/** `account` is the wallet as of one block, against which every slot is judged. */
export async function observe(
  lane: Lane,
  tracer: Tracer,
  account: Account,
  slots: readonly StoredSlot[],
): Promise<(Observation | null)[]> {
  const traces = slots.flatMap((slot) => dataOf(slot).landed?.traces ?? []);
  const followed = await tracer.advance(traces, account);
  const latest = new Map(traces.map((trace, index) => [trace, followed[index] ?? trace]));

  return Promise.all(
    slots.map((slot) => {
      const { landed, validUntil } = dataOf(slot);
      if (!landed) return observeRequest(lane, account, slot).catch(nullIfUnanswered);
      const traces = landed.traces.map((trace) => latest.get(trace) ?? trace);
      const hasMoved = traces.some((trace, index) => trace !== landed.traces[index]);
      const isOverdue = account.time > validUntil + OVERDUE_SECONDS;
      const lost = landed.traces.filter((trace) => isOverdue && tracer.hasSearched(trace));
      return observeTraces(slot, { ...landed, traces }, hasMoved, new Set(lost));
    }),
  );
}

async function observeRequest(
  lane: Lane,
  account: Account,
  slot: StoredSlot,
): Promise<Observation | null> {
  const { queries, wallet } = lane;
  const data = dataOf(slot);
  const { key, payload } = attemptOf(slot);
  invariant(slot.nonce !== null && payload !== null, 'a slot has a seqno and signed bytes');
  const since = await transactionsSince(lane, account, BigInt(data.signedAfter.lt)).catch(notFound);
  if (!since) return withoutEvidence(lane, slot, account, NO_HISTORY);

  const status = requestStatusOf(wallet, { ...data, key, nonce: slot.nonce }, account, since);
  if (status.kind === 'open') return waiting(lane, attemptOf(slot));
  if (status.kind === 'wallet-deleted') return unprovable(slot, account, WALLET_DELETED);
  if (status.kind !== 'landed') return observeDead(lane, account, slot, status);

  const { transaction } = status;
  const { messages } = fromPayload(wallet, payload);
  const landed = {
    height: await queries.heightOf(wallet.address, transaction, account, data.signedAfter.height),
    transaction: idOf(transaction).hash,
    spent: String(spentOn(status)),
    traces: tracesOf(wallet.address.toRawString(), messages, transaction),
  };
  return observeTraces(slot, landed, true);
}

async function transactionsSince(
  { queries, wallet }: Lane,
  { last }: Account,
  floor: bigint,
): Promise<Transaction[]> {
  const since: Transaction[] = [];
  if (last) for await (const one of queries.walk(wallet.address, floor, last)) since.push(one);
  return since;
}

/** Another node may have it, or be about to. After an hour a person is asked. */
function withoutEvidence(
  { wallet }: Lane,
  slot: StoredSlot,
  account: Account,
  message: string,
): Observation | null {
  if (account.time <= dataOf(slot).validUntil + OVERDUE_SECONDS) return null;
  const unclear = unprovable(slot, account, { code: 'history_unavailable', message });
  return { ...unclear, nonceUnused: seqnoOf(wallet, account) === slot.nonce };
}

function waiting({ settings, options, runtime }: Lane, { lastSend }: StoredAttempt): Observation {
  const { pollIntervalMs } = settings;
  const patienceMs = Math.min(pollIntervalMs * POLLS_PER_RESEND, options.validFor / SENDS_PER_LIFE);
  const isFresh =
    lastSend?.result === 'sent' && !hasElapsed(patienceMs, lastSend.at, runtime.clock.now());
  return { progress: isFresh ? 'pending' : 'unseen' };
}

/** The request has not run and never can. */
async function observeDead(
  lane: Lane,
  account: Account,
  slot: StoredSlot,
  status: RequestStatus & { kind: 'expired' | 'displaced' },
): Promise<Observation | null> {
  const { queries, wallet, jettons } = lane;
  const { validUntil, signedAfter } = dataOf(slot);
  const { key } = attemptOf(slot);
  const { height, time, last } = account;
  const proof = { seqno: slot.nonce, validUntil, height, time, lastTransaction: last?.hash };
  const closed: Observation = { progress: 'closed', networkFee: spentOn(status) };
  const [lastRun] = status.runs;
  if (lastRun) {
    const ranAt = await queries.heightOf(wallet.address, lastRun, account, signedAfter.height);
    closed.inclusion = { key, height: ranAt };
  }

  if (status.kind === 'displaced') {
    const foreignTx = status.by
      ? outgoingOf(wallet, status.by, await jettons.walletsOf(wallet.address))
      : { id: `nonce:${slot.nonce}`, nonce: slot.nonce, transfers: [] };
    return { ...closed, foreignTx, verdicts: displaced(slot, foreignTx, proof) };
  }
  // Some endpoints give their own clock as the time of a stale state, so the blocks are asked too.
  const shardTime = await queries.shardTimeAt(height).catch(notFound);
  if (shardTime === undefined) return withoutEvidence(lane, slot, account, NO_SHARDS);
  if (shardTime < validUntil) return waiting(lane, attemptOf(slot));
  const reason = { code: 'expired', message: 'The message expired before the wallet ran it' };
  const memory: LaneMemory = { time };
  return { ...closed, nonceUnused: true, memory, verdicts: lapsed(slot, reason, proof) };
}

function unprovable(slot: StoredSlot, { height, time }: Account, reason: Reason): Observation {
  const { validUntil } = dataOf(slot);
  const mayStillLand = time < validUntil;
  const verdicts = forAll(slot, {
    kind: 'unclear',
    reason,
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

function spentOn({ runs }: RequestStatus): bigint {
  return -sum(runs.map(balanceChange));
}
