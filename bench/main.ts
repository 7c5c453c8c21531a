import { cpus } from 'node:os';
import { Argument, Command } from 'commander';
import { addressRate, collectionGas } from './addresses.ts';
import { backlogRun } from './backlog.ts';
import { dailyCalls, meteredRate } from './calls.ts';
import { FAMILIES, familyRun } from './families.ts';
import { meteredBurst, standingCalls } from './family-calls.ts';
import { gasRun } from './gas.ts';
import { growthRuns } from './growth.ts';
import { idleCost, windowedRate } from './lanes.ts';
import { steadyRun } from './latency.ts';
import { bareRate, ceilingRate, WALLETS } from './marks.ts';
import { blockedListLoad, dryRun, failoverTimes, historySize } from './operating.ts';
import { reportRuns } from './reports.ts';
import { searchTimes } from './search.ts';
import { NODE_FLAGS } from './site.ts';
import { gatewayRun } from './throughput.ts';
import { percentile } from './tools.ts';
import { catchUpRuns, creditTimes } from './watching.ts';

const DATABASES = ['postgres', 'embedded'] as const;
const BATCHING = { batch: { size: 50 } };

type Figures = Record<string, number>;

/** The present case's, by label, from each of its runs. */
const reported = new Map<string, Figures[]>();

function report(label: string, figures: Figures) {
  reported.set(label, [...(reported.get(label) ?? []), figures]);
  print(label, figures);
}

function printMedians() {
  for (const [label, runs] of reported) {
    const medianOf = (name: string) =>
      percentile(
        runs.map((run) => run[name] ?? 0),
        50,
      );
    const medians = Object.keys(runs[0] ?? {}).map((name) => [name, medianOf(name)]);
    print(label, Object.fromEntries(medians));
  }
}

function print(label: string, figures: Figures) {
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
    for (const kind of DATABASES) {
      const { cold, warm } = await steadyRun(kind, { perSecond: 150 });
      report(`${kind}, cold`, cold);
      report(`${kind}, warm`, warm);
    }
  },
  async light() {
    report('20 a second', (await steadyRun('postgres', { perSecond: 20 })).warm);
  },
  async distant() {
    report('10 ms away', (await steadyRun('postgres', { perSecond: 20, delayMs: 10 })).warm);
  },
  async growth(count) {
    const { empty, grown } = await growthRuns(count, 1_000_000);
    report('empty', empty);
    report('a million stored', { ...grown, ratio: grown.rate / empty.rate });
  },
  async reports(count) {
    await reportRuns(count, Number(process.env.SLUICE_POSTINGS ?? 10_000_000), report);
  },
  async search() {
    for (const [name, times] of Object.entries(await searchTimes(1_000_000))) report(name, times);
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
  async history(count) {
    report('bytes each', await historySize(count));
  },
  async failover() {
    report('database', await failoverTimes());
  },
  async 'dry-run'() {
    report('20000 rows', await dryRun());
  },
  async 'blocked-list'() {
    report('a million', await blockedListLoad());
  },
  async idle() {
    report('1000 lanes', await idleCost(1000));
  },
  async calls() {
    const states = ['idle', 'waiting', 'deposits'] as const;
    const figures = await Promise.all(states.map(dailyCalls));
    for (const [index, state] of states.entries()) report(`a day, ${state}`, figures[index] ?? {});
  },
  async addresses(count) {
    report('new addresses', await addressRate(count));
  },
  async collecting() {
    report('100 addresses', await collectionGas());
  },
  async crediting(count) {
    report('after finality', await creditTimes(Math.min(count, 1000)));
  },
  async 'catching-up'(count) {
    const { distant, few, many } = await catchUpRuns(Math.min(count, 10_000), 1_000_000);
    report('100 ms away', distant);
    report('1000 addresses', few);
    report('a million', {
      ...many,
      ratio: many.blocksPerSecond / few.blocksPerSecond,
    });
  },
  async metered() {
    for (const refuses of ['call', 'request'] as const) {
      report(`refused by ${refuses}`, await meteredRate(refuses));
    }
  },
  async 'family-calls'() {
    const families = Object.keys(FAMILIES) as (keyof typeof FAMILIES)[];
    for (const family of families) report(`${family}, metered`, await meteredBurst(family));
    const figures = await Promise.all(families.map(standingCalls));
    for (const [index, family] of families.entries()) report(family, figures[index] ?? {});
  },
  async payroll(count) {
    const { rate: many } = await gatewayRun('postgres', { count });
    const { rate: one } = await gatewayRun('postgres', { count, users: 1 });
    report('1000 users and 1', { many, one, ratio: one / many });
  },
  async token(count) {
    const bare = await bareRate(count, 'TOKEN');
    report('bare viem sender', { rate: bare });
    const load = { count, asset: 'TOKEN' } as const;
    const runs = {
      singly: () => gatewayRun('postgres', load),
      batched: () => gatewayRun('postgres', load, WALLETS, BATCHING),
      'batch route': () => gatewayRun('postgres', { ...load, perRequest: 500 }, WALLETS, BATCHING),
    };
    for (const [label, run] of Object.entries(runs)) {
      const figures = await run();
      report(label, { ratio: figures.rate / bare, ...figures });
    }
  },
  async gas() {
    report('a batch of 50', await gasRun(50));
  },
  async families() {
    for (const family of Object.keys(FAMILIES) as (keyof typeof FAMILIES)[]) {
      report(family, await familyRun(family));
    }
    report('solana, batched', await familyRun('solana', { batch: { coin: true } }));
  },
};

await new Command('npm run bench --')
  .description('Rates are transfers a second. Needs Linux, PostgreSQL and an idle machine.')
  .addArgument(new Argument('[cases...]', 'by default, all').choices(Object.keys(CASES)))
  .option('--count <number>', 'transfers in each race', '30000')
  .option('--runs <number>', 'of each case, followed by their medians', '1')
  .option('--profile <folder>', "where each gateway's CPU profile is written")
  .action(async function (
    chosen: string[],
    options: { count: string; runs: string; profile?: string },
  ) {
    if (!/^[1-9]$/.test(options.runs)) this.error('--runs must be from 1 to 9');
    if (options.profile) NODE_FLAGS.push('--cpu-prof', `--cpu-prof-dir=${options.profile}`);
    if (!/^[1-9]\d{0,5}$/.test(options.count)) this.error('--count must be from 1 to 999999');
    console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
    for (const name of chosen.length > 0 ? chosen : Object.keys(CASES)) {
      reported.clear();
      for (let run = 0; run < Number(options.runs); run++) {
        console.log(name);
        await CASES[name]?.(Number(options.count));
      }
      if (options.runs === '1') continue;
      console.log(`${name}, medians`);
      printMedians();
    }
  })
  .parseAsync();
process.exit(0);
