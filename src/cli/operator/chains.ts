import { type Schemas, type SluiceClient, unwrap } from '../../client/client.ts';
import { collectPages, listFormatter, type Page } from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

type Chain = Schemas['Chain'];

const assetList = listFormatter<Chain & Chain['assets'][number]>({
  CHAIN: ({ id, inRecovery }) => (inRecovery ? `${id} (in recovery)` : id),
  ASSET: ({ asset }) => asset,
  DECIMALS: ({ decimals }) => decimals,
  FEE: ({ fee }) => fee,
  MINIMUM: ({ minimum }) => minimum,
  MEMO: ({ memo }) => memo,
  WITHDRAWALS: ({ withdrawals, frozen }) => (withdrawals ? (frozen ? 'frozen' : 'on') : 'off'),
  BACKEND: ({ backend }) => backend.join(', '),
  QUEUE: ({ queueDepth }) => queueDepth,
});

function readChains(client: SluiceClient): Promise<Page<Chain>> {
  return collectPages(Number.POSITIVE_INFINITY, (query) =>
    unwrap(client.GET('/v1/chains', { params: { query } })),
  );
}

export const chainsCommand = remoteCommand(
  'chains',
  'list chains, with their assets and fees',
).action(
  remoteAction(async ({ client, show }) => {
    show(await readChains(client), ({ data }) =>
      assetList({
        data: data.flatMap((chain) => chain.assets.map((one) => ({ ...chain, ...one }))),
      }),
    );
  }),
);
