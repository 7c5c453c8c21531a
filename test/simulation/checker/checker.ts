import { DAILY_TOP_UPS, isReserve } from '../plan.ts';
import type { Run } from '../run.ts';
import type { CustodyRequest } from '../world/custodian.ts';
import type { Landed, Leg, Network, Transaction } from '../world/network.ts';
import { DepositChecker } from './deposits.ts';
import type { AttemptFact, Fact, FreezeFact, LaneFact, WithdrawalFact } from './facts.ts';
import { isRightlyRefused, whyNotPassed, whyOverLimit } from './policy.ts';
import { isHouseAsked, toppedUp } from './treasury.ts';

/** Something that has left a process and could pay a withdrawal. */
interface Chance {
  /** Chances of one group exclude each other. */
  group: string;
  /** It has paid, or some future of the world has it pay. */
  mayPay(): boolean;
  /** A provider is at work on it, however long Sluice is away. */
  isHeld?(): boolean;
}

/** A withdrawal in one of these must say why. */
const WAITING = /REVIEW|WAITING/;

/**
 * What is paid once. A refund that is ordered again after a restore may have another id, so it goes
 * by its address, which is its deposit's alone.
 */
function purposeOf(withdrawalId: string | null, to: string): string {
  return to.includes('refund-') ? to : (withdrawalId ?? '');
}

/**
 * Holds every commit and every send against the world, at the instant that it happens.
 * It imports nothing from Sluice.
 */
export class Checker {
  readonly withdrawals = new Map<string, WithdrawalFact>();
  readonly lanes = new Map<number, LaneFact>();
  readonly freezes = new Map<number, FreezeFact>();
  /** The users who are blocked. */
  readonly blocked = new Set<string>();
  readonly deposits: DepositChecker;
  /** The withdrawals whose provider has given an answer that proves nothing. */
  readonly doubted = new Set<string>();
  /** Rises with every request, and every commit that changed something. */
  progress = 0;

  /** The withdrawals that an operator has asked to boost or drop. */
  readonly meddled = new Set<string>();
  /** Those that an operator has asked to drop. */
  readonly unwanted = new Set<string>();

  readonly #holds = new Set<string>();
  readonly #attempts = new Set<string>();
  /** The attempts whose latest commit came under a freeze or a pause, and those that got through. */
  readonly #stopped = new Set<string>();
  readonly #arrived = new Set<string>();
  /** The withdrawals whose latest transaction had others in it. */
  readonly #batched = new Set<string>();
  /** By purpose, and then by key. */
  readonly #chances = new Map<string, Map<string, Chance>>();
  readonly #acceptedAt = new Map<string, number>();
  /** Each `id status` of a withdrawal or a deposit that has been committed. */
  readonly #states = new Set<string>();

  constructor(private readonly run: Run) {
    this.deposits = new DepositChecker(run);
  }

  /** The database is now as these facts say. */
  restored(facts: Fact[]): void {
    const { withdrawals, lanes, freezes, blocked, deposits } = this;
    for (const known of [withdrawals, lanes, freezes, blocked, deposits.facts]) known.clear();
    for (const known of [this.#holds, this.#attempts]) known.clear();
    for (const fact of facts) this.#learn(fact);
  }

  committed(facts: Fact[], process: string): void {
    const attempts = facts.filter((fact) => fact.table === 'attempts');
    const added = attempts.filter(({ key }) => !this.#attempts.has(key));
    if (facts.length > attempts.length - added.length) this.progress += 1;
    for (const fact of facts) {
      this.run.note(`${process} commits ${Object.values(fact).join(' ')}`);
      if (fact.table === 'withdrawals') this.#changed(fact, process);
      if (fact.table === 'lanes') this.#laneChanged(fact);
      if (fact.table === 'deposits') this.deposits.changed(fact);
      this.#learn(fact);
    }
    for (const fact of added) if (fact.signed) this.#stored(fact, process);
    for (const { slot_id, kind, key } of attempts) {
      const isStopped = (one: WithdrawalFact) =>
        this.#isFrozen(one) || this.#isBlocked(one) || (kind === 'original' && this.#isPaused(one));
      if (kind !== 'drop' && this.#carriedBy(slot_id).some(isStopped)) this.#stopped.add(key);
      else this.#stopped.delete(key);
    }
  }

  /** A process is about to hand an attempt over, having committed that it would. */
  sending(key: string): void {
    if (this.#stopped.has(key) && !this.#arrived.has(key)) {
      this.run.fail('first sent under a freeze or a pause', key);
    }
  }

  arrived(key: string): void {
    this.#arrived.add(key);
  }

  sent(network: Network, transaction: Transaction): void {
    const { hash, from, counter, sequence, legs } = transaction;
    for (const [index, leg] of legs.entries()) {
      const mayPay = () => mayCredit(network, transaction, index);
      this.#left(hash, { network, from, leg }, { group: `${counter} ${sequence}`, mayPay });
      this.#noteCompany(leg, legs.length > 1);
    }
    if (!this.#attempts.has(hash)) this.run.fail('sent before it was stored', hash);
  }

  requested(network: Network, { key, from, leg }: CustodyRequest, refused: boolean): void {
    if (!this.#attempts.has(key)) this.run.fail('sent before it was stored', key);
    this.#noteCompany(leg, false);
    if (refused) return;
    const custodian = this.run.custodianOf(network);
    const isHeld = () => custodian.isAtWorkOn(key);
    const mayPay = () => {
      const record = custodian.records.get(key);
      if (!record || isHeld()) return true;
      return record.transactions.some((transaction) => mayCredit(network, transaction, 0));
    };
    this.#left(key, { network, from, leg }, { group: key, mayPay, isHeld });
  }

  mined(network: Network, landed: Landed[]): void {
    const { run } = this;
    for (const one of landed) {
      run.note(`${network.plan.id} block ${one.height} has ${one.transaction.hash}`);
      this.deposits.mined(one);
      if (isReserve(one.transaction.from) && toppedUp(run) > DAILY_TOP_UPS) {
        run.fail('topped up past the daily cap', `${toppedUp(run)}`);
      }
    }
  }

  /** A webhook has arrived. An outcome in it must be one that was committed. */
  told({ data }: { data: { id: string; status: string; outcome?: string } }): void {
    if (data.outcome === 'pending' || this.#states.has(`${data.id} ${data.status}`)) return;
    this.run.fail('a webhook told what did not happen', `${data.id} ${data.status}`);
  }

  /** Nothing that is neither on a chain nor with a provider by now can still arrive. */
  forgetUnlanded(): void {
    for (const [purpose, chances] of this.#chances) {
      const isHeld = [...chances.values()].some((chance) => chance.isHeld?.());
      if (!isHeld && this.#creditsFor(purpose).length === 0) chances.clear();
    }
  }

  /** What the chains, as they stand, have given to a withdrawal's recipient for it. */
  creditsTo({ id, recipient }: WithdrawalFact): { hash: string; units: bigint; depth: number }[] {
    return this.#creditsFor(purposeOf(id, recipient));
  }

  mayBePaid(purpose: string): boolean {
    return this.#open(purpose).length > 0;
  }

  #creditsFor(purpose: string) {
    const credits = [];
    for (const { tip } of this.run.networks) {
      for (const { landed } of tip.blocks) {
        for (const { transaction, results, height } of landed) {
          const { hash, legs } = transaction;
          for (const [index, { withdrawalId, to }] of legs.entries()) {
            const units = purposeOf(withdrawalId, to) === purpose && results[index]?.credited;
            if (units) credits.push({ hash, units, depth: tip.height - height });
          }
        }
      }
    }
    return credits;
  }

  #learn(fact: Fact): void {
    if ('status' in fact) this.#states.add(`${fact.id} ${fact.status}`);
    if (fact.table === 'withdrawals') this.withdrawals.set(fact.id, fact);
    else if (fact.table === 'deposits') this.deposits.facts.set(fact.id, fact);
    else if (fact.table === 'lanes') this.lanes.set(fact.id, fact);
    else if (fact.table === 'freezes') this.freezes.set(fact.id, fact);
    else if (fact.table === 'postings') this.#holds.add(fact.subject);
    else if (fact.table === 'attempts') this.#attempts.add(fact.key);
    else if (fact.standing === 'blocked') this.blocked.add(fact.id);
    else this.blocked.delete(fact.id);
  }

  #left(key: string, sent: { network: Network; from: string; leg: Leg }, chance: Chance): void {
    const { run } = this;
    const { network, from, leg } = sent;
    const withdrawal = this.withdrawals.get(leg.withdrawalId ?? '');
    if (!withdrawal || !this.#holds.has(withdrawal.id)) {
      run.fail('sent with no hold', key);
      return;
    }
    const { request_id: name, outcome } = withdrawal;
    if (!this.#isAsked(withdrawal, from, leg)) run.fail('sent what was not asked', name);
    if (network.name !== withdrawal.network) run.fail('sent on another network', name);
    const purpose = purposeOf(leg.withdrawalId, leg.to);
    if (chance.mayPay()) {
      if (outcome === 'not_paid') run.fail('released, and can be paid', name);
      const rival = this.#open(purpose).find(({ group }) => group !== chance.group);
      if (rival) run.fail('can be paid twice', `${name}: ${rival.group}, and ${chance.group}`);
    }
    this.#chances.set(purpose, (this.#chances.get(purpose) ?? new Map()).set(key, chance));
  }

  #isAsked(withdrawal: WithdrawalFact, from: string, leg: Leg): boolean {
    const { kind, request_id: name } = withdrawal;
    if (kind !== 'user' && kind !== 'refund') return isHouseAsked(this.run, withdrawal, from, leg);
    const payin = this.deposits.payinOf({ id: name.replace(/\..*/, '') });
    const asked = kind === 'user' ? this.run.clients.orders.get(name) : payin;
    const isRecipient =
      kind === 'user' ? leg.to === asked?.to : leg.to.endsWith(`refund-${payin?.hash}`);
    const isHot = !isReserve(from) && !leg.source;
    return isHot && isRecipient && leg.asset === asked?.asset && leg.units === asked.units;
  }

  #noteCompany({ withdrawalId }: Leg, shared: boolean): void {
    const { id = '', request_id: name = '' } = this.withdrawals.get(withdrawalId ?? '') ?? {};
    if (!shared) return void this.#batched.delete(id);
    this.#batched.add(id);
    if (this.run.clients.orders.get(name)?.batch === false)
      this.run.fail('batched against its wish', name);
  }

  #open(purpose: string): Chance[] {
    return [...(this.#chances.get(purpose)?.values() ?? [])].filter(({ mayPay }) => mayPay());
  }

  #changed(after: WithdrawalFact, process: string): void {
    const { run } = this;
    const { id, request_id: name, outcome, status, version } = after;
    const before = this.withdrawals.get(id);
    if (before && before.outcome !== 'pending') run.fail('an outcome changed', name);
    if (before && version <= before.version) run.fail('a version did not rise', name);
    if (before?.slot_id) this.#mustOwn(before.lane_id, process);

    if (!before) this.#accepted(after);
    if (status === 'HELD') this.#mustHavePassed(after);
    if (before && before.fee !== after.fee) run.fail('a fee changed', name);
    if (WAITING.test(status) && !after.reason)
      run.fail('waits with no reason', `${name} is ${status}`);
    if (status === 'REJECTED' && !isRightlyRefused(run, after)) {
      run.fail('refused for no cause', `${name}: ${after.reason}`);
    }
    // A collection that a restore has forgotten is booked from the chain, and nobody is owed it.
    const isOutdated = after.kind === 'collection' && run.wasRestored;
    if (outcome === 'not_paid' && !isOutdated && this.mayBePaid(purposeOf(id, after.recipient))) {
      run.fail('released, and was or can be paid', `${name} is ${status}`);
    }
    if (status === 'DROPPED' && this.#batched.has(id) && !this.unwanted.has(id)) {
      run.fail('dropped with a neighbour', name);
    }
    const short = after.recipient.startsWith('short');
    if (outcome === 'paid') {
      const depthNeeded = run.networkOf(after.chain).plan.confirmations;
      const credits = this.creditsTo(after).filter(({ depth }) => depth >= depthNeeded);
      const accepted = short && before?.status === 'NEEDS_REVIEW';
      if (!credits.some(({ units }) => units === BigInt(after.units) || accepted)) {
        run.fail('finalized, and not delivered', name);
      }
    }
    const isUnclear = short || after.recipient.startsWith('once') || this.doubted.has(id);
    if (status === 'NEEDS_REVIEW' && !isUnclear && !run.wasRestored) {
      run.fail('in review for no cause', `${name}: ${after.reason}`);
    }
  }

  #accepted(withdrawal: WithdrawalFact): void {
    const { run } = this;
    const { id, kind, request_id: name, recipient, fee, outcome } = withdrawal;
    if (!this.#acceptedAt.has(id)) this.#acceptedAt.set(id, run.scheduler.now);
    if (kind === 'user' ? !run.config.fees.has(BigInt(fee)) : fee !== 0)
      run.fail('a fee is wrong', name);
    const excess = outcome === 'pending' && whyOverLimit(run, withdrawal);
    if (excess) run.fail('accepted past a limit', `${name}: ${excess}`);
    const isRival = (other: WithdrawalFact) =>
      other.kind === kind && other.recipient === recipient && other.outcome === 'pending';
    if (kind === 'top_up' && [...this.withdrawals.values()].some(isRival)) {
      run.fail('topped up twice at once', recipient);
    }
  }

  #laneChanged({ id, address, unreconciled, retired }: LaneFact): void {
    const { run } = this;
    const isItsWork = ({ lane_id, outcome }: WithdrawalFact) =>
      lane_id === id && outcome === 'pending';
    if (retired && [...this.withdrawals.values()].some(isItsWork)) {
      run.fail('a lane with work was retired', address);
    }
    if (unreconciled && !run.wasRestored && !run.robbed.has(address)) {
      run.fail('a false alarm paused a lane', address);
    }
  }

  #stored({ slot_id, kind, key }: AttemptFact, process: string): void {
    const carried = this.#carriedBy(slot_id);
    const asked = kind !== 'original' && carried.some(({ id }) => this.meddled.has(id));
    for (const withdrawal of carried) {
      this.#mustOwn(withdrawal.lane_id, process);
      if (!asked && this.#isPaused(withdrawal)) this.run.fail('signed on a paused lane', key);
      if (kind !== 'drop' && this.#isFrozen(withdrawal))
        this.run.fail('signed under a freeze', key);
      if (kind !== 'drop' && this.#isBlocked(withdrawal))
        this.run.fail('signed for a blocked user', key);
      this.#mustHavePassed(withdrawal);
    }
  }

  #mustHavePassed(withdrawal: WithdrawalFact): void {
    const { run } = this;
    const ageMs = run.scheduler.now - (this.#acceptedAt.get(withdrawal.id) ?? 0);
    const fault = whyNotPassed(run, withdrawal, ageMs);
    if (fault) run.fail('let through against the policy', `${withdrawal.request_id}: ${fault}`);
  }

  #carriedBy(slotId: string): WithdrawalFact[] {
    return [...this.withdrawals.values()].filter(
      ({ slot_id, outcome }) => slot_id === slotId && outcome === 'pending',
    );
  }

  /** A sweep is what an operator stops a lane for, so neither this nor a freeze holds it. */
  #isPaused({ kind, lane_id }: WithdrawalFact): boolean {
    return kind !== 'sweep' && (this.lanes.get(lane_id ?? 0)?.paused_by_operator ?? false);
  }

  #isBlocked({ user_id }: WithdrawalFact): boolean {
    return this.blocked.has(user_id);
  }

  #isFrozen(withdrawal: WithdrawalFact): boolean {
    if (withdrawal.kind === 'sweep') return false;
    const covers = (freeze: FreezeFact) =>
      (['chain', 'asset', 'user_id'] as const).every(
        (part) => freeze[part] === null || freeze[part] === withdrawal[part],
      );
    return [...this.freezes.values()].some((freeze) => !freeze.lifted && covers(freeze));
  }

  #mustOwn(laneId: number | null, process: string): void {
    const lane = this.lanes.get(laneId ?? 0);
    if (lane?.owner === process) return;
    this.run.fail('two writers on a lane', `${process} wrote to ${lane?.address}`);
  }
}

function mayCredit({ tip: { final } }: Network, transaction: Transaction, leg: number): boolean {
  if (final.admits(transaction)) return true;
  return (final.find((one) => one === transaction)?.results[leg]?.credited ?? 0n) > 0n;
}
