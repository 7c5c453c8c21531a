/**
 * An `amount` is money at the ledger's one scale, so a user has a single balance across chains.
 * `units` are a chain's own base units. Both are integers, and neither is ever rounded.
 */
export const LEDGER_DECIMALS = 18;

/** Leaves room in numeric(78,0) for the sum of more postings than a database can hold. */
export const MAX_WHOLE_DIGITS = 40;

const DECIMAL = new RegExp(`^(\\d{1,${MAX_WHOLE_DIGITS}})(?:\\.(\\d{1,80}))?$`);

const powers = Array.from({ length: LEDGER_DECIMALS + 1 }, (_, power) => 10n ** BigInt(power));

function unitOf(decimals: number): bigint {
  const unit = powers[LEDGER_DECIMALS - decimals];
  if (unit === undefined) throw new RangeError(`an asset cannot have ${decimals} decimals`);
  return unit;
}

/** Reads a plain decimal such as "12.50". Undefined if it is anything else, or too fine. */
export function parseAmount(text: string): bigint | undefined {
  const match = DECIMAL.exec(text);
  if (!match) return undefined;
  const fraction = (match[2] ?? '').replace(/0+$/, '');
  if (fraction.length > LEDGER_DECIMALS) return undefined;
  return BigInt(match[1] + fraction.padEnd(LEDGER_DECIMALS, '0'));
}

export function formatAmount(amount: bigint): string {
  if (amount < 0n) return `-${formatAmount(-amount)}`;
  const digits = amount.toString().padStart(LEDGER_DECIMALS + 1, '0');
  const whole = digits.slice(0, -LEDGER_DECIMALS);
  const fraction = digits.slice(-LEDGER_DECIMALS).replace(/0+$/, '');
  return fraction ? `${whole}.${fraction}` : whole;
}

export function fitsDecimals(amount: bigint, decimals: number): boolean {
  return amount % unitOf(decimals) === 0n;
}

export function toUnits(amount: bigint, decimals: number): bigint {
  if (!fitsDecimals(amount, decimals)) {
    throw new RangeError(`${formatAmount(amount)} has more than ${decimals} decimals`);
  }
  return amount / unitOf(decimals);
}

export function fromUnits(units: bigint, decimals: number): bigint {
  return units * unitOf(decimals);
}

/** Base units as a decimal in whole units, the way people and most providers write them. */
export function formatUnits(units: bigint, decimals: number): string {
  return formatAmount(fromUnits(units, decimals));
}

export function parseUnits(text: string, decimals: number): bigint | undefined {
  const amount = parseAmount(text);
  if (amount === undefined || !fitsDecimals(amount, decimals)) return undefined;
  return toUnits(amount, decimals);
}

export function sum(values: Iterable<bigint>): bigint {
  let total = 0n;
  for (const value of values) total += value;
  return total;
}

/** Zero if there are none. */
export function largest(values: Iterable<bigint>): bigint {
  let most = 0n;
  for (const value of values) if (value > most) most = value;
  return most;
}

export function smallest(values: readonly bigint[]): bigint {
  let [least] = values;
  if (least === undefined) throw new RangeError('there is no smallest of no values');
  for (const value of values) if (value < least) least = value;
  return least;
}

/** Equal shares that add up to the total exactly. The first ones take the remainder. */
export function splitEvenly(total: bigint, parts: number): bigint[] {
  const count = BigInt(parts);
  return Array.from({ length: parts }, (_, index) => {
    const extra = BigInt(index) < total % count ? 1n : 0n;
    return total / count + extra;
  });
}
