import { exec, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { DEV_KEYS } from '../../src/cli/dev/sandbox.ts';
import { createClient } from '../../src/client/client.ts';
import { runCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { CLI } from '../support/gateway.ts';

function startDev(...flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-dev-test-'));
  const env = { ...process.env, TMPDIR: folder };
  const child = spawn(process.execPath, [CLI, 'dev', '--port', '0', ...flags], { env });
  onTestFinished(() => {
    child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));

  /** Presses Ctrl-C, and expects no process and no file to be left. */
  async function interrupt() {
    const children = descendantsOf(child.pid);
    expect(children).not.toEqual([]);
    child.kill('SIGINT');
    expect((await once(child, 'close'))[0]).toBe(0);
    await eventually(() => !running().some(({ pid }) => children.includes(pid)));
    expect(readdirSync(folder).filter((name) => name.startsWith('sluice'))).toEqual([]);
  }
  return { pid: child.pid, output: () => output, interrupt };
}

function running() {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' });
  return [...lines.matchAll(/(\d+) +(\d+) +[^Z ]/g)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
  }));
}

function descendantsOf(ancestor, all = running()): number[] {
  const children = all.filter(({ parent }) => parent === ancestor);
  return children.flatMap(({ pid }) => [pid, ...descendantsOf(pid, all)]);
}

test('pays on each family, and its curl works', { timeout: 240_000 }, async () => {
  const dev = startDev('--backend', 'fireblocks', 'bitgo');
  const output = await eventually(dev.output, (text) => text.includes('Ctrl-C'), 180_000);
  for (const lane of ['ethereum:(vault|custodial)', 'solana:mpc', 'ton:mpc', 'sui:mpc']) {
    expect(output).toMatch(new RegExp(`  paid  12.5 USD.  ${lane}.*has 12.5 on chain`));
  }

  expect(output).toMatch(/credited +40 USDC.*clean sender\n +quarantined +40 USDC.*blocked sender/);

  const [curl] = /^curl .*?\}'$/ms.exec(output);
  const run = async () => JSON.parse((await promisify(exec)(curl)).stdout);
  const first = await run();
  expect(await eventually(run, ({ outcome }) => outcome === 'paid')).toMatchObject({
    id: first.id,
  });

  const client = createClient({ url: /http:\/\/[\d.:]+/.exec(curl)[0], key: DEV_KEYS[0].key });
  for (const chain of ['ethereum', 'solana', 'ton', 'sui']) {
    const made = await client.POST('/v1/deposit-addresses', { body: { chain, userId: 'carol' } });
    expect([chain, made.response.status]).toEqual([chain, 201]);
  }
  await dev.interrupt();
});

test('Ctrl-C during the start leaves nothing', async () => {
  const dev = startDev();
  await eventually(() => descendantsOf(dev.pid).length > 0);
  await dev.interrupt();
});

test('a port that is taken is refused before anything starts', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address();
  expect(await runCli(`dev --port ${port}`)).toEqual({
    code: 2,
    out: '',
    err: `Port ${port} is in use. Choose another with --port.\n`,
  });
});
