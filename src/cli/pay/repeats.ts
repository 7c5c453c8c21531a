import { type Schemas, type SluiceClient, unwrap } from '../../client/client.ts';
import type { PlannedPayout } from './plan.ts';

const RECENT_DAYS = 14;
const MAX_RECENT = 100_000;
const PAGE = 1000;

type Order = Pick<Schemas['WithdrawalRequest'], 'userId' | 'chain' | 'asset' | 'amount'> & {
  destination: { address: string; memo?: string | null };
};

export interface Repeats {
  warnings: string[];
  /** An earlier batch that paid some of these rows, and whose name differs only in letter case. */
  sameBatch: string | undefined;
}

/** Rows that would make a payment twice: within the file, or after a recent one under another id. */
export async function findRepeats(
  client: SluiceClient,
  planned: readonly PlannedPayout[],
  batch: string | undefined,
): Promise<Repeats> {
  const repeats: Repeats = { warnings: [], sameBatch: undefined };
  const unsent = planned.filter(({ sentBefore }) => !sentBefore);
  if (unsent.length === 0) return repeats;
  const { recent, complete } = await readRecent(client, planned);
  const firstRows = new Map(planned.toReversed().map((one) => [keyOfRow(one), one.row]));
  for (const one of unsent) {
    const [row, key] = [one.row, keyOfRow(one)];
    const [first, earlier] = [firstRows.get(key), recent.get(key)];
    if (first !== row) repeats.warnings.push(`Row ${row} is the same payment as row ${first}.`);
    if (!earlier) continue;
    const { requestId, createdAt } = earlier;
    const day = createdAt.slice(0, 10);
    repeats.warnings.push(`Row ${row} is the same payment as ${requestId}, made on ${day}.`);
    const [name] = requestId.split(':');
    if (name !== batch && name?.toLowerCase() === batch?.toLowerCase()) repeats.sameBatch = name;
  }
  if (!complete) {
    repeats.warnings.push(`Only the last ${MAX_RECENT} withdrawals were searched for repeats.`);
  }
  return repeats;
}

/** By `keyOf`, those that match a row, may pay or have paid, and are not this file's own. */
async function readRecent(
  client: SluiceClient,
  planned: readonly PlannedPayout[],
): Promise<{ recent: Map<string, Schemas['Withdrawal']>; complete: boolean }> {
  const wanted = new Set(planned.map(keyOfRow));
  const own = new Set(planned.map(({ request }) => request.requestId));
  const [userId, otherUser] = new Set(planned.map(({ request }) => request.userId));
  const from = new Date(Date.now() - RECENT_DAYS * 86_400_000).toISOString();
  const filter = { kind: 'user', from, limit: PAGE, ...(!otherUser && { userId }) } as const;
  const recent = new Map<string, Schemas['Withdrawal']>();
  let cursor: string | undefined;
  for (let read = 0; read < MAX_RECENT; read += PAGE) {
    const params = { query: { ...filter, cursor } };
    const { data, nextCursor } = await unwrap(client.GET('/v1/withdrawals', { params }));
    for (const one of data) {
      const key = keyOf(one);
      const repeated = wanted.has(key) && one.outcome !== 'not_paid' && !own.has(one.requestId);
      if (repeated && !recent.has(key)) recent.set(key, one);
    }
    if (!nextCursor) return { recent, complete: true };
    cursor = nextCursor;
  }
  return { recent, complete: false };
}

function keyOfRow({ request, destination }: PlannedPayout): string {
  return keyOf({ ...request, destination });
}

function keyOf({ userId, chain, asset, amount, destination }: Order): string {
  const { address, memo } = destination;
  return JSON.stringify([userId, chain, asset, amount, address.toLowerCase(), memo ?? null]);
}
