import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import { amount } from '../../http/fields.ts';
import { pageFromAll, pageSchema, paging } from '../../http/paging.ts';
import { ok } from '../../http/reply.ts';
import { route } from '../../http/route.ts';
import { activeFreezes } from '../queries/freezes.ts';
import { queueDepths } from '../queries/queue.ts';
import { isRecovering } from '../queries/unexplained.ts';
import { type Freeze, isFrozen } from '../rules/freeze.ts';

const frozen = z.boolean().meta({ description: 'A freeze covers it, so withdrawals wait.' });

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
        minimumDeposit: amount,
        withdrawals: z.boolean().meta({ description: 'False where new ones are refused.' }),
        frozen,
      }),
    ),
    explorer: z.string().nullable().meta({ description: 'A link with `{txHash}` in it.' }),
    queueDepth: z.int().meta({ description: 'Withdrawals that are waiting for a lane.' }),
    withdrawals: z.boolean().meta({ description: 'False where every asset refuses new ones.' }),
    frozen,
    inRecovery: z.boolean(),
  })
  .meta({ id: 'Chain' });

function showChain(
  { settings, chainId, memo }: Chain,
  queueDepth: number,
  inRecovery: boolean,
  freezes: readonly Freeze[],
): z.output<typeof chainSchema> {
  const { id, family, backend, explorer } = settings;
  const assets = [...settings.assets.values()].map(({ symbol, decimals, contract, ...prices }) => ({
    asset: symbol,
    decimals,
    contract,
    fee: formatAmount(prices.fee),
    minimum: formatAmount(prices.minimum),
    minimumDeposit: formatAmount(prices.minimumDeposit),
    withdrawals: prices.withdrawals !== false,
    frozen: isFrozen(freezes, { chain: id, asset: symbol }),
  }));
  return {
    id,
    family,
    chainId,
    backend,
    memo,
    assets,
    explorer,
    queueDepth,
    withdrawals: assets.some(({ withdrawals }) => withdrawals),
    frozen: isFrozen(freezes, { chain: id }),
    inRecovery,
  };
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
    replies: {
      200: { description: "A page, in the config's order", schema: pageSchema(chainSchema) },
    },
    scopes: () => [],
    async handle({ services, query }) {
      const { database, chains } = services.context;
      const depths = await queueDepths(database);
      const freezes = await activeFreezes(database);
      const shown = [...chains].map(async ([id, chain]) =>
        showChain(chain, depths.get(id) ?? 0, await isRecovering(database, id), freezes),
      );
      return ok(pageFromAll('chains', await Promise.all(shown), query));
    },
  }),
];
