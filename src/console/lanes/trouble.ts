import { type Advice, PAUSE_ADVICE } from '../../client/advice.ts';
import type { Lane } from '../data/api.ts';
import { formatAge, plural, sentence } from '../ui/format.ts';
import type { Tone } from '../ui/layout.tsx';

const LASTING_SECONDS = 3;

interface Trouble extends Advice {
  tone: Tone;
  /** Follows the lane's name, as in "ethereum:hot-1 is stuck". */
  state: string;
}

/** The worst thing that stops a lane. A gap opens and closes in ordinary work, so it must last. */
export function troubleOf(lane: Lane): Trouble | null {
  const { pausedBy, oldestPendingNonce: nonce, oldestPendingAgeSeconds: age } = lane;
  const oldest = nonce === null ? 'Its oldest payment' : `Nonce ${nonce}`;
  if (lane.problem) {
    const why = sentence(lane.problem.message);
    const whatToDo = 'Mend its endpoint, provider or config. It tries again by itself.';
    return { tone: 'bad', state: 'cannot read its wallet', why, whatToDo };
  }
  if (pausedBy.includes('reconciliation')) {
    return { tone: 'bad', state: 'does not match its chain', ...PAUSE_ADVICE.reconciliation };
  }
  if (pausedBy.includes('stuck')) {
    const why = `${oldest} has waited ${formatAge(age ?? 0)} for a block.`;
    return { tone: 'bad', state: 'is stuck', why, whatToDo: remedyOf(lane) };
  }
  if (pausedBy.includes('gap') && (age ?? 0) >= LASTING_SECONDS) {
    return { tone: 'warn', state: 'has a gap', ...PAUSE_ADVICE.gap };
  }
  if (pausedBy.includes('operator')) {
    const why = 'It signs and boosts nothing by itself.';
    return { tone: 'warn', state: 'was paused by an operator', ...PAUSE_ADVICE.operator, why };
  }
  return null;
}

function remedyOf({ health, replacementAttempts }: Lane): string {
  if (health === 'DROPPING') return 'A drop is racing it. The lane resumes when either lands.';
  if (health !== 'BOOSTING') return PAUSE_ADVICE.stuck.whatToDo;
  return `It has had ${plural(replacementAttempts, 'boost')}. The lane resumes once it is in.`;
}
