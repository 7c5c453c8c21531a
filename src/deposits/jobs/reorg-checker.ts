import type { Chain, ChainReader } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { recordSighting } from '../actions/record.ts';
import { nextVoid } from '../queries/deposits.ts';
import { REORGED } from '../rules/confirmation.ts';
import { checkDeposit } from '../rules/sighting.ts';

const POLLS_PER_LOOK = 20;
const LOOK_FOR_MS = 7 * 86_400_000;

/**
 * Goes round the deposits that a reorg removed, one at a time. "Not found" may have come from a node
 * that was behind, or the transaction may land again, and a scan sees only registered addresses.
 */
export function reorgChecker(context: Context, chain: Chain, reader: ChainReader): Job {
  const { database, clock } = context;
  const { network, settings } = chain;
  let after: string | undefined;
  return {
    name: `deposits:${settings.id}:reorged`,
    alarm: new Alarm(),
    async step() {
      const since = clock.now() - LOOK_FOR_MS;
      const deposit = await nextVoid(database, { network, code: REORGED.code, since, after });
      after = deposit?.id;
      if (deposit) {
        const { txHash, to: recipient, asset, seenBy } = deposit;
        const checked = checkDeposit(deposit, await reader.receipt({ txHash, recipient, asset }));
        const reporter = { name: seenBy[0] ?? 'chain', chain, asset };
        for (const sighting of 'sightings' in checked ? checked.sightings : []) {
          await recordSighting(context, reporter, sighting);
        }
      }
      return POLLS_PER_LOOK * settings.pollIntervalMs;
    },
  };
}
