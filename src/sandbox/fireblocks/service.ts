import { z } from 'zod';
import {
  type CallKind,
  jsonReply,
  type LocalReply,
  type LocalRequest,
  type LocalService,
} from '../faults.ts';
import type { Authenticator } from './authentication.ts';
import { ApiError } from './model.ts';
import { authorize } from './permissions.ts';
import { RateLimit } from './rate-limit.ts';
import { ROUTES } from './routes.ts';
import type { Webhooks } from './webhooks.ts';
import type { Workspace } from './workspace.ts';

export const JWKS_PATH = '/.well-known/jwks.json';

const MATCHERS = Object.entries(ROUTES).map(([route, answer]) => ({
  route,
  answer,
  pattern: new RegExp(`^${route.replace(' ', ' /v1').replaceAll('*', '([^/]+)')}$`),
}));

/** Fireblocks' HTTP API. */
export class Service implements LocalService {
  readonly rateLimit = new RateLimit();
  /** First replies, by `Idempotency-Key`. */
  readonly #replays = new Map<string, Promise<LocalReply>>();

  constructor(
    readonly workspace: Workspace,
    readonly authenticator: Authenticator,
    readonly webhooks: Webhooks,
  ) {}

  kindOf({ method, path }: LocalRequest): CallKind {
    return method === 'POST' && !path.endsWith('/estimate_fee') ? 'send' : 'read';
  }

  async answer(request: LocalRequest): Promise<LocalReply> {
    if (request.path === JWKS_PATH) return jsonReply(this.webhooks.jwks());
    return this.#route(request).catch(errorReply);
  }

  async #route(request: LocalRequest): Promise<LocalReply> {
    await this.authenticator.authenticate(request);
    const url = new URL(request.path, `http://${request.headers.host}`);
    const line = `${request.method} ${url.pathname}`;
    const matcher = MATCHERS.find(({ pattern }) => pattern.test(line));
    if (!matcher) throw new ApiError(404, 0, 'The route was not found');
    authorize(matcher.route, this.workspace);

    const waitMs = this.rateLimit.admit(matcher.route);
    if (waitMs > 0) {
      const reply = jsonReply({ message: 'Too many requests', code: 429 }, 429);
      if (!this.workspace.quirks.retryAfterHeader) return reply;
      return {
        ...reply,
        headers: { ...reply.headers, 'retry-after': `${Math.ceil(waitMs / 1000)}` },
      };
    }

    const params = (matcher.pattern.exec(line) ?? []).slice(1).map(decodeURIComponent);
    const body: unknown = JSON.parse(request.body.toString() || '{}');
    const run = async (): Promise<LocalReply> =>
      matcher.answer({ workspace: this.workspace, url, params, body });
    const key = request.headers['idempotency-key'];
    if (typeof key !== 'string') return run();
    if (key.length > 40) throw new ApiError(400, 0, 'The idempotency key is too long');
    const reply = this.#replays.get(key) ?? run();
    this.#replays.set(key, reply);
    return reply;
  }
}

function errorReply(error: unknown): LocalReply {
  if (error instanceof ApiError) {
    return jsonReply({ message: error.message, code: error.code }, error.status);
  }
  if (error instanceof z.ZodError)
    return jsonReply({ message: z.prettifyError(error), code: 0 }, 400);
  throw error;
}
