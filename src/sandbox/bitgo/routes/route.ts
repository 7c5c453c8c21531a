import type { AccessToken, Scope } from '../access-token.ts';
import type { Enterprise } from '../enterprise.ts';
import { ApiError, type Wallet } from '../model.ts';

export type Answer = [status: number, body: object];

/** What a test may change about how the routes answer. */
export interface RouteSettings {
  /** Changes a build before it is returned, as a compromised service would. */
  tamper(build: Record<string, unknown>): object;
  /** Pages are cut to this size, whatever was asked. */
  maxPageSize: number;
}

export interface Call {
  enterprise: Enterprise;
  token: AccessToken;
  settings: RouteSettings;
  /** The values of the path's `:names`. */
  params: Record<string, string>;
  query: URLSearchParams;
  body: unknown;
}

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Under `/api/v2`. */
  path: string;
  answer(call: Call): Answer | Promise<Answer>;
}

export interface WalletCall extends Call {
  wallet: Wallet;
  /** The path's coin id, or the wallet's own where the path has none. */
  coin: string;
}

/** A route whose path has a `:walletId`, and which needs a scope on that wallet. */
export function walletRoute(
  method: Route['method'],
  path: string,
  scope: Scope,
  answer: (call: WalletCall) => Answer | Promise<Answer>,
): Route {
  return {
    method,
    path,
    answer(call) {
      const { walletId = '', coin: named } = call.params;
      if (named) call.enterprise.networkOf(named);
      const wallet = found(call.enterprise.wallets.get(requireId(walletId, 'InvalidWalletId')));
      const coin = named ?? wallet.network.coin;
      if (!Object.values(wallet.network.refs).includes(coin)) throw notFound();
      call.token.requireScope(scope, wallet);
      return answer({ ...call, wallet, coin });
    },
  };
}

export function requireId(id: string, name: string): string {
  if (/^[0-9a-f]{32}$/.test(id)) return id;
  throw new ApiError(400, name, 'invalid id');
}

export function notFound(status = 404): ApiError {
  return new ApiError(status, 'NotFound', 'not found');
}

export function found<Thing>(thing: Thing | undefined, status?: number): Thing {
  if (thing === undefined) throw notFound(status);
  return thing;
}

/** One page of rows that are in order and start after `prevId`. */
export function pageOf<Row>(
  rows: readonly Row[],
  idOf: (row: Row) => string,
  { query, settings }: Call,
): { page: Row[]; nextBatchPrevId?: string } {
  const limit = Number(query.get('limit') ?? 25);
  if (!(limit >= 1 && limit <= 500)) throw new ApiError(400, 'Invalid', 'invalid limit');
  const page = rows.slice(0, Math.min(limit, settings.maxPageSize));
  const last = page.at(-1);
  return last && rows.length > page.length ? { page, nextBatchPrevId: idOf(last) } : { page };
}
