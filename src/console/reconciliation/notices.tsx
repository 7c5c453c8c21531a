import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../data/api.ts';
import { humanize, sentence } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import { Ago, UserText } from '../ui/values.tsx';

/** The ledger is audited daily, so a fault that is still there is found again within this time. */
const STANDS_MS = 25 * 3_600_000;

const OF_LEDGER = ['balance_mismatch', 'hold_mismatch'];

/** A lane or a deposit address shows these in its own state, for as long as they hold. */
const SHOWN_BY_STATE = [
  'unexplained_transaction',
  'wallet_shortfall',
  'deposit_shortfall',
  'deposit_surplus',
];

export function isShownByState({ code }: Schemas['Finding']): boolean {
  return SHOWN_BY_STATE.includes(code);
}

export function titleOf({ code, lane }: Schemas['Finding']): string {
  if (OF_LEDGER.includes(code)) return 'The ledger disagreed with itself';
  return lane ? `${humanize(code)} in ${lane}` : humanize(code);
}

/** The newest of each kind that no later reconciliation has cleared. */
export function findingNotices(findings: readonly Schemas['RecordedFinding'][]): ReactNode[] {
  const standing = findings.filter(
    (one) =>
      !one.resolvedAt && !isShownByState(one) && Date.now() - Date.parse(one.foundAt) < STANDS_MS,
  );
  const newest = new Map(standing.toReversed().map((finding) => [titleOf(finding), finding]));
  const link = <Link href="/reconciliation">See the findings</Link>;
  return [...newest].map(([title, { code, message, foundAt }]) => (
    <Notice key={title} tone="bad" title={title} actions={link}>
      <UserText>{sentence(message)}</UserText> Found <Ago time={foundAt} />.{' '}
      {OF_LEDGER.includes(code) && 'Freeze everything until it is explained.'}
    </Notice>
  ));
}
