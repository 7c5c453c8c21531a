import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const HOW_TO_GET = {
  postgres: 'apt-get install postgresql, or put the folder with initdb and postgres on PATH',
  pgbouncer: 'apt-get install pgbouncer',
  temporal: "install the Temporal CLI, such as conda-forge's temporalio-cli",
  chromium: 'apt-get install chromium',
  promtool: 'apt-get install prometheus',
};

export type Program = keyof typeof HOW_TO_GET;

/** Where `.ci/run` puts what it takes from conda-forge. */
const TOOLS = join(import.meta.dirname, '../../.tools/bin');
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

/** The program's path, or null. Says nothing. */
export function findProgram(name: Program): string | null {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter).filter(Boolean),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((v) => join(DEBIAN_POSTGRES, v, 'bin')),
    '/usr/sbin',
    TOOLS,
  ];
  return folders.map((folder) => join(folder, name)).find(isExecutable) ?? null;
}

/**
 * For `describe.skipIf(!needProgram('temporal', 'the Temporal sagas'))`. When the program is missing
 * it says what is skipped and how to get it, and with `SLUICE_NO_SKIP=1` it fails the file.
 */
export function needProgram(name: Program, what: string): string | null {
  const path = findProgram(name);
  if (path) return path;
  const advice = `${name} is not installed (${HOW_TO_GET[name]})`;
  if (process.env.SLUICE_NO_SKIP === '1') throw new Error(`Cannot test ${what}: ${advice}`);
  process.stderr.write(`Skipped ${what}: ${advice}\n`);
  return null;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
