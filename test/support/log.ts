import type { Logger } from '../../src/core/runtime.ts';

/** A logger that keeps its lines, as JSON, for a test to search. */
export function recordingLog(): Logger & { lines: string[] } {
  const lines: string[] = [];
  const write = (fields: object, message: string) =>
    void lines.push(JSON.stringify({ ...fields, message }));
  const log = {
    lines,
    debug: write,
    info: write,
    warn: write,
    error: write,
    child: (): Logger => log,
  };
  return log;
}
