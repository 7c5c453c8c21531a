export function smallest(values: readonly bigint[]): bigint {
  return values.reduce((best, value) => (value - best < 0n ? value : best));
}

export function largest(values: readonly bigint[]): bigint {
  return -smallest(values.map((value) => -value));
}
