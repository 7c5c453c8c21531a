import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, type SluiceClient } from '../../client/client.ts';
import type { Runtime } from '../../core/runtime.ts';
import { createDatabase } from '../../db/connect/embedded.ts';
import { ROLES } from '../../http/roles.ts';
import type { Route } from '../../http/route.ts';
import { Cleanup } from './cleanup.ts';
import type { World } from './world.ts';

/** The same at every start, since they guard play money on loopback. A creator never approves. */
export const DEV_KEYS = [
  { name: 'dev', key: 'dev-key-with-every-role', roles: ROLES },
  { name: 'approver-1', key: 'dev-key-of-approver-1', roles: ['approver'] },
  { name: 'approver-2', key: 'dev-key-of-approver-2', roles: ['approver'] },
  { name: 'viewer', key: 'dev-key-of-a-viewer', roles: ['viewer'] },
] as const;

export const APPROVER_KEYS = [DEV_KEYS[1].key, DEV_KEYS[2].key];

export interface SandboxOptions {
  runtime: Runtime;
  /** By default, any that is free. */
  port?: number;
  /** Leaves out the other families and the providers, and starts sooner. */
  evmOnly?: boolean;
  /** By default, an embedded one that is deleted at the end. */
  database?: string;
  /** Top-level keys to add to the config. It may also change `world.config`. */
  configure?(world: World): object | Promise<object>;
  /** Served beside the public routes. The sandbox is complete by the time one is called. */
  extraRoutes?(sandbox: Sandbox): readonly Route[];
}

export interface Sandbox extends World {
  url: string;
  /** Has every role. */
  client: SluiceClient;
  /** Add what must end before the gateway does. */
  cleanup: Cleanup;
}

/** A gateway with local chains and stand-ins around it. `cleanup.run()` leaves nothing behind. */
export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const cleanup = new Cleanup();
  try {
    return await start(options, cleanup);
  } catch (error) {
    await cleanup.run();
    throw error;
  }
}

async function start(options: SandboxOptions, cleanup: Cleanup): Promise<Sandbox> {
  const { runtime, port = 0, evmOnly = false } = options;
  // The database is made on a thread of its own, so the rest is loaded only after it has begun.
  const making = options.database ?? temporaryDatabase(cleanup);
  const starting = import('./world.ts').then(({ startWorld }) => startWorld(cleanup, evmOnly));
  const loading = Promise.all([
    import('../../config/index.ts'),
    import('../../app/plugins.ts'),
    import('../../app/gateway.ts'),
  ]);
  await Promise.allSettled([making, starting, loading]);
  const [database, world, [{ parseConfig }, plugins, { startGateway }]] = await Promise.all([
    making,
    starting,
    loading,
  ]);

  const added = await options.configure?.(world);
  const base = { listen: `127.0.0.1:${port}`, database, namespace: 'dev', apiKeys: DEV_KEYS };
  const config = await parseConfig({ ...base, ...world.config, ...added }, plugins, {}, 'sandbox');
  const sandbox: Sandbox = { ...world, cleanup, ...accessAt(`http://${base.listen}`) };
  const extraRoutes = options.extraRoutes?.(sandbox);
  const { url, stop } = await startGateway(config, runtime, { extraRoutes });
  cleanup.add(stop);

  const { fireblocks, bitgo } = world.custody ?? {};
  for (const provider of [fireblocks, bitgo]) {
    if (provider) provider.webhooks.url = `${url}/v1/providers/${provider.name}/webhook`;
  }
  return Object.assign(sandbox, accessAt(url));
}

function accessAt(url: string): Pick<Sandbox, 'url' | 'client'> {
  return { url, client: createClient({ url, key: DEV_KEYS[0].key }) };
}

/** The chains forget everything when they stop, so the database must too. */
async function temporaryDatabase(cleanup: Cleanup): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-sandbox-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', remove);
  cleanup.add(() => {
    process.off('exit', remove);
    remove();
  });
  await createDatabase(folder);
  return folder;
}
