import type { Reason } from './errors.ts';
import type { Json, JsonObject } from './json.ts';
import type { Asset, Payment, Transfer, TransferId } from './payment.ts';

/**
 * How one lane's payments get signed, sent and followed. A sender never touches the database, and
 * may be replaced by a new instance between any two calls, so all that it must remember goes in `data`.
 * Calls on one sender never overlap. All money is in base units, and fees in the native coin's.
 * A method that cannot answer throws a `BackendError`, and its lane asks again later.
 */
interface SenderBase {
  /** The wallet's canonical address. */
  readonly address: string;
  /** The provider account that its slots are tied to. Null when Sluice signs. */
  readonly account: string | null;

  /** Cheap, and read at every step: it may narrow once the sender has seen its wallet. */
  capabilities(): Capabilities;

  /** Whether the backend is likely to answer now. No I/O. */
  available(): boolean;

  /** Why the backend refuses all of this wallet's payments for now. No I/O. */
  problem?(): Reason | null;

  /** Proves that the backend, the network and the wallet are the configured ones. Sends nothing. */
  check(): Promise<void>;

  /**
   * What would stop a payment now, such as a missing permission or a lock. Only `sluice check`
   * asks, since a lane that cannot pay must still watch what it has sent.
   */
  setupFaults?(): Promise<string[]>;

  /**
   * `spendable` is as of the newest block, for routing. `final` is as of the strongest finality,
   * for reconciliation, and counts everything that the wallet owns.
   */
  balances(view: 'spendable' | 'final'): Promise<Balances>;

  /** About the most native coin that one payment takes, beyond its amount. Must be cached. */
  quote(asset: Asset): Promise<bigint>;

  /**
   * Hands over each slot's newest attempt, in the order given. Safe to repeat, and never throws.
   * Answers in the same order.
   */
  send(slots: readonly StoredSlot[]): Promise<SendResult[]>;

  /**
   * Answers in the same order. Null where this slot could not be looked up just now. `memory` is
   * the lane's, so that a new instance adds to it and does not start it again.
   */
  observe(slots: readonly StoredSlot[], memory?: Json): Promise<(Observation | null)[]>;

  /** Builds a boost or a drop for each slot. Like `prepare`, it lets nothing leave the process. */
  replace?(requests: readonly ReplaceRequest[], context: PrepareContext): Promise<Replacement[]>;

  /** What left the wallet that Sluice has no record of. Must be cheap when there is nothing. */
  history(query: HistoryQuery): Promise<History>;
}

/** Nobody orders its transactions, or the provider does. */
export interface Sender extends SenderBase {
  readonly ordered: false;
  /** Builds and signs, or forms the provider's request. Nothing that could pay leaves. */
  prepare(payments: readonly Payment[], context: PrepareContext): Promise<Prepared>;
}

/** Sluice chooses the sequence number. */
export interface OrderedSender extends SenderBase {
  readonly ordered: true;
  /** As `Sender.prepare`. The drafts take `nonce` and those after it, with no gap. */
  prepare(payments: readonly Payment[], context: PrepareContext, nonce: number): Promise<Prepared>;
  /** The wallet's next nonce as the chain has it. For reconciliation, never for allocation. */
  nonces(): Promise<{ latest: number; pending: number }>;
}

export type AnySender = Sender | OrderedSender;

/** The code of a `problem` that pauses the lane: a token's issuer has locked the wallet. */
export const TOKEN_LOCKED = 'token_locked';

export interface Capabilities {
  /** The most slots that may be sent and not yet included. */
  maxWindow: number;
  paymentsPerSlot: number;
  /** Absent if it cannot collect, and is then offered no payment that has a `source`. */
  collectionsPerSlot?: number;
  boost: boolean;
  drop: boolean;
  /** A drop can withdraw a request that the provider has not broadcast. */
  cancel: boolean;
  /** Its payments are to come with their Travel Rule data when they are sent. */
  travelRule?: boolean;
  /** Any send may make a new signature, so a resend is withheld as if nothing had arrived. */
  signsAtSend?: boolean;
}

/** By symbol: why a configured token is not what its chain or its provider has. */
export type AssetFaults = ReadonlyMap<string, Reason>;

export interface Balances {
  /** By symbol, for every configured asset that has no fault. */
  units: ReadonlyMap<string, bigint>;
  /** Nothing is paid or booked in these, and the other assets carry on. */
  faults?: AssetFaults;
  /** Comparable with `Inclusion.height`. Null where a balance cannot be pinned to one. */
  height: number | null;
  /** `final` was asked for, and no final reading can be had yet. Nothing is booked from this one. */
  provisional?: true;
  /**
   * Where a wallet pays rent or a provider's sweeps outside any slot: the most native coin that they
   * can have taken since the last reading. A shortfall within this is a network fee, and no finding.
   */
  maxRent?: bigint;
}

export interface PrepareContext {
  /** The lane's live slots, oldest first. */
  live: readonly StoredSlot[];
  /** The `memory` of the last observation that had one. */
  memory: Json;
  /** How many drafts may be returned. */
  room: number;
  /** Native coin that is not promised to a live slot. */
  spareCoin: bigint;
  /** Aborts at the deadline. */
  signal: AbortSignal;
}

/** Each payment is in exactly one draft or one refusal. */
export interface Prepared {
  drafts: Draft[];
  refusals: Refusal[];
}

/** A slot that is not stored yet. One with no payments is upkeep, which the house pays for. */
export interface Draft {
  withdrawalIds: string[];
  nonce: number | null;
  attempt: AttemptDraft;
  data: Json;
}

export type AttemptKind = 'original' | 'boost' | 'drop';

export interface AttemptDraft {
  /** Unique on its network: the transaction's hash, or the provider's idempotency id. */
  key: string;
  txHash: string | null;
  /** The signed bytes or the provider's request. A secret: never logged or shown. */
  payload: string;
  /** The most native coin that the slot can cost with this attempt, beyond the amounts. */
  maxFee: bigint;
}

/** A certain "not sent". */
export interface Refusal {
  withdrawalId: string;
  /**
   * `next`: this lane is only busy, so offer it again at once. `wait`: later, on any lane.
   * `elsewhere`: this lane cannot sign for now. `never`: it cannot be built, and fails for good.
   */
  retry: 'next' | 'wait' | 'elsewhere' | 'never';
  reason: Reason;
}

export interface StoredSlot {
  id: string;
  nonce: number | null;
  /** Those that are still in the slot. */
  payments: readonly Payment[];
  /** Oldest first. */
  attempts: readonly StoredAttempt[];
  data: Json;
  storedAt: number;
}

export interface StoredAttempt extends Omit<AttemptDraft, 'payload'> {
  kind: AttemptKind;
  /** Null for an attempt that was made at the provider, which cannot be sent. */
  payload: string | null;
  providerId: string | null;
  /** The `key` of the attempt that it replaces. */
  replaces: string | null;
  /**
   * How many sends may have taken effect, by any process, counted in a commit before each one.
   * So 1 and a `lastSend` of `not-sent` mean that no send ever did.
   */
  sends: number;
  /** The answer to this process's latest send. Null after a restart. */
  lastSend: (SendResult & { at: number }) | null;
  /** Why it is not being sent again. Only ever set while no send is known to have arrived. */
  withheld?: Obstacle;
  /** A drop that Sluice made to free a withheld slot. Its payments go back to the queue. */
  fillsGap?: boolean;
  /** The withdrawal that an operator asked to drop. Without it, a drop is meant for them all. */
  dropFor?: string;
  storedAt: number;
}

export interface Obstacle {
  reason: Reason;
  /** Unlike a freeze, a pause or a recovery, it may never end. */
  indefinite: boolean;
}

/** `not-sent` is a recognised refusal of this one send. Anything unrecognised is `unknown`. */
export type SendResult =
  | { result: 'sent'; providerId?: string; txHash?: string }
  /** `answered`: the node got it and said no, in words that do not show whether it kept it. */
  | { result: 'not-sent' | 'unknown'; reason: Reason; answered?: true };

export interface Observation {
  /**
   * `unseen`: the newest attempt is not known to be there, so it is sent again.
   * `awaiting-approval`: a person at the provider must act. `queued`: the provider has it and has
   * not broadcast it. `pending`: on the network. `included`: one attempt is in a block.
   * `closed`: nothing more will happen on chain, and every payment has a verdict.
   */
  progress: 'unseen' | 'awaiting-approval' | 'queued' | 'pending' | 'included' | 'closed';
  /** Present when included, and when closed by a transaction. */
  inclusion?: Inclusion;
  /** When included: it is deep enough, and its verdicts are being read just now. */
  verdictsDue?: true;
  /** By withdrawal id. Payments of one slot may get theirs at different times. */
  verdicts?: ReadonlyMap<string, Verdict>;
  /**
   * When closed, or as soon as it is known if some verdicts come before that: all the native coin
   * that left the wallet beyond what was delivered.
   */
  networkFee?: bigint;
  /** When closed: the chain never used the nonce, so the next slot takes it. */
  nonceUnused?: boolean;
  /** A transaction that Sluice did not make took the slot's nonce or inputs. */
  foreignTx?: Outgoing;
  /** What was learnt of stored attempts, and attempts that were made at the provider. */
  attempts?: AttemptUpdate[];
  /** Replaces the slot's `data`. */
  data?: Json;
  /** Replaces the lane's `memory`. Of several in one call, the last counts. */
  memory?: Json;
  /** Why it waits, if that is worth showing. With one, `pending` does not say that it has arrived. */
  reason?: Reason;
}

export interface Inclusion {
  /** The attempt that is in a block. */
  key: string;
  /** Its block, slot or checkpoint. Null where the chain cannot be read. */
  height: number | null;
}

export interface AttemptUpdate {
  key: string;
  txHash?: string;
  providerId?: string;
  /** For a key that is not stored yet. */
  kind?: AttemptKind;
  replaces?: string;
}

export type Verdict =
  /** Final by the chain's `finality`, executed, and credited in full by `transfer`. */
  | {
      kind: 'delivered';
      txHash: string;
      transfer: TransferId;
      proof: JsonObject;
      /** Only for a collection: all of it left its source, and the token kept back this much. */
      withheld?: bigint;
      /** Only for a collection of coin: this much of it paid the source's own fee, or stayed there. */
      unmoved?: bigint;
    }
  /** The slot has not paid this and never can, at the chain's strongest finality. */
  | {
      kind: 'unpaid';
      cause: UnpaidCause;
      reason: Reason;
      proof: JsonObject;
      /** Any payment from the wallet would have failed, so the slot does not count against this. */
      walletFault?: boolean;
    }
  /** Neither can be proved. `mayStillLand` while bytes that Sluice signed could yet pay. */
  | {
      kind: 'unclear';
      reason: Reason;
      mayStillLand: boolean;
      evidence: JsonObject;
      units?: bigint;
      /** In a slot of several payments: the place that its own transfer has, or would have. */
      index?: number;
    };

/**
 * Tried again in a new slot: `lapsed` (expired, displaced, or a passing fault),
 * `insufficient-gas` and `insufficient-liquidity`. The rest end the withdrawal.
 */
export type UnpaidCause =
  | 'lapsed'
  | 'insufficient-gas'
  | 'insufficient-liquidity'
  | 'failed'
  | 'dropped'
  | 'rejected'
  | 'cancelled';

export interface ReplaceRequest {
  slot: StoredSlot;
  /** A boost of a slot that has a drop raises the drop, and is stored as a drop. */
  kind: 'boost' | 'drop';
  /** The most that the new attempt may cost. */
  ceiling: bigint;
}

export type Replacement = { attempt: AttemptDraft } | { refused: Reason };

export interface HistoryQuery {
  /** From the last answer that was stored. Null on a new lane, whose history starts now. */
  cursor: Json;
  /** On an ordered lane, every lower nonce is Sluice's own or already explained. */
  nextNonce: number | null;
  /** What `nonces` answered just before, if it was asked. */
  counted?: { latest: number; pending: number };
  /** Which of these hashes, keys or provider ids belong to a stored attempt. */
  known(ids: readonly string[]): Promise<ReadonlySet<string>>;
}

export interface History {
  unknown: Outgoing[];
  /** The ids of earlier reports that are proved never to pay, or now go by another id. */
  retracted?: string[];
  cursor: Json;
  /** There is more to read: call again with `cursor`. */
  more: boolean;
}

/** A transaction from the wallet, landed or still able to. */
export interface Outgoing {
  /** Its hash, else the provider's id, else `nonce:N` when only the nonce is known. */
  id: string;
  nonce: number | null;
  /** What it paid, collected or may yet pay. Empty if it paid nobody, or if that cannot be read. */
  transfers: (Transfer & { reference: string | null })[];
  /** The payment's reference, where that can be read and the payment cannot. */
  reference?: string;
  /** Where `id` is a provider's, which no chain knows: whether the provider is still at work on it. */
  inFlight?: boolean;
}
