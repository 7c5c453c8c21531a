import { routeWith } from '../http/route.ts';
import type { Keys } from './actions/keys.ts';
import type { PolicyContext } from './context.ts';

/** What the policy's routes need. */
export interface PolicyServices {
  context: PolicyContext;
  keys: Keys;
}

export const route = routeWith<PolicyServices>();
