import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { type LocalEvm, startEvm } from '../../src/sandbox/evm/index.ts';
import { newSecret } from '../events/receiver.ts';
import { keyOf } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { anchorsIn } from '../support/markdown.ts';
import { needPostgres } from '../support/postgres.ts';
import { needProgram } from '../support/programs.ts';

type Gateway = Awaited<ReturnType<typeof runGateway>>;
type Rule = { expr: string; annotations: { runbook: string } };

const ROOT = join(import.meta.dirname, '../..');
const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

const rules: Rule[] = parse(read('monitoring/alerts.yml')).groups.flatMap(
  (group: { rules: Rule[] }) => group.rules,
);
const panelQueries: string[] = JSON.parse(read('monitoring/dashboard.json')).panels.flatMap(
  ({ targets = [] }: { targets?: { expr: string }[] }) => targets.map(({ expr }) => expr),
);

const promtoolPath = needProgram('promtool', 'the alert rules');

function promtool(args: string[], input?: string) {
  const run = spawnSync(promtoolPath ?? '', args, { input, cwd: ROOT, encoding: 'utf8' });
  expect(run.status, run.stdout + run.stderr).toBe(0);
}

async function scrape({ url }: Gateway) {
  const headers = { authorization: `Bearer ${keyOf('viewer')}` };
  const text = await (await fetch(`${url}/metrics`, { headers })).text();
  const samples = [...text.matchAll(/^(\w.*) (\S+)$/gm)];
  return { text, values: Object.fromEntries(samples.map(([, series, value]) => [series, value])) };
}

describe.skipIf(!needPostgres('metrics'))('metrics', () => {
  let evm: LocalEvm;
  let worker: Gateway;
  let front: Gateway;
  let idle: Awaited<ReturnType<typeof scrape>>;
  let busy: typeof idle;
  let fees: number;

  beforeAll(async () => {
    evm = await startEvm({ blockMs: 100 });
    const { config } = await fundedChain(evm, { wallets: 1, coin: 10n ** 18n, token: 10n ** 7n });
    const settings = {
      database: (await createDatabase('postgres')).setting,
      chains: { eth: config },
      treasury: { eth: { marks: { USDC: { low: '50' } } } },
    };
    worker = await runGateway(settings, { only: 'worker' });
    // The worker has no such receiver, so its events wait.
    const webhooks = [{ name: 'app', url: worker.url, secret: newSecret() }];
    front = await runGateway({ ...settings, webhooks }, { only: 'api' });
    const isLow = ({ text }: typeof idle) => text.includes('sluice_lane_balance_low{');
    idle = await eventually(() => scrape(worker), isLow);

    const withdraw = async (userId: string, amount: string) => {
      await front.api.credit(userId, 'USDC', amount);
      const destination = { address: evm.newAddress() };
      return (
        await front.api.withdraw({ userId, chain: 'eth', asset: 'USDC', amount, destination })
      ).id;
    };
    const ids = await Promise.all(['ann', 'bob', 'cy'].map((user) => withdraw(user, '1')));
    const paid = await Promise.all(ids.map((id) => front.api.ended(id)));
    fees = paid.reduce((total, { networkFee }) => total + Number(networkFee?.amount), 0);
    await front.api.until(await withdraw('dee', '900'), 'WAITING_FOR_LIQUIDITY');
    const waited = 'sluice_withdrawals_total{chain="eth",status="WAITING_FOR_LIQUIDITY"}';
    // Both count the same log at once, and must not count it twice.
    const both = () => Promise.all([scrape(worker), scrape(front)]);
    [busy] = await eventually(both, (all) => all.every(({ values }) => values[waited] === '1'));
  });
  afterAll(async () => {
    await Promise.all([worker.stop(), front.stop()]);
    await evm.close();
  });

  test('say what happened, on a worker and on an API process alike', async () => {
    const stored = {
      'sluice_withdrawals_total{chain="eth",status="HELD"}': '4',
      'sluice_withdrawals_total{chain="eth",status="FINALIZED"}': '3',
      'sluice_withdrawals_open{chain="eth",status="WAITING_FOR_LIQUIDITY"}': '1',
      'sluice_stage_duration_seconds_count{chain="eth",status="HELD"}': '4',
      'sluice_withdrawal_duration_seconds_bucket{chain="eth",outcome="paid",le="1800"}': '3',
      'sluice_lane_depth{chain="eth",lane="eth:hot-1"}': '0',
      'sluice_lane_balance_low{chain="eth",lane="eth:hot-1",asset="USDC"}': '1',
      sluice_workers: '1',
    };
    const { values } = await scrape(front);
    expect(busy.values).toMatchObject(stored);
    expect(values).toMatchObject(stored);
    expect(+values['sluice_network_fees_total{chain="eth",asset="ETH"}']).toBeCloseTo(fees, 12);
    expect(+values['sluice_webhook_lag_seconds{receiver="app"}']).toBeGreaterThan(0);
    const runway = 'sluice_lane_gas_runway_payments{chain="eth",lane="eth:hot-1"}';
    expect(+busy.values[runway]).toBeGreaterThan(100);
    expect(busy.text).toMatch(/^sluice_endpoint_calls_total\{.*"eth_sendRawTransaction"\} [1-9]/m);
    expect(busy.text).toMatch(/^sluice_endpoint_healthy\{.*\} 1$/m);
  });

  test('gain no series with users or withdrawals, and need a key', async () => {
    // A method has a series from its first call, and Sluice knows only a fixed few.
    const seriesOf = ({ values }) =>
      new Set(Object.keys(values).map((series) => series.replace(/,method="eth_\w+"/, '')));
    expect(seriesOf(busy)).toEqual(seriesOf(idle));
    expect((await fetch(`${worker.url}/metrics`)).status).toBe(401);
  });

  test('are the ones that the rules, the dashboard and the manual name', async () => {
    const text = busy.text + (await scrape(front)).text;
    const served = [...text.matchAll(/^# TYPE (\w+)/gm)].map(([, name]) => name);
    const queries = [...rules.map(({ expr }) => expr), ...panelQueries].join('\n');
    for (const [, name = '', selector = ''] of queries.matchAll(/(sluice_\w+)(\{.*?\})?/g)) {
      expect(served).toContain(name.replace(/_bucket$/, ''));
      for (const [, label, values = ''] of selector.matchAll(/(\w+)=~?"([\w|]+)"/g)) {
        for (const value of values.split('|')) {
          expect(text).toMatch(new RegExp(`^${name}\\{.*\\b${label}="${value}"`, 'm'));
        }
      }
    }
    for (const name of served) expect(read('docs/reference/metrics.md')).toContain(`\`${name}\``);
  });

  test.skipIf(!promtoolPath)('pass promtool', () => promtool(['check', 'metrics'], busy.text));
});

test('each alert points at a heading of the runbook', () => {
  const anchors = anchorsIn(read('docs/guides/runbook.md')).map(
    (anchor) => `docs/guides/runbook.md#${anchor}`,
  );
  for (const { annotations } of rules) expect(anchors).toContain(annotations.runbook);
});

describe.skipIf(!promtoolPath)('promtool', () => {
  test('accepts the alert rules, and they fire when they should', () => {
    promtool(['check', 'rules', 'monitoring/alerts.yml']);
    promtool(['test', 'rules', 'test/reports/alert-cases.yml']);
  });

  test("parses the dashboard's queries", () => {
    const folder = mkdtempSync(join(tmpdir(), 'sluice-rules-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const recorded = panelQueries.map((query, index) => ({
      record: `panel:${index}`,
      expr: query.replaceAll('$__rate_interval', '1m'),
    }));
    const file = join(folder, 'panels.yml');
    writeFileSync(file, stringify({ groups: [{ name: 'panels', rules: recorded }] }));
    promtool(['check', 'rules', file]);
  });
});
