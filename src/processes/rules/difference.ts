/** A keyed hash of each of a config's values, by its dotted key. */
export type Fingerprints = Record<string, string>;

/** A config as the database knows it, which is without any value. */
export interface Snapshot {
  digest: string;
  fingerprints: Fingerprints;
}

export type Difference = Record<'added' | 'removed' | 'changed', string[]>;

export function differenceOf(before: Fingerprints, after: Fingerprints): Difference {
  const keysOf = (one: Fingerprints): string[] => Object.keys(one).sort();
  return {
    added: keysOf(after).filter((key) => !Object.hasOwn(before, key)),
    removed: keysOf(before).filter((key) => !Object.hasOwn(after, key)),
    changed: keysOf(after).filter(
      (key) => Object.hasOwn(before, key) && before[key] !== after[key],
    ),
  };
}
