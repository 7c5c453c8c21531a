import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { ChainSettings } from '../../core/chain.ts';
import type { ConfigReader } from '../../core/config-reader.ts';
import { amount, duration, flag, integer, name, oneOrMore } from '../../core/fields.ts';
import type { JsonObject } from '../../core/json.ts';
import type { ApiKey } from '../../http/roles.ts';
import { type AssetLimits, type Rules, TREATMENTS } from '../rules/policy.ts';

const MAX_WAIT_MS = 365 * 86_400_000;

const wait = duration.refine((ms) => ms <= MAX_WAIT_MS, 'must be at most 365d');
const treatment = z.enum(TREATMENTS).default('allow');
const quorum = integer(1, 100);
const userLimits = {
  perWithdrawal: amount.optional().describe('The largest withdrawal'),
  perDay: amount.optional().describe('The most for one user in any 24 hours'),
};
const thresholds = z.record(z.string(), amount);

const secret = z
  .string()
  .trim()
  .regex(/^[\da-f]{64}$/i, 'must be 64 hex digits, as from "openssl rand -hex 32"')
  .transform((hex) => Buffer.from(hex, 'hex'));

export const ruleKeys = {
  unverified: treatment.describe('What to do with a user who is not verified'),
  contracts: treatment.describe('What to do with a destination that is a contract'),
  addressBook: z
    .strictObject({
      required: flag
        .default(false)
        .describe("Whether a destination must be confirmed in the user's address book"),
      waitingPeriod: wait
        .prefault('0s')
        .describe("From an address's confirmation to its first use"),
    })
    .prefault({}),
  limits: z
    .record(
      z.string(),
      z.strictObject({
        ...userLimits,
        dailyOutflow: amount.optional().describe('The most for all users together in any 24 hours'),
        tiers: z.record(name, z.strictObject(userLimits)).default({}),
      }),
    )
    .default({}),
  travelRule: z
    .strictObject({
      key: oneOrMore(secret).describe(
        'Encrypts the data: 64 hex digits. To rotate, list the new one first',
      ),
      above: thresholds.default({}).describe('By asset. A larger withdrawal waits for the data'),
    })
    .optional(),
  approval: z
    .strictObject({
      above: thresholds.optional().describe('By asset. A larger withdrawal waits for approvers'),
      payoutAbove: thresholds
        .optional()
        .describe('By asset. A payout with a larger total waits for approvers'),
      quorum: quorum.default(2).describe('How many must approve'),
    })
    .refine(({ above, payoutAbove }) => above ?? payoutAbove, 'needs above, payoutAbove or both')
    .optional(),
  cancelWindow: z
    .strictObject({
      duration: wait.describe("How long a user's withdrawal stays unsigned"),
      above: thresholds.default({}).describe('By asset. Amounts up to this do not wait'),
    })
    .optional(),
  movements: z
    .strictObject({
      above: thresholds
        .default({})
        .describe('By asset. A larger credit or debit waits for approvers'),
      perDay: thresholds
        .default({})
        .describe(
          "So does one that takes its key's unapproved sum of 24 hours past this. By default, `above`",
        ),
      quorum: quorum.default(1).describe('How many must approve'),
      noteRequired: flag.default(false).describe('Whether a credit or a debit needs a note'),
    })
    .optional(),
  reviewQuorum: quorum
    .default(1)
    .describe('Approvers for any other review, and to release a flagged deposit'),
};

/** What the section is checked against. */
export interface RestOfConfig {
  chains: readonly { settings: ChainSettings }[];
  apiKeys: readonly ApiKey[];
  /** Where relative paths start. */
  folder: string;
}

type Fields = z.output<z.ZodObject<typeof ruleKeys>>;

export function rulesOf(fields: Fields): Rules {
  const { unverified, contracts, addressBook, travelRule, approval, reviewQuorum } = fields;
  const { cancelWindow, movements } = fields;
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
    travelRuleAbove: mapOf(travelRule?.above),
    approvalAbove: mapOf(approval?.above),
    approvalQuorum: approval?.quorum ?? 0,
    reviewQuorum,
    payoutAbove: approval?.payoutAbove && mapOf(approval.payoutAbove),
    cancelWindow: cancelWindow && { ms: cancelWindow.duration, above: mapOf(cancelWindow.above) },
    movements: movements && {
      ...movements,
      above: mapOf(movements.above),
      // Otherwise a large amount could pass in small parts.
      perDay: mapOf({ ...movements.above, ...movements.perDay }),
    },
  };
}

function mapOf(byAsset: Record<string, bigint> = {}): Map<string, bigint> {
  return new Map(Object.entries(byAsset));
}

/** Faults each rule that would silently apply to nothing, or that nobody could satisfy. */
export function checkRules(
  source: ConfigReader,
  rules: Rules,
  config: RestOfConfig,
  screens: boolean,
): void {
  const assets = new Set(config.chains.flatMap(({ settings }) => [...settings.assets.keys()]));
  const byAsset = [
    [['limits'], rules.limits],
    [['travelRule', 'above'], rules.travelRuleAbove],
    [['approval', 'above'], rules.approvalAbove],
    [['approval', 'payoutAbove'], rules.payoutAbove],
    [['cancelWindow', 'above'], rules.cancelWindow?.above],
    [['movements', 'above'], rules.movements?.above],
    [['movements', 'perDay'], rules.movements?.perDay],
  ] as const;
  for (const [path, map] of byAsset) {
    for (const asset of [...(map?.keys() ?? [])].filter((symbol) => !assets.has(symbol))) {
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
  if (rules.movements?.perDay.size && rules.movements.quorum > approvers) {
    source.fault(['policy', 'movements'], tooFew(rules.movements.quorum));
  }
  const reviews = screens || rules.unverified === 'review' || rules.contracts === 'review';
  if (reviews && rules.reviewQuorum > approvers)
    source.fault(['policy'], tooFew(rules.reviewQuorum));
}

/** As JSON with its keys in order, so that the same rules always read, and hash, the same. */
export function canonicalJson(rules: object): JsonObject {
  return JSON.parse(
    JSON.stringify(rules, (_, value: unknown) => {
      if (typeof value === 'bigint') return formatAmount(value);
      if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
      const entries = value instanceof Map ? [...value] : Object.entries(value);
      return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
    }),
  );
}
