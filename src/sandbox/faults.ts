import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { Plan } from './plan.ts';

export type Fault =
  /** The call has no effect, and the connection is cut. */
  | { kind: 'lose-request' }
  /** The call takes effect, and the connection is cut or a gateway's error comes back. */
  | { kind: 'lose-reply'; status?: number }
  /** The call has no effect. */
  | { kind: 'refuse'; status: number; retryAfterSeconds?: number; body?: string }
  | { kind: 'delay'; ms: number }
  /** The call takes effect at once. */
  | { kind: 'delay-reply'; ms: number }
  /** The call takes effect, and its reply is changed on the way. */
  | { kind: 'rewrite'; rewrite(body: Buffer): Buffer };

/** `send` is any call that hands over a transaction or a request to pay. */
export type CallKind = 'send' | 'read';

/** One endpoint's misbehaviour, which a test or a demo may change at any time. */
export class Faults {
  /** Chooses what happens to each call. */
  choose: (call: CallKind, request: LocalRequest) => Fault | undefined = () => undefined;
  /** How many blocks behind the endpoint answers. */
  lag = 0;
  /** Its limits, which are no fault, and so outlast `heal`. */
  readonly plan = new Plan();

  heal(): void {
    this.choose = () => undefined;
    this.lag = 0;
  }
}

export interface LocalRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: IncomingMessage['headers'];
  body: Buffer;
}

export interface LocalReply {
  status: number;
  headers?: Record<string, string>;
  body: string | Uint8Array;
}

export interface LocalService {
  kindOf(request: LocalRequest): CallKind;
  /** How many calls the plan must admit before the request is answered. One by default. */
  callsIn?(request: LocalRequest): number;
  answer(request: LocalRequest): Promise<LocalReply>;
}

export interface LocalEndpoint {
  url: string;
  faults: Faults;
  close(): Promise<void>;
}

export function jsonReply(body: unknown, status = 200): LocalReply {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
}

/** Serves on a free loopback port, with `faults` between the caller and the service. */
export async function serveWithFaults(
  service: LocalService,
  faults = new Faults(),
): Promise<LocalEndpoint> {
  const server = createServer((incoming, response) => {
    handle(service, faults, incoming, response).catch((error: unknown) => {
      response.writeHead(500).end(String(error));
    });
  });
  server.keepAliveTimeout = 60_000;
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    faults,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function handle(
  service: LocalService,
  faults: Faults,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method = 'GET', url: path = '/', headers } = incoming;
  const request = { method, path, headers, body: Buffer.concat(await incoming.toArray()) };
  const { plan } = faults;
  const fault = faults.choose(service.kindOf(request), request);

  if (fault?.kind === 'lose-request') return void response.destroy();
  if (fault?.kind === 'refuse') {
    if (fault.retryAfterSeconds) response.setHeader('retry-after', fault.retryAfterSeconds);
    if (fault.body) response.setHeader('content-type', 'application/json');
    return void response.writeHead(fault.status).end(fault.body);
  }
  if (fault?.kind === 'delay') await sleep(fault.ms);

  const reply = refusalOf(plan, service, request) ?? (await service.answer(request));
  if (fault?.kind === 'rewrite') reply.body = fault.rewrite(Buffer.from(reply.body));
  if (plan.gzip && headers['accept-encoding']?.includes('gzip')) {
    reply.body = gzipSync(reply.body);
    response.setHeader('content-encoding', 'gzip');
  }
  if (fault?.kind === 'delay-reply') await sleep(fault.ms);
  if (fault?.kind !== 'lose-reply') response.writeHead(reply.status, reply.headers).end(reply.body);
  else if (fault.status) response.writeHead(fault.status).end();
  else response.destroy();
}

function refusalOf(plan: Plan, service: LocalService, request: LocalRequest): LocalReply | null {
  if (Object.entries(plan.headers).some(([name, value]) => request.headers[name] !== value)) {
    return { status: 401, body: 'Unauthorized' };
  }
  const admitted = plan.admit(service.callsIn?.(request) ?? 1);
  return admitted ? null : { status: 429, body: 'Too Many Requests' };
}
