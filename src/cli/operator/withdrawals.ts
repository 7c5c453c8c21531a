import { Command } from 'commander';
import type { paths } from '../../client/api.generated.ts';
import { type Schemas, type SluiceClient, unwrap } from '../../client/client.ts';
import { isId } from '../../core/ids.ts';
import { CommandError } from '../exit.ts';
import { collectPages, type LimitOption, limitOption, withPeriod } from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';
import { describeWithdrawal, withdrawalList } from './withdrawal-view.ts';

type Query = NonNullable<paths['/v1/withdrawals']['get']['parameters']['query']>;

/** The API's filters, of which only `userId` has a shorter name here. */
type WithdrawalFilters = Omit<Query, 'userId' | 'cursor' | 'limit'> & { user?: string };

export function withWithdrawalFilters(command: Command): Command {
  return withPeriod(command)
    .option('--status <status>', 'such as STUCK', (status) => status.toUpperCase())
    .option('--outcome <outcome>', 'pending, paid or not_paid')
    .option('--kind <kind>', 'user, refund, top_up, sweep or collection')
    .option('--user <userId>')
    .option('--chain <chain>')
    .option('--lane <lane>')
    .option('--request-id <requestId>')
    .option('--address <address>', 'the destination, in any spelling')
    .option('--q <text>', 'an id, a request id, a user, a destination or a hash')
    .option('--tx-hash <hash>', 'of any of its attempts');
}

/** By its id, or else by the `requestId` that its creator knows it by. */
export async function findWithdrawal(
  client: SluiceClient,
  id: string,
): Promise<Schemas['Withdrawal']> {
  if (isId(id)) {
    const reply = await client.GET('/v1/withdrawals/{id}', { params: { path: { id } } });
    if (reply.response.status !== 404) return unwrap(Promise.resolve(reply));
  }
  const params = { query: { requestId: id } };
  const [found, another] = (await unwrap(client.GET('/v1/withdrawals', { params }))).data;
  if (found && !another) return found;
  throw another
    ? new CommandError('usage', 'ambiguous', 'Several kinds have that requestId. Give the id.')
    : new CommandError('refused', 'not_found', 'No withdrawal has that id or requestId.');
}

const list = withWithdrawalFilters(remoteCommand('list', 'list withdrawals, newest first'))
  .addOption(limitOption())
  .action(
    remoteAction(
      async ({ client, show }, { limit, user, ...filters }: WithdrawalFilters & LimitOption) => {
        const page = await collectPages(limit, (paging) => {
          const query = { ...filters, userId: user, ...paging };
          return unwrap(client.GET('/v1/withdrawals', { params: { query } }));
        });
        show(page, withdrawalList);
      },
    ),
  );

const showOne = remoteCommand(
  'show <id>',
  'show one by id or requestId: why it waits, and what to do',
).action(
  remoteAction(async ({ client, show }, _options, id: string) => {
    const withdrawal = await findWithdrawal(client, id);
    const history = await collectPages(Number.POSITIVE_INFINITY, (paging) => {
      const query = { withdrawalId: withdrawal.id, ...paging };
      return unwrap(client.GET('/v1/events', { params: { query } }));
    });
    show(withdrawal, () => describeWithdrawal(withdrawal, history.data));
  }),
);

export const withdrawalsCommand = new Command('withdrawals')
  .description('list withdrawals, or show one')
  .addCommand(list, { isDefault: true })
  .addCommand(showOne)
  .addHelpText(
    'after',
    '\nWith no command it lists. "sluice withdrawals list --help" has the filters.',
  );
