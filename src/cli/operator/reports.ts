import { Command, Option } from 'commander';
import { type Schemas, unwrap } from '../../client/client.ts';
import { download, outputOption } from './download.ts';
import { listFormatter, parseTime, withPeriod } from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

interface ReportOptions {
  format?: 'csv' | 'json';
  output?: string;
}

/** What each report's `data` lists. */
interface Lines {
  solvency: Schemas['Solvency'];
  'trial-balance': Schemas['TrialBalanceLine'];
  statement: Schemas['StatementLine'];
  fees: Schemas['FeesLine'];
  audit: Schemas['Event'];
}

const TABLES: { [Name in keyof Lines]: (report: { data: Lines[Name][] }) => string } = {
  solvency: ({ data }) => {
    const accounts = data.flatMap(({ asset, accounts }) =>
      accounts.map((one) => ({ asset, ...one })),
    );
    return `${solvencyTable({ data })}\n\n${reservesTable({ data: accounts })}`;
  },
  'trial-balance': listFormatter({
    ASSET: (line) => line.asset,
    ACCOUNT: (line) => line.account,
    DEBIT: (line) => line.debit,
    CREDIT: (line) => line.credit,
  }),
  statement: listFormatter({
    TIME: (line) => line.time,
    KIND: (line) => line.kind,
    ASSET: (line) => line.asset,
    AMOUNT: (line) => line.amount,
    AVAILABLE: (line) => line.available,
    HELD: (line) => line.held,
    REQUEST: (line) => line.requestId,
    HASH: (line) => line.txHash,
  }),
  fees: listFormatter({
    FROM: (line) => line.from,
    CHAIN: (line) => line.chain,
    ASSET: (line) => line.asset,
    CHARGED: (line) => line.charged,
    PAID: ({ paid }) => paid.total,
    WITHDRAWALS: ({ paid }) => paid.withdrawals,
    FAILURES: ({ paid }) => paid.failures,
    COLLECTION: ({ paid }) => paid.collection,
    TREASURY: ({ paid }) => paid.treasury,
    UPKEEP: ({ paid }) => paid.upkeep,
  }),
  audit: listFormatter({
    TIME: (event) => event.timestamp,
    ACTOR: (event) => event.actor,
    TYPE: (event) => event.type,
    NOTE: (event) => event.note,
    DATA: (event) => JSON.stringify(event.data),
  }),
};

const solvencyTable = listFormatter<Schemas['Solvency']>({
  ASSET: ({ asset }) => asset,
  AVAILABLE: ({ owed }) => owed.available,
  HELD: ({ owed }) => owed.held,
  QUARANTINED: ({ owed }) => owed.quarantined,
  OWED: ({ owed }) => owed.total,
  RESERVES: ({ reserves }) => reserves.total,
  COVER: ({ cover }) => cover,
  SHORTFALL: ({ shortfall }) => shortfall,
});

const reservesTable = listFormatter<Schemas['Solvency']['accounts'][number] & { asset: string }>({
  ASSET: (one) => one.asset,
  KIND: (one) => one.kind,
  CHAIN: (one) => one.chain,
  ACCOUNT: (one) => one.account,
  AMOUNT: (one) => one.amount,
  SOURCE: (one) => one.source,
  BLOCK: (one) => one.block,
});

function report<Name extends keyof Lines>(name: Name, description: string, operand = ''): Command {
  // The gateway checks each report's own parameters.
  const path = `/v1/reports/${name}` as '/v1/reports/audit';
  return remoteCommand(`${name} ${operand}`.trim(), description)
    .addOption(
      new Option('--format <format>', 'by default a table, or CSV with --output').choices([
        'csv',
        'json',
      ]),
    )
    .addOption(outputOption())
    .action(
      remoteAction(
        async (
          { client, json },
          { format, output, ...filters }: ReportOptions,
          userId?: string,
        ) => {
          const asked = json ? 'json' : (format ?? (output ? 'csv' : undefined));
          const params = { query: { ...filters, userId, format: asked } };
          if (asked) return download(client.GET(path, { params, parseAs: 'stream' }), output);

          const reply: unknown = await unwrap(client.GET(path, { params }));
          const { at, to, data } = reply as { at?: string; to?: string; data: Lines[Name][] };
          console.log(`${TABLES[name]({ data })}\n\nAs of ${at ?? to}.`);
        },
      ),
    );
}

const withMoment = (command: Command): Command =>
  command.option(
    '--at <time>',
    'count what came before this RFC 3339 time, or this day in UTC',
    parseTime,
  );

export const reportCommand = new Command('report')
  .description('solvency, trial balance, statement, fees and audit, as of any moment')
  .addCommand(withMoment(report('solvency', 'what users are owed, against what the house holds')))
  .addCommand(
    withMoment(report('trial-balance', "every account's balance")).addOption(
      new Option('--users <how>', 'by default, together').choices(['together', 'each']),
    ),
  )
  .addCommand(
    withPeriod(report('statement', "one user's movements and balances", '<userId>')).option(
      '--asset <asset>',
    ),
  )
  .addCommand(
    withPeriod(report('fees', 'what users were charged, and what networks were paid'))
      .addOption(new Option('--by <period>', 'in UTC; it needs --from').choices(['day', 'month']))
      .option('--chain <chain>')
      .option('--asset <asset>'),
  )
  .addCommand(
    withPeriod(report('audit', 'who did what, oldest first'))
      .option('--actor <name>', "a key's name")
      .option('--type <type>', 'such as freeze.created'),
  );
