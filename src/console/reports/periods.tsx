import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { periodOf, queryOf, useFilters } from '../data/filters.ts';
import { Days, Filter, Search } from '../ui/fields.tsx';
import { humanize } from '../ui/format.ts';
import { Empty } from '../ui/states.tsx';
import { TableOrNone } from '../ui/table.tsx';
import { Amount, Quote, Timestamp, TxHash, UserText } from '../ui/values.tsx';
import { MOST_SHOWN, Report } from './report.tsx';

// The reports that cover a period. By default that is this month.

function usePeriod(): { period: { from?: string; to?: string }; days: ReactNode } {
  const [{ from, to }] = useFilters();
  const usualFrom = `${(to ?? new Date().toISOString()).slice(0, 7)}-01`;
  return {
    period: periodOf({ from: from ?? usualFrom, to }),
    days: <Days usualFrom={usualFrom} />,
  };
}

const money = (amount: string | null): ReactNode => amount !== null && <Amount amount={amount} />;

export function Statement(): ReactNode {
  const [{ userId = '' }] = useFilters();
  const { period, days } = usePeriod();
  const query = { userId, ...period };
  const read = () => unwrap(api.GET('/v1/reports/statement', { params: { query } }));
  return (
    <>
      <search className="filters">
        <Search name="userId" label="User" />
        {days}
      </search>
      {userId === '' ? (
        <Empty title="Name a user" />
      ) : (
        <Report name="statement" title="Statement" query={query} read={read}>
          {({ data }) => (
            <TableOrNone
              rows={data}
              none="That user has no balance or movement in this period"
              keyOf={({ entryId, kind, asset }) => entryId ?? `${kind} ${asset}`}
              numeric={['In', 'Out', 'Held', 'Balance']}
              columns={{
                Time: ({ time }) => time && <Timestamp time={time} />,
                Kind: ({ kind }) => humanize(kind),
                In: ({ moneyIn }) => money(moneyIn),
                Out: ({ moneyOut }) => money(moneyOut),
                Held: ({ held }) => money(held),
                Balance: ({ balance, asset }) => <Amount amount={balance} asset={asset} />,
                Cause: (line) => <Cause line={line} />,
              }}
            />
          )}
        </Report>
      )}
    </>
  );
}

function Cause({
  line: { requestId, chain, txHash },
}: {
  line: Schemas['StatementLine'];
}): ReactNode {
  const request = requestId && <UserText>{requestId}</UserText>;
  return (
    <>
      <span className="clip">
        {request && chain ? (
          <Link href={`/search${queryOf({ q: requestId })}`}>{request}</Link>
        ) : (
          request
        )}
      </span>
      {chain && txHash && <TxHash chain={chain} txHash={txHash} />}
    </>
  );
}

export function Fees(): ReactNode {
  const [{ by }] = useFilters();
  const { period, days } = usePeriod();
  const query = { by: by as 'day' | undefined, ...period };
  const read = () => unwrap(api.GET('/v1/reports/fees', { params: { query } }));
  return (
    <>
      <search className="filters">
        {days}
        <Filter
          name="by"
          label="By"
          none="Whole period"
          options={['day', 'month']}
          nameOf={humanize}
        />
      </search>
      <Report name="fees" title="Fees" query={query} read={read}>
        {({ data }) => (
          <TableOrNone
            rows={data}
            none="No fees in this period"
            keyOf={({ from, chain, asset }) => `${from} ${chain} ${asset}`}
            numeric={[
              'Charged',
              'Paid in all',
              'Withdrawals',
              'Failures',
              'Collection',
              'Treasury',
              'Upkeep',
            ]}
            columns={{
              From: ({ from }) => <span className="unbroken">{from?.slice(0, 10)}</span>,
              Asset: ({ asset, chain }) => `${asset} on ${chain}`,
              Charged: ({ charged }) => money(charged),
              'Paid in all': ({ paid }) => money(paid.total),
              Withdrawals: ({ paid }) => money(paid.withdrawals),
              Failures: ({ paid }) => money(paid.failures),
              Collection: ({ paid }) => money(paid.collection),
              Treasury: ({ paid }) => money(paid.treasury),
              Upkeep: ({ paid }) => money(paid.upkeep),
            }}
          />
        )}
      </Report>
    </>
  );
}

export function Audit(): ReactNode {
  const [{ actor, type }] = useFilters();
  const { period, days } = usePeriod();
  const query = { actor, type, ...period };
  // The whole report can have millions of lines, and the event log gives its first few.
  const read = async () => {
    const to = [period.to, new Date().toISOString()].filter(Boolean).sort()[0] as string;
    const params = { query: { ...query, to, limit: MOST_SHOWN + 1 } };
    const { data } = await unwrap(api.GET('/v1/events', { params }));
    return { from: period.from ?? null, to, data };
  };
  return (
    <>
      <search className="filters">
        <Search name="actor" label="Key's name" />
        <Search name="type" label="Event" placeholder="Such as freeze.created" />
        {days}
      </search>
      <Report name="audit" title="Audit" query={query} read={read}>
        {({ data }) => (
          <TableOrNone
            rows={data}
            none="No event matches"
            keyOf={({ id }) => id}
            columns={{
              Time: ({ timestamp }) => <Timestamp time={timestamp} />,
              Key: (event) => event.actor,
              Event: (event) => event.type,
              About: (event) => <code className="hint">{subjectOf(event)}</code>,
              Note: ({ note }) => note && <Quote>{note}</Quote>,
            }}
          />
        )}
      </Report>
    </>
  );
}

function subjectOf({ data }: Schemas['Event']): string {
  const { id, withdrawalId, status } = data as Record<string, unknown>;
  return [id ?? withdrawalId, status].filter(Boolean).join(' ');
}
