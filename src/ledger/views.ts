import { z } from 'zod';
import { formatAmount } from '../core/amount.ts';
import { amount, time, timeOf } from '../http/fields.ts';
import { invalidRequest } from '../http/input.ts';
import type { Entry, EntryFilter } from './queries/postings.ts';
import { ACCOUNTS, type Account } from './rules/postings.ts';

export const entrySchema = z
  .object({
    id: z.string(),
    kind: z.string().meta({ example: 'hold' }),
    subject: z.string().nullable().meta({ description: 'The id of what caused it.' }),
    debit: z.string().meta({ example: 'user:alice:available' }),
    credit: z.string().meta({ example: 'user:alice:held' }),
    asset: z.string(),
    amount,
    createdAt: time,
  })
  .meta({ id: 'LedgerEntry', description: 'One amount, on both sides of the books.' });

const BY_ADDRESS: Account[] = ['cold', 'in_transit'];

const SHARED = ACCOUNTS.filter(
  (name) => !['available', 'held', 'wallet', ...BY_ADDRESS].includes(name),
);

export const ACCOUNT_NAMES = [
  'user:ID:available',
  'user:ID:held',
  'wallet:LANE',
  ...BY_ADDRESS.map((name) => `${name}:NETWORK:ADDRESS`),
  ...SHARED,
];

export function showEntry(entry: Entry): z.output<typeof entrySchema> {
  const { id, kind, subject, asset, userId, lane, address, at } = entry;
  const nameOf = (account: Account): string => {
    if (account === 'wallet') return `wallet:${lane}`;
    if (BY_ADDRESS.includes(account)) return `${account}:${address}`;
    return SHARED.includes(account) ? account : `user:${userId}:${account}`;
  };
  return {
    id: String(id),
    kind,
    subject,
    debit: nameOf(entry.debit),
    credit: nameOf(entry.credit),
    asset,
    amount: formatAmount(entry.amount),
    createdAt: timeOf(at),
  };
}

export function accountFilterOf(name: string | undefined): EntryFilter {
  if (name === undefined) return {};
  if (name.startsWith('wallet:')) return { account: 'wallet', lane: name.slice('wallet:'.length) };
  const byAddress = BY_ADDRESS.find((account) => name.startsWith(`${account}:`));
  if (byAddress) return { account: byAddress, address: name.slice(byAddress.length + 1) };
  const [, userId, side] = /^user:(.+):(available|held)$/s.exec(name) ?? [];
  if (side) return { account: side as Account, userId };
  const account = SHARED.find((shared) => shared === name);
  if (!account) throw invalidRequest(`account: must be one of ${ACCOUNT_NAMES.join(', ')}`);
  return { account };
}
