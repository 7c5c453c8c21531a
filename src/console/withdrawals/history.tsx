import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, type Schemas, unwrap, type Withdrawal } from '../data/api.ts';
import { whole } from '../data/queries.ts';
import { formatDuration, wordsOf } from '../ui/format.ts';
import { Badge, Card } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { type Step, Timeline } from '../ui/timeline.tsx';
import { Ago, Copyable, TxHash } from '../ui/values.tsx';
import { type Status, TONES } from './status.tsx';

export function History({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { id: withdrawalId, createdAt } = withdrawal;
  const events = useQuery({
    queryKey: ['events', withdrawalId],
    queryFn: () =>
      whole((paging) =>
        unwrap(api.GET('/v1/events', { params: { query: { ...paging, withdrawalId } } })),
      ),
  });
  return (
    <Card title="Timeline">
      <Loaded from={events}>
        {(all) => <Timeline steps={all.map((event) => stepOf(event, createdAt))} />}
      </Loaded>
    </Card>
  );
}

function stepOf({ id, type, timestamp, actor, note, data }: Schemas['Event'], start: string): Step {
  const { status, reason } = data as { status?: Status; reason?: Schemas['Reason'] | null };
  const moved = type === 'withdrawal.updated' && status;
  return {
    id,
    title: wordsOf(moved || type),
    tone: moved ? TONES[moved] : 'quiet',
    when: (
      <time dateTime={timestamp} title={timestamp}>
        +{formatDuration(Math.max(0, Date.parse(timestamp) - Date.parse(start)))}
      </time>
    ),
    detail: reason?.message,
    actor,
    note,
  };
}

export function Attempts({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { attempts, chain, outcome } = withdrawal;
  const hasPaid = (txHash: string | null) => outcome === 'paid' && txHash === withdrawal.txHash;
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
            Kind: ([, { kind, txHash }]) => (
              <>
                {wordsOf(kind)} {hasPaid(txHash) && <Badge tone="good">Paid</Badge>}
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
