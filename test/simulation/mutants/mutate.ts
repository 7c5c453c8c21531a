import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bug } from './bugs.ts';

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
