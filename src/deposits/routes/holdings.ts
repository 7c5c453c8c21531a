import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import {
  amount,
  destination,
  name,
  note,
  orNull,
  reason,
  time,
  timeOf,
} from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { Problem } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { acceptFindings } from '../actions/accept-findings.ts';
import { holdingTotals, listHoldings } from '../queries/holdings.ts';
import type { Holding } from '../rules/holding.ts';
import { UNKNOWN_CHAIN } from '../rules/report.ts';
import { route } from '../services.ts';

const tag = 'Deposits';
const reasonOrNull = z.union([reason, z.null()]);

const schema = z
  .object({
    chain: z.string().meta({ description: "Its network's name, if the config no longer has it." }),
    address: z.string(),
    asset: z.string(),
    amount: amount.meta({ description: 'By the books, whatever its screening.' }),
    clean: amount.nullable().meta({
      description: 'The part that Sluice may collect by itself. Null until it has worked that out.',
    }),
    surplus: amount.meta({ description: 'What the chain last showed beyond the books.' }),
    collectionId: z.string().nullable().meta({ description: 'The withdrawal that collects it.' }),
    obstacle: reasonOrNull.meta({ description: 'Why it is not being collected.' }),
    retryAt: time.nullable(),
    finding: reasonOrNull,
  })
  .meta({ id: 'Holding', description: 'One asset at one deposit address.' });

const totalSchema = z
  .object({
    chain: z.string(),
    asset: z.string(),
    amount,
    obstacles: z.int().meta({ description: 'Addresses that cannot be collected from.' }),
    findings: z.int().meta({ description: 'Addresses that differed from their books.' }),
  })
  .meta({ id: 'HoldingTotal' });

export const addressOnChain = { chain: name, address: destination.shape.address };

export function chainNamed({ chains }: Context, id: string): Chain {
  const chain = chains.get(id);
  if (!chain) throw new Problem(400, UNKNOWN_CHAIN.code, UNKNOWN_CHAIN.message);
  return chain;
}

export function canonicalOn(chain: Chain, address: string): string {
  const parsed = chain.parseAddress(address);
  if ('refused' in parsed) throw new Problem(400, parsed.refused.code, parsed.refused.message);
  return parsed.canonical;
}

function chainOn({ chains }: Context, network: string): string {
  return [...chains.values()].find((one) => one.network === network)?.settings.id ?? network;
}

function showHolding(context: Context, holding: Holding): z.output<typeof schema> {
  const { network, address, asset, collectionId, obstacle, finding } = holding;
  return {
    chain: chainOn(context, network),
    address,
    asset,
    amount: formatAmount(holding.amount),
    clean: orNull(holding.clean, formatAmount),
    surplus: formatAmount(holding.surplus),
    collectionId,
    obstacle,
    retryAt: orNull(holding.retryAt, timeOf),
    finding,
  };
}

export const holdingRoutes = [
  route({
    method: 'get',
    path: '/v1/holdings',
    operationId: 'listHoldings',
    tag,
    summary: 'List what is uncollected, by address and asset',
    access: 'any',
    query: z
      .strictObject({
        chain: name.optional(),
        address: addressOnChain.address.optional().meta({ description: 'Needs `chain`.' }),
        asset: name.optional(),
        needs: z
          .literal('attention')
          .optional()
          .meta({ description: 'Only those with an obstacle or a finding.' }),
        ...paging,
      })
      .refine(({ chain, address }) => chain !== undefined || address === undefined, {
        path: ['address'],
        error: 'needs a chain',
      }),
    replies: { 200: { description: 'A page', schema: pageSchema(schema) } },
    async handle({ services: { context }, query }) {
      const chain = query.chain === undefined ? undefined : chainNamed(context, query.chain);
      const filter = {
        network: chain?.network,
        address: chain && query.address && canonicalOn(chain, query.address),
        asset: query.asset,
        needsAttention: query.needs !== undefined,
      };
      const page = pageQuery('holdings', query);
      const { items, next } = await listHoldings(context.database, filter, page);
      const shown = items.map((holding) => showHolding(context, holding));
      return ok(pageBody('holdings', shown, next));
    },
  }),

  route({
    method: 'get',
    path: '/v1/holdings/totals',
    operationId: 'getHoldingTotals',
    tag,
    summary: 'Sum what is uncollected, by chain and asset',
    access: 'any',
    replies: {
      200: { description: 'By the books', schema: z.object({ data: z.array(totalSchema) }) },
    },
    async handle({ services: { context } }) {
      const data = (await holdingTotals(context.database)).map(
        ({ network, asset, amount, obstacles, findings }): z.output<typeof totalSchema> => ({
          chain: chainOn(context, network),
          asset,
          amount: formatAmount(BigInt(amount)),
          obstacles,
          findings,
        }),
      );
      return ok({ data });
    },
  }),

  route({
    method: 'post',
    path: '/v1/holdings/accept',
    operationId: 'acceptHoldings',
    tag,
    summary: "Close a deposit address's findings",
    description: 'It moves no money. A shortfall was written off when it was found.',
    access: ['operator'],
    body: z.strictObject({ ...addressOnChain, note }),
    replies: {
      200: { description: "The address's holdings", schema: z.object({ data: z.array(schema) }) },
    },
    async handle({ services: { context }, body, caller }) {
      const chain = chainNamed(context, body.chain);
      const signoff = { actor: caller.name, note: body.note };
      const all = await acceptFindings(context, chain, canonicalOn(chain, body.address), signoff);
      return ok({ data: all.map((holding) => showHolding(context, holding)) });
    },
  }),
];
