/** Time is handed in, so that a simulation can run it. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
}

/** A number in [0, 1), for jitter. Never for ids or keys. */
type Random = () => number;

type LogMethod = (fields: object, message: string) => void;

/** Fields must hold no key, credential, signed bytes or error object from an SDK. */
export interface Logger {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
  child(fields: object): Logger;
}

export interface Runtime {
  clock: Clock;
  random: Random;
  log: Logger;
}
