import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { recordsOf } from './story.ts';
import { type Entry, play, providerNames, providersAtRest } from './traffic.ts';
import { startWorld, type Wallets } from './world.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');
const DAY_MS = 24 * 3600_000;

interface Fixture {
  /** The database, as the release left it. */
  sql: string;
  traffic: Entry[];
  /** What the release's API showed of that database. */
  records: Awaited<ReturnType<typeof recordsOf>>;
  site: {
    killedAt: number;
    embeddedFormat: string;
    /** Their keys guard nothing but these local chains. */
    wallets: Wallets;
    tokenCode: string;
    providerNames: Record<string, string>;
  };
}

export const RELEASES = await readdir(FIXTURES);

export async function writeFixture(release: string, { sql, traffic, records, site }: Fixture) {
  const lines = (items: object[]) => items.map((item) => `${JSON.stringify(item)}\n`).join('');
  const files = {
    'database.sql': sql,
    'site.json': `${JSON.stringify(site, null, 2)}\n`,
    'traffic.jsonl': lines(traffic),
    ...Object.fromEntries(Object.entries(records).map(([of, all]) => [`${of}.jsonl`, lines(all)])),
  };
  await mkdir(join(FIXTURES, release), { recursive: true });
  for (const [file, text] of Object.entries(files)) {
    await writeFile(join(FIXTURES, release, file), text);
  }
}

/**
 * The world and the data as they were when the release was killed, `downMs` ago. Two things differ
 * from the files: times are moved to today, and the providers' random ids are this world's.
 */
export async function restoreFixture(release: string, downMs: number) {
  const read = (file: string) => readFile(join(FIXTURES, release, file), 'utf8');
  const parse = (text: string) => text.match(/.+/g).map((line) => JSON.parse(line));
  const site: Fixture['site'] = JSON.parse(await read('site.json'));
  const world = await startWorld(site);
  const rename = (text: string) => renamed(text, site.providerNames, providerNames(world));

  for (const entry of parse(rename(await read('traffic.jsonl')))) await play(world, entry);
  await providersAtRest(world);

  const shiftMs = Date.now() - downMs - site.killedAt;
  const load = async (file: string) => shifted(rename(await read(file)), site.killedAt, shiftMs);
  const records: Fixture['records'] = {
    withdrawals: parse(await load('withdrawals.jsonl')),
    deposits: parse(await load('deposits.jsonl')),
    entries: parse(await load('entries.jsonl')),
  };
  return { world, records, sql: await load('database.sql'), embeddedFormat: site.embeddedFormat };
}

function renamed(text: string, before: Record<string, string>, now: Record<string, string>) {
  return Object.entries(now).reduce(
    (result, [what, name]) => (before[what] ? result.replaceAll(before[what], name) : result),
    text,
  );
}

/** Moves every time that is within a day of `aroundMs`: in SQL, in RFC 3339, or in milliseconds. */
function shifted(text: string, aroundMs: number, byMs: number) {
  const times = /\d{4}-\d\d-\d\d[T ][\d:.]+(Z|\+00(:00)?)|(?<![\w-]|\w:)\d{13}(?![\w-])/g;
  return text.replace(times, (time) => {
    const isNumber = /^\d+$/.test(time);
    const ms = isNumber ? Number(time) : Date.parse(time);
    if (Math.abs(ms - aroundMs) > DAY_MS) return time;
    return isNumber ? String(ms + byMs) : new Date(ms + byMs).toISOString();
  });
}
