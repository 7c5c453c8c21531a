import type { ChainSettings } from '../../core/chain.ts';

const PARTS = ['chain', 'asset', 'userId'] as const;

/** While it stands, no attempt is stored in its scope. A null part of the scope matches anything. */
export interface Freeze {
  id: number;
  chain: string | null;
  asset: string | null;
  userId: string | null;
  note: string;
  createdBy: string;
  createdAt: number;
  liftedBy: string | null;
  liftedAt: number | null;
}

/** Whether a freeze covers all of a scope. A part that is left out stands for all of its kind. */
export function isFrozen(
  active: readonly Freeze[],
  scope: { chain?: string; asset?: string; userId?: string },
): boolean {
  return active.some((freeze) =>
    PARTS.every((part) => freeze[part] === null || freeze[part] === scope[part]),
  );
}

/** By one freeze, or by one for each of its assets. */
export function isChainFrozen(
  active: readonly Freeze[],
  settings: ChainSettings | undefined,
): boolean {
  if (!settings) return false;
  return [...settings.assets.keys()].every((asset) =>
    isFrozen(active, { chain: settings.id, asset }),
  );
}

/** Whether one withdrawal could be held by both. */
export function overlap(one: Freeze, other: Freeze): boolean {
  return PARTS.every(
    (part) => one[part] === null || other[part] === null || one[part] === other[part],
  );
}
