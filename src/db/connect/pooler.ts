import pg from 'pg';
import { processIdOf } from './watchdog.ts';

const ROUNDS = 3;

/**
 * Whether a pooler in transaction mode is at the other end. It shows itself by moving a client to
 * another session, or by giving two clients the same one. Nothing is set, since it would stay behind.
 */
export async function sharesSessions(config: pg.ClientConfig): Promise<boolean> {
  const open = () => new pg.Client({ ...config, query_timeout: config.connectionTimeoutMillis });
  const [first, second] = [open(), open()];
  try {
    await first.on('error', () => {}).connect();
    const own = await sessionOf(first);
    if (own === processIdOf(first)) return false;
    await second.on('error', () => {}).connect();
    const other = await sessionOf(second);
    if (other === own) return true;
    for (let round = 0; round < ROUNDS; round++) {
      if ((await sessionOf(second)) !== other || (await sessionOf(first)) !== own) return true;
    }
    return false;
  } finally {
    await Promise.all([first.end(), second.end()]);
  }
}

async function sessionOf(client: pg.Client): Promise<number> {
  return (await client.query('select pg_backend_pid() as pid')).rows[0].pid;
}
