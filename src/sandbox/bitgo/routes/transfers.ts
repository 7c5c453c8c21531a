import { ApiError, heightOf, type Transfer } from '../model.ts';
import { hasTransfer, transferView } from '../views.ts';
import {
  type Answer,
  found,
  pageOf,
  type Route,
  requireId,
  type WalletCall,
  walletRoute,
} from './route.ts';

const TRANSFERS = '/:coin/wallet/:walletId/transfer';
const HIDDEN_BY_DEFAULT = ['pendingApproval', 'rejected'];
const STATES = [
  ...HIDDEN_BY_DEFAULT,
  ...['confirmed', 'failed', 'initialized', 'removed', 'replaced', 'signed', 'unconfirmed'],
];

export const transferRoutes: Route[] = [
  walletRoute('GET', TRANSFERS, 'wallet_view', list),
  walletRoute('GET', `${TRANSFERS}/sequenceId/:sequenceId`, 'wallet_view', (call) =>
    single(call, ({ sequenceId }) => sequenceId === call.params.sequenceId),
  ),
  walletRoute('GET', `${TRANSFERS}/:id`, 'wallet_view', (call) => {
    const wanted = requireId(call.params.id ?? '', 'InvalidTransferId');
    return single(call, ({ id }) => id === wanted);
  }),
];

function single(call: WalletCall, test: (transfer: Transfer) => boolean): Answer {
  const { quirks } = call.enterprise;
  const transfer = found(transfersOf(call, false).find(test), quirks.notFoundStatus);
  return [transfer.inclusion ? 200 : 206, transferView(transfer, quirks)];
}

function list(call: WalletCall): Answer {
  const { query, enterprise, coin } = call;
  const states = query.getAll('state');
  if (states.some((state) => !STATES.includes(state))) {
    throw new ApiError(400, 'Invalid', 'invalid state');
  }
  const since = Date.parse(query.get('dateGte') ?? '1970-01-01');
  const matches = (one: Transfer): boolean =>
    (states.length > 0 ? states.includes(one.state) : !HIDDEN_BY_DEFAULT.includes(one.state)) &&
    one.type === (query.get('type') ?? one.type) &&
    one.updatedAt >= since &&
    (query.get('includeRbf') === 'true' || !isUnsettledReplacement(one));

  // A page goes on from where `prevId` is now, so a transfer that confirms moves between pages.
  const rank = (one: Transfer): string =>
    query.get('sortBy') === 'id' ? one.id : `${String(heightOf(one)).padStart(9, '0')}-${one.id}`;
  const sorted = transfersOf(call, query.get('allTokens') === 'true').sort((a, b) =>
    rank(a) < rank(b) ? 1 : -1,
  );
  const prevId = query.get('prevId');
  if (prevId !== null) requireId(prevId, 'Invalid');
  const rest = sorted.slice(sorted.findIndex(({ id }) => id === prevId) + 1).filter(matches);
  const { page, ...next } = pageOf(rest, ({ id }) => id, call);
  const transfers = page.map((one) => transferView(one, enterprise.quirks));
  return [200, { coin, transfers, ...next }];
}

function transfersOf({ enterprise, wallet, coin }: WalletCall, allTokens: boolean): Transfer[] {
  return enterprise.transfers.filter(
    (one) =>
      one.wallet === wallet &&
      (allTokens || one.coin === coin) &&
      hasTransfer(one, enterprise.quirks),
  );
}

/** The spec does not say which side of a fee change `includeRbf` adds, so it adds both. */
function isUnsettledReplacement({ inclusion, replaces, replacedBy }: Transfer): boolean {
  return !inclusion && (replaces ?? replacedBy) !== null;
}
