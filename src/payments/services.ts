import type { Provider } from '../core/provider.ts';
import { routeWith } from '../http/route.ts';
import type { PaymentContext } from './context.ts';

/** What the routes of payments need. */
export interface PaymentServices {
  context: PaymentContext;
  providers: ReadonlyMap<string, Provider>;
}

export const route = routeWith<PaymentServices>();
