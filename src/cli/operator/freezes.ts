import { Option } from 'commander';
import { type Schemas, unwrap } from '../../client/client.ts';
import { usageError } from '../exit.ts';
import {
  collectPages,
  type LimitOption,
  limitOption,
  listFormatter,
  type NoteOption,
  noteOption,
} from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';
import { warnIfUnknown } from './unknown-user.ts';

type Freeze = Schemas['Freeze'];

interface FreezeOptions {
  chain?: string;
  asset?: string;
  user?: string;
  everything?: boolean;
  note: string;
}

const freezeList = listFormatter<Freeze>({
  ID: ({ id }) => id,
  SCOPE: scopeOf,
  SINCE: ({ createdAt }) => createdAt,
  BY: ({ createdBy }) => createdBy,
  LIFTED: ({ liftedAt, liftedBy }) => liftedAt && `${liftedAt} by ${liftedBy}`,
  NOTE: ({ note }) => note,
});

function scopeOf({ chain, asset, userId: user }: Freeze): string {
  const parts = Object.entries({ chain, asset, user }).filter(([, value]) => value !== null);
  return parts.map((part) => part.join(' ')).join(', ') || 'everything';
}

function describeFreeze(freeze: Freeze): string {
  return freezeList({ data: [freeze] });
}

const freeze = remoteCommand('freeze', 'stop signing for a chain, an asset, a user or everything')
  .option('--chain <chain>')
  .option('--asset <asset>')
  .option('--user <userId>')
  .addOption(new Option('--everything').conflicts(['chain', 'asset', 'user']))
  .addOption(noteOption().makeOptionMandatory())
  .action(
    remoteAction(async ({ client, show }, options: FreezeOptions) => {
      const { chain, asset, user: userId, everything, note } = options;
      if (!everything && (chain ?? asset ?? userId) === undefined) {
        throw usageError('Give --chain, --asset or --user, or else --everything.');
      }
      const body = { chain, asset, userId, note };
      show(await unwrap(client.POST('/v1/freezes', { body })), describeFreeze);
      await warnIfUnknown(client, userId);
    }),
  );

const lift = remoteCommand('lift <id>', 'lift a freeze')
  .alias('unfreeze')
  .addOption(noteOption())
  .action(
    remoteAction(async ({ client, show }, body: NoteOption, id: string) => {
      const call = client.POST('/v1/freezes/{id}/lift', { params: { path: { id } }, body });
      const lifted = await unwrap(call);
      show(lifted, describeFreeze);
      if (lifted.overlapping.length === 0) return;
      console.error(
        `Other freezes still cover some or all of it: ${lifted.overlapping.join(', ')}.`,
      );
    }),
  );

const list = remoteCommand('freezes', 'list the freezes in force')
  .option('--all', 'lifted ones too')
  .addOption(limitOption())
  .action(
    remoteAction(async ({ client, show }, { all, limit }: LimitOption & { all?: boolean }) => {
      const active = all ? undefined : 'true';
      const page = await collectPages(limit, (paging) =>
        unwrap(client.GET('/v1/freezes', { params: { query: { active, ...paging } } })),
      );
      show(page, freezeList);
    }),
  );

export const freezeCommands = [list, freeze, lift];
