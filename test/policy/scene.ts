import { randomUUID } from 'node:crypto';
import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { components } from '../../src/client/api.generated.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { success, type TestApi, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, type DatabaseKind } from '../support/gateway.ts';

type Request = components['schemas']['WithdrawalRequest'];

/** A funded chain, a database and a blocked list, for any number of gateways. */
export async function startScene(kind: DatabaseKind, wallets = 1, chainSettings = {}) {
  const [evm, database, folder] = await Promise.all([
    startEvm({ blockMs: 100 }),
    createDatabase(kind),
    mkdtemp(join(tmpdir(), 'sluice-policy-')),
  ]);
  const pool = { wallets, coin: 10n ** 21n, token: 10n ** 13n };
  const { config } = await fundedChain(evm, pool, chainSettings);
  const blockedList = join(folder, 'blocked.csv');
  const saveList = async (text: string) => {
    await writeFile(`${blockedList}.new`, text);
    await rename(`${blockedList}.new`, blockedList);
  };
  await saveList('address\n');
  return {
    evm,
    blockedList,
    saveList,
    settings: { database: database.setting, chains: { eth: config } },
    /** Replaces the list, and waits until the gateway has it. */
    async block(api: TestApi, addresses: string[]) {
      const before = (await listOf(api))?.version;
      await saveList(['address', ...addresses].join('\r\n'));
      await eventually(async () => (await listOf(api))?.version !== before);
    },
    paidTo: (address: string) => evm.balanceOf(address, 'USDC'),
    async close() {
      await Promise.all([evm.close(), database.remove(), rm(folder, { recursive: true })]);
    },
  };
}

export type Scene = Awaited<ReturnType<typeof startScene>>;

export async function listOf(api: TestApi) {
  return (await success(api.as('operator').GET('/v1/policy'))).blockedList;
}

export function setUser(
  api: TestApi,
  userId: string,
  body: { standing?: 'verified' | 'unverified' | 'blocked'; tier?: string | null },
  as = 'approver',
) {
  return api.as(as).PUT('/v1/users/{userId}', { params: { path: { userId } }, body });
}

/** A verified user with 100,000 USDC. */
export async function newUser(api: TestApi) {
  const userId = randomUUID();
  await success(setUser(api, userId, { standing: 'verified' }));
  await api.credit(userId, 'USDC', '100000');
  return userId;
}

export function order(userId: string, amount: string, address: string, more?: Partial<Request>) {
  return { userId, chain: 'eth', asset: 'USDC', amount, destination: { address }, ...more };
}

/** Creates, and gives the reply whatever it is. */
export function create(api: TestApi, request: ReturnType<typeof order>) {
  const body = { requestId: randomUUID(), ...request };
  return api.as('service').POST('/v1/withdrawals', { body });
}

export function vote(api: TestApi, as: string, verb: 'approve' | 'reject', on: Withdrawal) {
  const body = { reviewId: on.review?.id ?? 'none', note: `${verb} by ${as}` };
  return api.as(as).POST(`/v1/withdrawals/{id}/${verb}`, { params: { path: { id: on.id } }, body });
}

export function cancel(api: TestApi, id: string) {
  return api
    .as('service')
    .POST('/v1/withdrawals/{id}/cancel', { params: { path: { id } }, body: {} });
}

/** Resolves with the function that lifts it. */
export async function freeze(
  api: TestApi,
  scope: { userId?: string; asset?: string; chain?: string },
) {
  const operator = api.as('operator');
  const { id } = await success(operator.POST('/v1/freezes', { body: { ...scope, note: 'test' } }));
  return () =>
    success(operator.POST('/v1/freezes/{id}/lift', { params: { path: { id } }, body: {} }));
}

/** A reply as its status and, for a problem, its code. */
export async function answer(call: Promise<{ response: Response; error?: { code: string } }>) {
  const { response, error } = await call;
  return error ? `${response.status} ${error.code}` : `${response.status}`;
}

export function inReview(api: TestApi, id: string) {
  return api.until(id, ({ review }) => review !== null);
}
