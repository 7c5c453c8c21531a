import { Command } from 'commander';
import { type Schemas, type SluiceClient, unwrap } from '../../client/client.ts';
import { readTextFile } from '../../config/text-file.ts';
import { EXIT, usageError } from '../exit.ts';
import { readSheet, type SheetRow } from '../pay/sheet.ts';
import { collectPages, type LimitOption, limitOption, listFormatter } from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

const BATCH_ITEMS = 1000;
const MAX_FILE_MEBIBYTES = 16;
const COLUMNS = ['chain', 'userId', 'address', 'memo'] as const;

type Request = Schemas['DepositAddressRequest'];

/** How one row of a file ended. */
interface Imported extends Request {
  row: number;
  /** `added`, `known`, or an error's code. */
  result: string;
  detail?: string;
}

const addressList = listFormatter<Schemas['DepositAddress']>({
  USER: ({ userId }) => userId,
  CHAIN: ({ chain }) => chain,
  ADDRESS: ({ address }) => address,
  MEMO: ({ memo }) => memo,
  ORIGIN: ({ made }) => (made ? 'made' : 'registered'),
});

const importList = listFormatter<Imported>({
  ROW: ({ row }) => row,
  USER: ({ userId }) => userId,
  ADDRESS: ({ address }) => address,
  MEMO: ({ memo }) => memo,
  RESULT: ({ result, detail }) => (detail ? `${result}: ${detail}` : result),
});

const list = remoteCommand('list', 'list deposit addresses, newest first')
  .option('--user <userId>')
  .option('--chain <chain>')
  .addOption(limitOption())
  .action(
    remoteAction(
      async ({ client, show }, options: LimitOption & { user?: string; chain?: string }) => {
        const page = await collectPages(options.limit, (paging) => {
          const query = { chain: options.chain, userId: options.user, ...paging };
          return unwrap(client.GET('/v1/deposit-addresses', { params: { query } }));
        });
        show(page, addressList);
      },
    ),
  );

const add = remoteCommand('add <chain> <userId>', "give a user's address, or register your own")
  .option('--address <address>', 'one of your own')
  .option('--memo <memo>', 'with --address')
  .action(
    remoteAction(async ({ client, show }, own: Partial<Request>, chain: string, userId: string) => {
      const call = client.POST('/v1/deposit-addresses', { body: { ...own, chain, userId } });
      show(await unwrap(call), (one) => addressList({ data: [one] }));
    }),
  );

const importFile = remoteCommand('import <file>', `add many, from CSV with ${COLUMNS.join(', ')}`)
  .option('--chain <chain>', 'for rows that name none')
  .action(
    remoteAction(async ({ client, show }, { chain }: { chain?: string }, file: string) => {
      const rows = readRows(file, chain);
      const data: Imported[] = [];
      for (let start = 0; start < rows.length; start += BATCH_ITEMS) {
        data.push(...(await importBatch(client, rows.slice(start, start + BATCH_ITEMS))));
      }
      show({ data }, importList);
      const refused = data.filter(({ detail }) => detail !== undefined).length;
      if (refused === 0) return;
      console.error(`${refused} of ${data.length} rows were refused. Running it again is safe.`);
      process.exitCode = EXIT.refused;
    }),
  );

function readRows(file: string, chain?: string): (Request & { row: number })[] {
  const read = readTextFile(file, MAX_FILE_MEBIBYTES);
  if ('problem' in read) throw usageError(`${file} ${read.problem}.`);
  const [header, ...rows] = readSheet(read.text).rows;
  const headings = (header?.cells ?? []).map((cell) => cell.replace(/[\s_-]/g, '').toLowerCase());
  const stray = headings.find((one) => one && !COLUMNS.some((name) => name.toLowerCase() === one));
  // A misspelt `address` or `memo` would otherwise register something else than was meant.
  if (stray !== undefined || !headings.includes('userid')) {
    throw usageError('The headings must be userId, and any of chain, address and memo.');
  }
  if (chain === undefined && !headings.includes('chain')) {
    throw usageError('Give --chain, or a column named chain.');
  }
  return rows.map(({ number, cells }: SheetRow) => {
    const cell = (heading: string): string | undefined => cells[headings.indexOf(heading)];
    return {
      row: number,
      chain: cell('chain') || chain || '',
      userId: cell('userid') ?? '',
      // Where the file has addresses, a row without one is a fault, and no request to make one.
      address: headings.includes('address') ? (cell('address') ?? '') : undefined,
      memo: cell('memo') || undefined,
    };
  });
}

async function importBatch(
  client: SluiceClient,
  rows: readonly (Request & { row: number })[],
): Promise<Imported[]> {
  const items = rows.map(({ row: _, ...request }) => request);
  const { results } = await unwrap(client.POST('/v1/deposit-addresses/batch', { body: { items } }));
  return results.map(({ status, body }, at) => {
    const asked = rows[at] as Request & { row: number };
    if ('code' in body) return { ...asked, result: body.code, detail: body.detail };
    const { address, memo } = body;
    return { ...asked, address, memo, result: status === 201 ? 'added' : 'known' };
  });
}

export const depositAddressesCommand = new Command('deposit-addresses')
  .description('list deposit addresses, or add one or many')
  .addCommand(list, { isDefault: true })
  .addCommand(add)
  .addCommand(importFile);
