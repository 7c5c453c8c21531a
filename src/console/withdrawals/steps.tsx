import type { Schemas } from '../data/api.ts';
import { formatDuration, humanize } from '../ui/format.ts';
import type { Step } from '../ui/timeline.tsx';
import { TONES } from './status.tsx';

type Event = Schemas['Event'];

const POLICY_RULINGS = {
  allow: 'Policy allowed it',
  wait: 'Policy made it wait',
  review: 'Policy asked for approvers',
  refuse: 'Policy refused it',
  approve: 'Approved',
  reject: 'Rejected',
};

/** A status carries the name of whoever caused it, so an approval is told apart from its result. */
export function stepsOf(events: readonly Event[], start: string): Step[] {
  const statuses = events.filter((event) => event.type === 'withdrawal.updated');
  return events.flatMap((event): Step[] => {
    const { id, timestamp, actor, note } = event;
    const when = (
      <time dateTime={timestamp} title={timestamp}>
        +{formatDuration(Math.max(0, Date.parse(timestamp) - Date.parse(start)))}
      </time>
    );
    if (rulingIn(event)) return [];
    if (event.type === 'policy.decided') {
      return [{ id, when, title: POLICY_RULINGS[event.data.ruling], tone: 'quiet' }];
    }
    if (event.type !== 'withdrawal.updated') {
      return [{ id, when, title: humanize(event.type), tone: 'quiet', actor, note }];
    }

    const { status, reason } = event.data;
    const moved = {
      id,
      when,
      title: humanize(status),
      tone: TONES[status],
      detail: reason?.message,
    };
    const earlier = statuses[statuses.indexOf(event) - 1];
    const ruling = events
      .filter((other) => commitOf(other) === commitOf(event))
      .map(rulingIn)
      .find(Boolean);
    const resolved =
      actor !== null && earlier?.data.status === 'NEEDS_REVIEW' && status !== 'REPLACED';
    if (!ruling && !resolved) {
      const named = earlier && commitOf(earlier) === commitOf(event);
      return [named ? moved : { ...moved, actor, note }];
    }
    const title = ruling ? POLICY_RULINGS[ruling] : 'Outcome given';
    const tone = ruling === 'reject' ? 'bad' : 'good';
    const decided: Step = { id: `${id} decided`, when, title, tone, actor, note };
    return status === earlier?.data.status || ruling === 'reject' ? [decided] : [decided, moved];
  });
}

function rulingIn(event: Event): 'approve' | 'reject' | undefined {
  const ruling = event.type === 'policy.decided' ? event.data.ruling : undefined;
  return ruling === 'approve' || ruling === 'reject' ? ruling : undefined;
}

/** An event's id begins with it. */
function commitOf({ id }: Event): string | undefined {
  return id.split('-')[0];
}
