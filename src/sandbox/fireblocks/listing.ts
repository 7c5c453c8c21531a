import { z } from 'zod';
import { jsonReply, type LocalReply } from '../faults.ts';
import type { Transaction } from './model.ts';
import { transactionView } from './views.ts';
import type { Workspace } from './workspace.ts';

const DEFAULT_AGE_MS = 90 * 24 * 3_600_000;

/** A parameter that the stand-in would not honour is an error. */
const query = z.strictObject({
  after: z.coerce.number().default(() => Date.now() - DEFAULT_AGE_MS),
  before: z.coerce.number().default(Number.POSITIVE_INFINITY),
  status: z.string().optional(),
  assets: z.string().optional(),
  sourceType: z.string().optional(),
  sourceId: z.string().optional(),
  destType: z.string().optional(),
  destId: z.string().optional(),
  limit: z.coerce.number().min(1).max(500).default(200),
  next: z.coerce.number().optional(),
});

/** One page of the workspace's transactions, newest first. */
export function listTransactions(workspace: Workspace, url: URL): LocalReply {
  const asked = query.parse(Object.fromEntries(url.searchParams));
  const limit = Math.min(asked.limit, workspace.pageSize);
  // The cursor is a place in the log, so what is created between two pages shifts nothing.
  const matches = workspace.transactions
    .slice(0, asked.next)
    .filter((one) => workspace.isVisible(one) && isMatch(one, asked));
  const page = matches.slice(-limit);
  const reply = jsonReply(page.map((one) => transactionView(one, workspace.quirks)).reverse());
  if (!page[0] || matches.length <= limit) return reply;
  url.searchParams.set('next', `${workspace.transactions.indexOf(page[0])}`);
  return { ...reply, headers: { ...reply.headers, 'next-page': url.href } };
}

function isMatch(transaction: Transaction, asked: z.output<typeof query>): boolean {
  const { createdAt, status, asset, source, destination } = transaction;
  const filters = [
    [asked.status, status],
    [asked.sourceType, source.ref === null ? 'UNKNOWN' : 'VAULT_ACCOUNT'],
    [asked.sourceId, source.ref],
    [asked.destType, destination ? 'VAULT_ACCOUNT' : 'ONE_TIME_ADDRESS'],
    [asked.destId, destination?.ref],
  ];
  return (
    createdAt > asked.after &&
    createdAt < asked.before &&
    (asked.assets?.split(',').includes(asset.id) ?? true) &&
    filters.every(([wanted, actual]) => wanted === undefined || wanted === actual)
  );
}
