import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import { queueDepths } from '../../store/queue.ts';
import { isRecovering } from '../../store/unexplained.ts';
import { amount } from '../fields.ts';
import { listedWhole, listOf, paging } from '../paging.ts';
import { ok, route } from '../route.ts';

const chainSchema = z
  .object({
    id: z.string(),
    family: z.string(),
    chainId: z.int().nullable(),
    backend: z.array(z.string()).meta({ description: 'Who takes new withdrawals.' }),
    memo: z.enum(['none', 'optional', 'required']),
    assets: z.array(
      z.object({
        asset: z.string(),
        decimals: z.int(),
        contract: z.string().nullable(),
        fee: amount,
        minimum: amount,
      }),
    ),
    explorer: z.string().nullable().meta({ description: 'A link with `{txHash}` in it.' }),
    queueDepth: z.int().meta({ description: 'Withdrawals that are waiting for a lane.' }),
    inRecovery: z.boolean(),
  })
  .meta({ id: 'Chain' });

function showChain(
  { settings, chainId, memo }: Chain,
  queueDepth: number,
  inRecovery: boolean,
): z.output<typeof chainSchema> {
  const { id, family, backend, explorer } = settings;
  const assets = [...settings.assets.values()].map(({ symbol, decimals, contract, ...prices }) => ({
    asset: symbol,
    decimals,
    contract,
    fee: formatAmount(prices.fee),
    minimum: formatAmount(prices.minimum),
  }));
  return { id, family, chainId, backend, memo, assets, explorer, queueDepth, inRecovery };
}

export const chainRoutes = [
  route({
    method: 'get',
    path: '/v1/chains',
    operationId: 'listChains',
    tag: 'Chains and lanes',
    summary: 'List chains, with their assets and fees',
    access: 'any',
    query: z.strictObject(paging),
    replies: { 200: { description: "A page, in the config's order", schema: listOf(chainSchema) } },
    async handle({ services, query }) {
      const { database, chains } = services.context;
      const depths = await queueDepths(database);
      const shown = [...chains].map(async ([id, chain]) =>
        showChain(chain, depths.get(id) ?? 0, await isRecovering(database, id)),
      );
      return ok(listedWhole('chains', await Promise.all(shown), query));
    },
  }),
];
