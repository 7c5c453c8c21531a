/** What a script may branch on. docs/guides/command-line.md states the same codes. */
export const EXIT = {
  refused: 1,
  usage: 2,
  /** No answer, so a change may or may not have been made. */
  unanswered: 3,
  unauthorized: 4,
  pending: 5,
} as const;

/** Ends a command with a message that was written for the user. */
export class CommandError extends Error {
  override readonly name = 'CommandError';

  constructor(
    readonly exit: keyof typeof EXIT,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function usageError(message: string): CommandError {
  return new CommandError('usage', 'usage', message);
}
