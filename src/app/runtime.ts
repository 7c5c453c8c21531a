import { pino } from 'pino';
import type { Config } from '../config/index.ts';
import type { Runtime } from '../core/runtime.ts';

const FLUSH_MS = 100;
/** Lines past this are dropped, so that a reader who has stalled cannot exhaust the memory. */
const MAX_UNWRITTEN_BYTES = 16 * 1024 * 1024;

export interface ProcessRuntime extends Runtime {
  setLogLevel?(level: Config['logLevel']): void;
}

/** The real clock, and a log of JSON lines on standard output that never blocks a payment. */
export function systemRuntime(level: Config['logLevel']): ProcessRuntime {
  const destination = pino.destination({
    sync: false,
    minLength: 8192,
    maxLength: MAX_UNWRITTEN_BYTES,
    periodicFlush: FLUSH_MS,
  });
  // A full disk must not end the process.
  destination.on('error', () => {});
  const formatters = { level: (label: string) => ({ level: label }) };
  const options = { level, formatters, timestamp: pino.stdTimeFunctions.isoTime };
  const log = pino(options, destination);
  const setLogLevel = (next: Config['logLevel']): void => {
    log.level = next;
  };
  return { clock: { now: Date.now }, random: Math.random, log, setLogLevel };
}
