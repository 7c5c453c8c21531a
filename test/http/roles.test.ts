import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { document, operations } from './document.ts';
import { send } from './http.ts';
import { startChain } from './site.ts';

const ROLES = ['service', 'ledger', 'operator', 'approver', 'viewer'];

/** Who may call what. Written from the manual, so that a route cannot vouch for itself. */
const ACCESS = {
  public: `GET /healthz, GET /readyz, GET /openapi.json, GET /docs,
    POST /v1/providers/{name}/webhook`,
  [ROLES.join(' ')]: `GET /v1/me, GET /metrics, GET /v1/withdrawals, GET /v1/withdrawals/{id},
    GET /v1/users/{userId}, GET /v1/users/{userId}/balances, GET /v1/users/{userId}/addresses,
    GET /v1/ledger/entries, GET /v1/events, GET /v1/chains, GET /v1/lanes, GET /v1/lanes/{id},
    GET /v1/lanes/{id}/slots, GET /v1/freezes, GET /v1/findings, GET /v1/deposits,
    GET /v1/deposits/{id}, GET /v1/deposit-addresses, GET /v1/deposit-watchers,
    GET /v1/webhooks, GET /v1/webhooks/deliveries,
    GET /v1/exports/events, GET /v1/exports/withdrawals, GET /v1/exports/entries,
    GET /v1/reports/solvency, GET /v1/reports/trial-balance,
    GET /v1/reports/statement, GET /v1/reports/fees, GET /v1/reports/audit,
    GET /v1/exports/deposits, GET /v1/holdings, GET /v1/processes,
    GET /v1/movements, GET /v1/movements/{id}, GET /v1/payouts, GET /v1/payouts/{id},
    GET /v1/payouts/{id}/withdrawals, POST /v1/keys/{name}/revoke,
    GET /v1/decisions, GET /v1/users/{userId}/limits, GET /v1/lanes/{id}/unexplained,
    GET /v1/withdrawals/{id}/network-fees, GET /v1/holdings/totals,
    GET /v1/statistics/activity, GET /v1/statistics/backlog`,
  service: `POST /v1/withdrawals, POST /v1/withdrawals/batch, POST /v1/withdrawals/preview,
    POST /v1/withdrawals/batch/preview,
    POST /v1/payouts, POST /v1/payouts/{id}/submit, PUT /v1/withdrawals/{id}/travel-rule`,
  ledger: `POST /v1/credits, POST /v1/debits, POST /v1/deposits, POST /v1/deposit-addresses,
    POST /v1/deposit-addresses/batch`,
  operator: `POST /v1/withdrawals/{id}/boost, POST /v1/withdrawals/{id}/drop,
    POST /v1/lanes/{id}/pause, POST /v1/lanes/{id}/resume, POST /v1/lanes/{id}/sync,
    POST /v1/lanes/{id}/sweep, POST /v1/reconciliations, POST /v1/freezes,
    POST /v1/reloads, POST /v1/lanes/{id}/accept-removal,
    POST /v1/transfers, POST /v1/holdings/accept, POST /v1/collections/recover,
    POST /v1/freezes/{id}/lift, POST /v1/webhooks/{name}/resend`,
  approver: `POST /v1/withdrawals/{id}/approve, POST /v1/withdrawals/{id}/reject,
    POST /v1/withdrawals/{id}/resolve, GET /v1/withdrawals/{id}/screening,
    GET /v1/withdrawals/{id}/travel-rule, POST /v1/deposits/{id}/release,
    POST /v1/movements/{id}/approve, POST /v1/movements/{id}/reject, POST /v1/payouts/{id}/approve,
    POST /v1/collections,
    POST /v1/deposits/{id}/refund`,
  'service operator': `POST /v1/withdrawals/{id}/cancel, POST /v1/users/{userId}/addresses,
    POST /v1/users/{userId}/addresses/{id}/confirm, POST /v1/users/{userId}/addresses/{id}/remove`,
  'service approver': 'POST /v1/payouts/{id}/reject',
  'operator approver': 'GET /v1/keys, GET /v1/policy',
  'service operator approver': 'PUT /v1/users/{userId}',
  'ledger operator approver': 'POST /v1/deposits/{id}/wake',
};

const TABLE = Object.entries(ACCESS).flatMap(([allowed, lines]) =>
  lines.split(/,\s+/).map((line) => ({ line, allowed: allowed.split(' ') })),
);

test('the table names every route once', () => {
  const lines = (rows) => rows.map(({ line }) => line).sort();
  expect(lines(TABLE)).toEqual(lines(operations));
});

describe.skipIf(!needPostgres('the roles'))('a running gateway', () => {
  let url: string;
  let close: () => Promise<unknown>;

  beforeAll(async () => {
    const [chain, database] = await Promise.all([startChain(), createDatabase('postgres')]);
    const gateway = await runGateway({ ...chain.settings, database: database.setting });
    url = gateway.url;
    close = () => gateway.stop().then(() => Promise.all([chain.evm.close(), database.remove()]));
  });

  afterAll(() => close());

  test.for(TABLE)('$line is for $allowed', async ({ line, allowed }) => {
    const [method, template] = line.split(' ');
    const path = template.replace(/{\w+}/g, 'unknown');
    for (const as of [undefined, 'stranger', ...ROLES]) {
      const { status } = await send(url, { method, path, as });
      const refusal = ROLES.includes(as) ? 403 : 401;
      const admitted = allowed.includes('public') || allowed.includes(as);
      expect(admitted ? [200, 400, 404, 409] : [refusal], `as ${as}`).toContain(status);
    }
  });

  test('serves the same document as openapi.yaml', async () => {
    expect(JSON.parse((await send(url, { path: '/openapi.json' })).text)).toEqual(document);
  });
});
