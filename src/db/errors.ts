import { BackendError } from '../core/errors.ts';

/**
 * The database failed or refused. If it came from a commit, the result is unknown. It carries no
 * statement or parameters, which may hold signed bytes.
 */
export class DatabaseError extends Error {
  override readonly name = 'DatabaseError';
  /** The SQLSTATE, if the server answered. */
  readonly code: string | undefined;

  constructor(error: unknown) {
    const { message, code } = error as { message?: string; code?: string };
    super(message || code || 'the database did not answer');
    this.code = code;
  }

  /** It lost a race and was certainly rolled back, so the same work may simply be tried again. */
  get lostRace(): boolean {
    return this.code === '23505' || this.code === '40P01';
  }

  /** The server is down, full, read-only or restarting, and has not refused the work itself. */
  get transient(): boolean {
    return !this.code || /^(E|08|25006|40|53|57)/.test(this.code);
  }
}

/** Finds a `DatabaseError` inside the wrapper that drizzle puts around it. */
export function databaseErrorIn(error: unknown): DatabaseError | undefined {
  if (error instanceof DatabaseError) return error;
  return error instanceof Error && error.cause instanceof DatabaseError ? error.cause : undefined;
}

/** An error as log fields. An unknown one's message may hold a secret, so only its stack is given. */
export function describeError(error: unknown): { error: string; at?: string } {
  const known = error instanceof BackendError ? error : databaseErrorIn(error);
  if (known) return { error: known.message };
  if (!(error instanceof Error)) return { error: 'a value that is not an error was thrown' };
  const frames = error.stack?.split('\n').filter((line) => /^\s+at /.test(line));
  const name = error.message.startsWith('Broken invariant') ? error.message : error.name;
  return { error: name, at: frames?.slice(0, 4).join('') };
}
