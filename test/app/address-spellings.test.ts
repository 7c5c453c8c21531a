import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { base32nopad, base58xrp } from '@scure/base';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { base58Checksum, crc16, withChecksum } from '../../src/chains/provider-only/encoding.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { API_KEYS, keyOf, success } from '../support/api.ts';
import { runCli } from '../support/cli.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';

const [strkey, xrpKey] = [
  withChecksum(base32nopad, crc16),
  withChecksum(base58xrp, base58Checksum),
];
const account = (fill: number) => strkey.encode(Buffer.of(6 << 3, ...Buffer.alloc(32, fill)));
const muxed = (id: number) =>
  strkey.encode(Buffer.of(12 << 3, ...Buffer.alloc(32, 1), ...Buffer.alloc(7), id));
const TAGGED = xrpKey.encode(Buffer.of(5, 0x44, ...Buffer.alloc(20, 1), 1, 7, ...Buffer.alloc(7)));

const [fireblocks, database] = [await startFireblocks(), await createDatabase('embedded')];
const chainOf = (family: string, symbol: string, decimals: number, address: string) => ({
  family,
  backend: fireblocks.name,
  assets: { [symbol]: { decimals, refs: { [fireblocks.name]: symbol } } },
  wallets: { vault: { backend: fireblocks.name, ref: '99', address } },
});
const { api, stop } = await runGateway({
  database: database.setting,
  apiKeys: [...API_KEYS, { name: 'xrp', roles: ['viewer'], chains: ['xrp'], key: keyOf('xrp') }],
  policy: { addressBook: { required: true } },
  providers: { [fireblocks.name]: fireblocks.config },
  chains: {
    stellar: chainOf('stellar', 'XLM', 7, account(2)),
    xrp: chainOf('xrp', 'XRP', 6, 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh'),
  },
  deposits: {},
});
afterAll(async () => {
  await stop();
  await Promise.all([fireblocks.close(), database.remove()]);
});

const [service, userId] = [api.as('service'), 'ann'];
for (const asset of ['XLM', 'XRP']) await api.credit(userId, asset, '100');

const answer = ({ response, error }) => error?.code ?? response.status;
const save = (chain: string, address: string) =>
  service.POST('/v1/users/{userId}/addresses', {
    params: { path: { userId } },
    body: { chain, address },
  });

async function confirm(chain: string, address: string) {
  const { id } = await success(save(chain, address));
  const entry = { params: { path: { userId, id } }, body: {} };
  await success(service.POST('/v1/users/{userId}/addresses/{id}/confirm', entry));
}

async function pay(requestId: string, address: string, { chain = 'stellar', asset = 'XLM' } = {}) {
  const body = { requestId, userId, chain, asset, amount: '1', destination: { address } };
  return answer(await service.POST('/v1/withdrawals', { body }));
}

test("another muxed id at one Stellar account is another person's address", async () => {
  await confirm('stellar', muxed(1));
  expect(answer(await save('stellar', muxed(2)))).toBe('subaccount_conflict');
  expect(await pay('a', muxed(2))).toBe('address_not_registered');
  expect(await pay('b', account(1))).toBe('address_not_registered');
  expect(await pay('c', muxed(1))).toBe(201);
  expect(await pay('c', muxed(1))).toBe(200);
  expect(await pay('c', muxed(2))).toBe('request_id_conflict');

  const body = { chain: 'stellar', userId, address: muxed(1) };
  const registered = await api.as('ledger').POST('/v1/deposit-addresses', { body });
  expect(answer(registered)).toBe('invalid_address');
});

test('a payout file of X-addresses is known to repeat what was stored as address and tag', async () => {
  await confirm('xrp', TAGGED);
  expect(await pay('March:1', TAGGED, { chain: 'xrp', asset: 'XRP' })).toBe(201);
  const folder = mkdtempSync(join(tmpdir(), 'sluice-spellings-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'payout.csv');
  writeFileSync(file, `to,amount\n${TAGGED},1\n`);
  const flags = `--batch march --user ${userId} --chain xrp --asset XRP --yes`.split(' ');
  const env = { SLUICE_URL: api.url, SLUICE_KEY: keyOf('service') };
  expect(await runCli(['pay', file, ...flags], { env })).toMatchObject({
    code: 2,
    err: expect.stringContaining('as the batch "March"'),
  });
});

test("a key that is limited to a chain reads the balances of that chain's assets alone", async () => {
  const balances = api
    .as('xrp')
    .GET('/v1/users/{userId}/balances', { params: { path: { userId } } });
  expect((await success(balances)).data).toMatchObject([{ asset: 'XRP' }]);
});
