import { stringify } from 'node:querystring';
import { BitGoAPI } from '@bitgo/sdk-api';
import type { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Runtime } from '../../core/runtime.ts';
import { Throttle } from '../throttle.ts';
import { type BitgoOptions, HOSTS } from './config.ts';
import { NOT_FOUND, translate } from './errors.ts';

/** Segments under `/api/v2`. */
export type Path = readonly string[];
type Query = Record<string, string | readonly string[]>;

/** The SDK's signed requests and verified replies, throttled, with a timeout that hangs up. */
export class BitgoApi {
  readonly throttle: Throttle;
  readonly #sdk: BitGoAPI;

  constructor(name: string, options: BitgoOptions, runtime: Runtime) {
    const { requestsPerMinute, timeout: timeoutMs, accessToken } = options;
    this.throttle = new Throttle({ name, requestsPerMinute, timeoutMs }, runtime);
    this.#sdk = new BitGoAPI({
      // Under a named environment, BITGO_CUSTOM_ROOT_URI would still override the name. What the
      // name gives is pinned keys, and `mpc/protocol.ts` takes those itself.
      env: 'custom',
      customRootURI: rootOf(name, options),
      customBitcoinNetwork: options.environment === 'prod' ? 'bitcoin' : 'testnet',
      // With these it makes no call as it starts.
      clientConstants: { constants: {} },
      authVersion: 3,
      accessToken,
    });
  }

  /** For signing. It holds the access token, so it is kept out of any field that could be logged. */
  get sdk(): BitGoAPI {
    return this.#sdk;
  }

  get<Reply>(path: Path, reply: z.ZodType<Reply>, query: Query = {}): Promise<Reply> {
    return this.throttle.read(calling(reply, () => this.#sdk.get(this.#url(path, query))));
  }

  /** Null if BitGo answers that there is no such thing. */
  find<Reply>(path: Path, reply: z.ZodType<Reply>, query: Query = {}): Promise<Reply | null> {
    return this.get(path, reply, query).catch((error: unknown) => {
      if (error instanceof BackendError && error.code === NOT_FOUND) return null;
      throw error;
    });
  }

  post<Reply>(path: Path, reply: z.ZodType<Reply>, body: object): Promise<Reply> {
    return this.throttle.run(calling(reply, () => this.#sdk.post(this.#url(path, {})).send(body)));
  }

  put<Reply>(path: Path, reply: z.ZodType<Reply>, body: JsonObject): Promise<Reply> {
    return this.throttle.run(calling(reply, () => this.#sdk.put(this.#url(path, {})).send(body)));
  }

  #url(path: Path, query: Query): string {
    // The SDK escapes nothing, and a stray `/` or `..` would ask about something else.
    if (!path.every((segment) => /^[\w][\w:.-]*$/.test(segment))) {
      throw new BackendError('provider_bad_id', 'An id has characters that BitGo does not use');
    }
    const search = stringify(query);
    return this.#sdk.url(`/${path.join('/')}${search && `?${search}`}`, 2);
  }
}

function calling<Reply>(
  reply: z.ZodType<Reply>,
  form: () => ReturnType<BitGoAPI['get']>,
): (signal: AbortSignal) => Promise<Reply> {
  return async (signal) => {
    const request = form().redirects(0);
    // Returning the request from the listener would have Node await it, and so send it again.
    signal.addEventListener('abort', () => void request.abort());
    let body: unknown;
    try {
      ({ body } = await request);
    } catch (error) {
      throw translate(error);
    }
    const parsed = reply.safeParse(body);
    if (parsed.success) return parsed.data;
    throw new BackendError('provider_bad_reply', 'A reply from BitGo has an unexpected shape');
  };
}

function rootOf(name: string, { url, environment }: BitgoOptions): string {
  const root = url ?? (environment !== 'custom' && HOSTS[environment]);
  if (!root) throw new BackendError('invalid_config', `${name}: a custom environment needs a url`);
  const { protocol, hostname, origin, href } = new URL(root);
  const local = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  if ((protocol !== 'https:' && !local) || href !== `${origin}/`) {
    const rule = 'must be only a host and port, with https unless it is loopback';
    throw new BackendError('invalid_config', `${name}: url ${rule}`);
  }
  return origin;
}
