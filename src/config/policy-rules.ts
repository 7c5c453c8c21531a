import { z } from 'zod';
import { formatAmount } from '../core/amount.ts';
import { amount, duration, flag, integer, oneOrMore } from '../core/fields.ts';
import type { JsonObject } from '../core/json.ts';
import { type AssetLimits, type Rules, TREATMENTS } from '../core/policy/policy.ts';
import type { BaseConfig } from './config.ts';
import { name } from './names.ts';
import type { Source } from './source.ts';

const MAX_WAIT_MS = 365 * 86_400_000;

const treatment = z.enum(TREATMENTS).default('allow');
const quorum = integer(1, 100);
const userLimits = { perWithdrawal: amount.optional(), perDay: amount.optional() };
const thresholds = z.record(z.string(), amount);

const secret = z
  .string()
  .trim()
  .regex(/^[\da-f]{64}$/i, 'must be 64 hex digits, as from "openssl rand -hex 32"')
  .transform((hex) => Buffer.from(hex, 'hex'));

export const ruleKeys = {
  unverified: treatment,
  contracts: treatment,
  addressBook: z
    .strictObject({
      required: flag.default(false),
      waitingPeriod: duration.refine((ms) => ms <= MAX_WAIT_MS, 'must be at most 365d').default(0),
    })
    .prefault({}),
  limits: z
    .record(
      z.string(),
      z.strictObject({
        ...userLimits,
        dailyOutflow: amount.optional(),
        tiers: z.record(name, z.strictObject(userLimits)).default({}),
      }),
    )
    .default({}),
  travelRule: z.strictObject({ key: oneOrMore(secret), above: thresholds.default({}) }).optional(),
  approval: z.strictObject({ above: thresholds, quorum: quorum.default(2) }).optional(),
  reviewQuorum: quorum.default(1),
};

type Fields = z.output<z.ZodObject<typeof ruleKeys>>;

export function rulesOf(fields: Fields): Rules {
  const { unverified, contracts, addressBook, travelRule, approval, reviewQuorum } = fields;
  const limits = new Map<string, AssetLimits>();
  for (const [asset, written] of Object.entries(fields.limits)) {
    const { perWithdrawal = null, perDay = null, dailyOutflow = null } = written;
    const tiers = Object.entries(written.tiers).map(
      ([tier, own]) => [tier, { perWithdrawal, perDay, ...own }] as const,
    );
    limits.set(asset, { perWithdrawal, perDay, dailyOutflow, tiers: new Map(tiers) });
  }
  return {
    unverified,
    contracts,
    addressBook: { required: addressBook.required, waitingPeriodMs: addressBook.waitingPeriod },
    limits,
    travelRuleAbove: new Map(Object.entries(travelRule?.above ?? {})),
    approvalAbove: new Map(Object.entries(approval?.above ?? {})),
    approvalQuorum: approval?.quorum ?? 0,
    reviewQuorum,
  };
}

/** Faults each rule that would silently apply to nothing, or that nobody could satisfy. */
export function checkRules(
  source: Source,
  rules: Rules,
  config: BaseConfig,
  screens: boolean,
): void {
  const assets = new Set(config.chains.flatMap(({ settings }) => [...settings.assets.keys()]));
  const byAsset = [
    [['limits'], rules.limits],
    [['travelRule', 'above'], rules.travelRuleAbove],
    [['approval', 'above'], rules.approvalAbove],
  ] as const;
  for (const [path, map] of byAsset) {
    for (const asset of [...map.keys()].filter((symbol) => !assets.has(symbol))) {
      const message = `is not an asset of any chain; they are ${[...assets].join(', ')}`;
      source.fault(['policy', ...path, asset], message);
    }
  }
  if (rules.addressBook.waitingPeriodMs > 0 && !rules.addressBook.required) {
    const message = 'needs "required: true", or any address could be paid at once by not saving it';
    source.fault(['policy', 'addressBook', 'waitingPeriod'], message);
  }

  const approvers = config.apiKeys.filter(({ roles }) => roles.includes('approver')).length;
  const tooFew = (needed: number): string =>
    `needs ${needed} of apiKeys to have the approver role, and ${approvers} do`;
  if (rules.approvalQuorum > approvers) {
    source.fault(['policy', 'approval'], tooFew(rules.approvalQuorum));
  }
  const reviews = screens || rules.unverified === 'review' || rules.contracts === 'review';
  if (reviews && rules.reviewQuorum > approvers)
    source.fault(['policy'], tooFew(rules.reviewQuorum));
}

/** As JSON with its keys in order, so that the same rules always read, and hash, the same. */
export function declare(rules: object): JsonObject {
  return JSON.parse(
    JSON.stringify(rules, (_, value: unknown) => {
      if (typeof value === 'bigint') return formatAmount(value);
      if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
      const entries = value instanceof Map ? [...value] : Object.entries(value);
      return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
    }),
  );
}
