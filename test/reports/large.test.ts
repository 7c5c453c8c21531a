import { expect, onTestFinished, test } from 'vitest';
import { keyOf } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';

const FULL = Boolean(process.env.SLUICE_FULL);
const STORED = FULL ? 1_000_000 : 2000;
const NEW = FULL ? 10_000 : 1500;

const eth = {
  family: 'evm',
  chainId: 1,
  rpc: 'http://127.0.0.1:1',
  maxNetworkFee: '0.01',
  assets: { ETH: { decimals: 18 } },
  wallets: { hot: { signer: { type: 'key', key: `0x${'11'.repeat(32)}` } } },
};

/** Paid withdrawals, each held for 2 seconds and then in flight for 20. */
const history = (first: number, last: number) => `
  with added as (
    insert into withdrawals (id, kind, request_id, user_id, chain, network, asset, decimals, amount, fee,
      address, recipient, created_by, created_at, status, outcome, due_at, version, updated_at)
    select lpad(to_hex(n), 32, '0')::uuid, 'user', n, n % 1000, 'eth', 'evm:1', 'ETH', 18, 1, 0,
      'a', 'a', 'test', now() - interval '1 minute', 'FINALIZED', 'paid', now(), 6, now()
    from generate_series(${first}, ${last}) as n returning id, created_at
  )
  insert into events (commit, at, type, withdrawal_id, statuses, version)
  select pg_current_xact_id()::text::bigint + (select value::bigint from settings where key = 'commit_offset'),
    created_at + seconds * interval '1 second', 'withdrawal.updated', id, statuses, version
  from added, (values (0, 'REQUESTED HELD', 2), (2, 'ROUTED SUBMITTED', 4), (22, 'CONFIRMED FINALIZED', 6))
    as step (seconds, statuses, version)`;

test.skipIf(!needPostgres('metrics of a large database'))(
  'a scrape counts only what is new, however much is stored',
  { timeout: FULL ? 1_800_000 : undefined },
  async () => {
    const { setting, remove } = await createDatabase('postgres');
    onTestFinished(remove);
    const gateway = await runGateway({ database: setting, chains: { eth } }, { only: 'api' });
    onTestFinished(gateway.stop);
    const headers = { authorization: `Bearer ${keyOf('viewer')}` };
    const scrape = async (label: string) => {
      const startedAt = performance.now();
      const text = await (await fetch(`${gateway.url}/metrics`, { headers })).text();
      const ms = Math.round(performance.now() - startedAt);
      if (FULL) process.stdout.write(`${label}: ${ms} ms\n`);
      return text;
    };

    await queryOnce(setting, history(1, STORED));
    await queryOnce(setting, 'analyze');
    const params = { query: { limit: 1 } };
    const read = () => gateway.api.as('viewer').GET('/v1/events', { params });
    await eventually(read, ({ data }) => data?.data.length);
    await scrape(`${STORED} stored`);

    await queryOnce(setting, history(STORED + 1, STORED + NEW));
    const text = await eventually(
      () => scrape(`${NEW} new`),
      (seen) => seen.includes(`sluice_withdrawals_total{chain="eth",status="FINALIZED"} ${NEW}\n`),
    );
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'sluice_stage_duration_seconds_bucket{chain="eth",status="HELD",le="1"} 0',
        `sluice_stage_duration_seconds_bucket{chain="eth",status="HELD",le="5"} ${NEW}`,
        `sluice_stage_duration_seconds_sum{chain="eth",status="SUBMITTED"} ${20 * NEW}`,
        `sluice_withdrawal_duration_seconds_sum{chain="eth",outcome="paid"} ${22 * NEW}`,
      ]),
    );
  },
);
