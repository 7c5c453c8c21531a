// A user's memo from a `depositSalt`. It is a number, which is the one form that every wallet and
// exchange can send. Memos that were given out depend on these, so they can never change.

const LEAST_LONG = 10n ** 17n;

/** Eighteen digits, which fit a signed 64-bit id. */
export function longMemo(salt: string): string {
  return `${LEAST_LONG + (BigInt(`0x${salt}`) % (9n * LEAST_LONG))}`;
}

/** A 32-bit tag other than zero. Two users may draw the same one. */
export function shortMemo(salt: string): string {
  return `${1n + (BigInt(`0x${salt}`) % (2n ** 32n - 1n))}`;
}
