import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, unwrap } from '../data/api.ts';
import { readAllPages } from '../data/queries.ts';
import { humanize } from './format.ts';
import { Card } from './layout.tsx';
import { Empty, Loaded } from './states.tsx';
import { Table } from './table.tsx';
import { Amount, UserText } from './values.tsx';

export function Postings({ subjects }: { subjects: string[] }): ReactNode {
  const read = (subject: string) =>
    readAllPages((paging) =>
      unwrap(api.GET('/v1/ledger/entries', { params: { query: { ...paging, subject } } })),
    );
  const entries = useQuery({
    queryKey: ['entries', subjects],
    queryFn: async () =>
      (await Promise.all(subjects.map(read))).flat().sort((a, b) => Number(a.id) - Number(b.id)),
  });
  return (
    <Card title="Postings">
      <Loaded from={entries}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="No money has moved" />
          ) : (
            <Table
              rows={all}
              keyOf={({ id }) => id}
              numeric={['Amount']}
              columns={{
                Kind: ({ kind }) => humanize(kind),
                Debit: ({ debit }) => <UserText>{debit}</UserText>,
                Credit: ({ credit }) => <UserText>{credit}</UserText>,
                Amount: ({ amount, asset }) => <Amount amount={amount} asset={asset} />,
              }}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
