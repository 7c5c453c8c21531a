import type { ReactNode } from 'react';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { useIsOperator } from '../data/caller.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { formatAge, formatCount, humanize, plural } from '../ui/format.ts';
import { Badge, Card, Page, type Tone } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { TableOrNone } from '../ui/table.tsx';
import { Ago } from '../ui/values.tsx';
import { processNotices } from './notices.tsx';
import { type Process, useProcesses, useWatchers } from './queries.ts';

type Endpoint = Schemas['Endpoint'];

const ENDPOINT_TONES: Record<Endpoint['status'], Tone> = {
  unused: 'quiet',
  healthy: 'good',
  failing: 'bad',
  denied: 'bad',
};

export function SystemPage(): ReactNode {
  return (
    <Page title="System" actions={useIsOperator() && <Reload />}>
      <Loaded from={useProcesses()}>
        {(processes) => (
          <>
            {processNotices(processes, false)}
            <Processes processes={processes} />
            <Endpoints processes={processes} />
          </>
        )}
      </Loaded>
      <Watchers />
    </Page>
  );
}

function Reload(): ReactNode {
  return (
    <ConfirmButton
      label="Reload"
      question="Have every process read its config again?"
      consequence="One that finds a fault in its file keeps the config that it has."
      onConfirm={async (note) => {
        const { ok, processes } = await unwrap(api.POST('/v1/reloads', { body: { note } }));
        if (ok) return 'Every process reloaded, and all run the same config.';
        const done = processes.filter(({ result }) => result === 'reloaded').length;
        return `${done} of ${processes.length} reloaded. They may run different configs.`;
      }}
    />
  );
}

function Processes({ processes }: { processes: Process[] }): ReactNode {
  return (
    <Card title="Processes" hint="Those with the same digest run the same config.">
      <TableOrNone
        rows={processes}
        none="No process has reported lately"
        keyOf={({ id, digest }) => `${id} ${digest}`}
        numeric={['Loaded', 'Last heard']}
        columns={{
          Process: ({ id }) => id,
          Role: ({ role }) => role,
          Config: ({ digest, refusal }) => (
            <>
              <code title={digest}>{digest.slice(0, 12)}</code>{' '}
              {refusal && <Badge tone="warn">Reload refused</Badge>}
            </>
          ),
          Loaded: ({ loadedAt }) => <Ago time={loadedAt} />,
          'Last heard': ({ seenAt }) => <Ago time={seenAt} />,
        }}
      />
    </Card>
  );
}

function Endpoints({ processes }: { processes: Process[] }): ReactNode {
  const rows = processes.flatMap(({ id, endpoints }) => endpoints.map((one) => ({ ...one, id })));
  return (
    <Card
      title="Endpoints"
      hint="As each process found them at its last call. It learns limits from refusals."
    >
      <TableOrNone
        rows={rows}
        none="No chain has an endpoint"
        keyOf={({ id, chain, name }) => `${id} ${chain} ${name}`}
        numeric={['Calls', 'Refused as too fast']}
        columns={{
          Chain: ({ chain }) => chain,
          Endpoint: ({ name }) => name,
          ...(processes.length > 1 && { Process: ({ id }: { id: string }) => id }),
          State: ({ status }) => <Badge tone={ENDPOINT_TONES[status]}>{humanize(status)}</Badge>,
          Limits: limitsOf,
          Calls: ({ calls }) => formatCount(calls),
          'Refused as too fast': ({ rateLimited }) => formatCount(rateLimited),
        }}
      />
    </Card>
  );
}

function limitsOf({ callsPerSecond, sizeLimits }: Endpoint): string {
  const rate = callsPerSecond === null ? [] : [`${plural(callsPerSecond, 'call')} a second`];
  const sizes = Object.entries(sizeLimits).map(([what, most]) => `${formatCount(most)} ${what}`);
  return [...rate, ...sizes].join(', ') || 'None known';
}

function Watchers(): ReactNode {
  return (
    <Card title="Deposit watchers">
      <Loaded from={useWatchers()}>
        {(watchers) => (
          <TableOrNone
            rows={watchers}
            none="Nothing watches for deposits"
            keyOf={({ id }) => id}
            numeric={['Read to block', 'Blocks behind', 'Lag']}
            columns={{
              Chain: ({ chain }) => chain,
              Watches: ({ kind, provider }) => provider ?? humanize(kind),
              State: ({ status, problem }) => (
                <>
                  <Badge tone={status === 'OK' ? 'good' : problem ? 'bad' : 'warn'}>
                    {status === 'OK' ? 'Keeping up' : humanize(status)}
                  </Badge>{' '}
                  {problem?.message}
                </>
              ),
              'Read to block': ({ height }) => height !== null && formatCount(height),
              'Blocks behind': ({ lagBlocks }) => lagBlocks !== null && formatCount(lagBlocks),
              Lag: ({ lagSeconds }) => formatAge(lagSeconds),
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}
