import type { Reason } from '../../core/errors.ts';
import type { StoredAttempt } from '../../core/sender.ts';
import type { Abilities } from './lane.ts';

export const REPLACEMENTS = ['boost', 'drop'] as const;
export type ReplacementKind = (typeof REPLACEMENTS)[number];

export interface Attempt extends Pick<StoredAttempt, 'kind' | 'txHash'> {
  fillsGap?: boolean | null;
  dropFor?: string | null;
}

type Attempts = readonly Attempt[];
type Able = Omit<Abilities, 'sweep'>;

/** After a drop, a boost raises the drop. */
export function kindAfter(attempts: Attempts, asked: ReplacementKind): ReplacementKind {
  return attempts.at(-1)?.kind === 'drop' ? 'drop' : asked;
}

/** Why a backend cannot do that to a slot which is not in a block. */
export function refusalToReplace(
  asked: ReplacementKind,
  attempts: Attempts,
  able: Able,
): Reason | null {
  const refuse = (message: string): Reason => ({ code: 'not_replaceable', message });
  const atProvider = able.cancel && attempts.every(({ txHash }) => txHash === null);
  if (atProvider && asked === 'drop') return null;
  if (!able[asked] || !able[kindAfter(attempts, asked)])
    return refuse(`Its backend cannot ${asked}`);
  return atProvider ? refuse('The provider has not broadcast it yet') : null;
}

/** A drop takes its whole slot. Those that it was not meant for go back to the queue. */
export function isMeantFor({ fillsGap, dropFor }: Attempt, withdrawalId: string): boolean {
  return !fillsGap && (dropFor ?? withdrawalId) === withdrawalId;
}

/** Dropping one withdrawal again would only raise the drop, as a boost does. */
export function replacementsFor(
  withdrawalId: string,
  attempts: Attempts,
  able: Able,
): ReplacementKind[] {
  const dropped = attempts.some((one) => one.kind === 'drop' && isMeantFor(one, withdrawalId));
  return REPLACEMENTS.filter(
    (kind) => !refusalToReplace(kind, attempts, able) && !(kind === 'drop' && dropped),
  );
}
