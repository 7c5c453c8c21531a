import { unwrap } from '../../client/client.ts';
import { type NoteOption, noteOption } from './options.ts';
import { confirm, remoteAction, remoteCommand } from './session.ts';
import { withdrawalList } from './withdrawal-view.ts';

interface TransferOptions extends NoteOption {
  from: string;
  to: string;
  requestId: string;
  yes?: boolean;
}

export const transferCommand = remoteCommand(
  'transfer <amount> <asset>',
  'move an amount from a hot wallet to another, or to cold',
)
  .requiredOption('--from <lane>')
  .requiredOption('--to <lane>', "another lane of that chain, or cold for the first's cold address")
  .requiredOption('--request-id <id>', 'your name for it; repeating it moves nothing twice')
  .option('-y, --yes', 'do not ask first')
  .addOption(noteOption())
  .action(
    remoteAction(
      async (
        { client, show },
        { yes, ...options }: TransferOptions,
        amount: string,
        asset: string,
      ) => {
        if (!yes)
          await confirm(`Move ${amount} ${asset} from ${options.from} to ${options.to}?`, '--yes');
        const body = { ...options, amount, asset };
        show(await unwrap(client.POST('/v1/transfers', { body })), (one) =>
          withdrawalList({ data: [one] }),
        );
      },
    ),
  );
