import type { ReactNode } from 'react';
import { humanize } from '../ui/format.ts';
import { Badge, type Tone } from '../ui/layout.tsx';
import type { Deposit } from './queries.ts';

export const STATUSES: Record<Deposit['status'], { tone: Tone; meaning: string }> = {
  CONFIRMING: { tone: 'busy', meaning: 'Its transaction is not final yet.' },
  SCREENING: { tone: 'busy', meaning: 'Its source is being screened.' },
  CREDITED: { tone: 'good', meaning: 'It was credited to its user.' },
  QUARANTINED: { tone: 'warn', meaning: 'It is in quarantine until an approver decides.' },
  REFUNDING: { tone: 'busy', meaning: 'It is being refunded.' },
  REFUNDED: { tone: 'good', meaning: 'It was refunded.' },
  VOID: { tone: 'quiet', meaning: 'It never arrived, and nothing was credited.' },
  BELOW_MINIMUM: { tone: 'quiet', meaning: 'It waits for more, to reach the minimum deposit.' },
};

export function DepositBadge({ status }: Pick<Deposit, 'status'>): ReactNode {
  return <Badge tone={STATUSES[status].tone}>{humanize(status)}</Badge>;
}
