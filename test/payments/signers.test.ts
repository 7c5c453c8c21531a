import { createCipheriv, pbkdf2Sync, randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bytesToHex, keccak256 } from 'viem';
import { publicKeyToAddress } from 'viem/accounts';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { startKms } from '../../src/sandbox/kms.ts';
import { check } from '../app/site.ts';
import { keyOf } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { prepareSite, RICH, type Site } from '../support/site.ts';

const kms = await startKms();
afterAll(kms.close);

async function addKmsWallet(site: Site, funds: object = RICH) {
  const key = kms.createKey('secp256k1');
  const address = publicKeyToAddress(bytesToHex(key.publicKey));
  await site.addWallet({ address, key: '' }, funds, key.signer);
  return { key, address };
}

const cannotSign = (cause: string) => ({
  health: 'UNAVAILABLE' as const,
  problem: { code: 'signer_unavailable', message: expect.stringContaining(cause) },
});

const WORKING = { health: 'NORMAL', problem: null } as const;

const bytesOf = (key: string) => Buffer.from(key.replace('0x', ''), 'hex');

function keystoreOf(key: string, password: string) {
  const [salt, iv] = [randomBytes(32), randomBytes(16)];
  const derived = pbkdf2Sync(password, salt, 1, 32, 'sha256');
  const ciphertext = createCipheriv('aes-128-ctr', derived.subarray(0, 16), iv).update(
    bytesOf(key),
  );
  const crypto = {
    cipher: 'aes-128-ctr',
    cipherparams: { iv: iv.toString('hex') },
    ciphertext: ciphertext.toString('hex'),
    kdf: 'pbkdf2',
    kdfparams: { salt: salt.toString('hex'), dklen: 32, c: 1, prf: 'hmac-sha256' },
    mac: keccak256(Buffer.concat([derived.subarray(16), ciphertext])),
  };
  return JSON.stringify({ version: 3, crypto });
}

test('a disabled key stops only its lane, which settles what it had sent and can be removed', async () => {
  const site = await prepareSite({ wallets: [{ ETH: '2' }] });
  const { key, address } = await addKmsWallet(site);
  await site.start();
  site.evm.hold(true);
  const { id } = await site.reach('BROADCASTED');
  await site.stop();

  key.enabled = false;
  await site.start();
  await site.lane({ ...cannotSign('DisabledException'), sourceAddress: address }, 2);
  site.evm.hold(false);
  expect(await site.api.until(id, 'FINALIZED')).toMatchObject({ lane: 'eth:hot-2' });
  const other = await site.reach('FINALIZED', { asset: 'ETH', amount: '1' });
  expect(other.lane).toBe('eth:hot-1');
  const headers = { authorization: `Bearer ${keyOf('viewer')}` };
  const metrics = await (await fetch(`${site.api.url}/metrics`, { headers })).text();
  expect(metrics.match(/^sluice_lane_problem.*/gm)).toEqual([
    'sluice_lane_problem{chain="eth",lane="eth:hot-2",code="signer_unavailable"} 1',
  ]);

  await site.stop();
  expect(await check(site.config)).toEqual([expect.stringContaining('DisabledException')]);
  delete site.chain.wallets['hot-2'];
  await site.start();
  await site.lane(WORKING);
});

test('an idle lane notices that its key was disabled, and that it is back', async () => {
  const site = await prepareSite({ wallets: [], chain: { reconcileInterval: '200ms' } });
  const { key } = await addKmsWallet(site);
  await site.start();
  await site.lane(WORKING);
  key.enabled = false;
  await site.lane({ status: 'ACTIVE', ...cannotSign('DisabledException') });
  key.enabled = true;
  await site.lane(WORKING);
  const events = await eventually(
    () => site.api.events({ type: 'lane.updated' }),
    ({ length }) => length === 2,
  );
  expect(events.map(({ data }) => data.health)).toEqual(['UNAVAILABLE', 'NORMAL']);
});

test('wallets whose signers have never opened say why, and pay once they open', async () => {
  const site = await prepareSite({ wallets: [{ ETH: '2' }] });
  const funds = { ETH: '1', USDC: '10' };
  const { key } = await addKmsWallet(site, funds);
  key.enabled = false;

  const folder = await mkdtemp(join(tmpdir(), 'sluice-keystore-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [file, stored] = [join(folder, 'key.json'), await site.evm.newWallet()];
  await site.addWallet(stored, funds, { type: 'keystore', file, password: 'right' });

  const fireblocks = await startFireblocks();
  onTestFinished(() => fireblocks.close());
  fireblocks.workspace.role = 'Admin';
  const vault = await fireblocks.createVault(site.evm, {
    curve: 'secp256k1',
    parseKey: async (text) => bytesOf(text),
  });
  site.config.providers = { [fireblocks.name]: fireblocks.config };
  await site.addWallet({ address: vault.address, key: '' }, funds, {
    ...vault.signer,
    publicKey: undefined,
  });
  fireblocks.faults.choose = () => ({ kind: 'refuse', status: 503 });

  await site.start();
  await site.lane({ ...cannotSign('DisabledException'), sourceAddress: '' }, 2);
  await site.lane(cannotSign('ENOENT'), 3);
  await site.lane(cannotSign('Fireblocks'), 4);
  await site.reach('FINALIZED', { asset: 'ETH', amount: '1' });
  await writeFile(file, keystoreOf(stored.key, 'wrong'));
  await site.lane(cannotSign('password is wrong'), 3);

  await site.withdrawMany(3);
  key.enabled = true;
  await writeFile(file, keystoreOf(stored.key, 'right'));
  fireblocks.faults.heal();
  await site.expectAllPaid(4);
  for (const [place, { address }] of site.wallets.entries()) {
    await site.lane({ ...WORKING, sourceAddress: address, nextReservedNonce: 1 }, place + 1);
  }
});

test('a signer that opens with another key than its lane has signs nothing', async () => {
  const site = await prepareSite({ wallets: [] });
  await addKmsWallet(site);
  await site.start();
  await site.ready();
  await site.stop();
  const other = kms.createKey('secp256k1');
  other.enabled = false;
  site.chain.wallets['hot-1'] = { signer: other.signer };
  await site.start();
  const { id } = await site.withdraw();

  other.enabled = true;
  await site.lane({ problem: expect.objectContaining({ code: 'signer_mismatch' }) });
  expect(await site.api.withdrawal(id)).toMatchObject({ status: 'HELD', attempts: [] });
});
