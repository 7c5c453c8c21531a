import http from 'node:http';
import https from 'node:https';
import type { Clock } from '../../core/runtime.ts';
import { EndpointFailure, retryAfterMs } from '../endpoints.ts';

const MAX_REPLY_BYTES = 256 * 2 ** 20;
const IDLE_SOCKET_MS = 30_000;

export interface Reply {
  status: number;
  /** Undefined unless it was JSON. */
  body: unknown;
}

/** JSON over kept-alive connections. `fetch` costs several times the CPU for each request. */
export class Transport {
  readonly #url: URL;
  readonly #protocol: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #clock: Clock;

  constructor(url: string, clock: Clock) {
    this.#url = new URL(url);
    this.#protocol = this.#url.protocol === 'https:' ? https : http;
    this.#agent = new this.#protocol.Agent({ keepAlive: true, timeout: IDLE_SOCKET_MS });
    this.#clock = clock;
  }

  /** Throws an `EndpointFailure` for no answer, a rate limit or a server's error. */
  post(message: unknown, timeoutMs: number): Promise<Reply> {
    const body = Buffer.from(JSON.stringify(message));
    const headers = { 'content-type': 'application/json', 'content-length': body.length };
    const options = { method: 'POST', agent: this.#agent, headers };
    return new Promise((resolve, reject) => {
      const request = this.#protocol.request(this.#url, options);
      const fail = (why: string, restMs?: number): void => {
        clearTimeout(timer);
        request.destroy();
        reject(new EndpointFailure(why, restMs));
      };
      const cut = ({ code }: NodeJS.ErrnoException): void => fail(`No answer (${code ?? 'error'})`);
      const timer = setTimeout(fail, timeoutMs, `No answer within ${timeoutMs} ms`);

      request.on('error', cut).on('response', (response) => {
        const { statusCode: status = 0, headers } = response.on('error', cut);
        if (status === 429 || status >= 500) {
          return fail(`HTTP ${status}`, retryAfterMs(headers['retry-after'], this.#clock.now()));
        }
        const chunks: Buffer[] = [];
        let bytes = 0;
        response.on('data', (chunk: Buffer) => {
          bytes += chunk.length;
          if (bytes > MAX_REPLY_BYTES) fail('The answer was too large');
          else chunks.push(chunk);
        });
        response.on('end', () => {
          clearTimeout(timer);
          resolve({ status, body: parse(Buffer.concat(chunks).toString()) });
        });
      });
      request.end(body);
    });
  }

  /** A node's words, less anything that could be a credential or signed bytes. */
  redact(text: string): string {
    const { username, password, pathname, searchParams } = this.#url;
    const secrets = [username, password, ...pathname.split('/'), ...searchParams.values()];
    return secrets
      .filter((secret) => secret.length >= 6)
      .reduce((rest, secret) => rest.replaceAll(secret, '…'), text.slice(0, 2000))
      .replace(/\w+:\/\/\S+|[\w-]{32,}/g, '…')
      .slice(0, 200);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
