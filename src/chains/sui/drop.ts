import { reasonOf } from '../../core/errors.ts';
import type { Replacement, ReplaceRequest } from '../../core/sender.ts';
import { audit } from './audit.ts';
import { build } from './build.ts';
import { dropLabel } from './label.ts';
import type { Lane } from './lane.ts';
import { dropOf, planOf } from './plan.ts';
import { overCeiling } from './planner.ts';

const refuse = (code: string, message: string): Replacement => ({ refused: { code, message } });

/** A drop is the only replacement: transfers of owned coins do not compete on price. */
export async function replace(
  { account, network }: Lane,
  { slot, kind, ceiling }: ReplaceRequest,
  signal: AbortSignal,
): Promise<Replacement> {
  const [original, ...later] = slot.attempts;
  if (kind === 'boost') return refuse('not_supported', 'A Sui transaction cannot be boosted');
  if (!original || later.length > 0) return refuse('already_dropping', 'The slot has a drop');
  if (!(await network.recentTerms()).conflictsResolve) {
    return refuse('not_supported', 'On this network a drop could lock its coins for an epoch');
  }
  const plan = dropOf(planOf(slot), account.address);
  if (plan.budget > ceiling) return { refused: overCeiling(plan.budget, ceiling) };

  const bytes = await build(plan, account.address, dropLabel(original.key));
  audit(bytes, { wallet: account.address, payment: null, ceiling, lease: plan });
  try {
    return { attempt: await account.sign(bytes, plan.budget, signal) };
  } catch (error) {
    return { refused: reasonOf(error) };
  }
}
