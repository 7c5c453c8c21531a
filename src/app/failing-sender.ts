import type { BackendError } from '../core/errors.ts';
import type { Sender } from '../core/sender.ts';

/** For a lane with no address to watch. It never passes its check, and so shows why. */
export function failingSender(address: string, error: BackendError): Sender {
  const fail = (): Promise<never> => Promise.reject(error);
  return {
    ordered: false,
    address,
    account: null,
    capabilities: () => ({
      maxWindow: 0,
      paymentsPerSlot: 0,
      boost: false,
      drop: false,
      cancel: false,
    }),
    available: () => false,
    check: fail,
    balances: fail,
    quote: fail,
    prepare: fail,
    send: fail,
    observe: fail,
    history: fail,
  };
}
