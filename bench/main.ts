import { cpus } from 'node:os';
import { Argument, Command } from 'commander';
import { backlogRun } from './backlog.ts';
import { FAMILIES, familyRun } from './families.ts';
import { growthRuns } from './growth.ts';
import { idleCost, windowedRate } from './lanes.ts';
import { steadyRun } from './latency.ts';
import { bareRate, ceilingRate } from './marks.ts';
import { gatewayRun } from './throughput.ts';

const DATABASES = ['postgres', 'embedded'] as const;

function report(label: string, figures: Record<string, number>) {
  const shown = Object.entries(figures).map(
    ([name, value]) => `${name} ${value.toFixed(value < 100 ? 2 : 0)}`,
  );
  console.log(`  ${label.padEnd(18)} ${shown.join(', ')}`);
}

const CASES: Record<string, (count: number) => Promise<void>> = {
  async throughput(count) {
    report('node ceiling', { rate: await ceilingRate(count) });
    const bare = await bareRate(count, 'ETH');
    report('bare viem sender', { rate: bare });
    for (const kind of DATABASES) {
      const run = await gatewayRun(kind, { count });
      report(kind, { ratio: run.rate / bare, ...run });
    }
  },
  async latency() {
    for (const kind of DATABASES) report(kind, await steadyRun(kind));
  },
  async growth(count) {
    const { empty, grown } = await growthRuns(count, 1_000_000);
    report('empty', empty);
    report('a million stored', { ...grown, ratio: grown.rate / empty.rate });
  },
  async backlog() {
    for (const waiting of [10_000, 100_000])
      report(`${waiting} waiting`, await backlogRun(waiting));
  },
  async lanes() {
    const [one, sixteen] = [await windowedRate(1), await windowedRate(16)];
    report('window of 16', { one, sixteen, ratio: sixteen / one });
    const [healthy, beside] = [(await windowedRate(8)) / 8, (await windowedRate(7, 1)) / 7];
    report('one of 8 stuck', { healthy, beside, ratio: beside / healthy });
  },
  async idle() {
    report('1000 lanes', await idleCost(1000));
  },
  async payroll(count) {
    const { rate: many } = await gatewayRun('postgres', { count });
    const { rate: one } = await gatewayRun('postgres', { count, users: 1 });
    report('1000 users and 1', { many, one, ratio: one / many });
  },
  async token(count) {
    const bare = await bareRate(count, 'TOKEN');
    const { rate: gateway } = await gatewayRun('postgres', { count, asset: 'TOKEN' });
    report('ERC-20', { bare, gateway, ratio: gateway / bare });
  },
  async families() {
    for (const family of Object.keys(FAMILIES) as (keyof typeof FAMILIES)[]) {
      report(family, await familyRun(family));
    }
  },
};

await new Command('npm run bench --')
  .description('Rates are transfers a second. Needs Linux, PostgreSQL and an idle machine.')
  .addArgument(new Argument('[cases...]', 'by default, all').choices(Object.keys(CASES)))
  .option('--count <number>', 'transfers in each race', '30000')
  .action(async function (chosen: string[], options: { count: string }) {
    if (!/^[1-9]\d{0,5}$/.test(options.count)) this.error('--count must be from 1 to 999999');
    console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
    for (const name of chosen.length > 0 ? chosen : Object.keys(CASES)) {
      console.log(name);
      await CASES[name]?.(Number(options.count));
    }
  })
  .parseAsync();
process.exit(0);
