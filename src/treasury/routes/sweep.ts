import { z } from 'zod';
import { name, withNote } from '../../http/fields.ts';
import { Problem } from '../../http/problem.ts';
import { sendCommand } from '../../payments/actions/send-command.ts';
import { laneInPath, laneParams } from '../../payments/routes/lanes.ts';
import { replyIfNotDone } from '../../payments/views/answer.ts';
import { route } from '../../withdrawals/services.ts';
import { showWithdrawals, withdrawalSchema } from '../../withdrawals/views.ts';
import type { SweepCommand } from '../actions/sweep.ts';
import { openSweeps } from '../queries/transfers.ts';

export const sweepRoute = route({
  method: 'post',
  path: '/v1/lanes/{id}/sweep',
  operationId: 'sweepLane',
  tag: 'Chains and lanes',
  summary: 'Pause a lane, and send what its wallet holds to its cold address',
  description:
    'It works while the lane is paused or frozen. Repeating it sweeps only what is left.',
  access: ['operator'],
  params: laneParams,
  body: withNote.extend({
    assets: z.array(name).min(1).max(100).optional().meta({ description: 'By default, all.' }),
  }),
  replies: {
    202: {
      description: "The lane's open sweeps, one for each asset. None if it is empty",
      schema: z.object({ data: z.array(withdrawalSchema) }),
    },
    404: 'Unknown',
    409: '`no_cold_address` or `in_recovery`',
  },
  async handle(call) {
    const { context } = call.services;
    const { assets = null, note = null } = call.body;
    const lane = await laneInPath(call);
    const known = [...(context.chains.get(lane.chain)?.settings.assets.keys() ?? [])];
    if (assets?.some((symbol) => !known.includes(symbol))) {
      throw new Problem(400, 'unknown_asset', `${lane.chain} has only ${known.join(', ')}`);
    }
    const command = { type: 'sweep', assets, actor: call.caller.name, note } as const;
    const problem = replyIfNotDone(await sendCommand<SweepCommand>(context, lane.id, command));
    if (problem) return problem;
    const data = await showWithdrawals(call, await openSweeps(context.database, lane.id));
    return { status: 202, body: { data } };
  },
});
