import type { Logger } from '../../core/runtime.ts';
import type { Connection, ConnectOptions, DatabaseLocation } from './connection.ts';
import { connectEmbedded } from './embedded.ts';
import { connectPostgres } from './postgres.ts';

export type { Connection, ConnectOptions, DatabaseLocation } from './connection.ts';
export { DatabaseOpenError } from './connection.ts';
export { FolderInUseError } from './lock.ts';

/** Both kinds of database come as a `pg.Pool`, so one driver and one set of queries serve both. */
export function connect(
  location: DatabaseLocation,
  log: Logger,
  options: ConnectOptions = {},
): Promise<Connection> {
  return location.kind === 'embedded'
    ? connectEmbedded(location.folder, log)
    : connectPostgres(location, log, options);
}
