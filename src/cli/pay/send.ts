import { setTimeout as sleep } from 'node:timers/promises';
import { type Schemas, type SluiceClient, unwrap } from '../../client/client.ts';
import { submitPayout } from './approval.ts';
import type { PlannedPayout } from './plan.ts';
import type { Progress } from './progress.ts';

type Withdrawal = Schemas['Withdrawal'];

const ROWS_PER_CALL = 500;
const SHORTEST_PAUSE_MS = 500;

/** Where one row stands. With no `withdrawalId`, the gateway has not taken it. */
export interface Result {
  row: number;
  requestId: string;
  withdrawalId: string | null;
  outcome: Withdrawal['outcome'];
  status: Withdrawal['status'] | null;
  reason: Schemas['Reason'] | null;
  txHash: string | null;
}

/**
 * Sends the rows, and follows them until all have ended or the time is up. A repeated request
 * answers with the withdrawal as it is now, so one call serves to send, to retry and to watch.
 */
export async function sendPayouts(
  client: SluiceClient,
  planned: readonly PlannedPayout[],
  { waitMs, payoutId }: { waitMs: number; payoutId: string | undefined },
  progress: Progress,
): Promise<Result[]> {
  const deadline = Date.now() + waitMs;
  const results = new Map<number, Result>();
  let unsubmitted = payoutId;
  for (let open = planned; ; ) {
    const startedAt = Date.now();
    for (let start = 0; start < open.length; start += ROWS_PER_CALL) {
      const answered = await sendSome(client, open.slice(start, start + ROWS_PER_CALL), payoutId);
      for (const result of answered) {
        // A call that was turned away says nothing new about a row that was taken before.
        if (result.withdrawalId || !results.get(result.row)?.withdrawalId)
          results.set(result.row, result);
      }
      progress.update(formatCounts([...results.values()], planned.length));
    }
    open = open.filter(({ row }) => results.get(row)?.outcome === 'pending');
    if (unsubmitted && open.every(({ row }) => results.get(row)?.withdrawalId)) {
      const advice = await submitPayout(client, unsubmitted);
      unsubmitted = undefined;
      progress.clear();
      if (advice) console.error(advice);
    }
    if (open.length === 0 || Date.now() >= deadline) return [...results.values()];
    // A long file is polled less often, to leave the gateway time for paying.
    await sleep(Math.max(SHORTEST_PAUSE_MS, (Date.now() - startedAt) * 3));
  }
}

export function formatCounts(results: readonly Result[], rows: number): string {
  const count = (wanted: Result['outcome']): number =>
    results.filter(({ outcome }) => outcome === wanted).length;
  return `${count('paid')} of ${rows} paid, ${count('not_paid')} not paid, ${count('pending')} pending`;
}

async function sendSome(
  client: SluiceClient,
  payouts: readonly PlannedPayout[],
  payoutId: string | undefined,
): Promise<Result[]> {
  // Nobody is charged more than the totals showed.
  const items = payouts.map(({ request, fee }) => ({ ...request, maxFee: fee, payoutId }));
  const { results } = await unwrap(client.POST('/v1/withdrawals/batch', { body: { items } }));
  return payouts.flatMap(({ row, request: { requestId } }, index) => {
    const body = results[index]?.body;
    return body ? { row, requestId, ...resultOf(body) } : [];
  });
}

function resultOf(body: Withdrawal | Schemas['Problem']): Omit<Result, 'row' | 'requestId'> {
  if ('outcome' in body) {
    const { id: withdrawalId, outcome, status, reason, txHash } = body;
    return { withdrawalId, outcome, status, reason, txHash };
  }
  const { status, code, detail: message, withdrawalId = null } = body;
  const outcome = status === 429 || status >= 500 ? 'pending' : 'not_paid';
  const stored = status === 422 ? 'REJECTED' : null;
  return { withdrawalId, outcome, status: stored, reason: { code, message }, txHash: null };
}
