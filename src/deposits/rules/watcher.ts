import type { Chain, ChainReader } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';

export const WATCHER_KINDS = ['blocks', 'balances', 'listing', 'incoming'] as const;
export const WATCHER_STATUSES = ['OK', 'BEHIND', 'FAILING'] as const;

/** Longer than a rollup's finalized block stands still in good health. */
const BEHIND_AFTER_MS = 30 * 60_000;

export interface WatcherIdentity {
  chain: string;
  kind: (typeof WATCHER_KINDS)[number];
  provider: string | null;
}

export interface WatcherState extends WatcherIdentity {
  id: string;
  /** When it should next have caught up. */
  dueAt: number;
  problem: Reason | null;
  /** A scan's last block, and how many final ones lie beyond it. */
  height?: number | null;
  lagBlocks?: number | null;
}

/** `idle` is a step that had nothing to do, and so cannot tell whether a problem has gone. */
export type WatcherProgress = 'caught_up' | 'behind' | 'idle';

export type Scanner = ChainReader & Pick<Required<ChainReader>, 'scan'>;

/** Undefined where Sluice cannot scan the chain, or is not to. */
export function scannerOf({ settings, reader }: Chain): Scanner | undefined {
  return settings.scan && reader?.scan ? (reader as Scanner) : undefined;
}

export function watcherIdOf({ chain, kind, provider }: WatcherIdentity): string {
  return [chain, kind, ...(provider === null ? [] : [provider])].join(':');
}

export function lagMsOf({ dueAt }: WatcherState, now: number): number {
  return Math.max(0, now - dueAt);
}

export function statusOf(state: WatcherState, now: number): (typeof WATCHER_STATUSES)[number] {
  if (state.problem) return 'FAILING';
  return lagMsOf(state, now) > BEHIND_AFTER_MS ? 'BEHIND' : 'OK';
}
