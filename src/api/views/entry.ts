import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import { ACCOUNTS, type Account } from '../../core/ledger.ts';
import type { Entry, EntryFilter } from '../../store/postings.ts';
import { amount, time, timeOf } from '../fields.ts';
import { invalid } from '../input.ts';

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

const SHARED = ACCOUNTS.filter((name) => !['available', 'held', 'wallet'].includes(name));

export const ACCOUNT_NAMES = ['user:ID:available', 'user:ID:held', 'wallet:LANE', ...SHARED];

export function showEntry(entry: Entry): z.output<typeof entrySchema> {
  const { id, kind, subject, asset, userId, lane, at } = entry;
  const nameOf = (account: Account): string => {
    if (account === 'wallet') return `wallet:${lane}`;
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

export function readAccount(name: string | undefined): EntryFilter {
  if (name === undefined) return {};
  if (name.startsWith('wallet:')) return { account: 'wallet', lane: name.slice('wallet:'.length) };
  const [, userId, side] = /^user:(.+):(available|held)$/s.exec(name) ?? [];
  if (side) return { account: side as Account, userId };
  const account = SHARED.find((shared) => shared === name);
  if (!account) throw invalid(`account: must be one of ${ACCOUNT_NAMES.join(', ')}`);
  return { account };
}
