import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from './eventually.ts';
import { freePort } from './free-port.ts';
import { queryOnce, serverUser } from './postgres-server.ts';
import { findProgram } from './programs.ts';

/** PgBouncer on loopback, in front of the server in `target`. */
export async function startPgBouncer(target: string, settings: Record<string, string | number>) {
  const url = new URL(target);
  const folder = fs.mkdtempSync(join(tmpdir(), 'sluice-pgbouncer-'));
  const port = await freePort();
  const lines = Object.entries({
    listen_addr: '127.0.0.1',
    listen_port: port,
    unix_socket_dir: '',
    auth_type: 'scram-sha-256',
    auth_file: join(folder, 'users'),
    ...settings,
  }).map(([name, value]) => `${name} = ${value}`);
  const databases = `* = host=127.0.0.1 port=${url.port}`;
  fs.writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`);
  fs.writeFileSync(
    join(folder, 'ini'),
    ['[databases]', databases, '[pgbouncer]', ...lines].join('\n'),
  );
  fs.chmodSync(folder, 0o755);

  const user = serverUser();
  const args = ['--quiet', ...(user ? ['--user', user] : []), join(folder, 'ini')];
  const child = spawn(findProgram('pgbouncer') ?? 'pgbouncer', args, { stdio: 'inherit' });
  const exited = once(child, 'exit');
  const abandon = () => child.kill('SIGKILL');
  process.once('exit', abandon);
  url.port = String(port);
  await eventually(() => queryOnce(url.href, 'select').catch(() => false));

  return {
    url: url.href,
    async close() {
      abandon();
      await exited;
      process.off('exit', abandon);
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}
