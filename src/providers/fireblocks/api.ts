import { createPrivateKey } from 'node:crypto';
import { Fireblocks, type TransactionsApiGetTransactionsRequest } from '@fireblocks/ts-sdk';
import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { ProviderFailure, Throttle } from '../throttle.ts';
import type { FireblocksOptions } from './config.ts';
import { ApiRefusal, translate } from './errors.ts';
import { type Transaction, transaction } from './replies.ts';

const PAGE_SIZE = 500;

type Reply = { data: unknown; headers: Record<string, string> };
type Ask = (sdk: Fireblocks) => Promise<Reply>;

/** Fireblocks has a rate limit for each. */
type Route =
  | 'create'
  | 'cancel'
  | 'drop'
  | 'list'
  | 'byId'
  | 'byKey'
  | 'estimate'
  | 'networkFee'
  | 'vault'
  | 'vaults'
  | 'createVault'
  | 'createWallet'
  | 'addresses'
  | 'createAddress'
  | 'publicKey'
  | 'asset'
  | 'blockchain'
  | 'workspace'
  | 'ota';

/** The SDK behind the throttle. Its replies are checked, and its errors never get past here. */
export class FireblocksApi {
  readonly throttle: Throttle;
  readonly #sdk: Fireblocks;
  readonly #runtime: Runtime;

  constructor(name: string, options: FireblocksOptions, runtime: Runtime) {
    const { apiKey, secretKey, requestsPerMinute, timeout: timeoutMs } = options;
    checkSecretKey(secretKey);
    this.#runtime = runtime;
    this.throttle = new Throttle({ name, requestsPerMinute, timeoutMs }, runtime);
    // The SDK takes no signal, so its own timeout frees the socket just after ours has answered.
    // A redirect would carry the API key to another host.
    const baseOptions = { timeout: timeoutMs + 100, maxRedirects: 0 };
    this.#sdk = new Fireblocks({
      apiKey,
      secretKey,
      basePath: options.url.replace(/\/+$/, ''),
      additionalOptions: { baseOptions, isAnonymousPlatform: true },
    });
  }

  async read<Data>(route: Route, shape: z.ZodType<Data>, ask: Ask): Promise<Data> {
    return (await this.throttle.read(() => this.#exchange(shape, ask), route)).data;
  }

  /** A call that has an effect, which is made exactly once. */
  async send<Data>(route: Route, shape: z.ZodType<Data>, ask: Ask): Promise<Data> {
    return (await this.throttle.run(() => this.#exchange(shape, ask), 'send', route)).data;
  }

  byId(txId: string): Promise<Transaction | null> {
    return this.#lookUp('byId', (sdk) => sdk.transactions.getTransaction({ txId }));
  }

  byKey(externalTxId: string): Promise<Transaction | null> {
    return this.#lookUp('byKey', (sdk) =>
      sdk.transactions.getTransactionByExternalId({ externalTxId }),
    );
  }

  /** One page of the transactions created at `since` or later, newest first. */
  async list(
    filter: TransactionsApiGetTransactionsRequest,
    since: number,
    page: string | null,
  ): Promise<{ transactions: Transaction[]; next: string | null }> {
    const query = { ...filter, after: `${since - 1}`, limit: PAGE_SIZE, next: page ?? undefined };
    const { data, headers } = await this.throttle.read(
      () => this.#exchange(z.array(transaction), (sdk) => sdk.transactions.getTransactions(query)),
      'list',
    );
    // Only the cursor is taken from the header: its URL is never followed.
    const next = new URLSearchParams(headers['next-page']?.split('?')[1]).get('next');
    return { transactions: data, next: data.length > 0 && next ? next : null };
  }

  #lookUp(route: Route, ask: Ask): Promise<Transaction | null> {
    return this.read(route, transaction, ask).catch((error: unknown) => {
      // The status for "none" is not documented. No verdict rests on an empty look-up alone.
      if (error instanceof ApiRefusal && [400, 404].includes(error.status)) return null;
      throw error;
    });
  }

  async #exchange<Data>(shape: z.ZodType<Data>, ask: Ask): Promise<Reply & { data: Data }> {
    const reply = await ask(this.#sdk).catch((error: unknown) => {
      throw translate(error, this.#runtime.clock.now());
    });
    const { data, success } = shape.safeParse(reply.data);
    if (success) return { data, headers: reply.headers };
    throw new ProviderFailure(
      'provider_unavailable',
      'Fireblocks gave a reply that makes no sense',
    );
  }
}

function checkSecretKey(pem: string): void {
  let type: string | undefined;
  try {
    type = createPrivateKey(pem).asymmetricKeyType;
  } catch {
    type = undefined;
  }
  if (type !== 'rsa') {
    throw new BackendError(
      'invalid_key',
      'secretKey must be an unencrypted RSA private key in PEM',
    );
  }
}
