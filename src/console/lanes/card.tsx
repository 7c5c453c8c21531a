import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Lane } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { formatAge, wordsOf } from '../ui/format.ts';
import { Badge, Facts, type Tone } from '../ui/layout.tsx';
import { Amount, Copyable } from '../ui/values.tsx';
import { PauseOrResume, Sweep, Sync } from './controls.tsx';
import { NonceRow } from './nonce-row.tsx';
import { LaneNotice } from './notice.tsx';

const HEALTH_TONES: Record<Lane['health'], Tone> = {
  NORMAL: 'good',
  RECOVERED: 'good',
  STUCK: 'bad',
  BOOSTING: 'warn',
  DROPPING: 'warn',
};

export function LaneCard({ lane }: { lane: Lane }): ReactNode {
  const { id, health, pausedBy, problem, oldestPendingAgeSeconds: age } = lane;
  // Health speaks only of its slots, and green would hide that the lane signs nothing.
  const misleading = HEALTH_TONES[health] === 'good' && (problem || pausedBy.length > 0);
  const balances = lane.balances.map(({ asset, balance, spendable }) => [
    `${asset} balance`,
    <span key={asset} title={`${spendable} after what is in flight`}>
      <Amount amount={balance} asset="" />
    </span>,
  ]);
  return (
    <section className="card lane" aria-label={id}>
      <header className="heading">
        <div>
          <div className="actions">
            <h2>{id}</h2>
            {!misleading && <Badge tone={HEALTH_TONES[health]}>{wordsOf(health)}</Badge>}
            {problem && <Badge tone="bad">Problem</Badge>}
            {pausedBy.length > 0 && <Badge tone="warn">Paused: {pausedBy.join(', ')}</Badge>}
          </div>
          <p className="hint">
            <Copyable text={lane.sourceAddress} />
          </p>
        </div>
        <div className="actions">
          <Link href={`/withdrawals${queryOf({ lane: id })}`}>Withdrawals</Link>
          {!pausedBy.includes('reconciliation') && <Sync lane={lane} />}
          <Sweep lane={lane} />
          <PauseOrResume lane={lane} />
        </div>
      </header>
      <LaneNotice lane={lane} />
      <NonceRow lane={lane} />
      <Facts
        across
        of={{
          Backend: lane.backend,
          'In flight': lane.inFlight,
          'Oldest pending': age === null ? 'None' : formatAge(age),
          ...Object.fromEntries(balances),
        }}
      />
    </section>
  );
}
