import {
  type Advice,
  adviseOnProblem,
  FREEZE_ADVICE,
  PAUSE_ADVICE,
  STALL_ADVICE,
} from '../../client/advice.ts';
import type { Lane } from '../data/api.ts';
import { formatAge, plural, sentence } from '../ui/format.ts';
import type { Tone } from '../ui/layout.tsx';

const LASTING_SECONDS = 3;

interface Trouble extends Advice {
  tone: Tone;
  /** Follows the lane's name, as in "ethereum:hot-1 is stuck". */
  state: string;
}

/** The worst thing that stops a lane. */
export function troubleOf(lane: Lane): Trouble | null {
  const own = ownTroubleOf(lane);
  if (own) return own;
  if (lane.inRecovery) {
    const why = 'Its chain is in recovery, so it signs nothing.';
    return { tone: 'bad', state: 'waits', why, whatToDo: "Sync the chain's paused lanes." };
  }
  return lane.frozen ? { tone: 'warn', state: 'is frozen', ...FREEZE_ADVICE } : null;
}

/** Less what stops its whole chain. A gap opens and closes in ordinary work, so it must last. */
export function ownTroubleOf(lane: Lane): Trouble | null {
  const { pausedBy, oldestPendingNonce: nonce, oldestPendingAgeSeconds: age } = lane;
  const oldest = nonce === null ? 'Its oldest payment' : `Nonce ${nonce}`;
  if (pausedBy.includes('issuer')) {
    return { tone: 'bad', state: 'is locked', ...PAUSE_ADVICE.issuer };
  }
  if (lane.problem) {
    const why = sentence(lane.problem.message);
    const tone = lane.problem.code === 'not_checked' ? 'warn' : 'bad';
    return { tone, why, ...adviseOnProblem(lane.problem) };
  }
  if (pausedBy.includes('reconciliation')) {
    return { tone: 'bad', state: 'does not match its chain', ...PAUSE_ADVICE.reconciliation };
  }
  if (pausedBy.includes('stuck')) {
    const why = `${oldest} has waited ${formatAge(age ?? 0)} for a block.`;
    return { tone: 'bad', state: 'is stuck', why, whatToDo: progressOf(lane) };
  }
  if (lane.stalledSince) return { tone: 'bad', state: 'is stuck', ...STALL_ADVICE };
  if (pausedBy.includes('gap') && (age ?? 0) >= LASTING_SECONDS) {
    return { tone: 'warn', state: 'has a gap', ...PAUSE_ADVICE.gap };
  }
  if (pausedBy.includes('operator')) {
    const why = 'It signs and boosts nothing by itself.';
    return { tone: 'warn', state: 'was paused by an operator', ...PAUSE_ADVICE.operator, why };
  }
  return null;
}

/** What can be done about it depends on the withdrawal that holds it up. */
function progressOf({ health, replacementAttempts }: Lane): string {
  if (health === 'DROPPING') return 'A drop is racing it. The lane resumes when either lands.';
  return health === 'BOOSTING' ? `It has had ${plural(replacementAttempts, 'boost')}.` : '';
}
