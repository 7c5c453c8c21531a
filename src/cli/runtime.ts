import { pino } from 'pino';
import type { Config } from '../config/index.ts';
import type { Runtime } from '../core/runtime.ts';

const FLUSH_MS = 100;
/** Lines past this are dropped, so that a reader who has stalled cannot exhaust the memory. */
const MAX_UNWRITTEN_BYTES = 16 * 1024 * 1024;

/** The real clock, and a log of JSON lines on standard output that never blocks a payment. */
export function systemRuntime(level: Config['logLevel']): Runtime {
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
  return { clock: { now: Date.now }, random: Math.random, log: pino(options, destination) };
}
