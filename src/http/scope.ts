import { Problem } from './problem.ts';
import type { Role, Scope } from './roles.ts';
import type { Call, Route } from './route.ts';

export function isLimited({ chains, assets }: Call['caller']): boolean {
  return chains !== undefined || assets !== undefined;
}

/** Keeps a key that is limited to some chains or assets from reading or acting on others. */
export async function checkScope<Services>(
  route: Route<Services>,
  call: Parameters<Route<Services>['handle']>[0],
): Promise<void> {
  if (!isLimited(call.caller)) return;
  const filters: Scope = route.method === 'get' ? call.query : {};
  for (const scope of (await route.scopes?.(call)) ?? [filters]) {
    const limit = limitPassedBy(scope, call.caller);
    if (!limit) continue;
    const message = `This key is limited to ${limit.join(', ')}, and the request reaches further`;
    throw new Problem(403, 'out_of_scope', message);
  }
}

/** Whether a route for these roles would let the key act on a scope. */
export function mayAct(caller: Call['caller'], roles: readonly Role[], scope: Scope = {}): boolean {
  return roles.some((role) => caller.roles.includes(role)) && !limitPassedBy(scope, caller);
}

function limitPassedBy(
  { chain = '', asset = '' }: Scope,
  { chains, assets }: Call['caller'],
): readonly string[] | undefined {
  if (chains && !chains.includes(chain)) return chains;
  return assets && !assets.includes(asset) ? assets : undefined;
}
