import type { ReactNode } from 'react';
import { useFilters } from '../data/filters.ts';
import { useLanes } from '../data/queries.ts';
import { Filter } from '../ui/fields.tsx';
import { Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { LaneCard } from './card.tsx';
import { Legend } from './nonce-row.tsx';

export function LanesPage(): ReactNode {
  const [filters] = useFilters();
  const lanes = useLanes();
  const all = lanes.data ?? [];
  // The order is fixed, so that a button never moves from under the pointer to another lane.
  const shown = all
    .filter(({ id, chain }) => id === (filters.lane ?? id) && chain === (filters.chain ?? chain))
    .sort((one, other) => one.chain.localeCompare(other.chain));
  return (
    <Page title="Lanes" hint="Each wallet's recent nonces, oldest on the left.">
      <search className="filters">
        <Filter name="chain" label="Chain" options={[...new Set(all.map(({ chain }) => chain))]} />
        <Filter name="lane" label="Lane" options={all.map(({ id }) => id)} />
        <Legend />
      </search>
      <Loaded from={lanes}>
        {() =>
          shown.length === 0 ? (
            <Empty title="No lanes">A wallet in the config becomes one when a worker starts.</Empty>
          ) : (
            shown.map((lane) => <LaneCard key={lane.id} lane={lane} />)
          )
        }
      </Loaded>
    </Page>
  );
}
