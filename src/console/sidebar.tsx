import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useCaller } from './data/caller.ts';
import { setKey } from './data/key.ts';
import { undecidedIn, useBacklog, useLanes } from './data/queries.ts';
import { useQuarantined } from './deposits/queries.ts';
import { troubleOf } from './lanes/trouble.ts';
import logo from './logo.svg';
import { useSandbox } from './sandbox/queries.ts';
import { formatCount, wordsOf } from './ui/format.ts';
import { Icon, type IconName } from './ui/icon.tsx';
import { isAiling, useReceivers } from './webhooks/queries.ts';

export function Sidebar({ connected }: { connected: boolean }): ReactNode {
  const { name, roles } = useCaller();
  const troubled = useLanes().data?.filter(troubleOf).length;
  const reviews = undecidedIn(useBacklog().data ?? []);
  const failing = useReceivers().data?.filter(isAiling).length;
  const quarantined = useQuarantined().data;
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
      <nav aria-label="Console">
        <Section name="overview" />
        <Section name="lanes" waiting={troubled} />
        <Section name="withdrawals" />
        <Section name="reviews" waiting={reviews} />
        <Section
          name="deposits"
          waiting={quarantined?.data.length}
          more={quarantined?.nextCursor != null}
        />
        <Section name="reconciliation" />
        <Section name="webhooks" waiting={failing} />
        {sandbox && <Section name="sandbox" />}
      </nav>
      <div className="caller">
        <div>
          <strong>{name}</strong>
          <small>{roles.join(', ')}</small>
        </div>
        <button type="button" onClick={() => setKey(null)}>
          Sign out
        </button>
      </div>
    </header>
  );
}

function Section(props: { name: IconName; waiting?: number; more?: boolean }): ReactNode {
  const { name, waiting = 0, more } = props;
  const [path] = useLocation();
  const current = (path.split('/')[1] || 'overview') === name;
  return (
    <Link href={name === 'overview' ? '/' : `/${name}`} aria-current={current ? 'page' : undefined}>
      <Icon name={name} />
      {wordsOf(name)}
      {waiting > 0 && (
        <span className="count">
          {formatCount(waiting)}
          {more && '+'}
        </span>
      )}
    </Link>
  );
}
