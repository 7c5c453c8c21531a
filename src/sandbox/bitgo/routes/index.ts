import { TrieRouter } from 'hono/router/trie-router';
import { accountRoutes } from './account.ts';
import { approvalRoutes } from './approvals.ts';
import { type Answer, type Call, found, type Route } from './route.ts';
import { sendRoutes } from './sends.ts';
import { transferRoutes } from './transfers.ts';

/** The part of BitGo's v2 API that withdrawals and deposits need. The first match answers. */
const ROUTES: Route[] = [...approvalRoutes, ...accountRoutes, ...transferRoutes, ...sendRoutes];

const router = new TrieRouter<Route>();
for (const route of ROUTES) router.add(route.method, `/api/v2${route.path}`, route);

export async function answerCall(
  method: string,
  url: URL,
  call: Omit<Call, 'params' | 'query'>,
): Promise<Answer> {
  const [route, params] = found(router.match(method, url.pathname)[0][0]);
  return route.answer({ ...call, params: params as Call['params'], query: url.searchParams });
}
