import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Choice, SandboxMenu } from '../../client/sandbox.ts';
import { unwrap } from '../data/api.ts';
import { useIsOperator } from '../data/caller.ts';
import { useFilters } from '../data/filters.ts';
import { refresh } from '../data/live.ts';
import { useLanes } from '../data/queries.ts';
import { LaneCard } from '../lanes/card.tsx';
import { SegmentedControl } from '../ui/fields.tsx';
import { sentence } from '../ui/format.ts';
import { Badge, Card, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { sandboxApi, useSandbox } from './queries.ts';

export function SandboxPage(): ReactNode {
  const [filters, change] = useFilters();
  const menu = useSandbox();
  const chains = menu.data?.chains ?? [];
  const chosen = chains.find(({ id }) => id === filters.chain) ?? chains[0];
  const picker = chosen && (
    <SegmentedControl
      label="Chain"
      options={chains.map(({ id }) => id)}
      value={chosen.id}
      onChange={(chain) => change({ chain })}
    />
  );
  return (
    <Page title="Sandbox" hint="Local chains and play money." actions={picker}>
      <Loaded from={menu}>
        {() =>
          chosen ? <Playground chain={chosen} /> : <Empty title="Only sluice dev has a sandbox" />
        }
      </Loaded>
    </Page>
  );
}

function Playground({ chain }: { chain: SandboxMenu['chains'][number] }): ReactNode {
  const lanes = useLanes().data?.filter((lane) => lane.chain === chain.id);
  const at = (name: string) => ({ params: { path: { chain: chain.id, name } } });
  return (
    <>
      <div className="pair">
        <Card title="Traffic">
          <ul className="choices">
            {chain.samples.map((sample) => (
              <Option
                key={`${chain.id} ${sample.name}`}
                choice={sample}
                label="Send"
                act={() =>
                  unwrap(sandboxApi.POST('/dev/chains/{chain}/samples/{name}', at(sample.name)))
                }
              />
            ))}
          </ul>
        </Card>
        <Card title="Faults">
          <ul className="choices">
            {chain.faults.map((fault) => (
              <Option
                key={`${chain.id} ${fault.name}`}
                choice={fault}
                label={fault.active ? 'Heal' : 'Inject'}
                act={() => {
                  const request = { ...at(fault.name), body: { active: !fault.active } };
                  return unwrap(sandboxApi.PUT('/dev/chains/{chain}/faults/{name}', request));
                }}
              />
            ))}
          </ul>
        </Card>
      </div>
      {lanes?.map((lane) => (
        <LaneCard key={lane.id} lane={lane} />
      ))}
    </>
  );
}

function Option(props: {
  choice: Choice & { active?: boolean };
  label: string;
  act(): Promise<{ message: string }>;
}): ReactNode {
  const { title, description, active } = props.choice;
  const { mutate, isPending, data, error } = useMutation({
    mutationFn: props.act,
    onSettled: refresh,
  });
  const result = error?.message ?? data?.message;
  return (
    <li>
      <div>
        <strong>{title}</strong> {active && <Badge tone="bad">On</Badge>}
        <p className="hint">{description}</p>
        <output>{result && sentence(result)}</output>
      </div>
      {useIsOperator() && (
        <button
          type="button"
          className={active ? 'primary' : undefined}
          aria-label={`${props.label}: ${title}`}
          aria-disabled={isPending}
          onClick={() => isPending || mutate()}
        >
          {props.label}
        </button>
      )}
    </li>
  );
}
