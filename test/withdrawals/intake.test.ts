import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type LocalEvm, startEvm } from '../../src/sandbox/evm/index.ts';
import { success, type TestApi } from '../support/api.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';

// The wallet is empty, so whatever is accepted stays in the queue.

let evm: LocalEvm;
let api: TestApi;
let hotWallet: string;
const cleanUps: (() => unknown)[] = [];

beforeAll(async () => {
  evm = await startEvm({ blockMs: null });
  const database = await createDatabase('embedded');
  const USDC = { decimals: 6, contract: evm.tokenAddress, fee: '1', minimum: '2' };
  const assets = { ETH: { decimals: 18 }, USDC };
  const { config, wallets } = await fundedChain(
    evm,
    { wallets: 1, coin: 0n, token: 0n },
    { assets },
  );
  const gateway = await runGateway({ database: database.setting, chains: { eth: config } });
  cleanUps.push(gateway.stop, database.remove, () => evm.close());
  api = gateway.api;
  hotWallet = wallets[0].address;
});

afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});

/** A new user with 100 USDC, and an order of theirs. */
async function newOrder() {
  const userId = randomUUID();
  await api.credit(userId, 'USDC', '100');
  const destination = { address: evm.newAddress() };
  return { userId, chain: 'eth', asset: 'USDC', amount: '10.50', destination };
}

async function create(body) {
  const { response, data, error } = await api.as('service').POST('/v1/withdrawals', { body });
  return { status: response.status, body: data ?? error };
}

describe('creating', () => {
  test('holds the amount and the fee once, however often and however spelt', async () => {
    const order = { ...(await newOrder()), requestId: 'once', metadata: { note: '<b>é' } };
    const address = order.destination.address.toLowerCase();
    const respelt = { ...order, amount: '10.5', destination: { address } };
    const replies = await Promise.all([order, respelt, order, respelt].map(create));

    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 200, 201]);
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
    expect(replies[0].body).toMatchObject({ amount: '10.5', fee: '1', metadata: order.metadata });
    expect(await api.balance(order.userId, 'USDC')).toEqual({ available: '88.5', held: '11.5' });
  });

  test('other content under the same id is a conflict, even if it is malformed', async () => {
    const order = { ...(await newOrder()), requestId: 'taken' };
    const { id } = await api.withdraw(order);
    const destination = { address: evm.newAddress() };
    for (const other of [{ amount: '11' }, { userId: 'eve' }, { destination }, { chain: 'none' }]) {
      expect(await create({ ...order, ...other })).toMatchObject({
        status: 409,
        body: { code: 'request_id_conflict', withdrawalId: id },
      });
    }
    expect((await create({ ...order, requestId: 'TAKEN' })).status).toBe(201);
  });

  test('a malformed request stores nothing, so its id stays free', async () => {
    const order = { ...(await newOrder()), requestId: 'free' };
    const to = (address: string, memo?: unknown) => ({ destination: { address, memo } });
    const faults = [
      ['invalid_amount', { amount: 5 }],
      ['invalid_amount', { amount: '0' }],
      ['invalid_amount', { amount: '5.0000001' }],
      ['unknown_chain', { chain: 'constructor' }],
      ['unknown_asset', { asset: 'usdc' }],
      ['invalid_address', to(`0x${'0'.repeat(40)}`)],
      ['invalid_address', to('0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAeD')],
      ['invalid_address', to(hotWallet)],
      ['invalid_address', to(evm.tokenAddress)],
      ['invalid_memo', to(order.destination.address, '0')],
      ['invalid_request', { memo: '7' }],
      ['invalid_request', { userId: 'sluice:house' }],
    ] as const;
    for (const [code, fault] of faults) {
      expect(await create({ ...order, ...fault })).toMatchObject({ status: 400, body: { code } });
    }
    expect((await create(order)).status).toBe(201);
  });

  test.each([
    ['insufficient_funds', { amount: '99.5' }],
    ['below_minimum', { amount: '1' }],
    ['fee_above_max', { maxFee: '0.5' }],
  ])('%s is stored, so a late duplicate can never pay', async (code, fault) => {
    const order = { ...(await newOrder()), ...fault, requestId: code };
    const first = await create(order);
    await api.credit(order.userId, 'USDC', '100');

    expect(first).toMatchObject({ status: 422, body: { code } });
    expect(await create({ ...order, maxFee: '9' })).toEqual(first);
    expect(await api.withdrawal(first.body.withdrawalId)).toMatchObject({ status: 'REJECTED' });
    expect(await api.balance(order.userId, 'USDC')).toEqual({ available: '200', held: '0' });
  });

  test('a batch is taken in order, and one item fails no other', async () => {
    const order = { ...(await newOrder()), amount: '39' };
    const items = ['a', 'b\0', 'a', 'c', 'd'].map((id) => ({ ...order, requestId: `batch-${id}` }));
    const body = { items };
    const { results } = await success(api.as('service').POST('/v1/withdrawals/batch', { body }));
    expect(results.map(({ status }) => status)).toEqual([201, 400, 200, 201, 422]);
  });

  test('a preview gives the price or the refusal, and stores nothing', async () => {
    const order = await newOrder();
    const preview = (body) => api.as('service').POST('/v1/withdrawals/preview', { body });
    expect((await preview(order)).data).toEqual({
      frozen: false,
      amount: '10.5',
      fee: '1',
      total: '11.5',
      destination: { ...order.destination, memo: null },
    });
    expect((await preview({ ...order, amount: '100' })).error?.code).toBe('insufficient_funds');
    expect(await api.balance(order.userId, 'USDC')).toEqual({ available: '100', held: '0' });
  });

  test('a preview of many judges each alone, and knows the requestIds that are taken', async () => {
    const order = await newOrder();
    const sent = { ...order, requestId: 'previewed' };
    const { id } = await api.withdraw(sent);
    const fresh = (requestId: string, amount: string) => ({ ...order, requestId, amount });
    const items = [sent, { ...sent, amount: '11' }, fresh('\0', '5'), fresh('p', '1e3')];
    const body = { items: [...items, fresh('q', '80'), fresh('r', '80'), fresh('s', '88')] };
    const { results } = await success(
      api.as('service').POST('/v1/withdrawals/batch/preview', { body }),
    );
    expect(results.map(({ status }) => status)).toEqual([200, 409, 400, 400, 200, 200, 422]);
    expect(results[0]?.body).toMatchObject({ withdrawalId: id, total: '11.5' });
    expect(results[5]?.body).toMatchObject({ total: '81', available: '88.5' });
    expect(await api.balance(order.userId, 'USDC')).toEqual({ available: '88.5', held: '11.5' });
  });
});

test('a debit follows the same table, and cannot take what is held', async () => {
  const order = await newOrder();
  await api.withdraw(order);
  const debit = async (requestId: string, amount: string) => {
    const body = { requestId, userId: order.userId, asset: 'USDC', amount };
    return (await api.as('ledger').POST('/v1/debits', { body })).response.status;
  };
  const statuses = [await debit('x', '89'), await debit('y', '8'), await debit('y', '8.0')];
  expect([...statuses, await debit('y', '9')]).toEqual([422, 201, 200, 409]);
  expect(await api.balance(order.userId, 'USDC')).toEqual({ available: '80.5', held: '11.5' });
});

test('a cancel releases the hold once, and is in the history and the ledger', async () => {
  const order = await newOrder();
  const { id } = await api.withdraw(order);
  await api.until(id, 'WAITING_FOR_LIQUIDITY');
  const call = { params: { path: { id } }, body: { note: 'Asked by phone' } };
  const cancel = () => success(api.as('operator').POST('/v1/withdrawals/{id}/cancel', call));
  const [first, second] = await Promise.all([cancel(), cancel()]);

  expect(first).toMatchObject({ status: 'CANCELLED', outcome: 'not_paid', debited: '0' });
  expect(second).toEqual(first);
  expect(await api.balance(order.userId, 'USDC')).toEqual({ available: '100', held: '0' });
  expect(await api.events({ withdrawalId: id })).toMatchObject([
    { actor: 'service', data: { status: 'REQUESTED', version: 1 } },
    { actor: 'service', data: { status: 'HELD', version: 2 } },
    {
      actor: null,
      data: { status: 'WAITING_FOR_LIQUIDITY', reason: { code: 'insufficient_liquidity' } },
    },
    { actor: 'operator', note: 'Asked by phone', data: { status: 'CANCELLED', version: 4 } },
  ]);
  const params = { query: { account: `user:${order.userId}:held` } };
  const { data } = await success(api.as('viewer').GET('/v1/ledger/entries', { params }));
  expect(data).toMatchObject([
    { kind: 'release', subject: id, amount: '11.5' },
    { kind: 'hold', debit: `user:${order.userId}:available`, amount: '11.5' },
  ]);
});

test('pages give each withdrawal once, newest first, while more arrive', async () => {
  const order = { ...(await newOrder()), amount: '2' };
  const items = Array.from({ length: 7 }, (_, index) => ({ ...order, requestId: `page-${index}` }));
  await success(api.as('service').POST('/v1/withdrawals/batch', { body: { items } }));

  const seen: string[] = [];
  for (let cursor: string | null | undefined; cursor !== null; await api.withdraw(order)) {
    const params = { query: { userId: order.userId, limit: 3, cursor } };
    const page = await success(api.as('viewer').GET('/v1/withdrawals', { params }));
    seen.push(...page.data.map(({ requestId }) => requestId));
    cursor = page.nextCursor;
  }
  expect(seen).toEqual(items.map(({ requestId }) => requestId).reverse());
});
