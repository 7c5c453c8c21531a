import type { Command } from 'commander';
import { type Schemas, unwrap } from '../../client/client.ts';
import { EXIT } from '../exit.ts';
import {
  collect,
  details,
  type Limited,
  limitOption,
  listing,
  type Noted,
  noteOption,
} from './options.ts';
import { inSession, remoteCommand } from './session.ts';

const balanceList = listing<{ asset: string; available: string; held: string }>({
  ASSET: ({ asset }) => asset,
  AVAILABLE: ({ available }) => available,
  HELD: ({ held }) => held,
});

const FINDING_COLUMNS = {
  FINDING: ({ code }: Schemas['Finding']) => code,
  LANE: ({ lane }: Schemas['Finding']) => lane,
  DETAIL: ({ message }: Schemas['Finding']) => message,
};

const balances = remoteCommand('balances <userId>', "show a user's balances").action(
  inSession(async ({ client, show }, _options, userId: string) => {
    const params = { path: { userId } };
    show(await unwrap(client.GET('/v1/users/{userId}/balances', { params })), balanceList);
  }),
);

function moving(kind: 'credit' | 'debit', description: string): Command {
  return remoteCommand(`${kind} <userId> <amount> <asset>`, description)
    .requiredOption('--request-id <requestId>', 'your own name for it, so a repeat does nothing')
    .action(
      inSession(
        async (
          session,
          { requestId }: { requestId: string },
          ...operands: [string, string, string]
        ) => {
          const [userId, amount, asset] = operands;
          const call = session.client.POST(`/v1/${kind}s`, {
            body: { requestId, userId, asset, amount },
          });
          const repeated = (await call).response.status === 200;
          session.show(await unwrap(call), (movement) =>
            details({
              Movement: movement.id,
              User: movement.userId,
              Amount: `${movement.amount} ${movement.asset} (${kind})`,
              Made: repeated ? `${movement.createdAt}, and not again now` : movement.createdAt,
            }),
          );
        },
      ),
    );
}

const reconcile = remoteCommand('reconcile', 'compare the ledger with itself and with the chains')
  .addOption(noteOption())
  .addHelpText('after', '\nExits 1 if anything is found.')
  .action(
    inSession(async ({ client, show }, body: Noted) => {
      const result = await unwrap(client.POST('/v1/reconciliations', { body }));
      show(result, ({ ok, findings: data }) =>
        ok
          ? 'The ledger agrees with itself and with every chain.'
          : listing(FINDING_COLUMNS)({ data }),
      );
      if (!result.ok) process.exitCode = EXIT.refused;
    }),
  );

const findings = remoteCommand('findings', 'list what reconciliation has found, newest first')
  .addOption(limitOption())
  .action(
    inSession(async ({ client, show }, { limit }: Limited) => {
      const page = await collect(limit, (query) =>
        unwrap(client.GET('/v1/findings', { params: { query } })),
      );
      const columns = {
        FOUND: ({ foundAt }: Schemas['RecordedFinding']) => foundAt,
        ...FINDING_COLUMNS,
      };
      show(page, listing<Schemas['RecordedFinding']>(columns));
    }),
  );

export const bookCommands = [
  balances,
  moving('credit', "add to a user's available balance"),
  moving('debit', "take from a user's available balance"),
  reconcile,
  findings,
];
