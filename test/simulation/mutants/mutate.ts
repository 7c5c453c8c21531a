import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import type { Run } from '../run.ts';
import type { Bug } from './bug.ts';

export const ROOT = join(import.meta.dirname, '../../..');

/** The files that a bug changes, as they would be. Throws if the code has moved on. */
export function mutate({ name, edits }: Bug): Map<string, string> {
  const files = new Map<string, string>();
  for (const [file, find, put] of edits) {
    const source = files.get(file) ?? readFileSync(join(ROOT, file), 'utf8');
    const mutated = source.replace(find, put);
    if (mutated === source) throw new Error(`The bug "${name}" finds no ${find} in ${file}`);
    files.set(file, mutated);
  }
  return files;
}

/** The simulation and Sluice with these files changed, as one module that is loaded afresh. */
export async function load(changed: ReadonlyMap<string, string>): Promise<typeof Run> {
  // At this depth the bundle finds the packages, and the files that Sluice looks for beside itself.
  const outfile = join(ROOT, `node_modules/.cache/mutant-${randomUUID()}.mjs`);
  await build({
    entryPoints: [join(ROOT, 'test/simulation/run.ts')],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    logLevel: 'error',
    plugins: [
      {
        name: 'mutate',
        setup(bundler) {
          // All that is loaded on demand is a real adapter, and the simulation has its own.
          bundler.onResolve({ filter: /^\./ }, ({ kind }) =>
            kind === 'dynamic-import' ? { external: true } : undefined,
          );
          bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
            const contents = changed.get(relative(ROOT, path));
            return contents === undefined ? undefined : { contents, loader: 'ts' };
          });
        },
      },
    ],
  });
  return import(pathToFileURL(outfile).href).then(({ Run }) => Run).finally(() => rmSync(outfile));
}
