import { readdirSync, readFileSync } from 'node:fs';

/** Calls `work` for each index below `count`, `width` at a time. */
export async function inParallel(
  count: number,
  width: number,
  work: (index: number) => Promise<unknown>,
) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: width }, worker));
}

export function percentile(values: readonly number[], rank: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] ?? 0;
}

export type Defer = (undo: () => unknown) => void;

/** Runs `work`, and then undoes all that it deferred, last first. */
export async function scoped<Result>(work: (defer: Defer) => Promise<Result>) {
  const undoings: (() => unknown)[] = [];
  try {
    return await work((undo) => undoings.unshift(undo));
  } finally {
    for (const undo of undoings) await undo();
  }
}

function statOf(pid: number | string) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const ticks = fields.slice(11, 15).reduce((total, field) => total + Number(field), 0);
  return { name: /\((.*)\)/.exec(stat)?.[1], parent: Number(fields[1]), cpuMs: ticks * 10 };
}

export function cpuMsOf(pid: number) {
  return statOf(pid).cpuMs;
}

/** The processor time of this process's descendants that run a given program. Linux only. */
export function cpuMsOfProgram(name: string) {
  const all = new Map<number, ReturnType<typeof statOf>>();
  for (const pid of readdirSync('/proc').filter((entry) => /^\d+$/.test(entry))) {
    try {
      all.set(Number(pid), statOf(pid));
    } catch {
      // It ended meanwhile.
    }
  }
  const isOurs = (pid = 0): boolean =>
    pid === process.pid || (pid > 1 && isOurs(all.get(pid)?.parent));
  return [...all]
    .filter(([pid, stat]) => stat.name === name && isOurs(pid))
    .reduce((total, [, { cpuMs }]) => total + cpuMs, 0);
}

export function peakMbOf(pid: number) {
  const [, kB] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return Number(kB) / 1024;
}
