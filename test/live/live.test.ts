import { execFile } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openBackends } from '../../src/app/backends.ts';
import { startBitgo } from '../../src/sandbox/bitgo/index.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { quietRuntime } from '../support/cli.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase } from '../support/gateway.ts';
import { loadLiveConfig } from './config.ts';
import { runLive } from './run.ts';
import { risksOf } from './test-networks.ts';

const SOLANA_DEVNET = 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG';
const SUI_TESTNET = '69WiPg3DAQiwdxfncX6wYQ2siKwAe6L9BZthQea3JNMD';

async function saved(settings: object) {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-live-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'live.yaml'), JSON.stringify(settings));
  return join(folder, 'live.yaml');
}

function closing<Part extends { close(): Promise<void> }>(part: Part) {
  onTestFinished(() => part.close());
  return part;
}

test('gives a verdict for each step, on four families and both providers', {
  timeout: 400_000,
}, async () => {
  const evm = closing(await startEvm());
  const solana = closing(await startSolana({ genesisHash: SOLANA_DEVNET, blockMs: 200 }));
  const ton = closing(await startTon({ blockMs: 200 }));
  const sui = closing(await startSui({ chainId: SUI_TESTNET, epochMs: 0 }));
  const fireblocks = closing(await startFireblocks());
  const bitgo = closing(await startBitgo({ evm }));
  const section = async (local, coin = 10n ** 10n) =>
    (await fundedChain(local, { wallets: 1, coin, token: 10n ** 6n }, { pollInterval: '200ms' }))
      .config;

  const [vault, custodial] = [
    await fireblocks.createVault(evm),
    await bitgo.createWallet({ type: 'custodial' }),
  ];
  const [outsider, empty] = [await evm.newWallet(), await evm.newWallet()];
  for (const { address } of [vault, custodial, outsider])
    await evm.fund(address, 'ETH', 10n ** 18n);
  for (const { address } of [custodial, outsider]) await evm.fund(address, 'USDC', 10n ** 6n);
  const ethereum = bitgo.withRefs(fireblocks.chainConfig(evm, await section(evm, 10n ** 18n)));
  Object.assign(ethereum.wallets, {
    vault: vault.config,
    custodial: custodial.config,
    empty: { signer: { type: 'key', key: empty.key } },
  });
  const depositVault = await fireblocks.createVault(evm);
  const depositAt = {
    fireblocks: depositVault.address,
    bitgo: await bitgo.createReceiveAddress(custodial.ref),
  };
  const file = await saved({
    providers: { fireblocks: fireblocks.config, bitgo: bitgo.config },
    chains: {
      ethereum,
      solana: await section(solana),
      ton: await section(ton),
      sui: await section(sui),
    },
    live: { ethereum: { depositAt }, sui: { to: sui.newAddress(), amounts: { SUI: '0.02' } } },
  });

  const { setting: database, remove } = await createDatabase('embedded');
  onTestFinished(remove);
  const verdicts: Record<string, Record<string, string>> = {};
  await runLive({
    ...{ file, database, runtime: quietRuntime(), patienceMs: 90_000 },
    async onStart(lane, step, to) {
      // A payment that the recipient did not expect must be noticed.
      if (lane === 'solana:hot-1' && step === 'pay USDC') await solana.fund(to, 'USDC', 1n);
      if (!lane.startsWith('ethereum')) return;
      if (step === 'outside deposit') {
        const payment = { to, symbol: 'USDC', units: 5n };
        return lane === 'ethereum:vault'
          ? fireblocks.deposit(outsider, depositVault, payment)
          : evm.pay(outsider, payment);
      }
      // A slow network: what is to be replaced waits for its replacement.
      const before = evm.sent.length;
      evm.node.keepsPending = (one) =>
        /boost|drop/.test(step) &&
        one.from !== outsider.address &&
        evm.sent.indexOf(one) >= before &&
        evm.sent.filter(({ from, nonce }) => from === one.from && nonce === one.nonce).length < 2;
      bitgo.enterprise.policy = () => (step === 'drop' ? 'approval' : 'allow');
    },
    onVerdict({ subject, step, verdict, detail }) {
      verdicts[subject] = { ...verdicts[subject], [step]: `${verdict} ${detail}` };
    },
  });

  const like = (pattern: RegExp) => expect.stringMatching(pattern);
  const paid = (amount: string) => like(new RegExp(`^PASS \\S+; the recipient got ${amount}$`));
  const cannot = like(/^CANNOT this backend has no (boost|drop)/);
  const onEvm = {
    check: like(/^PASS 0x\w+ has 1 ETH/),
    'pay ETH': paid('0.001 ETH'),
    'pay USDC': paid('0.001 USDC'),
    boost: like(/^PASS 0x\w+ replaced 0x\w+; the recipient got 0.001 ETH/),
    drop: 'PASS DROPPED; the recipient got 0 ETH',
    deposit: 'PASS 0.001 USDC credited; found by the watcher',
  };
  const elsewhere = {
    check: like(/^PASS/),
    deposit: like(/^PASS .* found by the watcher/),
    boost: cannot,
    drop: cannot,
  };
  expect(verdicts).toEqual({
    'ethereum:hot-1': onEvm,
    'ethereum:vault': {
      ...onEvm,
      'pay USDC': 'UNPROVEN the wallet holds too little',
      deposit: 'PASS 0.001 ETH credited; found by the watcher',
      'outside deposit': like(/^PASS 0.000005 USDC .* fireblocks listed/),
    },
    'ethereum:custodial': {
      ...onEvm,

      drop: like(/^PASS CANCELLED; .* only cancel what it has not broadcast/),
      'outside deposit': like(/^PASS 0.000005 USDC .* bitgo listed/),
    },
    'ethereum:empty': { check: like(/^FAIL .* Fund it first/) },
    'solana:hot-1': {
      ...elsewhere,
      'pay SOL': paid('0.001 SOL'),
      'pay USDC': 'FAIL Sluice says FINALIZED for 0.001 USDC, but the recipient got 0.001001 USDC',
    },
    'ton:hot-1': { ...elsewhere, 'pay TON': paid('0.001 TON'), 'pay USDT': paid('0.001 USDT') },
    'sui:hot-1': {
      ...elsewhere,
      'pay SUI': paid('0.02 SUI'),
      'pay USDC': paid('0.001 USDC'),
      // The simulator executes a transaction as it arrives.
      drop: like(/^UNPROVEN/),
    },
    gateway: { reconcile: like(/^PASS/) },
  });
});

describe('real money', () => {
  const secretKey = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  });
  const fireblocks = (url: string) => ({
    type: 'fireblocks',
    url,
    apiKey: 'a',
    secretKey,
    workspaceId: 'w',
  });
  const bitgo = (environment: string, url?: string) => ({
    type: 'bitgo',
    environment,
    url,
    accessToken: `v2x${'0'.repeat(64)}`,
  });
  const chain = (keys: object, ref = 'hteth') => ({
    ...keys,
    assets: { COIN: { decimals: 9, refs: { custody: ref } } },
    wallets: { w: { backend: 'custody', ref: '0', address: 'unread' } },
  });
  const sepolia = { family: 'evm', chainId: 11155111 };

  /** Opening a config without its keys reaches nothing, so no host named here is called. */
  async function risks(main: object, custody: object = bitgo('test')) {
    const { config } = await loadLiveConfig(
      await saved({ chains: { main }, providers: { custody } }),
      tmpdir(),
    );
    const { chains } = await openBackends({ ...config, providers: [] }, quietRuntime(), {
      keys: false,
    });
    return risksOf(config, chains.values());
  }

  test.each([
    { family: 'evm', chainId: 1 },
    { family: 'evm', chainId: 424242 },
    { family: 'solana' },
    { family: 'solana', cluster: SUI_TESTNET },
    { family: 'sui' },
    { family: 'ton' },
    { family: 'bitcoin' },
  ])('may be on %j', async (keys) => {
    const main = chain(keys);
    main.assets.COIN.decimals = { evm: 18, bitcoin: 8 }[keys.family] ?? 9;
    expect(await risks(main)).toEqual([
      expect.stringMatching(/^main is .* not a known test network/),
    ]);
  });

  test.each([
    [fireblocks('https://api.fireblocks.io/v1'), 1],
    [fireblocks('https://sandbox-api.fireblocks.io.example/v1'), 1],
    [fireblocks('https://sandbox-api.fireblocks.io/v1'), 0],
    [bitgo('prod'), 1],
    [bitgo('prod', 'http://127.0.0.1:3080'), 1],
    [bitgo('test', 'https://app.bitgo.com'), 1],
    [bitgo('custom', 'https://bitgo.example'), 1],
    [bitgo('test'), 0],
  ])('may be at any provider but a sandbox (%#)', async (custody, count) => {
    expect(await risks(chain(sepolia), custody)).toHaveLength(count);
  });

  test('may be behind a BitGo on loopback', async () => {
    const found = await risks(chain(sepolia, 'eth'), bitgo('custom', 'http://127.0.0.1:3080'));
    expect(found).toEqual(["custody's coin eth is on a mainnet"]);
  });
});

test('the command is skipped without a config, and refuses a mainnet before it calls a node', async () => {
  const main = ['--import', 'tsx', join(import.meta.dirname, 'main.ts')];
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, [...main, ...args], { env: {} });
  expect((await run()).stdout).toMatch(/^Skipped/);

  const evm = closing(await startEvm({ blockMs: null }));
  const { config } = await fundedChain(evm, { wallets: 1, coin: 0n, token: 0n }, { chainId: 1 });
  await expect(run('--config', await saved({ chains: { main: config } }))).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('refused: main is evm:1'),
  });
  expect(evm.endpoint.calls.size).toBe(0);
});
