/** Why something waits, failed or was refused. `code` is stable; `message` is for people. */
export type Reason = { code: string; message: string };

/**
 * The only error that may leave an adapter. Its message is safe to log and to show, and it has no
 * `cause`, because SDK errors carry URLs, tokens and signed bytes.
 */
export class BackendError extends Error {
  override readonly name = 'BackendError';

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** A reason that is safe to store and show, whatever was thrown. */
export function reasonOf(error: unknown): Reason {
  if (error instanceof BackendError) return { code: error.code, message: error.message };
  const name = error instanceof Error ? error.name : 'error';
  return { code: 'internal_error', message: `Unexpected ${name}` };
}

/** Stops the step that finds a broken rule, before it can commit or send anything. */
export function invariant(condition: unknown, rule: string): asserts condition {
  if (!condition) throw new Error(`Broken invariant: ${rule}`);
}
