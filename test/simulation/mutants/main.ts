import fs from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Dice } from '../machine/dice.ts';
import { Postgres } from '../machine/postgres.ts';
import { drawPlan, flagsOf } from '../plan.ts';
import { type Result, Run } from '../run.ts';
import type { Bug } from './bug.ts';
import { BUGS } from './bugs.ts';
import { load, mutate, ROOT } from './mutate.ts';

/** The seed that last caught each bug. Timing shifts with the code, and then another is found. */
const RECORD = join(ROOT, 'test/simulation/mutants/seeds.json');

/** A bug that is merely mistyped would throw too, and prove nothing of the checker. */
const THROWN = [
  'unexpected error',
  'the simulation broke',
  'refused by the database',
  'an invariant broke',
];

function* seedsFor({ name, needs, parts = [] }: Bug): Iterable<number> {
  if (recorded[name]) yield recorded[name];
  for (let seed = 1, found = 0; found < tries; seed++) {
    const plan = drawPlan(new Dice(seed), { parts });
    if (seed === recorded[name] || !needs.every((isMet) => isMet(plan))) continue;
    found += 1;
    yield seed;
  }
}

/** The first run that the checker fails, on a Sluice that has the bug. */
async function hunt(bug: Bug): Promise<Result | undefined> {
  const Mutant = await load(mutate(bug));
  const putBack = bug.without && (await postgres.remove(bug.without));
  try {
    for (const seed of seedsFor(bug)) {
      if (interrupted) break;
      const result = await new Mutant(seed, postgres, { parts: bug.parts ?? [] }).play();
      if (result.failure && !THROWN.includes(result.failure.rule)) return result;
      if (result.failure) console.log(`seed ${seed} only threw: ${result.failure.detail}`);
    }
    return undefined;
  } finally {
    await putBack?.();
  }
}

/** Whether the same run passes without the bug. Many bugs share one. */
async function passes(seed: number, { parts = [] }: Bug): Promise<boolean> {
  const key = `${seed} ${parts}`;
  const result = controls.get(key) ?? (await new Run(seed, postgres, { parts }).play());
  controls.set(key, result);
  return !result.failure;
}

const { values, positionals: wanted } = parseArgs({
  options: { tries: { type: 'string', default: '100' } },
  allowPositionals: true,
});
const tries = Number(values.tries);
if (!Number.isInteger(tries) || tries < 0) {
  console.error('--tries takes how many other seeds to try when the recorded one misses');
  process.exit(2);
}
const stranger = wanted.find((name) => !BUGS.some((bug) => bug.name === name));
if (stranger) {
  console.error(
    `There is no bug "${stranger}". There are:\n${BUGS.map(({ name }) => name).join('\n')}`,
  );
  process.exit(2);
}

const recorded: Record<string, number> = JSON.parse(fs.readFileSync(RECORD, 'utf8'));
const controls = new Map<string, Result>();
const postgres = await Postgres.open();
let interrupted = false;
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => {
    interrupted = true;
  });
}

for (const bug of BUGS.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
  const { seed, failure } = (await hunt(bug)) ?? {};
  if (interrupted) break;
  const caught = seed !== undefined && (await passes(seed, bug));
  const run = `--seed ${seed}${flagsOf({ parts: bug.parts ?? [] })}`;
  if (seed && !caught) console.log(`${run} fails without the bug too`);
  const how = failure ? `${run}, ${failure.rule} (${failure.detail})` : 'no seed broke a rule';
  console.log(`${caught ? 'caught' : 'MISSED'}  ${bug.name}: ${how}`);
  if (!caught) process.exitCode = 1;
  else if (seed !== recorded[bug.name]) {
    recorded[bug.name] = seed;
    fs.writeFileSync(RECORD, `${JSON.stringify(recorded, null, 2)}\n`);
  }
}
await postgres.close();
if (interrupted) process.exitCode = 1;
