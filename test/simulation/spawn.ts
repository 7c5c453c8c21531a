import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import type { Result } from './run.ts';

/** Runs seeds on the copy of Sluice in `cwd`. A run replaces the global timers, so it gets a process. */
export async function simulate(
  cwd: string,
  seeds: number[],
  ...flags: string[]
): Promise<Result[]> {
  const args = ['test/simulation/main.ts', '--json', '--seed', seeds.join(), ...flags];
  const child = spawn(process.execPath, ['--import', 'tsx', ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const lines = (await text(child.stdout)).split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}
