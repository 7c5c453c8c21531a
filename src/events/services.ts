import { type BaseServices, routeWith } from '../http/route.ts';
import type { Subscription } from './rules/webhook.ts';

/** What the routes of events need. */
export interface EventServices extends BaseServices {
  receivers: readonly Subscription[];
}

export const route = routeWith<EventServices>();
