import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { TestProject } from 'vitest/node';
import { type PostgresServer, startPostgres } from './postgres-server.ts';

declare module 'vitest' {
  interface ProvidedContext {
    postgresLauncher: string;
  }
}

/** One PostgreSQL serves the whole run. It starts when a test first asks, so most runs skip it. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  let postgres: Promise<PostgresServer> | undefined;
  const launcher = createServer((_request, response) => {
    postgres ??= startPostgres();
    response.setHeader('connection', 'close');
    postgres.then(
      ({ url }) => response.end(url),
      (error: unknown) => response.writeHead(500).end(String(error)),
    );
  });
  await once(launcher.listen(0, '127.0.0.1'), 'listening');
  const { port } = launcher.address() as AddressInfo;
  project.provide('postgresLauncher', `http://127.0.0.1:${port}`);

  return async () => {
    launcher.close();
    await (await postgres?.catch(() => undefined))?.close();
  };
}
