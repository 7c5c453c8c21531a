import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { evm } from '../../../src/chains/evm/plugin.ts';
import { solana } from '../../../src/chains/solana/plugin.ts';
import type { Chain } from '../../../src/core/chain.ts';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import { type LocalVault, startFireblocks } from '../../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../../src/sandbox/local-chain.ts';
import { startSolana } from '../../../src/sandbox/solana/index.ts';
import { fireblocksRaw } from '../../../src/signers/fireblocks-raw.ts';
import { Driver } from '../../conformance/driver.ts';
import { openChain, openSender } from '../../conformance/open.ts';
import { fund, openProvider } from './setup.ts';

const standIn = await startFireblocks();
const { workspace } = standIn;
afterEach(() => {
  standIn.faults.heal();
  workspace.policy = () => 'allow';
  workspace.quirks.highS = false;
  workspace.role = 'Signer';
});
afterAll(() => standIn.close());

const never = new AbortController().signal;

describe.each([
  ['secp256k1', evm, () => startEvm({ blockMs: 40 }), 10n ** 15n],
  ['ed25519', solana, () => startSolana({ blockMs: 50 }), 10n ** 7n],
])('on %s', (curve, family, start, coin) => {
  let local: LocalChain;
  let chain: Chain;
  let vault: LocalVault;
  beforeAll(async () => {
    local = await start();
    chain = await openChain(family, local.config);
    vault = await standIn.createVault(local, chain.selfManaged);
  });
  afterAll(() => local.close());

  async function open(keys = {}, context = {}) {
    const options = z.object(fireblocksRaw.keys).parse({ ...vault.signer, ...keys });
    const providers = new Map([['fireblocks', await openProvider(standIn)]]);
    return fireblocksRaw.open(options, { curve, providers, ...context });
  }

  test('Sluice orders and broadcasts what Fireblocks signs', async () => {
    await fund({ local, units: { coin, token: 10n } }, vault.address);
    const driver = await Driver.start(async () => ({
      chain,
      sender: openSender(family, chain, await open()),
    }));
    expect(driver.sender.address).toBe(vault.address);
    const recipients = [1, 2, 3].map(() => local.newAddress());
    for (const to of recipients) driver.pay({ to, symbol: local.coin, units: coin });
    await driver.settle();
    for (const to of recipients) expect(await local.balanceOf(to, local.coin)).toBe(coin);
    expect(workspace.transactions.filter(({ broadcast }) => broadcast)).toEqual([]);
  });

  test.each([false, true])('signs 130 messages in two requests (high s: %s)', async (highS) => {
    workspace.quirks.highS = highS;
    const [signer, before] = [await open(), workspace.transactions.length];
    const messages = Array.from({ length: 130 }, () => randomBytes(32));
    const signAll = (one) =>
      Promise.all(
        messages.map(async (each) =>
          Buffer.from(await one.sign(each, AbortSignal.timeout(60_000))),
        ),
      );
    expect(await signAll(signer)).toEqual(await signAll(workspace.vaults.get(vault.ref).signer));
    expect(workspace.transactions.length - before).toBe(2);
  });

  test('refuses a signature by another key, and opens without I/O given the key', async () => {
    const other = await standIn.createVault(local, chain.selfManaged);
    const publicKey = Buffer.from(workspace.vaults.get(other.ref).signer.publicKey).toString('hex');
    standIn.faults.choose = () => ({ kind: 'lose-request' });
    const signer = await open({ publicKey });
    standIn.faults.heal();
    await expect(signer.sign(randomBytes(32), never)).rejects.toMatchObject({
      code: 'bad_signature',
    });
  });

  test.each(['lose-request', 'lose-reply'])('makes one request through a %s', async (kind) => {
    const [signer, before] = [await open(), workspace.transactions.length];
    standIn.faults.choose = () => {
      standIn.faults.heal();
      return { kind };
    };
    expect((await signer.sign(randomBytes(32), never)).length).toBeGreaterThanOrEqual(64);
    expect(workspace.transactions.length - before).toBe(1);
  });

  test('asks for the key, which only an admin may, if the config has none', async () => {
    await expect(open({ publicKey: undefined })).rejects.toThrow("set the signer's publicKey");
    workspace.role = 'Admin';
    expect((await open({ publicKey: undefined })).publicKey).toEqual((await open()).publicKey);
  });

  test('reports a policy refusal', async () => {
    workspace.policy = () => 'block';
    await expect((await open()).sign(randomBytes(32), never)).rejects.toThrow('BLOCKED_BY_POLICY');
  });

  test('gives up at the deadline, and withdraws the request', async () => {
    const deadline = new AbortController();
    workspace.policy = () => {
      deadline.abort();
      return 'approve';
    };
    const signing = (await open()).sign(randomBytes(32), deadline.signal);
    await expect(signing).rejects.toMatchObject({ code: 'signer_timeout' });
    await vi.waitFor(() => expect(workspace.transactions.at(-1).status).toBe('CANCELLED'), 60_000);
  });

  test('names a wrong curve or provider', async () => {
    const wrong = curve === 'ed25519' ? 'secp256k1' : 'ed25519';
    workspace.role = 'Admin';
    await expect(open({ publicKey: undefined }, { curve: wrong })).rejects.toThrow(`on ${wrong}`);
    await expect(open({ provider: 'other' })).rejects.toThrow('providers.other must be');
  });
});
