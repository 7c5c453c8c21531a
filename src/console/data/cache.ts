import { QueryClient } from '@tanstack/react-query';

/** `useLive` decides when to read again, so nothing here retries or refetches by itself. */
export const cache = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
    // By default a decision made offline would be queued, and sent when nobody expects it.
    mutations: { networkMode: 'always' },
  },
});
