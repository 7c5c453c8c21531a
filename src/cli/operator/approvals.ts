import type { Command } from 'commander';
import type { Schemas, SluiceClient } from '../../client/client.ts';
import { noteOption } from './options.ts';
import { confirm, remoteAction, remoteCommand } from './session.ts';

interface Decidable<Record> {
  read(client: SluiceClient, id: string): Promise<Record>;
  vote(client: SluiceClient, id: string, body: { note: string }): Promise<Record>;
  describe(record: Record): string;
}

export function describeApprovals({ required, approvals }: Schemas['Approvals']): string {
  const actors = approvals.map(({ actor }) => actor).join(', ');
  return `${approvals.length} of ${required}${actors && ` (${actors})`}`;
}

/** Shows what is to be decided, and asks. */
export function voteCommand<Record>(
  ruling: 'approve' | 'reject',
  what: string,
  { read, vote, describe }: Decidable<Record>,
): Command {
  return remoteCommand(`${ruling} <id>`, `${ruling} ${what}`)
    .addOption(noteOption().makeOptionMandatory())
    .option('-y, --yes', 'do not ask first')
    .action(
      remoteAction(
        async ({ client, show }, { note, yes }: { note: string; yes?: boolean }, id: string) => {
          if (!yes) {
            console.error(describe(await read(client, id)));
            await confirm(ruling === 'approve' ? 'Approve it?' : 'Reject it?', '--yes');
          }
          show(await vote(client, id, { note }), describe);
        },
      ),
    );
}
