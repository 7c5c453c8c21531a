import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Result } from './run.ts';

/** A run replaces the global timers, so these get a process of their own. */
export async function simulate(seeds: number[], ...flags: string[]): Promise<Result[]> {
  const main = join(import.meta.dirname, 'main.ts');
  const args = [main, '--json', '--keep-going', '--seed', seeds.join(), ...flags];
  const child = spawn(process.execPath, ['--import', 'tsx', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const lines = (await text(child.stdout)).split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}
