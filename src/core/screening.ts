import type { Chain } from './chain.ts';
import type { Reason } from './errors.ts';
import type { JsonObject } from './json.ts';

/** The reason's code when something that must be asked cannot be. */
export const SCREENING_UNAVAILABLE = 'screening_unavailable';

/** The other party to a transfer: a withdrawal's destination, or a deposit's source. */
export type ScreeningSubject = {
  /** The same at every try, so that a screener can recognise a repeat. */
  id: string;
  userId: string;
  chain: string;
  asset: string;
  /** At the ledger's scale. */
  amount: bigint;
  /** When Sluice first saw the transfer. */
  at: number;
} & (
  | { direction: 'withdrawal'; address: string; memo: string | null }
  | {
      direction: 'deposit';
      /** Null where the chain or the provider does not say who sent it. */
      address: string | null;
      txHash: string;
      /** The address that the deposit reached. */
      recipient: string;
    }
);

export type WithdrawalSubject = Extract<ScreeningSubject, { direction: 'withdrawal' }>;

/** `details` are for approvers alone: never put them in an event, a log or a saga's history. */
export type ScreenerAnswer = { verdict: 'clear' } | { verdict: 'hit'; details: JsonObject };

/** Every call is safe to repeat, has a deadline, and throws only a `BackendError`. */
export interface Screener {
  /** Announces the subject, and returns the ticket to poll with. */
  register(subject: ScreeningSubject): Promise<string>;
  /** Null while the screener has not decided. */
  poll(subject: ScreeningSubject, ticket: string): Promise<ScreenerAnswer | null>;
  /** Present where it goes on watching a withdrawal that it screened, once that is paid. */
  reportPaid?(subject: WithdrawalSubject, txHash: string): Promise<void>;
  /** For `sluice check`: proves that it would screen each of the chain's assets for this address. */
  check?(chain: Chain, address: string): Promise<void>;
}

export interface BlockedList {
  /** Changes with the list's content. */
  readonly version: string;
  /** Why the file could not be read when it last changed. What was blocked before stays blocked. */
  readonly problem: string | null;
  /** What the file may not do as its author meant, such as an address that is commented out. */
  readonly warnings: readonly string[];
  readonly size: number;
  /** Takes any spelling of the address. Does no I/O. */
  has(chain: string, address: string): boolean;
}

/** Everything that has a say on a subject. With none of it configured, every subject is clear. */
export interface Screening {
  screeners: readonly { name: string; chains: readonly string[]; screener: Screener }[];
  blocked: BlockedList | null;
  /** How long to wait before asking again. */
  intervalMs: number;
}

/** What each screener, by name, has said so far. Store it, and hand it to the next round. */
export type ScreeningProgress = Record<string, { ticket: string; finding: ScreenerAnswer | null }>;

export type Hit = { screener: string; details: JsonObject };

export type Screened = { progress: ScreeningProgress } & (
  | { verdict: 'clear' }
  | { verdict: 'hit'; hits: Hit[] }
  /** `outage` is set if a screener could not be asked, and is safe to show. */
  | { verdict: 'pending'; outage: Reason | null }
);

/**
 * A subject is clear only when every screener has said so, which makes an outage no pass. A hit
 * also waits for the rest, so that whoever overrules it has seen all that there is to see.
 */
export function combineAnswers(
  names: readonly string[],
  progress: ScreeningProgress,
  outage: Reason | null,
): Screened {
  const hits: Hit[] = [];
  for (const screener of names) {
    const finding = progress[screener]?.finding;
    if (!finding) return { verdict: 'pending', outage, progress };
    if (finding.verdict === 'hit') hits.push({ screener, details: finding.details });
  }
  return hits.length > 0 ? { verdict: 'hit', hits, progress } : { verdict: 'clear', progress };
}
