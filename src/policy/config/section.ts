import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import { z } from 'zod';
import { type ConfigReader, readWithPluginKeys } from '../../core/config-reader.ts';
import { interval, name, oneOrMore, text } from '../../core/fields.ts';
import type { JsonObject } from '../../core/json.ts';
import type { ScreenerPlugin } from '../../core/plugin.ts';
import type { Rules } from '../rules/policy.ts';
import { canonicalJson, checkRules, type RestOfConfig, ruleKeys, rulesOf } from './rules.ts';

interface PolicyConfig {
  rules: Rules;
  declared: JsonObject;
  version: string;
  travelRuleKeys: Uint8Array[];
  screeners: ScreenerConfig[];
  screeningIntervalMs: number;
  /** The file's absolute path. */
  blockedList: string | null;
}

interface ScreenerConfig {
  name: string;
  plugin: ScreenerPlugin;
  chains: string[];
  options: Record<string, unknown>;
}

type Plugins = { screeners?: readonly ScreenerPlugin[] };

export const policyKeys = {
  ...ruleKeys,
  blockedList: text
    .optional()
    .describe('A file of addresses that are never paid, and whose deposits are quarantined'),
  screeningInterval: interval
    .refine((ms) => ms <= 3_600_000, 'must be at most 1h')
    .prefault('2s')
    .describe('The shortest time between two questions about one transfer'),
};

export function readPolicy(
  source: ConfigReader,
  config: RestOfConfig,
  plugins: Plugins,
): PolicyConfig | null {
  if (source.written(['policy']) === undefined) return null;
  const fields = source.fields(['policy'], policyKeys, ['screening']);
  const screeners = source
    .names(['policy', 'screening'], name)
    .flatMap((screener) => readScreener(source, screener, config, plugins) ?? []);
  if (!fields) return null;
  const rules = rulesOf(fields);
  // The blocked list alone can flag a deposit, whose release needs the review quorum.
  const listNeedsQuorum = fields.blockedList !== undefined && rules.reviewQuorum > 1;
  checkRules(source, rules, config, screeners.length > 0 || listNeedsQuorum);
  const screening = screeners.map(({ name, plugin, chains, options }) => [
    name,
    { type: plugin.type, chains, ...plugin.declare?.(options) },
  ]);
  const declared = canonicalJson({
    ...rules,
    blockedList: fields.blockedList !== undefined,
    screening: Object.fromEntries(screening),
  });
  return {
    rules,
    declared,
    version: hash('sha256', JSON.stringify(declared)).slice(0, 12),
    travelRuleKeys: fields.travelRule?.key ?? [],
    screeners,
    screeningIntervalMs: fields.screeningInterval,
    blockedList: fields.blockedList ? resolve(config.folder, fields.blockedList) : null,
  };
}

function readScreener(
  source: ConfigReader,
  screener: string,
  config: RestOfConfig,
  plugins: Plugins,
): ScreenerConfig | undefined {
  const path = ['policy', 'screening', screener];
  const plugin = source.choose([...path, 'type'], plugins.screeners ?? [], ({ type }) => type);
  if (!plugin) return undefined;
  const all = config.chains.map(({ settings }) => settings.id);
  const own = { chains: oneOrMore(z.enum(all)).default(all) };
  const fields = readWithPluginKeys(source, path, own, plugin.keys, ['type']);
  return fields && { name: screener, plugin, chains: fields.own.chains, options: fields.options };
}
