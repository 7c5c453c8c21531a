import { Command } from 'commander';
import { adviseOnProblem, PAUSE_ADVICE, STALL_ADVICE } from '../../client/advice.ts';
import { type Schemas, unwrap } from '../../client/client.ts';
import {
  collectPages,
  commaList,
  formatDetails,
  listFormatter,
  type NoteOption,
  noteOption,
  wholeNumber,
} from './options.ts';
import { confirm, remoteAction, remoteCommand } from './session.ts';
import { withdrawalList } from './withdrawal-view.ts';

type Lane = Schemas['Lane'];

interface SweepOptions extends NoteOption {
  assets?: string[];
  yes?: boolean;
}

const laneList = listFormatter<Lane>({
  LANE: ({ id }) => id,
  BACKEND: ({ backend }) => backend,
  STATUS: statusOf,
  HEALTH: ({ health }) => health,
  'IN FLIGHT': ({ inFlight }) => inFlight,
  OLDEST: ageOf,
  'NEXT NONCE': ({ nextReservedNonce }) => nextReservedNonce,
  BALANCES: ({ balances }) =>
    balances.map(({ balance, asset }) => `${balance} ${asset}`).join(', '),
});

function statusOf({ status, pausedBy, problem, frozen }: Lane): string {
  const causes = [...pausedBy, problem?.code, frozen && 'frozen'].filter(Boolean);
  return causes.length > 0 ? `${status} (${causes.join(', ')})` : status;
}

function ageOf({ oldestPendingAgeSeconds: seconds }: Lane): string | null {
  return seconds === null ? null : `${seconds}s`;
}

function describeLane(lane: Lane): string {
  const funds = lane.balances.map(({ asset, balance, spendable }) => [
    asset,
    `${balance}, of which ${spendable} is spendable`,
  ]);
  const state = formatDetails({
    Lane: lane.id,
    Address: lane.sourceAddress,
    Backend: lane.backend,
    Status: statusOf(lane),
    Paused: lane.pause && `${lane.pause.at} by ${lane.pause.actor}`,
    Note: lane.pause?.note,
    Problem: lane.problem?.message,
    Health: lane.health,
    'In flight': lane.inFlight,
    'Confirmed nonce': lane.confirmedNonce,
    'Next nonce': lane.nextReservedNonce,
    'Oldest pending nonce': lane.oldestPendingNonce,
    'Oldest pending age': ageOf(lane),
    Replacements: lane.replacementAttempts,
    Reconciled: lane.lastReconciledAt,
    ...Object.fromEntries(funds),
  });
  const advice = lane.pausedBy.map((pause) => {
    const { why, whatToDo } = PAUSE_ADVICE[pause];
    return formatDetails({ 'Why it is paused': why, 'What to do': whatToDo });
  });
  if (lane.problem)
    advice.unshift(formatDetails({ 'What to do': adviseOnProblem(lane.problem).whatToDo }));
  if (lane.stalledSince) {
    advice.push(
      formatDetails({ 'Why it is stuck': STALL_ADVICE.why, 'What to do': STALL_ADVICE.whatToDo }),
    );
  }
  return [state, ...advice].join('\n\n');
}

const list = remoteCommand('list', 'list lanes')
  .option('--chain <chain>')
  .action(
    remoteAction(async ({ client, show }, filters: { chain?: string }) => {
      const page = await collectPages(Number.POSITIVE_INFINITY, (paging) =>
        unwrap(client.GET('/v1/lanes', { params: { query: { ...filters, ...paging } } })),
      );
      show(page, laneList);
    }),
  );

const showOne = remoteCommand('show <lane>', 'show one, named as chain:wallet').action(
  remoteAction(async ({ client, show }, _options, id: string) => {
    show(await unwrap(client.GET('/v1/lanes/{id}', { params: { path: { id } } })), describeLane);
  }),
);

function laneCommand(action: 'pause' | 'resume' | 'sync', description: string): Command {
  return remoteCommand(`${action} <lane>`, description)
    .addOption(noteOption())
    .action(
      remoteAction(
        async ({ client, show }, body: NoteOption & { expectedNonce?: number }, id: string) => {
          const call = client.POST(`/v1/lanes/{id}/${action}`, { params: { path: { id } }, body });
          show(await unwrap(call), describeLane);
        },
      ),
    );
}

const sweep = remoteCommand('sweep <lane>', 'pause a lane, and empty it into its cold address')
  .option('--assets <assets>', 'with commas between; by default, all', commaList)
  .option('-y, --yes', 'do not ask first')
  .addOption(noteOption())
  .action(
    remoteAction(async ({ client, show }, { yes, ...body }: SweepOptions, id: string) => {
      const params = { path: { id } };
      if (!yes) {
        console.error(`${describeLane(await unwrap(client.GET('/v1/lanes/{id}', { params })))}\n`);
        const what = body.assets?.join(', ') ?? 'everything';
        await confirm(`Pause it, and send ${what} to its cold address?`, '--yes');
      }
      show(await unwrap(client.POST('/v1/lanes/{id}/sweep', { params, body })), withdrawalList);
    }),
  );

const acceptRemoval = remoteCommand(
  'accept-removal <lane>',
  'accept that a wallet left the config with money in it',
)
  .addOption(noteOption())
  .action(
    remoteAction(async ({ client, show }, body: NoteOption, id: string) => {
      const call = client.POST('/v1/lanes/{id}/accept-removal', { params: { path: { id } }, body });
      show(await unwrap(call), ({ accepted }) =>
        accepted.map(({ message }) => `Accepted: ${message}.`).join('\n'),
      );
    }),
  );

export const laneCommands = [
  new Command('lanes')
    .description('list lanes, or show one')
    .addCommand(list, { isDefault: true })
    .addCommand(showOne),
  laneCommand('pause', 'stop all automatic signing on a lane, and keep watching'),
  laneCommand('resume', "lift an operator's pause, and no other"),
  laneCommand('sync', 'accept what was unexplained on a lane, and go on').option(
    '--expected-nonce <nonce>',
    "on an ordered lane: the chain's next nonce, as you see it",
    wholeNumber,
  ),
  sweep,
  acceptRemoval,
];
