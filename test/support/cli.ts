import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { DEV_KEYS, type SandboxOptions, startSandbox } from '../../src/cli/dev/sandbox.ts';
import { CLI, createDatabase } from './gateway.ts';
import { recordingLog } from './log.ts';

export interface RunOptions {
  env?: Record<string, string>;
  /** What the person types. */
  input?: string;
}

/** Runs `sluice` to its end. A string is split at its spaces. */
export async function runCli(args: string | string[], { env, input = '' }: RunOptions = {}) {
  const words = typeof args === 'string' ? args.split(' ') : args;
  const child = spawn(process.execPath, [CLI, ...words], { env: { ...env } });
  child.stdin.on('error', () => {}).end(input);
  const [out, err, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code: code as number, out, err };
}

export function quietRuntime() {
  return { clock: { now: Date.now }, random: Math.random, log: recordingLog() };
}

/** An EVM sandbox, and the command line pointed at it. */
export async function startCliSandbox(configure?: SandboxOptions['configure']) {
  const { setting: database, remove } = await createDatabase('embedded');
  const sandbox = await startSandbox({
    runtime: quietRuntime(),
    evmOnly: true,
    database,
    configure,
  });
  const env = { SLUICE_URL: sandbox.url, SLUICE_KEY: DEV_KEYS[0].key };
  const sluice = (args: string | string[], options: RunOptions = {}) =>
    runCli(args, { ...options, env: { ...env, ...options.env } });
  const json = async (args: string) => JSON.parse((await sluice(`${args} --json`)).out);
  return { ...sandbox, sluice, json, stop: () => sandbox.cleanup.run().then(remove) };
}

export type CliSandbox = Awaited<ReturnType<typeof startCliSandbox>>;
