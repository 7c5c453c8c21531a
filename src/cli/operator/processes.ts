import { type Schemas, unwrap } from '../../client/client.ts';
import { EXIT } from '../exit.ts';
import { printable } from '../table.ts';
import { collectPages, listFormatter, type NoteOption, noteOption } from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

type Process = Schemas['Process'];
type Reload = Schemas['Reload'];

const columns: Record<string, (process: Process) => string> = {
  PROCESS: ({ id }) => id,
  ROLE: ({ role }) => role,
  DIGEST: ({ digest }) => digest,
  LOADED: ({ loadedAt }) => loadedAt,
};

const processList = listFormatter(columns);

const resultList = listFormatter<Reload['processes'][number]>({
  ...columns,
  RESULT: ({ result }) => result,
});

function withWarnings(list: string, processes: readonly Process[]): string {
  const refusals = processes.flatMap(({ id, refusal }) =>
    refusal === null ? [] : ['', `${id} kept its config:`, ...refusal.split('\n')].map(printable),
  );
  const differ = new Set(processes.map(({ digest }) => digest)).size > 1;
  const advice = 'The processes run different configs. Give each the same file and secrets.';
  return [list, ...refusals, ...(differ ? ['', advice] : [])].join('\n');
}

const reload = remoteCommand('reload', 'have every process read its config file again')
  .addOption(noteOption())
  .addHelpText(
    'after',
    '\nExits 0 if all took the same config, 3 if one did not answer, and else 1.',
  )
  .action(
    remoteAction(async ({ client, show }, body: NoteOption) => {
      const reply = await unwrap(client.POST('/v1/reloads', { body }));
      const { ok, processes } = reply;
      show(reply, () => withWarnings(resultList({ data: processes }), processes));
      const silent = processes.some(({ result }) => result === 'unanswered');
      if (!ok) process.exitCode = silent ? EXIT.unanswered : EXIT.refused;
    }),
  );

const list = remoteCommand('processes', 'list processes, and the config that each runs').action(
  remoteAction(async ({ client, show }) => {
    const page = await collectPages(Number.POSITIVE_INFINITY, (query) =>
      unwrap(client.GET('/v1/processes', { params: { query } })),
    );
    show(page, () => withWarnings(processList(page), page.data));
  }),
);

export const processCommands = [reload, list];
