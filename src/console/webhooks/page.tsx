import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { useIsOperator } from '../data/caller.ts';
import { useFilters } from '../data/filters.ts';
import { PAGE_SIZE } from '../data/queries.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Filter } from '../ui/fields.tsx';
import { formatCount, humanize, plural } from '../ui/format.ts';
import { Badge, Card, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager, Table } from '../ui/table.tsx';
import { Ago } from '../ui/values.tsx';
import { behindBy, isLagging, type Receiver, useReceivers } from './queries.ts';

type Status = Schemas['WebhookDelivery']['status'];

const STATUSES: Status[] = ['retrying', 'failed'];

export function WebhooksPage(): ReactNode {
  return (
    <Page title="Webhooks" hint="Each event goes to each receiver at least once.">
      <Loaded from={useReceivers()}>
        {(receivers) =>
          receivers.length === 0 ? (
            <div className="card">
              <Empty title="No receivers">
                Add them under <code>webhooks</code> in the config.
              </Empty>
            </div>
          ) : (
            <>
              <Receivers receivers={receivers} />
              <Deliveries names={receivers.map(({ name }) => name)} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function Receivers({ receivers }: { receivers: Receiver[] }): ReactNode {
  const operator = useIsOperator();
  return (
    <Card title="Receivers">
      <Table
        rows={receivers}
        keyOf={({ name }) => name}
        numeric={['Behind by', 'Untried', 'Retrying', 'Given up', 'Action']}
        columns={{
          Receiver: ({ name }) => <strong>{name}</strong>,
          State: (receiver) => <State receiver={receiver} />,
          'Behind by': behindBy,
          Untried: ({ untried }) => formatCount(untried),
          Retrying: ({ retrying }) => formatCount(retrying),
          'Given up': ({ failed }) => formatCount(failed),
          ...(operator && {
            Action: ({ name, actions }: Receiver) =>
              actions.includes('resend') && <Resend receiver={name} />,
          }),
        }}
      />
    </Card>
  );
}

function State({ receiver }: { receiver: Receiver }): ReactNode {
  const { failingSince, behindSince, lastError, retrying, failed } = receiver;
  if (failingSince) {
    return (
      <>
        <Badge tone="bad">Failing</Badge> {lastError}, first <Ago time={failingSince} />
      </>
    );
  }
  if (behindSince && isLagging(receiver)) {
    return (
      <>
        <Badge tone="warn">Behind</Badge> The oldest untried is from <Ago time={behindSince} />
      </>
    );
  }
  if (retrying + failed > 0) return <Badge tone="warn">Refused some</Badge>;
  return <Badge tone="good">Keeping up</Badge>;
}

function Deliveries({ names }: { names: string[] }): ReactNode {
  const [{ receiver, status, cursor }] = useFilters();
  const operator = useIsOperator();
  const query = { receiver, status: status as Status, cursor, limit: PAGE_SIZE };
  const page = useQuery({
    queryKey: ['deliveries', query],
    queryFn: () => unwrap(api.GET('/v1/webhooks/deliveries', { params: { query } })),
  });
  return (
    <Card
      title="Deliveries that were not taken"
      hint="While a receiver takes nothing, later events wait untried."
    >
      <search className="filters">
        <Filter name="receiver" label="Receiver" options={names} />
        <Filter name="status" label="Status" options={STATUSES} nameOf={humanize} />
      </search>
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <>
            {data.length === 0 ? (
              <Empty title="None" />
            ) : (
              <Table
                rows={data}
                keyOf={(delivery) => `${delivery.receiver} ${delivery.eventId}`}
                numeric={['Tries', 'Last tried', 'Action']}
                columns={{
                  Event: ({ type, eventId }) => (
                    <>
                      {type} <code className="hint">{eventId}</code>
                    </>
                  ),
                  Receiver: (delivery) => delivery.receiver,
                  Status: ({ status }) => (
                    <Badge tone={status === 'failed' ? 'bad' : 'warn'}>{humanize(status)}</Badge>
                  ),
                  'Last error': ({ lastError }) => lastError,
                  Tries: ({ tries }) => tries,
                  'Last tried': ({ lastTriedAt }) => <Ago time={lastTriedAt} />,
                  ...(operator && {
                    Action: (delivery: Schemas['WebhookDelivery']) => <Resend {...delivery} />,
                  }),
                }}
              />
            )}
            <Pager nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Resend({ receiver, eventId }: { receiver: string; eventId?: string }): ReactNode {
  return (
    <ConfirmButton
      label={eventId ? 'Resend' : 'Resend all'}
      question={`Send ${eventId ? 'this event' : 'all that it missed'} to ${receiver} again?`}
      consequence="Sluice tries at once, and goes on retrying if that fails."
      onConfirm={async (note) => {
        const request = { params: { path: { name: receiver } }, body: { note, eventId } };
        const { deliveries } = await unwrap(api.POST('/v1/webhooks/{name}/resend', request));
        return `${plural(deliveries, 'delivery', 'deliveries')} being tried now. Untried events follow once one is taken.`;
      }}
    />
  );
}
