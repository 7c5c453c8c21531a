import { nullIfUnanswered } from '../kit/unanswered.ts';
import { culpritOf } from './failure.ts';
import { encodeUnsigned } from './message.ts';
import type { Queries } from './queries.ts';
import { build, type Plan } from './transaction.ts';

/**
 * One failure fails a whole transaction, so a batch is simulated unsigned, and each payment that
 * would fail it is given a transaction of its own. That one's result on chain then decides it: a
 * simulation is no proof, and for the same reason a batch that cannot be simulated goes as it is.
 */
export async function separateFailures(queries: Queries, plan: Plan): Promise<Plan[]> {
  if (plan.items.length === 1) return [plan];
  const message = build(plan);
  const bytes = encodeUnsigned(message, plan.blockhash);
  const err = await queries.simulate(bytes).catch(nullIfUnanswered);
  if (err === null) return [plan];

  const reference = culpritOf(err, message);
  const culprit = plan.items.find(({ payment }) => payment.reference === reference);
  if (!culprit) return plan.items.map((item) => ({ ...plan, items: [item] }));
  const others = { ...plan, items: plan.items.filter((item) => item !== culprit) };
  // The culprit comes first, or a full window would put it off for ever.
  return [{ ...plan, items: [culprit] }, ...(await separateFailures(queries, others))];
}
