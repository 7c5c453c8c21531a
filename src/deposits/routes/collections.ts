import { z } from 'zod';
import type { Chain } from '../../core/chain.ts';
import { name, note, text } from '../../http/fields.ts';
import { Problem, problem } from '../../http/problem.ts';
import type { Reply } from '../../http/reply.ts';
import { type Call, routeWith } from '../../http/route.ts';
import { sendCommand } from '../../payments/actions/send-command.ts';
import { findWithdrawals } from '../../payments/queries/withdrawals.ts';
import { replyIfNotDone } from '../../payments/views/answer.ts';
import type { WithdrawalServices } from '../../withdrawals/services.ts';
import { showWithdrawals, withdrawalSchema } from '../../withdrawals/views.ts';
import {
  type CollectCommand,
  NO_COLLECTOR,
  type RecoverCommand,
} from '../actions/collect-commands.ts';
import type { ChainCollector } from '../actions/collector.ts';
import type { DepositServices } from '../services.ts';
import { requireDeposits } from '../views.ts';
import { addressOnChain, canonicalOn, chainNamed } from './holdings.ts';

type Services = DepositServices & WithdrawalServices;

const route = routeWith<Services>();
const tag = 'Deposits';

const replies = {
  202: {
    description: 'The collections that it began',
    schema: z.object({ data: z.array(withdrawalSchema) }),
  },
  409: '`cannot_collect`, `nothing_to_collect`, `collection_in_progress` or `in_recovery`',
};

function collectorOf(call: Call<Services>, chain: Chain): ChainCollector {
  const collector = requireDeposits(call).collectors.get(chain.settings.id);
  if (!collector) throw new Problem(409, NO_COLLECTOR.code, NO_COLLECTOR.message);
  return collector;
}

async function order(
  call: Call<Services>,
  collector: ChainCollector,
  command: CollectCommand | RecoverCommand,
): Promise<Reply> {
  const { context } = call.services;
  const lane = await collector.lane();
  const answer = await sendCommand<typeof command>(context, lane.id, command);
  const begun = await findWithdrawals(context.database, answer.withdrawalIds ?? []);
  return (
    replyIfNotDone(answer) ?? { status: 202, body: { data: await showWithdrawals(call, begun) } }
  );
}

export const collectionRoutes = [
  route({
    method: 'post',
    path: '/v1/collections',
    operationId: 'orderCollection',
    tag,
    summary: 'Collect all that a deposit address holds, screened or not',
    description:
      'It moves money into the collecting wallet, and changes no deposit: one in quarantine stays there.',
    access: ['approver'],
    body: z.strictObject({
      ...addressOnChain,
      asset: name.optional().meta({ description: 'By default, all.' }),
      note,
    }),
    replies,
    async handle(call) {
      const { asset = null, note } = call.body;
      const chain = chainNamed(call.services.context, call.body.chain);
      const { id, assets } = chain.settings;
      if (asset !== null && !assets.has(asset)) {
        const message = `${id} has only ${[...assets.keys()].join(', ')}`;
        return problem(400, { code: 'unknown_asset', message });
      }
      const address = canonicalOn(chain, call.body.address);
      const command = { type: 'collect', address, asset, actor: call.caller.name, note } as const;
      return order(call, collectorOf(call, chain), command);
    },
  }),

  route({
    method: 'post',
    path: '/v1/collections/recover',
    operationId: 'recoverToken',
    tag,
    summary: 'Move a token that is not configured from a deposit address to the collecting wallet',
    description: "The collection's `asset` is the contract, and its amount is in base units.",
    access: ['operator'],
    body: z.strictObject({ ...addressOnChain, contract: text(256), note }),
    replies,
    async handle(call) {
      const chain = chainNamed(call.services.context, call.body.chain);
      const address = canonicalOn(chain, call.body.address);
      const collector = collectorOf(call, chain);
      const contract = await collector.setup.parseContract(call.body.contract);
      const known = [...chain.settings.assets.values()].find((one) => one.contract === contract);
      if (contract === undefined || known) {
        const message = known
          ? `contract: is ${known.symbol}, which only an approver can have collected`
          : `contract: is not a valid ${chain.settings.family} contract`;
        return problem(400, { code: 'invalid_request', message });
      }
      const signoff = { actor: call.caller.name, note: call.body.note };
      return order(call, collector, { type: 'recover', address, contract, ...signoff });
    },
  }),
];
