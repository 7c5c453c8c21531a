import { MINIMUM_DEPOSIT } from '../plan.ts';
import type { Run } from '../run.ts';
import { collectorOf } from '../world/config.ts';
import type { Payin } from '../world/depositors.ts';
import { BASE_FEE, COIN, type Landed, TOKEN } from '../world/network.ts';
import type { DepositFact } from './facts.ts';

/** Below these, an address is not worth collecting. */
const DUST: Record<string, bigint> = { [COIN]: 20n * 2n * BASE_FEE, [TOKEN]: 5n };

const total = (payins: Payin[]): bigint => payins.reduce((sum, { units }) => sum + units, 0n);

/** Holds each deposit against what was really sent, and each collection against what is clean. */
export class DepositChecker {
  readonly facts = new Map<string, DepositFact>();
  /** By deposit id. A restore forgets neither this nor the next. */
  readonly #payins = new Map<string, Payin>();
  readonly #everCredited = new Set<Payin>();
  /** Facts of small deposits that a later one at their address should have taken along. */
  readonly #overtaken = new WeakSet<DepositFact>();

  constructor(private readonly run: Run) {}

  payinOf({ id }: Pick<DepositFact, 'id'>): Payin | undefined {
    return this.#payins.get(id);
  }

  /** One that is clean is held only if it resembles a forgotten payment. */
  fateOf({ from, fate }: Payin): Payin['fate'] {
    return from.startsWith('clean') ? 'release' : fate;
  }

  /** Whether a refund of it has been paid, or still can be. */
  mayBeRefunded({ hash }: Payin): boolean {
    return ['refund', 'closed-refund'].some((to) => this.run.checker.mayBePaid(`${to}-${hash}`));
  }

  /** Those that are on the chain as it stands, each with its deposit if it has one. */
  arrived(): { payin: Payin; deposit: DepositFact | undefined }[] {
    const { network, payins } = this.run.depositors;
    const booked = [...this.facts.values()].filter(({ status }) => status !== 'VOID');
    const deposits = new Map(booked.map((deposit) => [this.payinOf(deposit), deposit]));
    return network.tip.arrivalsAfter(0).flatMap(({ arrival }) => {
      const payin = payins.get(arrival.hash);
      return payin ? { payin, deposit: deposits.get(payin) } : [];
    });
  }

  changed(deposit: DepositFact): void {
    const { run } = this;
    const { id, tx_hash, status, reason } = deposit;
    const { network, payins } = run.depositors;
    const payin = tx_hash.startsWith('balance')
      ? [...payins.values()].find(({ hidden }) => hidden)
      : payins.get(tx_hash);
    const booked = [deposit.recipient, deposit.user_id, deposit.asset, deposit.units].join();
    if (!payin || booked !== [payin.to, payin.userId, payin.asset, payin.units].join()) {
      run.fail('booked what was not sent', `${tx_hash}: ${booked}`);
      return;
    }
    this.#payins.set(id, payin);
    if (status === 'CONFIRMING' || status === 'VOID') return;

    const arrived = network.tip.arrivalsAfter(0).find(({ arrival }) => arrival.hash === payin.hash);
    if (!arrived || network.tip.height - arrived.height < network.plan.confirmations) {
      run.fail('booked, and not confirmed', tx_hash);
    }
    const isRival = (other: DepositFact) =>
      other.id !== id && other.status !== 'VOID' && this.payinOf(other) === payin;
    if ([...this.facts.values()].some(isRival)) run.fail('booked twice', tx_hash);
    for (const other of status === 'SCREENING' ? this.facts.values() : []) {
      const isBeside = other.recipient === deposit.recipient && other.asset === deposit.asset;
      if (isBeside && other.status === 'BELOW_MINIMUM') this.#overtaken.add(other);
    }
    if (status === 'QUARANTINED') {
      const isDoubted =
        run.screener.flagged.has(id) || payin.hidden || run.wasRestored || run.robbed.size > 0;
      if (!reason || !isDoubted) run.fail('in quarantine for no cause', `${tx_hash}: ${reason}`);
    }
    if (status === 'REFUNDED' && !this.mayBeRefunded(payin))
      run.fail('refunded, and not paid', tx_hash);
    if (status !== 'CREDITED') return;
    const approvals = run.approvers.approved.get(id)?.size ?? 0;
    if (!run.screener.cleared.has(id) && approvals < run.plan.reviewQuorum) {
      run.fail('credited, and not cleared', tx_hash);
    }
    if (this.mayBeRefunded(payin)) run.fail('credited and refunded', tx_hash);
    this.#everCredited.add(payin);
  }

  /** What has never been credited must still be at its address (G14). */
  mined({ transaction, results }: Landed): void {
    for (const [index, { source, asset }] of transaction.legs.entries()) {
      if (!source) continue;
      const held = this.#at(source, asset).filter((payin) => !this.#everCredited.has(payin));
      const left = this.run.depositors.network.tip.balance(source, asset);
      if (left < total(held) && results[index]?.taken) {
        this.run.fail('collected money that is not clean', `${source} has ${left} ${asset} left`);
      }
    }
  }

  /** A deposit that has neither ended as it should, nor been left to wait by approvers. */
  findUnfinished(): string | undefined {
    const arrived = this.arrived();
    for (const { payin, deposit } of arrived) {
      const status = deposit?.status ?? 'unseen';
      const ending = { release: 'CREDITED', refund: 'REFUNDED', leave: 'QUARANTINED' }[
        this.fateOf(payin)
      ];
      const isCleared = status === 'CREDITED' && this.run.screener.cleared.has(deposit?.id ?? '');
      const small = arrived.filter(
        (one) => one.deposit?.status === 'BELOW_MINIMUM' && one.payin.to === payin.to,
      );
      const waits =
        deposit?.status === 'BELOW_MINIMUM' &&
        !this.#overtaken.has(deposit) &&
        total(small.map((one) => one.payin)) < MINIMUM_DEPOSIT;
      if (status !== ending && !isCleared && !waits) return `${payin.hash} is ${status}`;
    }
    const open = [...this.facts.values()].find(({ status }) => status === 'CONFIRMING');
    return open && `${open.tx_hash} is CONFIRMING`;
  }

  /** An address with clean money that is worth collecting. */
  findUncollected(): string | undefined {
    const { addresses, network } = this.run.depositors;
    if (!collectorOf(this.run.plan)) return undefined;
    const others = this.arrived().filter(({ deposit }) => deposit?.status !== 'CREDITED');
    for (const address of addresses.values()) {
      for (const [asset, dust] of Object.entries(DUST)) {
        const held = others.flatMap(({ payin }) =>
          payin.to === address && payin.asset === asset ? payin : [],
        );
        const clean = network.tip.balance(address, asset) - total(held);
        if (clean > dust) return `${address} has ${clean} ${asset}`;
      }
    }
    return undefined;
  }

  #at(address: string, asset: string): Payin[] {
    return this.arrived().flatMap(({ payin }) =>
      payin.to === address && payin.asset === asset ? payin : [],
    );
  }
}
