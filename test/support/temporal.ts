import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client, Connection } from '@temporalio/client';
import { eventually } from './eventually.ts';
import { freePort } from './free-port.ts';

/** A real Temporal server that keeps its state in memory. `program` is from `needProgram`. */
export async function startTemporal(program: string) {
  const port = await freePort();
  const flags = ['--headless', '--ip', '127.0.0.1', '--port', `${port}`, '--log-level', 'error'];
  const env = { ...process.env, TEMPORAL_VERSION_CHECK_DISABLED: '1' };
  const child = spawn(program, ['server', 'start-dev', ...flags], { env, stdio: 'ignore' });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(child, 'exit');

  const address = `127.0.0.1:${port}`;
  const connection = await eventually(() =>
    Connection.connect({ address, connectTimeout: 1000 }).catch(() => undefined),
  );
  const client = new Client({ connection });
  const namespace = { namespace: 'default' };
  await eventually(() => client.workflowService.describeNamespace(namespace).catch(() => false));
  return {
    address,
    client,
    async close() {
      await connection?.close();
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}
