import { Command, Option } from 'commander';
import { download, outputOption } from './download.ts';
import { withPeriod } from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';
import { withWithdrawalFilters } from './withdrawals.ts';

interface ExportOptions {
  format: 'csv' | 'jsonl';
  output?: string;
  user?: string;
}

function exportSubcommand(
  name: 'withdrawals' | 'deposits' | 'entries' | 'events',
  description: string,
): Command {
  return remoteCommand(name, description)
    .addOption(
      new Option('--format <format>', '--json means jsonl')
        .choices(['csv', 'jsonl'])
        .default('csv'),
    )
    .addOption(outputOption())
    .action(
      remoteAction(
        async ({ client, json }, { format, output, user, ...filters }: ExportOptions) => {
          const query = { ...filters, userId: user, format: json ? ('jsonl' as const) : format };
          const call = client.GET(`/v1/exports/${name}`, { params: { query }, parseAs: 'stream' });
          await download(call, output);
        },
      ),
    );
}

export const exportCommand = new Command('export')
  .description('download withdrawals, deposits, ledger entries or events as CSV or JSON Lines')
  .addCommand(withWithdrawalFilters(exportSubcommand('withdrawals', 'newest first')))
  .addCommand(
    withPeriod(exportSubcommand('deposits', 'newest first'))
      .option('--user <userId>')
      .option('--chain <chain>')
      .option('--status <status>'),
  )
  .addCommand(
    withPeriod(exportSubcommand('entries', "the ledger's postings, newest first"))
      .option('--account <account>', 'such as user:alice:available or wallet:ethereum:hot-1')
      .option('--asset <asset>')
      .option('--subject <id>', 'the withdrawal or movement that caused them'),
  )
  .addCommand(
    withPeriod(exportSubcommand('events', 'the audit trail, oldest first'))
      .option('--type <type>', 'such as withdrawal.updated')
      .option('--actor <name>')
      .option('--withdrawal-id <id>'),
  );
