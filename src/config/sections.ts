import { readDeposits, readSagas } from '../deposits/config.ts';
import { readWebhooks } from '../events/config.ts';
import { readPolicy } from '../policy/config/section.ts';
import { readSolvency } from '../reports/config.ts';
import { readTreasury } from '../treasury/config.ts';
import { catalog } from './catalog.ts';
import type { BaseConfig, Plugins } from './config.ts';
import type { ConfigSource } from './source.ts';

/**
 * Reads one optional top-level key, with `source.read([key], schema)`, and checks it against the
 * rest with `source.fault`. It runs once the rest is known to be sound, and also when its key is
 * absent. What it returns after a fault is thrown away.
 */
export type SectionReader = (source: ConfigSource, config: BaseConfig, plugins: Plugins) => unknown;

/** Each entry becomes a key of the file and a field of `Config`. */
export const sections = {
  policy: readPolicy,
  deposits: readDeposits,
  sagas: readSagas,
  webhooks: (source: ConfigSource) => readWebhooks(source, Object.keys(catalog.events)),
  treasury: readTreasury,
  solvency: readSolvency,
} satisfies Record<string, SectionReader>;

export type Sections = {
  [Key in keyof typeof sections]: Awaited<ReturnType<(typeof sections)[Key]>>;
};
