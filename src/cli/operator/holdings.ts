import { Command } from 'commander';
import { type Schemas, unwrap } from '../../client/client.ts';
import {
  collectPages,
  type LimitOption,
  limitOption,
  listFormatter,
  noteOption,
} from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

interface Filters extends LimitOption {
  chain?: string;
  address?: string;
  asset?: string;
  attention?: boolean;
}

const holdingList = listFormatter<Schemas['Holding']>({
  CHAIN: ({ chain }) => chain,
  ADDRESS: ({ address }) => address,
  AMOUNT: ({ amount, asset }) => `${amount} ${asset}`,
  CLEAN: ({ clean }) => clean,
  COLLECTION: ({ collectionId }) => collectionId,
  ATTENTION: ({ finding, obstacle }) => (finding ?? obstacle)?.message,
});

const collectionList = listFormatter<Schemas['Withdrawal']>({
  COLLECTION: ({ id }) => id,
  AMOUNT: ({ amount, asset }) => `${amount} ${asset}`,
  TO: ({ destination }) => destination.address,
  STATUS: ({ status }) => status,
});

const list = remoteCommand('list', 'list what deposit addresses hold')
  .option('--chain <chain>')
  .option('--address <address>', 'with --chain')
  .option('--asset <asset>')
  .option('--attention', 'only what is blocked or has a finding')
  .addOption(limitOption())
  .action(
    remoteAction(async ({ client, show }, { limit, attention, ...filters }: Filters) => {
      const needs = attention ? ('attention' as const) : undefined;
      const page = await collectPages(limit, (paging) => {
        const query = { ...filters, needs, ...paging };
        return unwrap(client.GET('/v1/holdings', { params: { query } }));
      });
      show(page, holdingList);
    }),
  );

const withNote = (usage: string, description: string): Command =>
  remoteCommand(usage, description).addOption(noteOption().makeOptionMandatory());

type Noted = { note: string };

const collect = withNote('collect <chain> <address>', 'collect all of it, screened or not')
  .option('--asset <asset>', 'by default, all')
  .action(
    remoteAction(async ({ client, show }, given: Noted, chain: string, address: string) => {
      const body = { ...given, chain, address };
      show(await unwrap(client.POST('/v1/collections', { body })), collectionList);
    }),
  );

const recover = withNote('recover <chain> <address>', 'collect a token that is not configured')
  .requiredOption('--contract <contract>', "the token's")
  .action(
    remoteAction(
      async (
        { client, show },
        given: Noted & { contract: string },
        chain: string,
        address: string,
      ) => {
        const body = { ...given, chain, address };
        show(await unwrap(client.POST('/v1/collections/recover', { body })), collectionList);
      },
    ),
  );

const accept = withNote('accept <chain> <address>', "close an address's findings").action(
  remoteAction(async ({ client, show }, { note }: Noted, chain: string, address: string) => {
    const body = { chain, address, note };
    show(await unwrap(client.POST('/v1/holdings/accept', { body })), holdingList);
  }),
);

export const holdingsCommand = new Command('holdings')
  .description('list what is uncollected, order a collection, or recover a token')
  .addCommand(list, { isDefault: true })
  .addCommand(collect)
  .addCommand(recover)
  .addCommand(accept);
