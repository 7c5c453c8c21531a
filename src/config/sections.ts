import type { BaseConfig, Plugins } from './config.ts';
import { readDeposits, readSagas } from './deposits.ts';
import { readPolicy } from './policy.ts';
import type { Source } from './source.ts';
import { readTreasury } from './treasury.ts';
import { readWebhooks } from './webhooks.ts';

/**
 * Reads one optional top-level key, with `source.read([key], schema)`, and checks it against the
 * rest with `source.fault`. It runs once the rest is known to be sound, and also when its key is
 * absent. What it returns after a fault is thrown away.
 */
export type SectionReader = (source: Source, config: BaseConfig, plugins: Plugins) => unknown;

/** Each entry becomes a key of the file and a field of `Config`. */
export const sections = {
  policy: readPolicy,
  deposits: readDeposits,
  sagas: readSagas,
  webhooks: readWebhooks,
  treasury: readTreasury,
} satisfies Record<string, SectionReader>;

export type Sections = {
  [Key in keyof typeof sections]: Awaited<ReturnType<(typeof sections)[Key]>>;
};
