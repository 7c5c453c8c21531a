import { TrieRouter } from 'hono/router/trie-router';
import { z } from 'zod';
import type { LocalRequest } from '../../faults.ts';
import type { Scope } from '../access-token.ts';
import { ApiError, isFrozen, newId } from '../model.ts';
import { read } from '../requests.ts';
import { addressView, labelIn, listAddresses } from '../routes/addresses.ts';
import { type Answer, type Call, found, pageOf } from '../routes/route.ts';
import { readIntent } from './intents.ts';
import { type MpcWallet, refsOf, type TxRequest } from './model.ts';
import { cosign } from './signing.ts';
import type { TxRequests } from './tx-requests.ts';
import { requestView, transferView, walletView } from './views.ts';

interface MpcCall extends Call {
  requests: TxRequests;
  wallet: MpcWallet;
}

type MpcRoute = [method: string, path: string, scope: Scope, (call: MpcCall) => Promise<Answer>];

const REQUESTS = '/wallet/:walletId/txrequests';
const TRANSACTION = `${REQUESTS}/:id/transactions/0`;

const share = z.object({ from: z.literal('user'), to: z.literal('bitgo'), share: z.string() });
const bodies = {
  create: z.object({
    apiVersion: z.literal('full'),
    intent: z.looseObject({ intentType: z.string(), sequenceId: z.string().optional() }),
    idempotencyKey: z.string().optional(),
    preview: z.boolean().optional(),
  }),
  cancel: z.object({ state: z.literal('canceled'), cancellationReason: z.string().optional() }),
  rebuild: z.object({ txRequestIds: z.array(z.string()) }),
  commit: z.object({ commitmentShare: share, encryptedSignerShare: share }),
  share: z.object({ signatureShare: share }),
  sign: z.object({
    type: z.string(),
    signatureShares: z.tuple([share]),
    signerGpgPublicKey: z.string(),
  }),
};

const ROUTES: MpcRoute[] = [
  ['GET', '/:coin/wallet/:walletId', 'wallet_view', showWallet],
  ['GET', '/:coin/wallet/:walletId/transfer', 'wallet_view', listTransfers],
  ['GET', '/:coin/wallet/:walletId/addresses', 'wallet_view', listAddresses],
  ['POST', '/:coin/wallet/:walletId/address', 'wallet_view', createAddress],
  ['GET', REQUESTS, 'wallet_view', listRequests],
  ['POST', `${REQUESTS}/:id/transfers`, 'wallet_view', createTransfer],
  ['POST', REQUESTS, 'wallet_spend', create],
  ['PUT', `${REQUESTS}/:id`, 'wallet_spend', cancel],
  ['POST', `${REQUESTS}/rebuild`, 'wallet_spend', rebuild],
  ['POST', `${TRANSACTION}/commit`, 'wallet_spend', commit],
  ['POST', `${TRANSACTION}/signatureshares`, 'wallet_spend', takeShare],
  ['POST', `${TRANSACTION}/sign`, 'wallet_spend', sign],
  ['POST', `${TRANSACTION}/send`, 'wallet_spend', send],
];

const router = new TrieRouter<MpcRoute>();
for (const route of ROUTES) router.add(route[0], `/api/v2${route[1]}`, route);

export function answerForWallet(
  method: string,
  url: URL,
  call: Omit<MpcCall, 'params' | 'query'>,
): Promise<Answer> {
  const [[, , scope, answer], params] = found(router.match(method, url.pathname)[0][0]);
  call.token.requireScope(scope, call.wallet);
  if (method === 'POST' && scope === 'wallet_spend' && isFrozen(call.wallet)) {
    throw new ApiError(403, 'Forbidden', 'wallet is frozen, cannot spend');
  }
  return answer({ ...call, params: params as Call['params'], query: url.searchParams });
}

/** Whether it is a POST that can pay nothing: a preview, or a step before the last of signing. */
export function cannotPay({ path, body }: LocalRequest): boolean {
  const early = /"preview":true|"signerShare"|round[12]Input/.test(body.toString());
  return path.includes('/txrequests') && (early || /\/(rebuild|commit|transfers)$/.test(path));
}

async function showWallet({ requests, wallet, params }: MpcCall): Promise<Answer> {
  const [symbol] = found(Object.entries(refsOf(wallet.chain)).find(([, id]) => id === params.coin));
  return [200, await walletView(requests, wallet, symbol)];
}

async function createAddress(call: MpcCall): Promise<Answer> {
  const { chain, key, receiveAddresses } = call.wallet;
  if (!('cosign' in key)) throw new ApiError(400, 'Invalid', 'the stand-in derives only hot keys');
  const index = receiveAddresses.length + 1;
  const address = chain.addressOf(key.publicKeyAt(`m/${index}`));
  const made = { id: newId(), address, index, label: labelIn(call) };
  receiveAddresses.push(made);
  return [200, addressView(call, made)];
}

/** The stand-in indexes no deposits to these wallets. */
async function listTransfers(call: MpcCall): Promise<Answer> {
  const { requests, wallet, query } = call;
  const since = Date.parse(query.get('dateGte') ?? '1970-01-01');
  const all = (query.get('type') === 'receive' ? [] : requests.of(wallet))
    .flatMap((request) => (request.transfer ? { request, transfer: request.transfer } : []))
    .filter(
      ({ request }) => query.has('allTokens') || request.order.symbol === wallet.chain.local.coin,
    )
    .filter(({ request, transfer }) => transfer.listed && request.updatedAt >= since)
    .sort((a, b) => (a.transfer.id < b.transfer.id ? 1 : -1));
  const rest = all.slice(all.findIndex(({ transfer }) => transfer.id === query.get('prevId')) + 1);
  const { page, ...next } = pageOf(rest, ({ transfer }) => transfer.id, call);
  const transfers = page.map(({ request, transfer }) => transferView(request, transfer));
  return [200, { coin: wallet.chain.coin, transfers, ...next }];
}

async function listRequests(call: MpcCall): Promise<Answer> {
  const { requests, wallet, query } = call;
  const since = Date.parse(query.get('dateGte') ?? '1970-01-01');
  const passes = (filter: string, name = ''): boolean =>
    !query.has(filter) || query.getAll(filter).includes(name);
  const all = requests.of(wallet);
  if (query.get('sortDirection') === 'DESC') all.reverse();
  const rest = all
    .slice(all.findIndex(({ cursor }) => cursor === query.get('prevId')) + 1)
    .filter((one) => passes('txRequestIds', one.id) && passes('sequenceIds', one.intent.sequenceId))
    .filter((one) => passes('idempotencyKeys', one.idempotencyKey) && one.updatedAt >= since);
  const { page, ...next } = pageOf(rest, ({ cursor }) => cursor, call);
  const txRequests = page.flatMap((request) => [
    ...(query.get('latest') === 'true' ? [] : request.versions).map((_, at) =>
      requestView(request, at + 1),
    ),
    requestView(request),
  ]);
  return [200, { txRequests, ...next }];
}

async function createTransfer(call: MpcCall): Promise<Answer> {
  const request = requestIn(call);
  if (!request.transfer) throw new ApiError(400, 'Invalid', 'the request is not signed');
  request.transfer.listed = true;
  return [200, transferView(request, request.transfer)];
}

async function create({ requests, wallet, body, token, enterprise }: MpcCall): Promise<Answer> {
  const asked = read(bodies.create, body);
  const creating = () => requests.create(wallet, asked);
  if (asked.preview) return [200, requestView(await creating())];
  const { order, replaces } = readIntent(wallet, asked.intent, requests.of(wallet));
  const spent = {
    coin: refsOf(wallet.chain)[order.symbol] ?? '',
    units: replaces ? 0n : order.units,
  };
  return [200, requestView(await token.spend(spent, enterprise.quirks, creating))];
}

async function cancel(call: MpcCall): Promise<Answer> {
  const request = requestIn(call);
  call.requests.cancel(request, read(bodies.cancel, call.body).cancellationReason);
  return [200, requestView(request)];
}

async function rebuild(call: MpcCall): Promise<Answer> {
  const named = read(bodies.rebuild, call.body).txRequestIds.map((id) => requestIn(call, id));
  for (const request of named) await call.requests.rebuild(request);
  return [200, named.map((request) => requestView(request))];
}

async function commit(call: MpcCall): Promise<Answer> {
  const { commitmentShare, encryptedSignerShare } = read(bodies.commit, call.body);
  const message = { share: commitmentShare.share, attachment: encryptedSignerShare.share };
  const answer = await cosign(requestIn(call), 'commit', message);
  return [
    200,
    { commitmentShare: { type: 'commitment', from: 'bitgo', to: 'user', share: answer } },
  ];
}

/** The older protocol has no call to send: its last share does that too. */
async function takeShare(call: MpcCall): Promise<Answer> {
  const request = requestIn(call);
  const { signatureShare } = read(bodies.share, call.body);
  await cosign(request, 'signatureshares', { share: signatureShare.share, attachment: '' });
  if (request.signature) await call.requests.deliver(request);
  return [201, signatureShare];
}

async function sign(call: MpcCall): Promise<Answer> {
  const request = requestIn(call);
  const { type, signatureShares, signerGpgPublicKey: attachment } = read(bodies.sign, call.body);
  await cosign(request, `sign ${type}`, { share: signatureShares[0].share, attachment });
  return [200, requestView(request)];
}

async function send(call: MpcCall): Promise<Answer> {
  const request = requestIn(call);
  await call.requests.deliver(request);
  return [200, requestView(request)];
}

function requestIn({ requests, wallet, params }: MpcCall, id = params.id): TxRequest {
  return found(requests.of(wallet).find((request) => request.id === id));
}
