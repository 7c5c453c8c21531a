import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Dice } from '../machine/dice.ts';
import { drawPlan } from '../plan.ts';
import type { Result } from '../run.ts';
import { simulate } from '../spawn.ts';
import { BUGS, type Bug } from './bugs.ts';
import { mutate, ROOT } from './mutate.ts';

const SEEDS_PER_BUG = 100;
/** A bug that is merely mistyped would throw too, and prove nothing of the checker. */
const THROWN = [
  'unexpected error',
  'the simulation broke',
  'refused by the database',
  'an invariant broke',
];
const COPIED = [
  'src',
  'drizzle',
  'test/simulation',
  'test/support',
  'package.json',
  'tsconfig.json',
];

function seedsFor({ needs }: Bug): number[] {
  const seeds: number[] = [];
  for (let seed = 1; seeds.length < SEEDS_PER_BUG; seed++) {
    const plan = drawPlan(new Dice(seed));
    if (needs.every((isMet) => isMet(plan))) seeds.push(seed);
  }
  return seeds;
}

/** The first run that the checker fails, on a copy of Sluice that has the bug. */
async function hunt(bug: Bug): Promise<Result | undefined> {
  const copy = fs.mkdtempSync(join(tmpdir(), 'sluice-mutant-'));
  try {
    for (const path of COPIED) fs.cpSync(join(ROOT, path), join(copy, path), { recursive: true });
    fs.symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    for (const [file, source] of mutate(bug)) fs.writeFileSync(join(copy, file), source);

    // A run stops at its first failure, so each takes up where the last one threw.
    for (let seeds = seedsFor(bug); seeds.length > 0; ) {
      const results = await simulate(copy, seeds);
      const judged = results.find(({ failure }) => failure && !THROWN.includes(failure.rule));
      if (judged) return judged;
      seeds = seeds.slice(Math.max(1, results.length));
    }
    return undefined;
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}

const wanted = process.argv.slice(2);
const stranger = wanted.find((name) => !BUGS.some((bug) => bug.name === name));
if (stranger) {
  console.error(
    `There is no bug "${stranger}". There are:\n${BUGS.map(({ name }) => name).join('\n')}`,
  );
  process.exit(2);
}

for (const bug of BUGS.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
  const { seed, failure } = (await hunt(bug)) ?? {};
  const [control] = seed ? await simulate(ROOT, [seed]) : [];
  const caught = control !== undefined && !control.failure;
  if (control?.failure) console.log(`seed ${seed} fails without the bug too`);
  const how = failure
    ? `seed ${seed}, ${failure.rule} (${failure.detail})`
    : 'no seed broke a rule';
  console.log(`${caught ? 'caught' : 'MISSED'}  ${bug.name}: ${how}`);
  if (!caught) process.exitCode = 1;
}
