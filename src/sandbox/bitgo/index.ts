import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LocalEvm } from '../evm/index.ts';
import {
  Faults,
  jsonReply,
  type LocalEndpoint,
  type LocalReply,
  type LocalRequest,
  serveWithFaults,
} from '../faults.ts';
import type { LocalPayment } from '../local-chain.ts';
import { recordTraffic } from '../traffic.ts';
import { AccessToken } from './access-token.ts';
import { isAuthentic, signedReply } from './authentication.ts';
import { Enterprise } from './enterprise.ts';
import { EvmNetwork } from './evm-network.ts';
import { newUserKey } from './keychain.ts';
import { ApiError, type Network, newId, type Transfer, type Wallet } from './model.ts';
import { cannotPay, LocalMpc } from './mpc/index.ts';
import { answerCall } from './routes/index.ts';
import type { RouteSettings } from './routes/route.ts';
import { SimulatedNetwork } from './simulated-network.ts';
import { Webhooks } from './webhooks.ts';

export { SimulatedNetwork } from './simulated-network.ts';

export interface BitgoOptions {
  /** The provider's name in the config. */
  name?: string;
  /** The chain that wallets are on unless they name another. */
  evm?: LocalEvm;
  /** BitGo's own is 360. */
  requestsPerMinute?: number;
}

export interface WalletOptions extends Partial<Pick<Wallet, 'type' | 'multisigType'>> {
  network?: Network;
}

interface BitgoWallet {
  ref: string;
  address: string;
  /** The wallet's section of a config. */
  config: Record<string, string>;
}

const WORK_EVERY_MS = 100;
const SPENDING_LIMIT = 10n ** 30n;

/** A stand-in for BitGo on loopback. Close it before the chains that it pays on. */
export async function startBitgo(options: BitgoOptions = {}): Promise<LocalBitgo> {
  const faults = new Faults();
  const service = recordTraffic('bitgo', {
    kindOf: (request) =>
      request.method === 'GET' || request.path.endsWith('/build') || cannotPay(request)
        ? 'read'
        : 'send',
    answer: (request): Promise<LocalReply> => bitgo.answer(request),
  });
  const endpoint: LocalEndpoint = await serveWithFaults(
    { ...service, answer: async (request) => bitgo.garble(await service.answer(request), request) },
    faults,
  );
  const bitgo: LocalBitgo = new LocalBitgo(endpoint, options);
  return bitgo;
}

export class LocalBitgo {
  readonly name: string;
  /** The provider's section of a config. */
  readonly config: Readonly<Record<string, string>>;
  readonly faults: Faults;
  /** Scopes, allowed addresses and spending limits. */
  readonly token = new AccessToken();
  readonly accessToken = this.token.secret;
  readonly webhooks = new Webhooks(`wh${randomBytes(24).toString('hex')}`);
  /** Transfers, policy and quirks. */
  readonly enterprise = new Enterprise((transfer) => this.webhooks.notify(transfer));
  readonly routes: RouteSettings = { tamper: (build) => build, maxPageSize: 500 };
  readonly evm: EvmNetwork | undefined;
  /** MPC wallets, which have transaction requests and rules of their own. */
  readonly mpc: LocalMpc;
  /** Changes each reply after it is signed. */
  garble: (reply: LocalReply, request: LocalRequest) => LocalReply = (reply) => reply;
  requestsPerMinute: number;

  readonly #endpoint: LocalEndpoint;
  readonly #closing = new AbortController();
  readonly #working: Promise<void>;
  readonly #recentCalls: number[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(endpoint: LocalEndpoint, options: BitgoOptions) {
    this.name = options.name ?? 'bitgo';
    this.evm = options.evm && new EvmNetwork(options.evm);
    this.mpc = new LocalMpc({ name: this.name, token: this.token, alone: this.#alone.bind(this) });
    this.requestsPerMinute = options.requestsPerMinute ?? 60_000;
    this.faults = endpoint.faults;
    this.config = {
      type: 'bitgo',
      environment: 'custom',
      url: endpoint.url,
      accessToken: this.accessToken,
      webhookSecret: this.webhooks.secret,
      requestsPerMinute: String(Math.floor((this.requestsPerMinute * 5) / 6)),
      feeChangeAfter: '0s',
    };
    this.#endpoint = endpoint;
    this.#working = this.#keepWorking();
  }

  /** A chain's section of a config, with BitGo's coin ids added to its assets' `refs`. */
  withRefs(
    chain: Readonly<Record<string, unknown>>,
    on?: Pick<Network, 'refs'>,
  ): Record<string, unknown> {
    const { refs } = on ?? this.#network(undefined);
    const assets = Object.entries(chain.assets as Record<string, { refs?: object }>).map(
      ([symbol, asset]) => [
        symbol,
        { ...asset, refs: { ...asset.refs, [this.name]: refs[symbol] } },
      ],
    );
    return { ...chain, assets: Object.fromEntries(assets) };
  }

  /** An empty wallet: hot on the EVM chain, and custodial on any other, unless `type` is given. */
  createWallet(options: WalletOptions = {}): Promise<BitgoWallet> {
    const network = this.#network(options.network);
    const { type = network.contractWallets ? 'hot' : 'custodial', multisigType = 'onchain' } =
      options;
    const passphrase = type === 'hot' ? randomBytes(18).toString('base64url') : null;
    return this.#alone(async () => {
      const [id, key] = [newId(), newUserKey(passphrase)];
      const address = await network.open(key.userKey);
      this.enterprise.wallets.set(id, {
        ...{ id, network, address, type, multisigType, ...key },
        ...{ nextContractSequenceId: 1, receiveAddresses: [], frozenUntil: null },
        permissions: ['spend', 'view'],
      });
      for (const coin of Object.values(network.refs)) this.token.setLimit(coin, SPENDING_LIMIT);
      const config = { backend: this.name, ref: id, address, ...(passphrase && { passphrase }) };
      return { ref: id, address, config };
    });
  }

  /** Another address at which a wallet takes deposits. */
  async createReceiveAddress(ref: string): Promise<string> {
    return (await this.#alone(() => this.enterprise.openReceiveAddress(this.#wallet(ref)))).address;
  }

  /** A sweep of a receive address, made in BitGo's own console. */
  consolidate(ref: string, address: string, symbol: string): Promise<Transfer> {
    const wallet = this.#wallet(ref);
    return this.#alone(() => this.enterprise.consolidate(wallet, address, coinOf(wallet, symbol)));
  }

  /** A withdrawal that someone makes in BitGo's own console. */
  pay(ref: string, { to, symbol, units, memo }: LocalPayment): Promise<Transfer> {
    const wallet = this.#wallet(ref);
    const coin = coinOf(wallet, symbol);
    const request = { to, coin, units, memo: memo ?? null, sequenceId: null, halfSigned: null };
    return this.#alone(() => this.enterprise.send(wallet, request));
  }

  /** A second person's decision on a pending approval. */
  resolve(transfer: Transfer, state: 'approved' | 'rejected'): Promise<void> {
    return this.#alone(() => this.enterprise.resolve(transfer, state));
  }

  /** A fee change made in BitGo's own console. */
  doubleFee({ wallet, txid, fees }: Transfer): Promise<Transfer> {
    const maxPriorityFeePerGas = fees.maxPriorityFeePerGas * 2n;
    const prices = { maxFeePerGas: fees.maxFeePerGas * 2n, maxPriorityFeePerGas };
    return this.#alone(() => this.enterprise.changeFee(wallet, txid ?? '', prices));
  }

  async answer(request: LocalRequest): Promise<LocalReply> {
    return this.#refuseCaller(request) ?? this.#alone(() => this.#route(request));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.#working, this.#endpoint.close()]);
    await this.#queue;
  }

  #refuseCaller(request: LocalRequest): LocalReply | undefined {
    if (!isAuthentic(request, this.accessToken)) {
      return errorReply(new ApiError(401, 'Unauthorized', 'unauthorized'));
    }
    const now = Date.now();
    const calls = this.#recentCalls;
    while ((calls[0] ?? now) <= now - 60_000) calls.shift();
    if (calls.length < this.requestsPerMinute) return void calls.push(now);

    const reply = errorReply(new ApiError(429, 'TooManyRequests', 'too many requests'));
    if (!this.enterprise.quirks.retryAfter) return reply;
    const seconds = Math.ceil(((calls[0] ?? now) + 60_000 - now) / 1000);
    return { ...reply, headers: { ...reply.headers, 'retry-after': String(seconds) } };
  }

  async #route(request: LocalRequest): Promise<LocalReply> {
    const url = new URL(request.path, this.#endpoint.url);
    const body: unknown = request.body.length > 0 ? JSON.parse(request.body.toString()) : undefined;
    try {
      const { enterprise, token, routes: settings } = this;
      token.requireValid();
      const call = [request.method, url, { enterprise, token, settings, body }] as const;
      const answer = (await this.mpc.answer(...call)) ?? (await answerCall(...call));
      return signedReply(request, this.accessToken, ...answer);
    } catch (error) {
      if (error instanceof ApiError) return errorReply(error);
      throw error;
    }
  }

  async #keepWorking(): Promise<void> {
    const { signal } = this.#closing;
    while (await sleep(WORK_EVERY_MS, true, { signal }).catch(() => false)) {
      await this.#alone(() => this.mpc.requests.work()).catch(() => undefined);
      const wallets = [...this.enterprise.wallets.values()];
      for (const network of new Set(wallets.map((wallet) => wallet.network))) {
        if (network instanceof SimulatedNetwork && !network.held) network.mine();
        // A chain that does not answer is asked again in the next round.
        await this.#alone(() => this.enterprise.work(network)).catch(() => undefined);
      }
    }
  }

  #wallet(ref: string): Wallet {
    const wallet = this.enterprise.wallets.get(ref);
    if (!wallet) throw new Error(`The stand-in has no wallet ${ref}`);
    return wallet;
  }

  #network(chosen: Network | undefined): Network {
    const network = chosen ?? this.evm;
    if (!network) throw new Error('Give the stand-in an EVM chain, or name a network');
    return network;
  }

  #alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(work);
    this.#queue = turn.catch(() => undefined);
    return turn;
  }
}

function coinOf({ id, network }: Wallet, symbol: string): string {
  const coin = network.refs[symbol];
  if (!coin) throw new Error(`Wallet ${id} of the stand-in has no ${symbol}`);
  return coin;
}

function errorReply({ status, name, message, fields }: ApiError): LocalReply {
  const reply = { error: message, requestId: newId(), ...fields };
  // The spec gives a 423 no name.
  return jsonReply(status === 423 ? reply : { ...reply, name, context: {} }, status);
}
