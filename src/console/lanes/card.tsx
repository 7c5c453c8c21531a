import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Lane } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { useChain } from '../data/queries.ts';
import { formatAge, humanize } from '../ui/format.ts';
import { Badge, FieldList, type Tone } from '../ui/layout.tsx';
import { Ago, Amount, Copyable } from '../ui/values.tsx';
import { PauseOrResume, Sweep } from './controls.tsx';
import { NonceRow } from './nonce-row.tsx';
import { LaneNotice } from './notice.tsx';

const HEALTH_TONES: Record<Lane['health'], Tone> = {
  NORMAL: 'good',
  RECOVERED: 'good',
  STUCK: 'bad',
  UNAVAILABLE: 'bad',
  DEGRADED: 'warn',
  BOOSTING: 'warn',
  DROPPING: 'warn',
};

export function LaneCard({ lane }: { lane: Lane }): ReactNode {
  const { id, health, pausedBy, problem, frozen, inRecovery, lastReconciledAt } = lane;
  const age = lane.oldestPendingAgeSeconds;
  const frozenAssets = useChain(lane.chain)?.assets.filter((asset) => asset.frozen && !frozen);
  // Health says nothing of these, and green would hide that the lane signs nothing.
  const stopped = problem || pausedBy.length > 0 || frozen || inRecovery;
  const misleading = HEALTH_TONES[health] === 'good' && stopped;
  const balances = lane.balances.map(({ asset, balance, spendable }) => [
    problem ? `${asset}, when last read` : `${asset} balance`,
    <span key={asset} title={`${spendable} after what is in flight`}>
      <Amount amount={balance} />
    </span>,
  ]);
  return (
    <section className="card lane" aria-label={id}>
      <header className="heading">
        <div>
          <div className="actions">
            <h2>{id}</h2>
            {!misleading && <Badge tone={HEALTH_TONES[health]}>{humanize(health)}</Badge>}
            {problem && health !== 'UNAVAILABLE' && <Badge tone="bad">Problem</Badge>}
            {pausedBy.length > 0 && <Badge tone="warn">Paused: {pausedBy.join(', ')}</Badge>}
            {inRecovery && <Badge tone="bad">In recovery</Badge>}
            {frozen && <Badge tone="warn">Frozen</Badge>}
            {frozenAssets?.map(({ asset }) => (
              <Badge key={asset} tone="warn">
                {asset} frozen
              </Badge>
            ))}
          </div>
          <p className="hint">
            {lane.sourceAddress ? <Copyable text={lane.sourceAddress} /> : 'Address not known yet'}
          </p>
        </div>
        <div className="actions">
          <Link href={`/withdrawals${queryOf({ lane: id })}`}>Withdrawals</Link>
          <Sweep lane={lane} />
          <PauseOrResume lane={lane} />
        </div>
      </header>
      <LaneNotice lane={lane} />
      <NonceRow lane={lane} />
      <FieldList
        across
        of={{
          Backend: lane.backend,
          'In flight': lane.inFlight,
          'Oldest pending': age === null ? 'None' : formatAge(age),
          'Compared with its chain': lastReconciledAt ? <Ago time={lastReconciledAt} /> : 'Never',
          ...Object.fromEntries(balances),
        }}
      />
    </section>
  );
}
