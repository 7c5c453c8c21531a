import { type Condition, isSignerFault, type Lane, problemOf } from './lane.ts';

export const LANE_ACTIONS = ['pause', 'resume', 'sync', 'sweep'] as const;
export type LaneAction = (typeof LANE_ACTIONS)[number];

/** With these its driver is not there to ask, or cannot look at the chain first. */
const UNANSWERING = ['not_driven', 'not_checked', 'backend_unavailable', 'endpoint_unavailable'];

function takesCommands(lane: Lane): boolean {
  return !UNANSWERING.includes(problemOf(lane)?.code ?? '');
}

export function signsOnCommand(lane: Lane): boolean {
  return takesCommands(lane) && !(lane.problem && isSignerFault(lane.problem));
}

/** Those that would be taken, and would change something. `recovering` has its chain's unsynced lanes. */
export function possibleLaneActions(lane: Lane, recovering: readonly number[]): LaneAction[] {
  const possible = {
    pause: !lane.pausedByOperator,
    resume: lane.pausedByOperator,
    sync: takesCommands(lane) && (lane.unreconciled || recovering.includes(lane.id)),
    sweep: signsOnCommand(lane) && lane.abilities?.sweep && recovering.length === 0,
  };
  return LANE_ACTIONS.filter((action) => possible[action]);
}

/** Whether a live slot may be out of a block, as far as its lane's stored condition shows. */
export function isAwaited(
  { nonce, storedAt }: { nonce: number | null; storedAt: number },
  { oldestPendingAt, oldestPendingNonce }: Condition,
): boolean {
  if (oldestPendingAt === null) return false;
  return nonce === null ? storedAt >= oldestPendingAt : nonce >= (oldestPendingNonce ?? 0);
}
