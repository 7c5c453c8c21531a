import { randomUUID } from 'node:crypto';
import createClient from 'openapi-fetch';
import type { components, paths } from '../../src/client/api.generated.ts';
import { ROLES } from '../../src/http/roles.ts';
import { eventually } from './eventually.ts';

export type Withdrawal = components['schemas']['Withdrawal'];
type WithdrawalRequest = components['schemas']['WithdrawalRequest'];

/** One key for each role, named after it, and two more approvers. */
export const API_KEYS = [
  ...ROLES.map((role) => ({ name: role, roles: [role] })),
  { name: 'approver-2', roles: ['approver'] },
  { name: 'approver-3', roles: ['approver'] },
].map((holder) => ({ ...holder, key: keyOf(holder.name) }));

export function keyOf(name: string) {
  return `test-key-of-the-${name}`;
}

/** The body of a reply that must have succeeded. */
export async function success<Data>(
  call: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await call;
  if (data !== undefined) return data;
  throw new Error(`${response.url} answered ${response.status}: ${JSON.stringify(error)}`);
}

/** The client that is generated from openapi.yaml, with what most tests do. */
export class TestApi {
  constructor(readonly url: string) {}

  /** `name` is a key's, such as `operator`. */
  as(name: string) {
    const headers = { authorization: `Bearer ${keyOf(name)}` };
    return createClient<paths>({ baseUrl: this.url, headers });
  }

  credit(userId: string, asset: string, amount: string) {
    const body = { requestId: randomUUID(), userId, asset, amount };
    return success(this.as('ledger').POST('/v1/credits', { body }));
  }

  withdraw(request: Omit<WithdrawalRequest, 'requestId'> & { requestId?: string }) {
    const body = { requestId: randomUUID(), ...request };
    return success(this.as('service').POST('/v1/withdrawals', { body }));
  }

  withdrawal(id: string) {
    return success(this.as('approver').GET('/v1/withdrawals/{id}', { params: { path: { id } } }));
  }

  lane(id: string) {
    return success(this.as('viewer').GET('/v1/lanes/{id}', { params: { path: { id } } }));
  }

  async balance(userId: string, asset: string) {
    const params = { path: { userId } };
    const { data } = await success(
      this.as('viewer').GET('/v1/users/{userId}/balances', { params }),
    );
    const { available = '0', held = '0' } = data.find((one) => one.asset === asset) ?? {};
    return { available, held };
  }

  async events(filter: { withdrawalId?: string; type?: string } = {}) {
    const events: components['schemas']['Event'][] = [];
    for (let cursor: string | undefined; ; ) {
      const params = { query: { ...filter, cursor, limit: 1000 } };
      const { data, nextCursor } = await success(this.as('viewer').GET('/v1/events', { params }));
      if (data.length === 0) return events;
      events.push(...data);
      cursor = nextCursor;
    }
  }

  reconcile() {
    return success(this.as('operator').POST('/v1/reconciliations'));
  }

  /** Waits for a status, or for any condition. */
  until(id: string, wanted: Withdrawal['status'] | ((withdrawal: Withdrawal) => boolean)) {
    const holds =
      typeof wanted === 'string' ? ({ status }: Withdrawal) => status === wanted : wanted;
    return eventually(() => this.withdrawal(id), holds);
  }

  ended(id: string) {
    return this.until(id, ({ outcome }) => outcome !== 'pending');
  }

  /** Waits until no withdrawal is pending. */
  async drained(timeoutMs?: number) {
    const params = { query: { outcome: 'pending', limit: 3 } } as const;
    const read = () => success(this.as('viewer').GET('/v1/withdrawals', { params }));
    await eventually(read, ({ data }) => data.length === 0, timeoutMs);
  }
}
