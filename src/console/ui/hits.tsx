import type { ReactNode } from 'react';
import { JsonTree } from './values.tsx';

interface Hit {
  screener: string;
  details: Record<string, unknown>;
}

export function ScreeningHits({ hits }: { hits: readonly Hit[] }): ReactNode {
  return hits.map(({ screener, details }) => (
    <div key={screener}>
      <strong>
        {screener === 'blockedList'
          ? 'The address is on the blocked list'
          : `Flagged by ${screener}`}
      </strong>
      <JsonTree value={details} />
    </div>
  ));
}
