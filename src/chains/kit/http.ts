import http from 'node:http';
import https from 'node:https';
import { createGunzip } from 'node:zlib';
import { type EndpointFailure, LostReply, ReplyTooLarge, TimedOut } from './failure.ts';

const MAX_REPLY_BYTES = 256 * 2 ** 20;
const IDLE_SOCKET_MS = 30_000;

const options = { keepAlive: true, timeout: IDLE_SOCKET_MS };
const HTTP = { request: http.request, agent: new http.Agent(options) };
const HTTPS = { request: https.request, agent: new https.Agent(options) };

export interface HttpRequest {
  /** A user name and password in it are sent as Basic authentication. */
  url: URL;
  headers: Readonly<Record<string, string>>;
  /** Without one, the request is a GET. */
  body?: string | Uint8Array;
  timeoutMs: number;
  maxReplyBytes?: number;
}

export interface HttpReply {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: Buffer;
}

/**
 * One request over a kept-alive connection, since `fetch` costs several times the CPU. No redirect
 * is followed: it would carry the key to another host. Throws only an `EndpointFailure`.
 */
export function httpRequest(given: HttpRequest): Promise<HttpReply> {
  const { url, body, timeoutMs, maxReplyBytes = MAX_REPLY_BYTES } = given;
  const { request: open, agent } = url.protocol === 'https:' ? HTTPS : HTTP;
  const method = body === undefined ? 'GET' : 'POST';
  const headers = { 'accept-encoding': 'gzip', ...given.headers };
  return new Promise((resolve, reject) => {
    const request = open(url, { method, agent, headers });
    const fail = (failure: EndpointFailure): void => {
      clearTimeout(timer);
      request.destroy();
      reject(failure);
    };
    // The code alone, because a message can quote the URL.
    const cut = ({ code }: NodeJS.ErrnoException): void =>
      fail(new LostReply(`No answer (${code ?? 'error'})`));
    const late = (): void => fail(new TimedOut(`No answer within ${timeoutMs} ms`));
    const timer = setTimeout(late, timeoutMs);

    request.on('error', cut).on('response', (response) => {
      const { statusCode: status = 0, headers } = response.on('error', cut);
      const zipped = headers['content-encoding'] === 'gzip';
      const stream = zipped ? response.pipe(createGunzip()).on('error', cut) : response;
      const chunks: Buffer[] = [];
      let bytes = 0;
      stream.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= maxReplyBytes) return void chunks.push(chunk);
        fail(new ReplyTooLarge(`The answer is larger than ${maxReplyBytes / 1024} KiB`));
        stream.destroy();
      });
      stream.on('end', () => {
        clearTimeout(timer);
        resolve({ status, headers, body: Buffer.concat(chunks) });
      });
    });
    request.end(body);
  });
}

/** Undefined unless the text is JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
