import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { neverSeen } from '../../client/advice.ts';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { queryOf, useFilters } from '../data/filters.ts';
import { readAllPages, useFreezes } from '../data/queries.ts';
import { FreezeNotice, FreezeSwitch } from '../overview/freezes.tsx';
import { FoundDeposits, FoundWithdrawals } from '../search/found.tsx';
import { humanize } from '../ui/format.ts';
import { Badge, Card, Notice, Page, type Tone } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { TableOrNone } from '../ui/table.tsx';
import { Amount, Copyable, Timestamp, UserText } from '../ui/values.tsx';
import { byUser, useUser } from './queries.ts';

const STANDING_TONES: Record<Schemas['User']['standing'], Tone> = {
  verified: 'good',
  unverified: 'quiet',
  blocked: 'bad',
};

export function UserPage(): ReactNode {
  const [{ id = '' }] = useFilters();
  return (
    <Loaded from={useUser(id)}>
      {(user) => (
        <Page
          title="User"
          hint={<UserText>{id}</UserText>}
          actions={user?.known && <Standing user={user} />}
        >
          {user && <Freezes userId={id} />}
          {user?.known ? <Account userId={id} /> : <Notice tone="warn" title={neverSeen(id)} />}
        </Page>
      )}
    </Loaded>
  );
}

function Standing({ user: { userId, standing, tier } }: { user: Schemas['User'] }): ReactNode {
  return (
    <>
      <Badge tone={STANDING_TONES[standing]}>{humanize(standing)}</Badge>
      {tier && <Badge tone="quiet">Tier: {tier}</Badge>}
      <Link href={`/reports${queryOf({ report: 'statement', userId })}`}>Statement</Link>
      <FreezeSwitch userId={userId} />
    </>
  );
}

function Freezes({ userId }: { userId: string }): ReactNode {
  return (
    <Loaded from={useFreezes()}>
      {(freezes) =>
        freezes
          .filter((freeze) => (freeze.userId ?? userId) === userId)
          .map((freeze) => <FreezeNotice key={freeze.id} freeze={freeze} />)
      }
    </Loaded>
  );
}

function Account({ userId }: { userId: string }): ReactNode {
  const all = { userId };
  const held = { userId, outcome: 'pending' } as const;
  return (
    <>
      <div className="pair">
        <Balances userId={userId} />
        <Limits userId={userId} />
      </div>
      <FoundWithdrawals title="Holds" none="Nothing is held" query={held} filters={held} />
      <FoundWithdrawals title="Withdrawals" none="No withdrawals" query={all} filters={all} />
      <FoundDeposits title="Deposits" none="No deposits" query={all} filters={all} />
      <Addresses userId={userId} />
    </>
  );
}

function Balances({ userId }: { userId: string }): ReactNode {
  const balances = useQuery({
    queryKey: ['balances', userId],
    queryFn: () => unwrap(api.GET('/v1/users/{userId}/balances', byUser(userId))),
  });
  return (
    <Card title="Balances" hint="By Sluice's ledger">
      <Loaded from={balances}>
        {({ data }) => (
          <TableOrNone
            rows={data}
            none="No balances"
            keyOf={({ asset }) => asset}
            numeric={['Available', 'Held']}
            columns={{
              Asset: ({ asset }) => asset,
              Available: ({ available }) => <Amount amount={available} />,
              Held: ({ held }) => <Amount amount={held} />,
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Limits({ userId }: { userId: string }): ReactNode {
  const limits = useQuery({
    queryKey: ['limits', userId],
    queryFn: () => unwrap(api.GET('/v1/users/{userId}/limits', byUser(userId))),
  });
  const limit = (amount: string | null) =>
    amount === null ? 'No limit' : <Amount amount={amount} />;
  return (
    <Card title="Limits" hint="A day is the last 24 hours">
      <Loaded from={limits}>
        {({ data }) => (
          <TableOrNone
            rows={data}
            none="The policy sets no limits"
            keyOf={({ asset }) => asset}
            numeric={['At once', 'In a day', 'Used']}
            columns={{
              Asset: ({ asset }) => asset,
              'At once': ({ perWithdrawal }) => limit(perWithdrawal),
              'In a day': ({ perDay }) => limit(perDay),
              Used: ({ used }) => <Amount amount={used} />,
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Addresses({ userId }: { userId: string }): ReactNode {
  const addresses = useQuery({
    queryKey: ['addresses', userId],
    queryFn: () =>
      readAllPages((paging) =>
        unwrap(api.GET('/v1/deposit-addresses', { params: { query: { ...paging, userId } } })),
      ),
  });
  return (
    <Card title="Deposit addresses">
      <Loaded from={addresses}>
        {(all) => (
          <TableOrNone
            rows={all}
            none="No deposit addresses"
            keyOf={({ id }) => id}
            numeric={['Added']}
            columns={{
              Chain: ({ chain }) => chain,
              Address: ({ address }) => <Copyable text={address} />,
              Memo: ({ memo }) => memo !== null && <UserText>{memo}</UserText>,
              Added: ({ createdAt }) => <Timestamp time={createdAt} />,
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}
