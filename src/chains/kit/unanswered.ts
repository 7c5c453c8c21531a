import { BackendError, type Reason } from '../../core/errors.ts';

/** For `catch`: one look-up that fails must not cost the others their answers. */
export function nullIfUnanswered(error: unknown): null {
  if (error instanceof BackendError) return null;
  throw error;
}

/** Stops waiting at the deadline, with `late`. The calls themselves have their own timeouts. */
export function beforeDeadline<Result>(
  work: Promise<Result>,
  signal: AbortSignal,
  late: Reason,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new BackendError(late.code, late.message));
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
