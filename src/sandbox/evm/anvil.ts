import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';

export const CHAIN_ID = 31337;

/** A JSON-RPC error, from anvil or from the node in front of it. */
export class NodeError extends Error {
  constructor(
    message: string,
    readonly code = -32000,
    readonly data?: unknown,
  ) {
    super(message);
  }
}

export interface Anvil {
  readonly url: string;
  call<Result = string>(method: string, ...params: unknown[]): Promise<Result>;
  /** One method, once for each list of parameters, in one request. */
  batch<Result = string>(method: string, paramLists: unknown[][]): Promise<(Result | NodeError)[]>;
  close(): Promise<void>;
}

interface Reply<Result> {
  id: number;
  result: Result;
  error?: { message: string; code: number; data?: unknown };
}

// The shell reads a pipe that only this process holds open, so anvil ends however this one does.
const TETHER = 'exec 3<&0; "$@" & anvil=$!; (read _ <&3; kill -9 $anvil) >&- & wait $anvil';

/** Starts bare anvil on a free loopback port. `flags` are its own, such as `--block-time 1`. */
export async function startAnvil(flags: readonly string[] = []): Promise<Anvil> {
  const args = ['--host', '127.0.0.1', '--port', '0', '--chain-id', `${CHAIN_ID}`, ...flags];
  // Without a limit on its history, anvil spills old states into the home folder.
  if (!flags.includes('--prune-history')) args.push('--prune-history', '1024');
  const tethered = process.platform !== 'win32';
  const child = tethered
    ? spawn('/bin/sh', ['-c', TETHER, 'anvil', anvilBinary(), ...args], {
        stdio: ['pipe', 'pipe', 'ignore'],
        detached: true,
      })
    : spawn(anvilBinary(), args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const ended = new Promise((resolve) => child.once('exit', resolve));
  const url = await listeningUrl(child);
  const agent = new Agent({ keepAlive: true });

  const post = async <Body>(body: unknown): Promise<Body> => {
    const headers = { 'content-type': 'application/json' };
    const outgoing = request(url, { method: 'POST', agent, headers }).end(JSON.stringify(body));
    // Once the reply has begun, a broken socket fails the read below.
    const [response] = await once(
      outgoing.on('error', () => {}),
      'response',
    );
    return (await json(response as IncomingMessage)) as Body;
  };
  const anvil: Anvil = {
    url,
    async call<Result>(method: string, ...params: unknown[]) {
      const result = unwrap(await post<Reply<Result>>({ jsonrpc: '2.0', id: 0, method, params }));
      if (result instanceof NodeError) throw result;
      return result;
    },
    async batch<Result>(method: string, paramLists: unknown[][]) {
      if (paramLists.length === 0) return [];
      const calls = paramLists.map((params, id) => ({ jsonrpc: '2.0', id, method, params }));
      return (await post<Reply<Result>[]>(calls)).sort((a, b) => a.id - b.id).map(unwrap);
    },
    async close() {
      agent.destroy();
      if (tethered) child.stdin?.destroy();
      else child.kill();
      await ended;
    },
  };
  await anvil.call('anvil_setLoggingEnabled', false);
  return anvil;
}

function unwrap<Result>({ result, error }: Reply<Result>): Result | NodeError {
  return error ? new NodeError(error.message, error.code, error.data) : result;
}

function listeningUrl(child: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let banner = '';
    const read = (chunk: Buffer): void => {
      banner += chunk;
      const address = /Listening on (127\.0\.0\.1:\d+)\s/.exec(banner)?.[1];
      if (!address) return;
      child.stdout?.off('data', read).resume();
      resolve(`http://${address}`);
    };
    child.stdout?.on('data', read);
    child.once('error', reject);
    child.once('exit', (code) => reject(new Error(`anvil exited with code ${code} as it started`)));
  });
}

/** The npm package's own launcher would put one more Node process in between. */
export function anvilBinary(): string {
  const name = `@foundry-rs/anvil-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  try {
    const launcher = createRequire(import.meta.url).resolve('@foundry-rs/anvil/package.json');
    const manifest = createRequire(launcher).resolve(`${name}/package.json`);
    return join(dirname(manifest), 'bin', process.platform === 'win32' ? 'anvil.exe' : 'anvil');
  } catch {
    throw new Error(`The local EVM chain needs the package ${name}, which is not installed`);
  }
}
