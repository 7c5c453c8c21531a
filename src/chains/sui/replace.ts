import { reasonOf } from '../../core/errors.ts';
import type { Replacement, ReplaceRequest } from '../../core/sender.ts';
import type { Lane } from './lane.ts';
import { overCeiling } from './planner.ts';
import { dropLabel } from './reference.ts';
import { dropOf, planOf } from './slot-data.ts';
import { build } from './transaction.ts';
import { verify } from './verify.ts';

const refuse = (code: string, message: string): Replacement => ({ refused: { code, message } });

/** A drop is the only replacement: transfers of owned coins do not compete on price. */
export async function replace(
  { wallet, terms }: Lane,
  { slot, kind, ceiling }: ReplaceRequest,
  signal: AbortSignal,
): Promise<Replacement> {
  const [original, ...later] = slot.attempts;
  if (kind === 'boost') return refuse('not_supported', 'A Sui transaction cannot be boosted');
  if (!original || later.length > 0) return refuse('already_dropping', 'The slot has a drop');
  if (!(await terms.recent()).conflictsResolve) {
    return refuse('not_supported', 'On this network a drop could lock its coins for an epoch');
  }
  const plan = dropOf(planOf(slot), wallet.address);
  if (plan.budget > ceiling) return { refused: overCeiling(plan.budget, ceiling) };

  const bytes = await build(plan, wallet.address, dropLabel(original.key));
  verify(bytes, { wallet: wallet.address, payment: null, ceiling, lease: plan });
  try {
    return { attempt: await wallet.sign(bytes, plan.budget, signal) };
  } catch (error) {
    return { refused: reasonOf(error) };
  }
}
