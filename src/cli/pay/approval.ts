import { hash } from 'node:crypto';
import { type SluiceClient, unwrap } from '../../client/client.ts';
import { collectPages } from '../operator/options.ts';
import type { PlannedPayout } from './plan.ts';

/**
 * The id of the payout that the file's rows go into: the one that an interrupted run left open, or
 * a new one. Undefined if there is nothing to send or to submit.
 */
export async function openPayout(
  client: SluiceClient,
  planned: readonly PlannedPayout[],
  { batch, note }: { batch?: string; note: string },
): Promise<string | undefined> {
  const prefix = `pay:${hash('sha256', batch ?? planned[0]?.request.requestId ?? '').slice(0, 16)}:`;
  const { name } = await unwrap(client.GET('/v1/me'));
  const { data: open } = await collectPages(Number.POSITIVE_INFINITY, (paging) =>
    unwrap(client.GET('/v1/payouts', { params: { query: { status: 'OPEN', ...paging } } })),
  );
  const left = open.find(
    ({ requestId, createdBy }) => requestId.startsWith(prefix) && createdBy === name,
  );
  if (left || planned.every(({ sentBefore }) => sentBefore)) return left?.id;
  const body = { requestId: `${prefix}${Date.now()}`, note };
  return (await unwrap(client.POST('/v1/payouts', { body }))).id;
}

/** Says what a person must do next, if anything. */
export async function submitPayout(client: SluiceClient, id: string): Promise<string | undefined> {
  const call = client.POST('/v1/payouts/{id}/submit', { params: { path: { id } }, body: {} });
  const { status, review } = await unwrap(call);
  if (status !== 'AWAITING_APPROVAL') return undefined;
  return `The rows are held until approvers agree (${review?.required} needed): sluice payouts approve ${id} --note TEXT`;
}
