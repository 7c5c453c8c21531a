import pg from 'pg';
import type { Logger } from '../../core/runtime.ts';

/** A pool that outlives its connections: a lost one fails its query and is replaced. */
export function createPool(config: pg.PoolConfig, log: Logger): pg.Pool {
  const pool = new pg.Pool({ ...config, pipeline: true });
  // The pool listens to idle clients only, and an `error` event that nobody hears ends the process.
  pool.on('connect', (client) => {
    client.on('error', () => {});
    client.once('error', (error) => log.warn({ code: codeOf(error) }, 'Database connection lost'));
  });
  pool.on('error', () => {});
  return pool;
}

/** A SQLSTATE or a system error's name. Unlike a message, it never quotes data. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function onlyOnce(close: () => Promise<void>): () => Promise<void> {
  let closing: Promise<void> | undefined;
  return () => {
    closing ??= close();
    return closing;
  };
}
