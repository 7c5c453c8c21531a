import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { DatabaseOpenError } from './connection.ts';

export class FolderInUseError extends DatabaseOpenError {
  constructor(folder: string) {
    super(
      `The embedded database in ${folder} is in use by another process. ` +
        'Stop that one, or use PostgreSQL to run several.',
    );
  }
}

/**
 * Two processes on one folder would corrupt it silently. The lock is the kernel's, so it ends with
 * the process however that dies, and holds between containers that share a volume.
 */
export function lockFolder(folder: string): () => void {
  // A native addon, loaded here so that a site on PostgreSQL never needs it.
  const locks: { tryLock(fd: number): boolean } = createRequire(import.meta.url)(
    'fs-native-extensions',
  );
  const fd = openSync(join(folder, 'lock'), 'a', 0o600);
  if (locks.tryLock(fd)) return () => closeSync(fd);
  closeSync(fd);
  throw new FolderInUseError(folder);
}
