import { z } from 'zod';
import type { Catalog } from '../http/catalog.ts';
import { PAYOUT_STATUSES } from './rules/payout.ts';
import { STANDINGS } from './rules/user.ts';

const text = z.string();
const byWithdrawal = z.object({ withdrawalId: text });
const address = z.object({
  id: text,
  userId: text,
  chain: text,
  address: text,
  memo: text.nullable(),
});

const payout = z.object({
  id: text,
  requestId: text,
  status: z.enum(PAYOUT_STATUSES),
  totals: z.array(z.object({ asset: text, rows: z.int(), amount: text })).nullable(),
});

export const policyCatalog = {
  events: {
    'policy.decided': {
      summary: 'Policy ruled on a withdrawal',
      data: byWithdrawal.extend({
        ruling: z.enum(['allow', 'wait', 'review', 'refuse', 'approve', 'reject']),
        rules: z.array(text),
        policyVersion: text.nullable(),
        blockedListVersion: text.nullable(),
      }),
    },
    'policy.changed': {
      summary: 'Other rules came into force',
      data: z.object({ version: text.nullable() }),
    },
    'travel_rule.supplied': {
      summary: 'Travel Rule data was given',
      data: byWithdrawal,
    },
    'travel_rule.read': {
      summary: 'Travel Rule data was read',
      data: byWithdrawal,
    },
    'user.updated': {
      summary: "A user's standing or tier was set",
      data: z.object({ userId: text, standing: z.enum(STANDINGS), tier: text.nullable() }),
    },
    'address.registered': {
      summary: 'An address was added to an address book',
      data: address,
    },
    'address.confirmed': {
      summary: 'An address in an address book was confirmed',
      data: address,
    },
    'address.removed': {
      summary: 'An address was removed from an address book',
      data: address,
    },
    'payout.submitted': { summary: 'A payout was closed to new rows, and judged', data: payout },
    'payout.approved': { summary: 'An approver approved a payout', data: payout },
    'payout.rejected': { summary: 'A payout was rejected', data: payout },
    'key.revoked': { summary: 'An API key was revoked', data: z.object({ name: text }) },
  },
  errors: {
    above_limit: 'The amount is above the limit for one withdrawal',
    address_blocked: 'The address is on the blocked list',
    address_not_confirmed: 'The address has not been confirmed',
    address_not_registered: "The address is not in the user's address book",
    address_too_new: 'The address is still in its waiting period',
    daily_limit_reached: "It would pass the user's limit for a day",
    subaccount_conflict: 'The address book has another muxed address of that account',
    not_maker: 'Only the key that made a payout can submit it',
    outflow_cap_reached: 'It would pass the limit for all users together',
    payout_closed: 'The payout takes no more rows',
    payout_open: 'The payout has not been submitted',
    payout_required: 'The key may make withdrawals only as rows of a payout',
    travel_rule_final: 'Other Travel Rule data was given before',
    travel_rule_unreadable: 'No configured key opens the Travel Rule data',
    unknown_payout: 'The key has made no payout with that id',
    unknown_tier: 'The policy has no such tier',
    user_blocked: 'The user may not withdraw',
    user_unverified: 'The user has not been verified',
  },
} satisfies Catalog;

declare module '../events/rules/event.ts' {
  interface Catalogs {
    policy: typeof policyCatalog;
  }
}
