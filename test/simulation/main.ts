import { parseArgs } from 'node:util';
import { Postgres } from './machine/postgres.ts';
import { load } from './mutants/mutate.ts';
import { flagsOf, PARTS, type Part } from './plan.ts';

const USAGE = `Usage: npm run simulate -- [options]
  --seed N       the first seed (default 1), or a list such as 4,17,90
  --runs M       how many seeds to run from each one given (default 1)
  --parts A,B    in place of those that each seed draws: none, or some of
                 ${PARTS.join(', ')}
  --load N       N times the withdrawals and deposits in each run (default 1, at most 20)
  --trace        print everything that happens
  --keep-going   go on after a seed fails
  --json         print one JSON result for each seed, and no summary`;

function readOptions() {
  const flag = { type: 'boolean', default: false } as const;
  const one = { type: 'string', default: '1' } as const;
  try {
    const { values } = parseArgs({
      options: {
        seed: one,
        runs: one,
        load: one,
        parts: { type: 'string' },
        trace: flag,
        'keep-going': flag,
        json: flag,
      },
    });
    if (!/^\d{1,9}(,\d{1,9})*$/.test(values.seed)) throw new Error('--seed takes whole numbers');
    if (!/^[1-9]\d{0,6}$/.test(values.runs)) throw new Error('--runs takes 1 to 9999999');
    if (!/^([1-9]|1\d|20)$/.test(values.load)) throw new Error('--load takes 1 to 20');
    const parts = values.parts?.split(',').filter((part) => part !== 'none') as Part[] | undefined;
    const stranger = parts?.find((part) => !PARTS.includes(part));
    if (stranger !== undefined) throw new Error(`There is no part "${stranger}"`);
    const from = (first: string) =>
      Array.from({ length: Number(values.runs) }, (_, index) => Number(first) + index);
    const choices = { parts, load: Number(values.load) };
    return { ...values, choices, seeds: values.seed.split(',').flatMap(from) };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

const options = readOptions();
// Bundled, it runs faster than through the loader.
const Run = await load(new Map());
const postgres = await Postgres.open();
const print = options.trace ? (line: string) => process.stdout.write(line) : undefined;
const totals: Record<string, number> = { seeds: 0, failures: 0 };
let interrupted = false;
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => {
    interrupted = true;
  });
}

for (const seed of options.seeds) {
  const result = await new Run(seed, postgres, { ...options.choices, print }).play();
  const { failure, trace, counts } = result;
  for (const [name, count] of Object.entries({ seeds: 1, failures: failure ? 1 : 0, ...counts })) {
    totals[name] = (totals[name] ?? 0) + count;
  }
  if (options.json) console.log(JSON.stringify(result));
  else if (!failure) console.log(`seed ${seed}: ${counts.withdrawals} withdrawals, trace ${trace}`);
  else {
    console.log(`seed ${seed} FAILED: ${failure.rule}: ${failure.detail}`);
    console.log(`  npm run simulate -- --seed ${seed}${flagsOf(options.choices)} --trace`);
  }
  if (interrupted || (failure && !options['keep-going'])) break;
}
await postgres.close();

if (!options.json) {
  const { user, system } = process.cpuUsage();
  const rows = Object.entries({ ...totals, 'CPU seconds': Math.round((user + system) / 1e6) });
  const detailed = rows.filter(([name]) => name.includes(':')).sort();
  for (const [name, count] of [...detailed, ...rows.filter((row) => !detailed.includes(row))]) {
    console.log(
      `${String(count).padStart(10)}  ${name === 'seconds' ? 'simulated seconds' : name}`,
    );
  }
}
process.exitCode = totals.failures || interrupted ? 1 : 0;
