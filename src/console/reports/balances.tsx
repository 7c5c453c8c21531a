import type { ReactNode } from 'react';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { periodOf, useFilters } from '../data/filters.ts';
import { Day } from '../ui/fields.tsx';
import { formatAmount, formatCount, humanize } from '../ui/format.ts';
import { Badge, FieldList } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { TableOrNone } from '../ui/table.tsx';
import { Amount, Timestamp } from '../ui/values.tsx';
import { Report } from './report.tsx';

// The reports that are as of a moment.

function useMoment(): { at?: string } {
  return { at: periodOf(useFilters()[0]).to };
}

const DAY = (
  <search className="filters">
    <Day name="to" label="At the end of (UTC)" />
  </search>
);

export function Solvency(): ReactNode {
  const query = useMoment();
  const read = () => unwrap(api.GET('/v1/reports/solvency', { params: { query } }));
  return (
    <>
      {DAY}
      <Report name="solvency" title="Solvency" query={query} read={read}>
        {({ data }) =>
          data.length === 0 ? (
            <Empty title="Nothing is owed or held" />
          ) : (
            <div className="list roomy">
              {data.map((one) => (
                <Cover key={one.asset} solvency={one} />
              ))}
            </div>
          )
        }
      </Report>
    </>
  );
}

function Cover({ solvency }: { solvency: Schemas['Solvency'] }): ReactNode {
  const { asset, owed, reserves, cover, shortfall, accounts } = solvency;
  return (
    <section className="stack tight" aria-label={asset}>
      <h3>
        {asset}{' '}
        {shortfall === '0' ? (
          <Badge tone="good">Covered</Badge>
        ) : (
          <Badge tone="bad">Short by {formatAmount(shortfall)}</Badge>
        )}
      </h3>
      <FieldList
        across
        of={{
          Owed: <Amount amount={owed.total} />,
          Available: <Amount amount={owed.available} />,
          Held: <Amount amount={owed.held} />,
          Quarantined: <Amount amount={owed.quarantined} />,
          Reserves: <Amount amount={reserves.total} />,
          Cover: cover && `${formatAmount(cover)} times`,
        }}
      />
      <TableOrNone
        rows={accounts}
        none="No reserves"
        keyOf={({ account, chain }) => `${account} ${chain}`}
        numeric={['Amount', 'Block', 'Compared']}
        columns={{
          Account: ({ account }) => <bdi>{account}</bdi>,
          Kind: ({ kind }) => humanize(kind),
          Amount: ({ amount }) => <Amount amount={amount} />,
          Source: ({ source }) => source,
          Block: ({ block }) => block !== null && formatCount(block),
          Compared: ({ readAt }) => readAt && <Timestamp time={readAt} />,
        }}
      />
    </section>
  );
}

export function TrialBalance(): ReactNode {
  const query = useMoment();
  const read = () => unwrap(api.GET('/v1/reports/trial-balance', { params: { query } }));
  const side = (amount: string) => amount !== '0' && <Amount amount={amount} />;
  return (
    <>
      {DAY}
      <Report name="trial-balance" title="Trial balance" query={query} read={read}>
        {({ data, totals }) => (
          <TableOrNone
            rows={totals.flatMap((total) => [
              ...data.filter(({ asset }) => asset === total.asset),
              { ...total, account: null },
            ])}
            none="No money has moved"
            keyOf={({ account, asset }) => `${asset} ${account}`}
            numeric={['Debit', 'Credit']}
            columns={{
              Account: ({ account }) => (account ? <bdi>{account}</bdi> : <strong>Total</strong>),
              Asset: ({ asset }) => asset,
              Debit: ({ debit }) => side(debit),
              Credit: ({ credit }) => side(credit),
            }}
          />
        )}
      </Report>
    </>
  );
}
