import { DECISION_BUGS } from './decisions.ts';
import { DEPOSIT_BUGS } from './deposits.ts';
import { LANE_BUGS } from './lanes.ts';
import { OPERATION_BUGS } from './operations.ts';

export const BUGS = [...LANE_BUGS, ...DECISION_BUGS, ...DEPOSIT_BUGS, ...OPERATION_BUGS];
