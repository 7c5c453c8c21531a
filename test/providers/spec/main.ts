import { spawnSync } from 'node:child_process';
import { createReadStream, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parse } from 'yaml';
import { ACCEPTED as bitgo } from '../bitgo/spec-deviations.ts';
import { ACCEPTED as fireblocks } from '../fireblocks/spec-deviations.ts';
import { Spec } from './spec.ts';

// Runs a provider's tests, and compares all that its stand-in heard and said with the vendor's spec.

const ACCEPTED = { bitgo, fireblocks };

const [path, ...vitestArguments] = process.argv.slice(2);
if (!path) fail('Usage: npm run check:spec -- SPEC.yaml [arguments for vitest]');
const document = parse(readFileSync(path, 'utf8'));
const title = `${document?.info?.title}`.toLowerCase();
const vendor = Object.keys(ACCEPTED).find((name) => title.includes(name));
if (!vendor) fail(`${path} is not the OpenAPI document of ${Object.keys(ACCEPTED).join(' or ')}`);

const folder = mkdtempSync(join(tmpdir(), 'sluice-traffic-'));
const tests = [`test/providers/${vendor}/`, `test/conformance/${vendor}`];
const { status } = spawnSync(
  'npx',
  ['vitest', 'run', ...(vitestArguments.length > 0 ? vitestArguments : tests)],
  { stdio: 'inherit', env: { ...process.env, SLUICE_TRAFFIC_FOLDER: folder } },
);

const spec = new Spec(document);
const found = new Map<string, { count: number; example: string }>();
let exchanges = 0;
for (const file of readdirSync(folder).filter((name) => name.startsWith(`${vendor}.`))) {
  for await (const line of createInterface(createReadStream(join(folder, file)))) {
    exchanges += 1;
    for (const deviation of spec.deviationsOf(JSON.parse(line))) {
      const { count, example } = found.get(deviation) ?? { count: 0, example: line };
      found.set(deviation, { count: count + 1, example });
    }
  }
}
rmSync(folder, { recursive: true });

for (const { deviation, reason } of ACCEPTED[vendor]) {
  const matches = [...found.keys()].filter((one) => deviation.test(one));
  for (const one of matches) found.delete(one);
  console.log(`${matches.length > 0 ? 'accepted' : 'not seen'}  ${deviation.source}\n  ${reason}`);
}
for (const [deviation, { count, example }] of [...found].sort()) {
  console.error(`DEVIATES  ${deviation} (${count} times)`);
  if (process.env.SLUICE_SHOW_EXAMPLES) console.error(`  ${example}`);
}
console.log(
  `${exchanges} exchanges with ${vendor}, ${found.size} deviations that are not accepted`,
);
if (status !== 0) fail('The tests failed');
if (exchanges === 0) fail('The tests never reached the stand-in');
if (found.size > 0) fail('SLUICE_SHOW_EXAMPLES=1 prints one exchange for each deviation');

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}
