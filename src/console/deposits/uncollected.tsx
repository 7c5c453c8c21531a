import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { cache } from '../data/cache.ts';
import { useIsOperator } from '../data/caller.ts';
import { useFilters } from '../data/filters.ts';
import { PAGE_SIZE, useChains } from '../data/queries.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Filter } from '../ui/fields.tsx';
import { formatCount, sentence } from '../ui/format.ts';
import { Badge, Card, FieldList, Page } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Pager, TableOrNone } from '../ui/table.tsx';
import { Ago, Amount, Copyable } from '../ui/values.tsx';
import { useHoldingTotals } from './queries.ts';

type Holding = Schemas['Holding'];

export function UncollectedPage(): ReactNode {
  return (
    <Page title="Uncollected money" hint="What deposit addresses still hold, by the books.">
      <Totals />
      <Holdings />
    </Page>
  );
}

function Totals(): ReactNode {
  const totals = useHoldingTotals();
  const hint = totals.data && (
    <>
      Summed <Ago time={new Date(totals.dataUpdatedAt).toISOString()} />
    </>
  );
  return (
    <Card title="Totals" hint={hint}>
      <Loaded from={totals}>
        {(all) => (
          <TableOrNone
            rows={all}
            none="Nothing is uncollected"
            keyOf={({ chain, asset }) => `${chain} ${asset}`}
            numeric={['Amount', 'Cannot be collected', 'Findings']}
            columns={{
              Chain: ({ chain }) => chain,
              Amount: ({ amount, asset }) => <Amount amount={amount} asset={asset} />,
              'Cannot be collected': ({ obstacles }) => formatCount(obstacles),
              Findings: ({ findings }) => formatCount(findings),
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Holdings(): ReactNode {
  const [{ chain, needs, cursor }] = useFilters();
  const chains = useChains().data ?? [];
  const query = { chain, needs: needs as 'attention', cursor, limit: PAGE_SIZE };
  const page = useQuery({
    queryKey: ['holdings', query],
    queryFn: () => unwrap(api.GET('/v1/holdings', { params: { query } })),
  });
  return (
    <Card title="By address" hint="Only what has passed screening is collected unasked.">
      <search className="filters">
        <Filter name="chain" label="Chain" options={chains.map(({ id }) => id)} />
        <Filter
          name="needs"
          label="State"
          options={['attention']}
          nameOf={() => 'Needs a person'}
        />
      </search>
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <>
            <TableOrNone
              rows={data}
              none="None"
              keyOf={(one) => `${one.chain} ${one.address} ${one.asset}`}
              numeric={['Amount', 'Clean']}
              columns={{
                Address: ({ address }) => <Copyable text={address} />,
                Chain: (holding) => holding.chain,
                Amount: ({ amount, asset }) => <Amount amount={amount} asset={asset} />,
                Clean: ({ clean }) => (clean === null ? 'Unknown' : <Amount amount={clean} />),
                State: (holding) => <State holding={holding} />,
              }}
            />
            <Pager nextCursor={nextCursor} labels={['First', 'Next']} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function State({ holding }: { holding: Holding }): ReactNode {
  const { finding, obstacle, collectionId } = holding;
  if (finding) {
    return (
      <>
        <Badge tone="bad">Finding</Badge> {sentence(finding.message)} <Accept holding={holding} />
      </>
    );
  }
  if (collectionId) return <Link href={`/withdrawals/${collectionId}`}>Being collected</Link>;
  return obstacle ? sentence(obstacle.message) : 'Not being collected';
}

function Accept({ holding: { chain, address, finding } }: { holding: Holding }): ReactNode {
  if (!useIsOperator()) return null;
  return (
    <ConfirmButton
      label="Accept"
      question="Close this address's findings?"
      consequence="No money moves. A shortfall was written off when it was found."
      details={<FieldList of={{ Address: <Copyable text={address} />, Found: finding?.message }} />}
      onConfirm={async (note) => {
        await unwrap(api.POST('/v1/holdings/accept', { body: { chain, address, note } }));
        void cache.invalidateQueries({ queryKey: ['holding totals'] });
        return 'Its findings are closed.';
      }}
    />
  );
}
