import type { ReactNode } from 'react';
import { adviseOnWithdrawal } from '../../client/advice.ts';
import type { Withdrawal } from '../data/api.ts';
import { formatDuration, sentence } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import { TONES } from './status.tsx';

/** Why it waits or how it ended, what to do, and the buttons that do it. */
export function Explanation(props: { withdrawal: Withdrawal; children?: ReactNode }): ReactNode {
  const { withdrawal, children } = props;
  const { why, whatToDo } = adviseOnWithdrawal(withdrawal) ?? endingOf(withdrawal);
  return (
    <Notice tone={TONES[withdrawal.status]} title={why} actions={children}>
      {whatToDo}
    </Notice>
  );
}

function endingOf(withdrawal: Withdrawal): { why: string; whatToDo?: string } {
  const { outcome, reason, createdAt, updatedAt } = withdrawal;
  if (outcome === 'paid') {
    const took = formatDuration(Date.parse(updatedAt) - Date.parse(createdAt));
    return { why: `Paid and final, ${took} after it was requested.` };
  }
  return {
    why: `Not paid, and it never will be. ${reason ? sentence(reason.message) : ''}`,
    whatToDo: 'Nothing is held for it. Trying again takes a new request id.',
  };
}
