import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, unwrap, type Withdrawal } from '../data/api.ts';
import { readAllPages } from '../data/queries.ts';
import { humanize } from '../ui/format.ts';
import { Badge, Card } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { Timeline } from '../ui/timeline.tsx';
import { Ago, Copyable, TxHash } from '../ui/values.tsx';
import { stepsOf } from './steps.tsx';

export function History({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { id: withdrawalId, createdAt } = withdrawal;
  const events = useQuery({
    queryKey: ['events', withdrawalId],
    queryFn: () =>
      readAllPages((paging) =>
        unwrap(api.GET('/v1/events', { params: { query: { ...paging, withdrawalId } } })),
      ),
  });
  return (
    <Card title="Timeline">
      <Loaded from={events}>{(all) => <Timeline steps={stepsOf(all, createdAt)} />}</Loaded>
    </Card>
  );
}

export function Attempts({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { attempts, chain, outcome } = withdrawal;
  const fateOf = ({ landed, txHash }: Withdrawal['attempts'][number]): ReactNode => {
    const paid = outcome === 'paid' && (landed || txHash === withdrawal.txHash);
    if (paid) return <Badge tone="good">Paid</Badge>;
    return landed && <Badge tone="busy">Landed</Badge>;
  };
  return (
    <Card title="Attempts">
      {attempts.length === 0 ? (
        <Empty title="Nothing has been signed" />
      ) : (
        <Table
          rows={[...attempts.entries()]}
          keyOf={([position]) => `${position}`}
          numeric={['Stored']}
          columns={{
            Kind: ([, attempt]) => (
              <>
                {humanize(attempt.kind)} {fateOf(attempt)}
              </>
            ),
            Nonce: ([, { nonce }]) => nonce,
            Transaction: ([, { txHash, providerId }]) => (
              <>
                {txHash && <TxHash chain={chain} txHash={txHash} />}
                {providerId && (
                  <div className="hint">
                    At the provider: <Copyable text={providerId} short />
                  </div>
                )}
              </>
            ),
            Stored: ([, { storedAt }]) => <Ago time={storedAt} />,
          }}
        />
      )}
    </Card>
  );
}
