import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { problem } from './problem.ts';

/** Longer than a load balancer's, so that it never sends on a connection that is closing. */
const KEEP_ALIVE_MS = 75_000;
const REQUEST_MS = 30_000;
const MAX_CONNECTIONS = 10_000;
const DRAIN_MS = 10_000;
const IDLE_SWEEP_MS = 20;

export interface HttpServer {
  url: string;
  /** Until this is called, it is alive and not ready. */
  serve(api: RequestListener): void;
  /** Takes no more requests, and waits a while for those in hand. */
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

export async function listen(host: string, port: number): Promise<HttpServer> {
  let listener = starting;
  const options = { keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_MS };
  const server = createServer(options, (request, response) => {
    if (!server.listening) response.setHeader('connection', 'close');
    listener(request, response);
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
