import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { formatAge, plural, sentence } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import type { Process, Watcher } from './queries.ts';

const DETAILS = <Link href="/system">See the details</Link>;

export function watcherNotices(watchers: readonly Watcher[]): ReactNode[] {
  return watchers
    .filter(({ status }) => status !== 'OK')
    .map(({ id, chain, status, problem, lagSeconds }) => (
      <Notice
        key={id}
        tone={problem ? 'bad' : 'warn'}
        title={`A deposit watcher on ${chain} is ${status.toLowerCase()}`}
        actions={DETAILS}
      >
        {problem && sentence(problem.message)} Deposits of the last {formatAge(lagSeconds)} may not
        be shown yet.
      </Notice>
    ));
}

export function processNotices(processes: readonly Process[], linked = true): ReactNode[] {
  const configs = new Set(processes.map(({ digest }) => digest)).size;
  const denied = processes
    .flatMap(({ endpoints }) => endpoints)
    .filter(({ status }) => status === 'denied');
  const troubles = new Map([
    ...denied.map(({ name, chain }): [string, string] => [
      `Endpoint ${name} of ${chain} refuses Sluice`,
      'Its key is wrong, or its plan is used up.',
    ]),
    ...processes.flatMap(({ id, refusal }): [string, string][] =>
      refusal === null ? [] : [[`${id} refused its new config, and runs the old one`, refusal]],
    ),
  ]);
  if (configs > 1) {
    troubles.set(
      `Processes run ${plural(configs, 'different config')}`,
      'Unless a change is under way, give them one file and reload.',
    );
  }
  return [...troubles].map(([title, advice]) => (
    <Notice key={title} tone="warn" title={title} actions={linked && DETAILS}>
      {advice}
    </Notice>
  ));
}
