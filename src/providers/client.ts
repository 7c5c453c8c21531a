import { BackendError, type Reason } from '../core/errors.ts';
import type { Json } from '../core/json.ts';
import type { Asset, Payment } from '../core/payment.ts';
import type { AssetFaults, Capabilities, StoredAttempt, UnpaidCause } from '../core/sender.ts';
import type { ProviderRecord } from './record.ts';
import type { Throttle } from './throttle.ts';

/**
 * One wallet at one provider, on one chain: all that `ProviderSender` needs. Every call goes
 * through `throttle`, and only a `BackendError` leaves.
 */
export interface ProviderClient {
  readonly account: string;
  readonly throttle: Throttle;
  /** `maxWindow` should be no more than can be sent within the rate limit and one timeout. */
  capabilities(): Omit<Capabilities, 'paymentsPerSlot'>;
  check(): Promise<void>;
  /** The tokens that the provider has otherwise than the config, as `check` found. No I/O. */
  assetFaults?(): AssetFaults;
  /** As `Sender.setupFaults`. */
  setupFaults?(): Promise<string[]>;
  /** By symbol, for every configured asset. */
  balances(view: 'spendable' | 'final'): Promise<Map<string, bigint>>;
  /** What the wallet lately paid the network to sweep its own addresses, as `list` showed. */
  sweepFees?(): bigint;
  /** About the most native coin that the wallet itself pays for one payment. Must be cached. */
  quote(asset: Asset): Promise<bigint>;

  /**
   * Forms a request's `body`, and sends nothing that could pay. A `Declined` with the code
   * `provider_rejected` fails the payment for good, and any other error makes it wait.
   */
  form(order: Order): Promise<{ body: Json; maxFee: bigint }>;
  /**
   * Hands over a stored request; safe to repeat. Gives the provider's id for the transaction, if
   * it says: a duplicate or a cancel has none. A recognised refusal throws a `Declined`.
   */
  submit(request: ProviderRequest, payment: Payment): Promise<{ providerId?: string }>;
  /** By `providerId` where there is one, else by `key`. Null only if the provider says "none". */
  find(ids: {
    key: string;
    providerId: string | null;
    asset?: Asset;
  }): Promise<ProviderRecord | null>;
  /** A page of what the wallet paid or collected on this chain, created at `since` or later. */
  list(since: number, page: string | null): Promise<RecordPage>;
  /** Requests that can still pay and that `list` may leave out. Only history reads them. */
  unlisted?(): Promise<ProviderRecord[]>;
}

export interface RecordPage {
  records: ProviderRecord[];
  next: string | null;
}

export type Order =
  | { action: 'pay'; key: string; payment: Payment; ceiling: bigint | null }
  | {
      /** `cancel` withdraws a request that is not broadcast. The others take the same nonce. */
      action: 'boost' | 'drop' | 'cancel';
      key: string;
      payment: Payment;
      ceiling: bigint;
      target: ProviderRecord;
      /** The `maxFee` of the slot's latest attempt that has one. */
      previousFee: bigint;
      /** The `body` of the slot's latest stored request. */
      previousBody?: Json;
    };

/** An attempt's payload. */
export interface ProviderRequest {
  action: Order['action'];
  /** The idempotency id. */
  key: string;
  /** What it replaces or cancels. */
  target: { id: string; txHash: string | null } | null;
  body: Json;
}

export function requestOf(attempt: StoredAttempt): ProviderRequest | null {
  return attempt.payload === null ? null : (JSON.parse(attempt.payload) as ProviderRequest);
}

/** How a slot ends when its only send was declined and a look-up finds nothing. */
const DECLINE_CAUSES = {
  provider_rejected: 'rejected',
  insufficient_gas: 'insufficient-gas',
  insufficient_liquidity: 'insufficient-liquidity',
  /** A fault of this request just now, such as its fee, which a later try may not have. */
  provider_declined: 'lapsed',
  /** The wallet can pay nobody: it is locked, lacks a permission, or its signer is broken. */
  wallet_refused: 'lapsed',
} as const satisfies Record<string, UnpaidCause>;

export type DeclineCode = keyof typeof DECLINE_CAUSES;

/**
 * Whether a refusal would meet any payment from the wallet. As the code of a `Declined` from `form`
 * or `submit`, or of a stopped record's reason, it rests the lane and costs the withdrawal no slot.
 */
export function concernsWallet({ code }: Reason): boolean {
  return code === 'wallet_refused' || code === 'insufficient_gas';
}

/** A recognised refusal: this one call certainly created nothing. */
export class Declined extends BackendError {
  constructor(code: DeclineCode, message: string) {
    super(code, message);
  }
}

/** Undefined for a passing refusal, such as a rate limit, after which the same id is sent again. */
export function declineCause(code: string): UnpaidCause | undefined {
  return Object.hasOwn(DECLINE_CAUSES, code) ? DECLINE_CAUSES[code as DeclineCode] : undefined;
}
