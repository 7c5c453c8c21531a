import { Command } from 'commander';
import { type Schemas, unwrap } from '../../client/client.ts';
import { collectPages, listFormatter, noteOption } from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

const keyList = listFormatter<Schemas['Key']>({
  NAME: ({ name }) => name,
  ROLES: ({ roles }) => roles.join(', '),
  'LIMITED TO': ({ chains, assets, payoutsOnly }) =>
    [...(chains ?? []), ...(assets ?? []), ...(payoutsOnly ? ['payouts'] : [])].join(', ') || null,
  EXPIRES: ({ expiresAt }) => expiresAt,
  REVOKED: ({ revokedAt, revokedBy }) => revokedAt && `${revokedAt} by ${revokedBy}`,
});

const revoke = remoteCommand('revoke <name>', 'revoke a key in every process, for good')
  .addOption(noteOption().makeOptionMandatory())
  .action(
    remoteAction(async ({ client, show }, body: { note: string }, name: string) => {
      const call = client.POST('/v1/keys/{name}/revoke', { params: { path: { name } }, body });
      show(await unwrap(call), (key) => keyList({ data: [key] }));
    }),
  );

const list = remoteCommand('list', 'list the API keys').action(
  remoteAction(async ({ client, show }) => {
    const page = await collectPages(Number.POSITIVE_INFINITY, (query) =>
      unwrap(client.GET('/v1/keys', { params: { query } })),
    );
    show(page, keyList);
  }),
);

export const keysCommand = new Command('keys')
  .description('list the API keys, or revoke one')
  .addCommand(list, { isDefault: true })
  .addCommand(revoke);
