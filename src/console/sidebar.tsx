import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useCaller } from './data/caller.ts';
import { signOut } from './data/key.ts';
import { type Page, useBacklog, useLanes } from './data/queries.ts';
import { useQuarantined } from './deposits/queries.ts';
import { troubleOf } from './lanes/trouble.ts';
import logo from './logo.svg';
import { useWaitingMovements, useWaitingPayouts } from './reviews/queries.ts';
import { useSandbox } from './sandbox/queries.ts';
import { SearchBox } from './search/box.tsx';
import { formatCount, humanize } from './ui/format.ts';
import { Icon, type IconName } from './ui/icon.tsx';
import { needsAttention, useReceivers } from './webhooks/queries.ts';

/** How many things need a person. `count` is null if they could not be read. */
type Tally = { count: number | null; more?: boolean };

function tallyOf<Data>(
  { data, error }: UseQueryResult<Data>,
  count: (data: Data) => number,
): Tally {
  return { count: error ? null : data === undefined ? 0 : count(data) };
}

function tallyOfPage(read: UseQueryResult<Page<unknown>>): Tally {
  return { ...tallyOf(read, ({ data }) => data.length), more: Boolean(read.data?.nextCursor) };
}

export function Sidebar({ connected }: { connected: boolean }): ReactNode {
  const { name, roles } = useCaller();
  const troubled = tallyOf(useLanes(), (lanes) => lanes.filter(troubleOf).length);
  const reviews = [
    tallyOf(useBacklog(), (all) => all.reduce((total, { undecided }) => total + undecided, 0)),
    tallyOfPage(useWaitingMovements()),
    tallyOfPage(useWaitingPayouts()),
  ];
  const quarantined = tallyOfPage(useQuarantined());
  const failing = tallyOf(useReceivers(), (all) => all.filter(needsAttention).length);
  const sandbox = useSandbox().data;
  return (
    <header className="sidebar">
      <a className="skip" href="#page">
        Skip to the page
      </a>
      <div className="brand">
        <img src={logo} alt="" width={26} height={26} />
        Sluice
        <span className={`pulse ${connected ? 'good' : 'bad'}`}>
          {connected ? 'Live' : 'Offline'}
        </span>
      </div>
      <SearchBox />
      <nav aria-label="Console">
        <Section name="overview" />
        <Section name="lanes" waiting={[troubled]} />
        <Section name="withdrawals" />
        <Section name="reviews" waiting={reviews} />
        <Section name="deposits" waiting={[quarantined]} />
        <Section name="reconciliation" />
        <Section name="reports" />
        <Section name="webhooks" waiting={[failing]} />
        <Section name="system" />
        {sandbox && <Section name="sandbox" />}
      </nav>
      <div className="caller">
        <div>
          <strong>{name}</strong>
          <small>{roles.join(', ')}</small>
        </div>
        <button type="button" onClick={() => signOut()}>
          Sign out
        </button>
      </div>
    </header>
  );
}

function Section({ name, waiting = [] }: { name: IconName; waiting?: Tally[] }): ReactNode {
  const [path] = useLocation();
  const current = (path.split('/')[1] || 'overview') === name;
  return (
    <Link href={name === 'overview' ? '/' : `/${name}`} aria-current={current ? 'page' : undefined}>
      <Icon name={name} />
      {humanize(name)}
      <Count of={waiting} />
    </Link>
  );
}

function Count({ of: tallies }: { of: Tally[] }): ReactNode {
  if (tallies.some(({ count }) => count === null)) {
    return (
      <span className="count unknown" title="This could not be read">
        ?
      </span>
    );
  }
  const total = tallies.reduce((sum, { count }) => sum + (count ?? 0), 0);
  const more = tallies.some(({ more }) => more) ? '+' : '';
  return total > 0 && <span className="count">{formatCount(total) + more}</span>;
}
