import type { Run } from '../run.ts';
import { COIN, type Leg, type Network, type Transaction } from './network.ts';

export const CUSTODIAN_MAX_FEE = 400n;

export interface CustodyRequest {
  /** The idempotency id. */
  key: string;
  from: string;
  leg: Leg;
}

export interface CustodyRecord extends CustodyRequest {
  id: string;
  /** `cancelled-signed` shows as cancelled, with no hash, and is broadcast all the same. */
  state:
    | 'awaiting-approval'
    | 'queued'
    | 'cancelled-signed'
    | 'broadcast'
    | 'rejected'
    | 'cancelled'
    | 'failed';
  /** Nothing happens to it before this time. */
  heldUntil: number;
  /** The first, then the replacements that the provider made by itself. */
  transactions: Transaction[];
}

/** A custody provider: it takes requests by idempotency id, and signs in its own time. */
export class Custodian {
  readonly records = new Map<string, CustodyRecord>();

  constructor(
    private readonly run: Run,
    private readonly network: Network,
  ) {}

  submit(request: CustodyRequest): CustodyRecord {
    const { run } = this;
    const known = this.records.get(request.key);
    if (known) return known;
    const slow = run.strikes('slow approval');
    const record: CustodyRecord = {
      ...request,
      id: `${this.network.plan.id}-request-${this.records.size}`,
      heldUntil: slow ? run.plan.stormMs + (run.plan.restore ? 65_000 : 3000) : 0,
      state: slow || run.dice.chance(0.1) ? 'awaiting-approval' : 'queued',
      transactions: [],
    };
    this.records.set(request.key, record);
    return record;
  }

  /** Whether it has the request, and has yet to broadcast it or to give it up. */
  isAtWorkOn(key: string): boolean {
    const state = this.records.get(key)?.state;
    return state === 'queued' || state === 'awaiting-approval' || state === 'cancelled-signed';
  }

  cancel(key: string): void {
    const record = this.records.get(key);
    if (record?.state === 'queued' || record?.state === 'awaiting-approval') {
      record.state = 'cancelled';
    }
  }

  /** Called at each block. */
  work(): void {
    const { run, network } = this;
    for (const record of this.records.values()) {
      const newest = record.transactions.at(-1);
      if (run.scheduler.now < record.heldUntil) continue;
      if (record.state === 'awaiting-approval') {
        if (run.dice.chance(0.3)) record.state = run.dice.chance(0.2) ? 'rejected' : 'queued';
      } else if (record.state === 'queued') {
        const broke = network.tip.balance(record.from, COIN) < network.baseFee;
        if (broke || run.strikes('provider failure')) record.state = 'failed';
        else if (run.strikes('cancelled after signing')) this.#cancelSigned(record);
        else this.#broadcast(record);
      } else if (record.state === 'cancelled-signed') this.#broadcast(record);
      else if (newest && network.tip.admits(newest)) {
        if (newest.bid < network.baseFee) this.#broadcast(record);
        else network.accept(newest);
      }
    }
  }

  #cancelSigned(record: CustodyRecord): void {
    record.state = 'cancelled-signed';
    record.heldUntil = this.run.scheduler.now + this.run.dice.between(4000, 9000);
    this.run.checker.doubted.add(record.leg.withdrawalId ?? '');
  }

  #broadcast(record: CustodyRecord): void {
    const { network } = this;
    const { id: counter, from, leg } = record;
    const bid = network.baseFee;
    const transaction = network.sign({
      from,
      counter,
      sequence: 0,
      expiresAt: null,
      bid,
      legs: [leg],
    });
    record.state = 'broadcast';
    record.transactions.push(transaction);
    network.accept(transaction);
  }
}
