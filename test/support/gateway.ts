import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { stringify } from 'yaml';
import { type GatewayOptions, startGateway } from '../../src/app/gateway.ts';
import * as plugins from '../../src/app/plugins.ts';
import { parseConfig } from '../../src/config/index.ts';
import { API_KEYS, TestApi } from './api.ts';
import { createEmbeddedFolder } from './embedded.ts';
import { recordingLog } from './log.ts';
import { createPostgresDatabase } from './postgres.ts';

/** Built by `npm run build`, which `npm test` runs first. */
export const CLI = join(import.meta.dirname, '../../dist/cli/main.js');

export type DatabaseKind = 'embedded' | 'postgres';

/** `setting` is the config's `database`. */
export async function createDatabase(kind: DatabaseKind) {
  const made = kind === 'embedded' ? await createEmbeddedFolder() : await createPostgresDatabase();
  return { setting: 'url' in made ? made.url : made.folder, remove: made.remove };
}

/** `settings` are a config's keys. They need `database` and `chains`. */
export function configText(settings: object) {
  return stringify({ listen: '127.0.0.1:0', namespace: 'test', apiKeys: API_KEYS, ...settings });
}

/** A gateway in this process, behind real HTTP. A reload takes `settings` as they then are. */
export async function runGateway(settings: object, options: GatewayOptions = {}) {
  const log = recordingLog();
  const readConfig = () => parseConfig(configText(settings), plugins);
  const runtime = { clock: { now: Date.now }, random: Math.random, log };
  const { url, stop, reload } = await startGateway(await readConfig(), runtime, {
    readConfig,
    ...options,
  });
  return { url, api: new TestApi(url), log: log.lines, stop, reload };
}

/** `sluice serve` in a process of its own, for tests that kill or freeze it. It writes to `log`. */
export async function spawnGateway(
  settings: object,
  flags: string[] = [],
  log: string[] = [],
  nodeFlags: string[] = [],
) {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-config-'));
  const file = join(folder, 'sluice.yaml');
  await writeFile(file, configText(settings));
  const child = spawn(process.execPath, [...nodeFlags, CLI, 'serve', '--config', file, ...flags]);
  const orphaned = () => child.kill('SIGKILL');
  process.once('exit', orphaned);
  const exited = once(child, 'close').then(async ([code]) => {
    process.off('exit', orphaned);
    await rm(folder, { recursive: true, force: true });
    return code as number | null;
  });

  createInterface(child.stderr).on('line', (line) => log.push(line));
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      log.push(line);
      if (line.includes('"msg":"ready"')) resolve(JSON.parse(line).url);
    });
    exited.then((code) => reject(new Error(`serve exited with ${code}:\n${log.join('\n')}`)));
  });
  /** Resolves with the exit code. */
  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    child.kill('SIGCONT');
    return exited;
  };
  const ends = { stop: () => end('SIGTERM'), kill: () => end('SIGKILL') };
  return { url, api: new TestApi(url), log, child, file, ...ends };
}
