import type { Chain } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { AttemptKind, Obstacle } from '../../core/sender.ts';
import type { Blocks } from './blocks.ts';
import { IN_RECOVERY } from './recovery.ts';
import { CONFIG_MISMATCH, matchesTerms } from './terms.ts';
import { isUrgent, type Withdrawal } from './withdrawal.ts';

/** An unexplained payment that may be a withdrawal's. */
export type Suspect = { txId: string; laneId: number; byReference: boolean };

/** What the database holds against a withdrawal. */
export interface GateFacts {
  id: string;
  version: number;
  frozen: boolean;
  /** A freeze covers its whole chain. */
  chainFrozen: boolean;
  userBlocked: boolean;
  /** It moves money between Sluice's own wallets, and the one that it pays should get none. */
  recipientStopped: boolean;
  recovering: boolean;
  suspect: Suspect | null;
}

export interface Gate {
  chain: Chain;
  blocks: Blocks;
  pausedByOperator: boolean;
}

export const FROZEN: Reason = {
  code: 'frozen',
  message: 'A freeze covers it. It goes on when that is lifted',
};

const PAUSED: Reason = { code: 'lane_paused', message: 'An operator has paused its lane' };

export const RECIPIENT_STOPPED: Reason = {
  code: 'lane_paused',
  message: 'The wallet that it would pay is paused or removed',
};

const POSSIBLY_PAID: Reason = {
  code: 'possibly_paid',
  message: 'A transaction that Sluice has no record of making may have paid it',
};

/** Why an attempt may not be stored, or be sent to a backend that is not known to have had it. */
export function obstacleTo(
  { kind, byOperator }: { kind: AttemptKind; byOperator: boolean },
  withdrawal: Withdrawal,
  gateFacts: GateFacts,
  { chain, blocks, pausedByOperator }: Gate,
): Obstacle | null {
  const untilLifted = (reason: Reason): Obstacle => ({ reason, indefinite: false });
  const indefinitely = (reason: Reason): Obstacle => ({ reason, indefinite: true });
  if (gateFacts.recovering) return untilLifted(IN_RECOVERY);
  const asked = byOperator || (kind === 'original' && isUrgent(withdrawal));
  if (pausedByOperator && !asked) return untilLifted(PAUSED);
  // A drop pays nobody, so only a stop to all automatic signing stands in its way.
  if (kind === 'drop') return gateFacts.chainFrozen && !asked ? untilLifted(FROZEN) : null;

  if (!matchesTerms(chain, withdrawal)) return untilLifted(CONFIG_MISMATCH);
  if (gateFacts.frozen) return untilLifted(FROZEN);
  const block = blocks.reasonAgainst(withdrawal, gateFacts.userBlocked);
  if (block) return indefinitely(block);
  // A boost offers no chance to pay that its original did not.
  if (kind === 'boost') return null;
  if (gateFacts.suspect) return indefinitely(POSSIBLY_PAID);
  return gateFacts.recipientStopped ? indefinitely(RECIPIENT_STOPPED) : null;
}
