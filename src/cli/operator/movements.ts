import { Command, InvalidArgumentError } from 'commander';
import { type Schemas, unwrap } from '../../client/client.ts';
import { EXIT } from '../exit.ts';
import { describeApprovals, voteCommand } from './approvals.ts';
import {
  collectPages,
  formatDetails,
  type LimitOption,
  limitOption,
  listFormatter,
  type NoteOption,
  noteOption,
} from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

type Movement = Schemas['Movement'];

interface MovementOptions extends NoteOption {
  requestId: string;
  metadata?: Record<string, string>;
}

const movementList = listFormatter<Movement>({
  ID: ({ id }) => id,
  KIND: ({ kind }) => kind,
  USER: ({ userId }) => userId,
  AMOUNT: ({ amount, asset }) => `${amount} ${asset}`,
  STATUS: ({ status }) => status,
  BY: ({ createdBy }) => createdBy,
  NOTE: ({ note }) => note,
});

function describe(movement: Movement, repeated = false): string {
  const { id, userId, amount, asset, kind, status, review, note, createdBy, createdAt } = movement;
  return formatDetails({
    Movement: id,
    User: userId,
    Amount: `${amount} ${asset} (${kind})`,
    Status: status,
    Approvals: review && describeApprovals(review),
    Note: note,
    By: createdBy,
    Made: repeated ? `${createdAt}, and not again now` : createdAt,
  });
}

function addPair(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (key === undefined) throw new InvalidArgumentError('It must be KEY=VALUE.');
  return { ...earlier, [key]: value };
}

function createCommand(kind: Movement['kind'], description: string): Command {
  return remoteCommand(`${kind} <userId> <amount> <asset>`, description)
    .requiredOption('--request-id <requestId>', 'your own name for it, so a repeat does nothing')
    .addOption(noteOption())
    .option('--metadata <key=value>', 'kept with it; may be repeated', addPair)
    .addHelpText('after', '\nExits 5 if it waits for approvers.')
    .action(
      remoteAction(
        async (session, options: MovementOptions, ...operands: [string, string, string]) => {
          const [userId, amount, asset] = operands;
          const call = session.client.POST(`/v1/${kind}s`, {
            body: { ...options, userId, asset, amount },
          });
          const { status } = (await call).response;
          session.show(await unwrap(call), (movement) => describe(movement, status === 200));
          if (status === 202) process.exitCode = EXIT.pending;
        },
      ),
    );
}

const list = remoteCommand('list', 'list credits and debits')
  .option('--waiting', 'only those that wait for approvers')
  .addOption(limitOption())
  .action(
    remoteAction(
      async ({ client, show }, { waiting, limit }: LimitOption & { waiting?: boolean }) => {
        const status = waiting ? 'AWAITING_APPROVAL' : undefined;
        const page = await collectPages(limit, (paging) =>
          unwrap(client.GET('/v1/movements', { params: { query: { status, ...paging } } })),
        );
        show(page, movementList);
      },
    ),
  );

const movements = new Command('movements')
  .description('list credits and debits, or decide one')
  .addCommand(list, { isDefault: true });

for (const ruling of ['approve', 'reject'] as const) {
  movements.addCommand(
    voteCommand<Movement>(ruling, 'a credit or a debit', {
      read: (client, id) => unwrap(client.GET('/v1/movements/{id}', { params: { path: { id } } })),
      vote: (client, id, body) =>
        unwrap(client.POST(`/v1/movements/{id}/${ruling}`, { params: { path: { id } }, body })),
      describe: (movement) => describe(movement),
    }),
  );
}

export const movementCommands = [
  createCommand('credit', "add to a user's available balance"),
  createCommand('debit', "take from a user's available balance"),
  movements,
];
