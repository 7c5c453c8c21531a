import { randomBytes } from 'node:crypto';
import { inject } from 'vitest';
import { queryOnce } from './postgres-server.ts';
import { needProgram } from './programs.ts';

export { type PostgresServer, queryOnce, startPostgres, startStandby } from './postgres-server.ts';

interface PostgresDatabase {
  url: string;
  location: { kind: 'postgres'; url: string };
  /** Optional, since the server is deleted at the end of the run. */
  remove(): Promise<void>;
}

/** For `describe.skipIf(!needPostgres('the ledger on PostgreSQL'))`. */
export function needPostgres(what: string): boolean {
  return needProgram('postgres', what) !== null;
}

/** An empty database on the run's shared server. */
export async function createPostgresDatabase(): Promise<PostgresDatabase> {
  const reply = await fetch(inject('postgresLauncher'));
  const serverUrl = await reply.text();
  if (!reply.ok) throw new Error(serverUrl);

  const name = `test_${randomBytes(8).toString('hex')}`;
  await queryOnce(serverUrl, `create database ${name}`);
  const url = new URL(`/${name}`, serverUrl).href;
  return {
    url,
    location: { kind: 'postgres', url },
    async remove() {
      await queryOnce(serverUrl, `drop database if exists ${name} with (force)`);
    },
  };
}
