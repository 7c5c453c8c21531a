import type { Run } from '../run.ts';
import type { CustodyRequest } from '../world/custodian.ts';
import type { Landed, Leg, Network, Transaction } from '../world/network.ts';
import type { AttemptFact, Fact, FreezeFact, LaneFact, WithdrawalFact } from './facts.ts';

/** Something that has left a process and could pay a withdrawal. */
interface Chance {
  /** Chances of one group exclude each other. */
  group: string;
  /** It has paid, or some future of the world has it pay. */
  mayPay(): boolean;
}

/**
 * Holds every commit and every send against the world, at the instant that it happens.
 * It imports nothing from Sluice.
 */
export class Checker {
  readonly withdrawals = new Map<string, WithdrawalFact>();
  readonly lanes = new Map<number, LaneFact>();
  readonly freezes = new Map<number, FreezeFact>();
  /** Rises with every request, and every commit that changed something. */
  progress = 0;

  /** The withdrawals that an operator has asked to boost or drop. */
  readonly meddled = new Set<string>();

  readonly #holds = new Set<string>();
  readonly #attempts = new Set<string>();
  readonly #chances = new Map<string, Map<string, Chance>>();

  constructor(private readonly run: Run) {}

  /** The database is now as these facts say. */
  restored(facts: Fact[]): void {
    for (const known of [this.withdrawals, this.lanes, this.freezes, this.#holds, this.#attempts])
      known.clear();
    for (const fact of facts) this.#learn(fact);
  }

  committed(facts: Fact[], process: string): void {
    if (facts.length > 0) this.progress += 1;
    for (const fact of facts) {
      if (fact.table === 'withdrawals') this.#changed(fact, process);
      if (fact.table === 'lanes') this.#laneChanged(fact);
      this.#learn(fact);
      this.run.note(`${process} commits ${Object.values(fact).join(' ')}`);
    }
    for (const fact of facts) {
      if (fact.table === 'attempts' && fact.signed) this.#stored(fact, process);
    }
  }

  sent(network: Network, transaction: Transaction): void {
    const { hash, counter, sequence, legs } = transaction;
    for (const [index, leg] of legs.entries()) {
      const mayPay = () => mayCredit(network, transaction, index);
      this.#left(hash, leg, { group: `${counter} ${sequence}`, mayPay });
    }
    if (!this.#attempts.has(hash)) this.run.fail('sent before it was stored', hash);
  }

  requested(network: Network, { key, leg }: CustodyRequest, refused: boolean): void {
    if (!this.#attempts.has(key)) this.run.fail('sent before it was stored', key);
    if (refused) return;
    const mayPay = () => {
      const record = this.run.custodianOf(network).records.get(key);
      if (!record || record.state === 'queued' || record.state === 'awaiting-approval') return true;
      return record.transactions.some((transaction) => mayCredit(network, transaction, 0));
    };
    this.#left(key, leg, { group: key, mayPay });
  }

  mined(network: Network, landed: Landed[]): void {
    for (const { transaction, height } of landed) {
      this.run.note(`${network.plan.id} block ${height} has ${transaction.hash}`);
    }
  }

  /** Nothing that is not on a chain by now can still arrive. */
  forgetUnlanded(): void {
    for (const [id, chances] of this.#chances) {
      if (this.creditsTo(id).length === 0) chances.clear();
    }
  }

  /** What the chains, as they stand, have given to a withdrawal's recipient for it. */
  creditsTo(withdrawalId: string): { hash: string; units: bigint; depth: number }[] {
    return this.run.networks.flatMap(({ tip }) =>
      tip.landedAfter(0).flatMap(({ transaction: { hash, legs }, results, height }) =>
        legs.flatMap((leg, index) => {
          const units = results[index]?.credited ?? 0n;
          const isCredit = leg.withdrawalId === withdrawalId && units > 0n;
          return isCredit ? [{ hash, units, depth: tip.height - height }] : [];
        }),
      ),
    );
  }

  #learn(fact: Fact): void {
    if (fact.table === 'withdrawals') this.withdrawals.set(fact.id, fact);
    else if (fact.table === 'lanes') this.lanes.set(fact.id, fact);
    else if (fact.table === 'freezes') this.freezes.set(fact.id, fact);
    else if (fact.table === 'postings') this.#holds.add(fact.subject);
    else this.#attempts.add(fact.key);
  }

  #left(key: string, { withdrawalId, to, asset, units }: Leg, chance: Chance): void {
    const { run } = this;
    const withdrawal = this.withdrawals.get(withdrawalId ?? '');
    if (!withdrawal || !this.#holds.has(withdrawal.id)) {
      run.fail('sent with no hold', key);
      return;
    }
    const { id, request_id: name, outcome } = withdrawal;
    const asked = run.clients.orders.get(name);
    if (asked?.to !== to || asked.asset !== asset || asked.units !== units) {
      run.fail('sent what was not asked', name);
    }
    if (chance.mayPay()) {
      if (outcome === 'not_paid') run.fail('released, and can be paid', name);
      const rival = this.#open(id).find(({ group }) => group !== chance.group);
      if (rival) run.fail('can be paid twice', `${name}: ${rival.group}, and ${chance.group}`);
    }
    this.#chances.set(id, (this.#chances.get(id) ?? new Map()).set(key, chance));
  }

  #open(withdrawalId: string): Chance[] {
    return [...(this.#chances.get(withdrawalId)?.values() ?? [])].filter(({ mayPay }) => mayPay());
  }

  #changed(after: WithdrawalFact, process: string): void {
    const { run } = this;
    const { id, request_id: name, outcome, status, version } = after;
    const before = this.withdrawals.get(id);
    if (before && before.outcome !== 'pending') run.fail('an outcome changed', name);
    if (before && version <= before.version) run.fail('a version did not rise', name);
    if (before?.slot_id) this.#mustOwn(before.lane_id, process);

    if (outcome === 'not_paid' && this.#open(id).length > 0) {
      run.fail('released, and was or can be paid', `${name} is ${status}`);
    }
    const order = run.clients.orders.get(name);
    const short = order?.to.startsWith('short') ?? false;
    if (outcome === 'paid') {
      const depthNeeded = run.networkOf(after.chain).plan.confirmations;
      const credits = this.creditsTo(id).filter(({ depth }) => depth >= depthNeeded);
      const accepted = short && before?.status === 'NEEDS_REVIEW';
      if (!credits.some(({ units }) => units === order?.units || accepted)) {
        run.fail('finalized, and not delivered', name);
      }
    }
    if (status === 'NEEDS_REVIEW' && !short && !run.wasRestored) {
      run.fail('in review for no cause', `${name}: ${after.reason}`);
    }
  }

  #laneChanged({ address, unreconciled }: LaneFact): void {
    const { run } = this;
    if (unreconciled && !run.wasRestored && !run.robbed.has(address)) {
      run.fail('a false alarm paused a lane', address);
    }
  }

  #stored({ slot_id, kind, key }: AttemptFact, process: string): void {
    const carried = [...this.withdrawals.values()].filter(
      (withdrawal) => withdrawal.slot_id === slot_id && withdrawal.outcome === 'pending',
    );
    const asked = kind !== 'original' && carried.some(({ id }) => this.meddled.has(id));
    for (const withdrawal of carried) {
      this.#mustOwn(withdrawal.lane_id, process);
      if (!asked && this.lanes.get(withdrawal.lane_id ?? 0)?.paused_by_operator) {
        this.run.fail('signed on a paused lane', key);
      }
      const covers = (freeze: FreezeFact) =>
        !freeze.lifted &&
        (['chain', 'asset', 'user_id'] as const).every(
          (part) => freeze[part] === null || freeze[part] === withdrawal[part],
        );
      if (kind !== 'drop' && [...this.freezes.values()].some(covers)) {
        this.run.fail('signed under a freeze', key);
      }
    }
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
