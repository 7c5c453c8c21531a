import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { keyOf } from '../support/api.ts';
import type { Reply } from './document.ts';

export interface RawRequest {
  method?: string;
  /** Sent as it is, where `fetch` would tidy it. */
  path: string;
  /** A key's name. */
  as?: string;
  headers?: Record<string, string | number>;
  body?: string | Buffer;
}

function ignore() {}

/** Sends the headers, and leaves the body to the caller. */
export function begin(url: string, { method = 'GET', path, as, headers }: RawRequest) {
  const key = as && { authorization: `Bearer ${keyOf(as)}` };
  const outgoing = request(url, { method, path, headers: { ...key, ...headers } });
  const reply: Promise<Reply> = once(outgoing, 'response').then(async ([response]) => ({
    status: response.statusCode,
    headers: response.headers,
    text: await text(response),
  }));
  // A refusal can end the exchange, and close the socket, while the body is still being written.
  outgoing.on('socket', (socket) => socket.off('error', ignore).on('error', ignore));
  outgoing.on('error', ignore).flushHeaders();
  return { outgoing, reply };
}

export function send(url: string, raw: RawRequest) {
  const length = raw.body !== undefined && { 'content-length': Buffer.byteLength(raw.body) };
  const { outgoing, reply } = begin(url, { ...raw, headers: { ...length, ...raw.headers } });
  outgoing.end(raw.body);
  return reply;
}

export function problemIn({ status, headers, text }: Reply) {
  const { code, detail } = JSON.parse(text);
  return { status, code, detail, retryAfter: headers['retry-after'] };
}
