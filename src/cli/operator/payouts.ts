import { Command } from 'commander';
import { type Schemas, unwrap } from '../../client/client.ts';
import { describeApprovals, voteCommand } from './approvals.ts';
import {
  collectPages,
  formatDetails,
  type LimitOption,
  limitOption,
  listFormatter,
} from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

type Payout = Schemas['Payout'];

const payoutList = listFormatter<Payout>({
  ID: ({ id }) => id,
  STATUS: ({ status }) => status,
  TOTAL: totalOf,
  BY: ({ createdBy }) => createdBy,
  MADE: ({ createdAt }) => createdAt,
  NOTE: ({ note }) => note,
});

const rowList = listFormatter<Schemas['Withdrawal']>({
  USER: ({ userId }) => userId,
  CHAIN: ({ chain }) => chain,
  AMOUNT: ({ amount, asset }) => `${amount} ${asset}`,
  ADDRESS: ({ destination }) => destination.address,
  MEMO: ({ destination }) => destination.memo,
  STATUS: ({ status }) => status,
});

function totalOf({ totals }: Payout): string | null {
  return (
    totals?.map(({ amount, asset, rows }) => `${amount} ${asset} (rows: ${rows})`).join(', ') ??
    null
  );
}

function describe(payout: Payout): string {
  return formatDetails({
    Payout: payout.id,
    Status: payout.status,
    Total: totalOf(payout),
    Approvals: payout.review && describeApprovals(payout.review),
    Note: payout.note,
    By: payout.createdBy,
    Made: payout.createdAt,
  });
}

const list = remoteCommand('list', 'list payout files')
  .option('--waiting', 'only those that wait for approvers')
  .addOption(limitOption())
  .action(
    remoteAction(
      async ({ client, show }, { waiting, limit }: LimitOption & { waiting?: boolean }) => {
        const status = waiting ? 'AWAITING_APPROVAL' : undefined;
        const page = await collectPages(limit, (paging) =>
          unwrap(client.GET('/v1/payouts', { params: { query: { status, ...paging } } })),
        );
        show(page, payoutList);
      },
    ),
  );

export const payoutsCommand = new Command('payouts')
  .description('list payout files, or show or decide one')
  .addCommand(list, { isDefault: true })
  .addCommand(
    remoteCommand('show <id>', 'show one, with all its rows').action(
      remoteAction(async ({ client, show }, _options, id: string) => {
        const path = { id };
        const payout = await unwrap(client.GET('/v1/payouts/{id}', { params: { path } }));
        const { data: rows } = await collectPages(Number.POSITIVE_INFINITY, (query) =>
          unwrap(client.GET('/v1/payouts/{id}/withdrawals', { params: { path, query } })),
        );
        show({ ...payout, rows }, () => `${rowList({ data: rows })}\n\n${describe(payout)}`);
      }),
    ),
  );

for (const ruling of ['approve', 'reject'] as const) {
  payoutsCommand.addCommand(
    voteCommand<Payout>(ruling, 'a payout as a whole', {
      read: (client, id) => unwrap(client.GET('/v1/payouts/{id}', { params: { path: { id } } })),
      vote: (client, id, body) =>
        unwrap(client.POST(`/v1/payouts/{id}/${ruling}`, { params: { path: { id } }, body })),
      describe,
    }),
  );
}
