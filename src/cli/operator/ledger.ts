import type { SluiceClient } from '../../client/client.ts';
import { type Schemas, unwrap } from '../../client/client.ts';
import { EXIT } from '../exit.ts';
import {
  collectPages,
  type LimitOption,
  limitOption,
  listFormatter,
  type NoteOption,
  noteOption,
} from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

const balanceList = listFormatter<{ asset: string; available: string; held: string }>({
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
  remoteAction(async ({ client, show }, _options, userId: string) => {
    const params = { path: { userId } };
    show(await unwrap(client.GET('/v1/users/{userId}/balances', { params })), balanceList);
  }),
);

/** Books can agree with the chains and yet not cover what is owed. */
async function shortfallsOf(client: SluiceClient): Promise<string[]> {
  const { data } = await unwrap(client.GET('/v1/reports/solvency'));
  return data
    .filter(({ shortfall }) => shortfall !== '0')
    .map(
      ({ asset, owed, reserves, shortfall }) =>
        `Short by ${shortfall} ${asset}: users are owed ${owed.total}, and the house holds ${reserves.total}.`,
    );
}

const reconcile = remoteCommand('reconcile', 'compare the ledger with itself and with the chains')
  .addOption(noteOption())
  .addHelpText('after', '\nExits 1 if anything is found.')
  .action(
    remoteAction(async ({ client, json, show }, body: NoteOption) => {
      const result = await unwrap(client.POST('/v1/reconciliations', { body }));
      const shortfalls = json || !result.ok ? [] : await shortfallsOf(client);
      show(result, ({ ok, findings: data }) => {
        if (!ok) return listFormatter(FINDING_COLUMNS)({ data });
        if (shortfalls.length === 0) return 'The ledger agrees with itself and with every chain.';
        return [
          ...shortfalls,
          'Nothing else was found. `solvency.minimumCover` says when this is a finding.',
        ].join('\n');
      });
      if (!result.ok) process.exitCode = EXIT.refused;
    }),
  );

const findings = remoteCommand('findings', 'list what reconciliation has found, newest first')
  .addOption(limitOption())
  .action(
    remoteAction(async ({ client, show }, { limit }: LimitOption) => {
      const page = await collectPages(limit, (query) =>
        unwrap(client.GET('/v1/findings', { params: { query } })),
      );
      const columns = {
        FOUND: ({ foundAt }: Schemas['RecordedFinding']) => foundAt,
        ...FINDING_COLUMNS,
      };
      show(page, listFormatter<Schemas['RecordedFinding']>(columns));
    }),
  );

export const ledgerCommands = [balances, reconcile, findings];
