import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { publicKeyToAddress, toHex } from 'viem/utils';
import { afterAll, afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { createEmbeddedFolder } from '../../test/support/embedded.ts';
import { recordingLog } from '../../test/support/log.ts';
import { createPostgresDatabase, needPostgres } from '../../test/support/postgres.ts';
import * as plugins from '../app/plugins.ts';
import { hashApiKey, loadConfig } from '../config/index.ts';
import { connect } from '../db/connect/index.ts';
import { startEvm } from '../sandbox/evm/index.ts';
import { startKms } from '../sandbox/kms.ts';
import { checkCommand } from './check.ts';
import { controlWarnings } from './control-warnings.ts';
import { initCommand } from './init.ts';
import { keygenCommand } from './keygen.ts';

const folder = mkdtempSync(join(tmpdir(), 'sluice-check-'));
const [evm, kms] = await Promise.all([startEvm(), startKms()]);
const kmsKey = kms.createKey('secp256k1');
afterEach(() => evm.faults.heal());
afterAll(async () => {
  await Promise.all([evm.close(), kms.close()]);
  rmSync(folder, { recursive: true });
});

async function run(command: typeof checkCommand, ...args: string[]) {
  const lines: string[] = [];
  const spies = (['log', 'error'] as const).map((method) =>
    vi.spyOn(console, method).mockImplementation((line) => void lines.push(line)),
  );
  await command.parseAsync(args, { from: 'user' });
  for (const spy of spies) spy.mockRestore();
  const code = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { code, output: lines.join('\n') };
}

function check(database: string, settings: object = {}, ...args: string[]) {
  const local = { ...evm.config, wallets: { hot: { signer: kmsKey.signer } }, ...settings };
  const apiKeys = [{ name: 'test', key: 'k'.repeat(32), roles: 'viewer' }];
  const file = join(folder, 'check.yaml');
  writeFileSync(file, JSON.stringify({ database, apiKeys, chains: { local } }));
  return run(checkCommand, '--config', file, ...args);
}

it("check shows a KMS wallet's balance, and sends and creates nothing", async () => {
  await evm.fund(publicKeyToAddress(toHex(kmsKey.publicKey)), evm.token, 2_500_000n);
  const calls = new Set<string>();
  evm.faults.choose = (call) => void calls.add(call);
  const { code, output } = await check('./unborn');
  expect(output).toMatch(/ok +wallet local:hot: 0x\w{40} has 0 ETH, 2.5 USDC/);
  expect([code, [...calls], existsSync(join(folder, 'unborn'))]).toEqual([0, ['read'], false]);
});

it('check opens an embedded database, or leaves it to the gateway that has it', async () => {
  const embedded = await createEmbeddedFolder();
  onTestFinished(embedded.remove);
  expect((await check(embedded.folder)).output).toContain('ok    database: embedded, in /');
  const gateway = await connect(embedded.location, recordingLog());
  onTestFinished(gateway.close);
  expect(await check(embedded.folder)).toEqual({
    code: 0,
    output: expect.stringContaining('in use by a running process'),
  });
});

it.skipIf(!needPostgres('sluice check on PostgreSQL'))('check reaches PostgreSQL', async () => {
  const { url } = await createPostgresDatabase();
  expect((await check(url)).output).toMatch(/ok +database: PostgreSQL \d+/);
  const { code, output } = await check(`${url}_absent`);
  expect([code, output]).toEqual([1, expect.stringMatching(/FAIL +database: .*does not exist/)]);
});

it('check fails on the wrong network, and on one dead endpoint of two', async () => {
  expect(await check('./data', { chainId: '5' })).toEqual({
    code: 1,
    output: expect.stringContaining('FAIL  chain local'),
  });

  const dead = await startKms();
  onTestFinished(dead.close);
  dead.faults.choose = () => ({ kind: 'lose-request' });
  const rpc = [evm.config.rpc, `${dead.url}/secret-token`].flat();
  const { code, output } = await check('./data', { rpc }, '--json');
  expect(code).toBe(1);
  expect(JSON.parse(output).checks).toContainEqual(
    expect.objectContaining({ subject: 'chain local', ok: false }),
  );
  expect(output).not.toContain('secret-token');
});

it('init writes a config that loads and holds only hashes, and never overwrites', async () => {
  const file = join(folder, 'sluice.yaml');
  const keys = (await run(initCommand, '--config', file)).output.match(/sluice_\w{64}/g) ?? [];
  const written = readFileSync(file, 'utf8');
  const config = await loadConfig(file, plugins, { RPC_URL: 'http://127.0.0.1:1' });
  expect(config.apiKeys.map(({ sha256 }) => sha256)).toEqual(keys.map(hashApiKey));
  expect(written).not.toContain(keys[0]);

  expect((await run(initCommand, '--config', file)).code).toBe(1);
  expect(readFileSync(file, 'utf8')).toBe(written);
});

it('check warns of keys that need nobody else, and init writes none', async () => {
  const file = join(folder, 'controls.yaml');
  await run(initCommand, '--config', file);
  const config = await loadConfig(file, plugins, { RPC_URL: 'http://127.0.0.1:1' });
  expect(controlWarnings(config, Date.now())).toEqual([]);

  vi.stubEnv('RPC_URL', 'http://127.0.0.1:1');
  onTestFinished(() => void vi.unstubAllEnvs());
  const mixed = '[service, ledger, approver]\n    expires: 2020-01-01';
  writeFileSync(file, readFileSync(file, 'utf8').replace('[service]', mixed));
  const { code, output } = await run(checkCommand, '--config', file, '--offline');
  expect(code).toBe(0);
  expect(output.match(/^warn +key payments: .*/gim)).toEqual([
    expect.stringContaining('can credit a balance and withdraw it'),
    expect.stringContaining('can move money and approve'),
    expect.stringContaining('expired at 2020-01-01'),
  ]);
});

it('keygen makes a new key each time, with its hash', async () => {
  const first = JSON.parse((await run(keygenCommand, '--json')).output);
  expect(first.sha256).toBe(hashApiKey(first.key));
  expect((await run(keygenCommand)).output).not.toContain(first.key);
});
