import { constants } from 'node:os';

/** Whatever is left after this is safe to abandon, since `kill -9` loses nothing either. */
const STOP_DEADLINE_MS = 20_000;

/** Aborts on SIGTERM or Ctrl-C. If stopping then takes too long, the process ends anyway. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const name of ['SIGTERM', 'SIGINT'] as const) {
    process.on(name, () => {
      setTimeout(() => process.exit(0), STOP_DEADLINE_MS);
      stopping.abort();
    });
  }
  return stopping.signal;
}

/** Keeps SIGHUP from ending the process. One that comes before there is a handler is kept for it. */
export function catchHangups(): (handler: () => void) => void {
  let missed = false;
  let handle = (): void => {
    missed = true;
  };
  process.on('SIGHUP', () => handle());
  return (handler) => {
    handle = handler;
    if (missed) handler();
  };
}

export function aborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve();
    else signal.addEventListener('abort', () => resolve());
  });
}

/** Ends the process as these signals would, but runs its `exit` listeners first. */
export function exitOn(...names: NodeJS.Signals[]): void {
  for (const name of names) process.on(name, () => process.exit(128 + constants.signals[name]));
}
