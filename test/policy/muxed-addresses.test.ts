import { base32nopad } from '@scure/base';
import { expect, onTestFinished, test } from 'vitest';
import { crc16, withChecksum } from '../../src/chains/provider-only/encoding.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { success } from '../support/api.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';

const { encode } = withChecksum(base32nopad, crc16);
const account = (fill: number) => encode(Buffer.of(6 << 3, ...Buffer.alloc(32, fill)));
const muxed = (id: number) =>
  encode(Buffer.of(12 << 3, ...Buffer.alloc(32, 1), ...Buffer.alloc(7), id));

test("another muxed id at one Stellar account is another person's address", async () => {
  const [fireblocks, database] = [await startFireblocks(), await createDatabase('embedded')];
  onTestFinished(() => Promise.all([fireblocks.close(), database.remove()]));
  const stellar = {
    family: 'stellar',
    backend: fireblocks.name,
    assets: { XLM: { decimals: 7, refs: { [fireblocks.name]: 'XLM' } } },
    wallets: { vault: { backend: fireblocks.name, ref: '99', address: account(2) } },
  };
  const { api, kill } = await spawnGateway({
    database: database.setting,
    balances: 'external',
    policy: { addressBook: { required: true } },
    providers: { [fireblocks.name]: fireblocks.config },
    chains: { stellar },
    deposits: {},
  });
  onTestFinished(kill);
  const [service, userId, chain] = [api.as('service'), 'ann', 'stellar'];
  const answer = ({ response, error }) => error?.code ?? error?.reason?.code ?? response.status;
  const save = (address: string) =>
    service.POST('/v1/users/{userId}/addresses', {
      params: { path: { userId } },
      body: { chain, address },
    });
  const pay = async (requestId: string, address: string) => {
    const body = { requestId, userId, chain, asset: 'XLM', amount: '1', destination: { address } };
    return answer(await service.POST('/v1/withdrawals', { body }));
  };

  const { id } = await success(save(muxed(1)));
  const entry = { params: { path: { userId, id } }, body: {} };
  await success(service.POST('/v1/users/{userId}/addresses/{id}/confirm', entry));
  expect(answer(await save(muxed(2)))).toBe('subaccount_conflict');
  expect(await pay('a', muxed(2))).toBe('address_not_registered');
  expect(await pay('b', account(1))).toBe('address_not_registered');
  expect(await pay('c', muxed(1))).toBe(201);
  expect(await pay('c', muxed(1))).toBe(200);
  expect(await pay('c', muxed(2))).toBe('request_id_conflict');

  const body = { chain, userId, address: muxed(1) };
  const registered = await api.as('ledger').POST('/v1/deposit-addresses', { body });
  expect(answer(registered)).toBe('invalid_address');
});
