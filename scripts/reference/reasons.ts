import * as reasons from '../../src/client/reasons.ts';
import { page, table } from './markdown.ts';

const SECTIONS: Record<string, readonly reasons.Cause[]> = {
  'Policy review': reasons.IN_POLICY_REVIEW,
  'In the queue': reasons.IN_QUEUE,
  'Tried again': reasons.RETRIED,
  'In a slot': [...reasons.IN_SLOT, ...reasons.STUCK],
  NEEDS_REVIEW: reasons.UNPROVEN,
  'Not paid': reasons.UNPAID,
  "A lane's problem": reasons.LANE_PROBLEMS,
};

export function reasonsPage(): string {
  const blocks = Object.entries(SECTIONS).flatMap(([heading, causes]) => {
    const rows = causes.map(([codes, ...rest]) => [`\`${codes.join('`, `')}\``, ...rest]);
    return [`## ${heading}`, table(['Code', 'Meaning', 'What to do'], rows)];
  });
  return page('Reasons', 'the advice that the command line and the console give', [
    "A withdrawal's `reason` and a lane's `problem` have a `code`, and a `message` that says more. " +
      "A code that is not here is an endpoint's or a provider's own failure. " +
      'Never pay a pending withdrawal another way: it can still land.',
    ...blocks,
  ]);
}
