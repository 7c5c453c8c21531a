import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { keyOf } from '../test/support/api.ts';
import { createEmbeddedFolder } from '../test/support/embedded.ts';
import { type DatabaseKind, spawnGateway } from '../test/support/gateway.ts';
import { startPostgres } from '../test/support/postgres-server.ts';
import { type Defer, inParallel } from './tools.ts';
import { AMOUNT } from './track.ts';

export const CONNECTIONS = 64;
export const USERS = 1000;
/** For every gateway that is started. */
export const NODE_FLAGS: string[] = [];

/** PostgreSQL's defaults, but for the memory and the log that any real server would be given. */
const SERVER = { shared_buffers: '2GB', max_wal_size: '8GB', checkpoint_timeout: '15min' };

/** The config's `database`. */
export async function newDatabase(defer: Defer, kind: DatabaseKind) {
  if (kind === 'embedded') {
    const { folder, remove } = await createEmbeddedFolder();
    defer(remove);
    return folder;
  }
  const server = await startPostgres(SERVER);
  defer(server.close);
  return server.url;
}

export type Site = Awaited<ReturnType<typeof startSite>>;

/** `sluice serve` on one chain, with funded users, and a client that costs little to run. */
export async function startSite(
  defer: Defer,
  database: string,
  chain: object,
  asset: string,
  more = {},
) {
  const gateway = await spawnGateway(
    { database, chains: { main: chain }, ...more },
    [],
    [],
    NODE_FLAGS,
  );
  defer(gateway.stop);
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  defer(() => agent.destroy());
  const { hostname: host, port } = new URL(gateway.url);

  /** Resolves on success, without parsing the reply. */
  const call = (key: string, path: string, body?: object) =>
    new Promise<void>((resolve, reject) => {
      const headers = { authorization: `Bearer ${keyOf(key)}` };
      request({ host, port, path, method: body ? 'POST' : 'GET', headers, agent }, (reply) => {
        const status = reply.resume().statusCode ?? 0;
        reply.on('end', () => (status < 300 ? resolve() : reject(new Error(`${path}: ${status}`))));
      })
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });

  await inParallel(USERS, CONNECTIONS, (user) => {
    const credit = { requestId: randomUUID(), userId: `user-${user}`, asset, amount: '100000' };
    return call('ledger', '/v1/credits', credit);
  });
  const orderOf = (address: string | undefined, user: number, amount = AMOUNT) => ({
    requestId: randomUUID(),
    userId: `user-${user}`,
    chain: 'main',
    asset,
    amount,
    destination: { address },
  });
  const withdraw = (...order: Parameters<typeof orderOf>) =>
    call('service', '/v1/withdrawals', orderOf(...order));
  return { ...gateway, pid: gateway.child.pid ?? 0, call, orderOf, withdraw };
}
