import { outcomeOf, type Status } from '../../core/status.ts';
import type { Session } from '../../db/database.ts';
import { isSubscribed, type Subscription } from '../rules/webhook.ts';

/** Rows of the log. Counting a longer backlog at each look would slow payments down. */
const MAX_COUNTED = 100_000;

const UNTRIED = `
  with place as (
    select (position ->> 0)::bigint as commit, (position ->> 1)::bigint as id, (position ->> 2)::integer as step
    from receivers where name = $1
  )
  select type, statuses, done, count(*)::integer from (
    select type, statuses, case when (commit, id) = (select commit, id from place) then (select step from place) else 0 end as done
    from events where (commit, id) >= ((select commit from place), (select id from place))
    order by commit, id limit ${MAX_COUNTED}
  ) as later group by 1, 2, 3`;

/** The events that a receiver wants and that are still in the log, where a failing one leaves them. */
export async function countUntried(
  session: Session,
  receiver: Subscription,
): Promise<{ untried: number; untriedIsExact: boolean }> {
  type Row = { type: string; statuses: string | null; done: number; count: number };
  let [untried, counted] = [0, 0];
  for (const { type, statuses, done, count } of await session.query<Row>(UNTRIED, [
    receiver.name,
  ])) {
    const outcomes = (statuses?.split(' ') as Status[] | undefined)?.map(outcomeOf) ?? [undefined];
    const wanted = outcomes
      .slice(done)
      .filter((outcome) => isSubscribed(receiver, { type, data: { outcome } }));
    untried += wanted.length * count;
    counted += count;
  }
  return { untried, untriedIsExact: counted < MAX_COUNTED };
}
