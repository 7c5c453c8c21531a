// Makes the upgrade test's fixture for a release, by running that release:
//   npx tsx test/upgrade/record.ts NAME PATH_TO_A_BUILT_CHECKOUT
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Token } from '../../src/sandbox/evm/index.ts';
import { TestApi } from '../support/api.ts';
import { startPostgres } from '../support/postgres-server.ts';
import { findProgram } from '../support/programs.ts';
import { settingsOf } from './config.ts';
import { writeFixture } from './fixture.ts';
import { startRecorder } from './recorder.ts';
import { recordsOf, Story } from './story.ts';
import { providerNames, providersAtRest } from './traffic.ts';
import { startWorld } from './world.ts';

const [name, checkout] = process.argv.slice(2);
if (!name || !checkout) throw new Error('Give a name for the fixture, and a built checkout');
const manifest = (path: string) => JSON.parse(fs.readFileSync(resolve(checkout, path), 'utf8'));
const release = manifest('package.json');

const folder = fs.mkdtempSync(join(tmpdir(), 'sluice-record-'));
const postgres = await startPostgres({ timezone: 'UTC' });
const world = await startWorld();
const recorder = await startRecorder(world);
const config = join(folder, 'sluice.yaml');
fs.writeFileSync(config, JSON.stringify(settingsOf(world, postgres.url, recorder.urls)));

try {
  await withRelease([], (api) => new Story(world, recorder, api).tell());
  await providersAtRest(world);
  const killedAt = Date.now();
  const sql = dump();
  await writeFixture(name, {
    sql,
    traffic: recorder.traffic,
    records: await withRelease(['--only', 'api'], recordsOf),
    site: {
      killedAt,
      embeddedFormat: await embeddedFormat(),
      wallets: world.wallets,
      tokenCode: Token.code,
      providerNames: providerNames(world),
    },
  });
} finally {
  recorder.close();
  await Promise.all([world.close(), postgres.close()]);
  fs.rmSync(folder, { recursive: true });
}

/** Runs the release, and ends it with `kill -9`. */
async function withRelease<Result>(flags: string[], work: (api: TestApi) => Promise<Result>) {
  const args = [resolve(checkout, release.bin.sluice), 'serve', '--config', config, ...flags];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  try {
    const url = await new Promise<string>((ready, fail) => {
      createInterface(child.stdout).on('line', (line) => {
        if (line.includes('"msg":"ready"')) ready(JSON.parse(line).url);
      });
      exited.then(([code]) => fail(new Error(`The release exited with ${code}`)));
    });
    return await work(new TestApi(url));
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
}

/** Plain SQL, with no comments or psql commands, that both kinds of database can run. */
function dump() {
  const program = join(dirname(fs.realpathSync(findProgram('postgres'))), 'pg_dump');
  return execFileSync(program, ['--no-owner', '--rows-per-insert=1000', postgres.url])
    .toString()
    .replace(/^(--.*|\\.*|)\n/gm, '');
}

/** The major version of PostgreSQL in the release's PGlite, which fixes the format of its files. */
async function embeddedFormat() {
  const library = 'node_modules/@electric-sql/pglite';
  const { module } = manifest(`${library}/package.json`);
  const { PGlite } = await import(resolve(checkout, library, module));
  const database = await PGlite.create();
  const { rows } = await database.query('show server_version');
  await database.close();
  return /^\d+/.exec(rows[0].server_version)[0];
}
