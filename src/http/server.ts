import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { LIMITS } from './limits.ts';
import { problem } from './problem.ts';
import type { Reply } from './reply.ts';

/** Longer than a load balancer's, so that it never sends on a connection that is closing. */
const KEEP_ALIVE_MS = 75_000;
const REQUEST_MS = 30_000;
const SLOW_SWEEP_MS = 1000;
const MAX_CONNECTIONS = 10_000;
const DRAIN_MS = 10_000;
const IDLE_SWEEP_MS = 20;

export interface HttpServer {
  url: string;
  /** Until this is called, it is alive and not ready. */
  serve(api: RequestListener): void;
  /** Takes no more requests, and waits a while for those in progress. */
  close(): Promise<void>;
}

const starting: RequestListener = ({ url }, response) => {
  if (url === '/healthz') {
    response.writeHead(200, { 'content-type': 'application/json' }).end('{"ok":true}');
    return;
  }
  const { status, body } = problem(503, { code: 'starting', message: 'Sluice is starting' });
  response.writeHead(status, { 'content-type': 'application/problem+json', 'retry-after': '1' });
  response.end(JSON.stringify(body));
};

/** For a request that never reached the API. Node's own replies have no body. */
function clientErrorReply(code: string | undefined, requestMs: number): Reply {
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT') {
    const message = `A request must be sent within ${requestMs / 1000} s`;
    return problem(408, { code: 'request_timeout', message });
  }
  if (code === 'HPE_HEADER_OVERFLOW') {
    const message = `The URL and headers may have at most ${LIMITS.headerBytes} bytes`;
    return problem(431, { code: 'headers_too_large', message });
  }
  return problem(400, { code: 'invalid_request', message: 'The request is not valid HTTP' });
}

function rawResponse({ status, body }: Reply): string {
  const text = JSON.stringify(body);
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'content-type: application/problem+json',
    `content-length: ${Buffer.byteLength(text)}`,
    'connection: close',
  ];
  return [...head, '', text].join('\r\n');
}

export async function listen(
  host: string,
  port: number,
  requestMs = REQUEST_MS,
): Promise<HttpServer> {
  let listener = starting;
  const options = {
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: requestMs,
    connectionsCheckingInterval: SLOW_SWEEP_MS,
    maxHeaderSize: LIMITS.headerBytes,
  };
  const latest = new WeakMap<Duplex, ServerResponse>();
  const server = createServer(options, (request, response) => {
    if (!server.listening) response.setHeader('connection', 'close');
    latest.set(request.socket, response);
    listener(request, response);
  });
  server.on('clientError', ({ code }: NodeJS.ErrnoException, socket: Duplex) => {
    // The client would take it for the answer to an earlier request, which may yet be carried out.
    const earlier = latest.get(socket);
    const owed = earlier && !earlier.writableEnded && (earlier.req.complete || earlier.headersSent);
    if (socket.writable && !owed) socket.write(rawResponse(clientErrorReply(code, requestMs)));
    socket.destroy();
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen({ host, port, backlog: 4096 }), 'listening');

  const bound = server.address() as AddressInfo;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${bound.port}`,
    serve(api) {
      listener = api;
    },
    async close() {
      const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
