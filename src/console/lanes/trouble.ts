import { PAUSE_ADVICE } from '../../client/advice.ts';
import type { Lane } from '../data/api.ts';
import { formatAge, plural } from '../ui/format.ts';
import type { Tone } from '../ui/layout.tsx';

const LASTING_SECONDS = 3;

interface Trouble {
  tone: Tone;
  /** Follows the lane's name, as in "ethereum:hot-1 is stuck". */
  state: string;
  advice: string;
}

/** The worst thing that stops a lane. A gap opens and closes in ordinary work, so it must last. */
export function troubleOf(lane: Lane): Trouble | null {
  const { pausedBy, oldestPendingNonce: nonce, oldestPendingAgeSeconds: age } = lane;
  const oldest = nonce === null ? 'Its oldest payment' : `Nonce ${nonce}`;
  if (pausedBy.includes('reconciliation')) {
    return { tone: 'bad', state: 'does not match its chain', advice: adviceOn('reconciliation') };
  }
  if (pausedBy.includes('stuck')) {
    const waited = `${oldest} has waited ${formatAge(age ?? 0)} for a block.`;
    return { tone: 'bad', state: 'is stuck', advice: `${waited} ${remedyOf(lane)}` };
  }
  if (pausedBy.includes('gap') && (age ?? 0) >= LASTING_SECONDS) {
    return { tone: 'warn', state: 'has a gap', advice: adviceOn('gap') };
  }
  if (pausedBy.includes('operator')) {
    const advice = 'It signs and boosts nothing by itself until it is resumed.';
    return { tone: 'warn', state: 'was paused by an operator', advice };
  }
  return null;
}

function adviceOn(pause: Lane['pausedBy'][number]): string {
  return `${PAUSE_ADVICE[pause].why} ${PAUSE_ADVICE[pause].whatToDo}`;
}

function remedyOf({ health, replacementAttempts }: Lane): string {
  if (health === 'DROPPING') return 'A drop is racing it, and the lane resumes when either lands.';
  if (health !== 'BOOSTING') return PAUSE_ADVICE.stuck.whatToDo;
  return `It has had ${plural(replacementAttempts, 'boost')}, and the lane resumes when one lands.`;
}
