import { blockOn } from '../core/policy/instant.ts';
import { impound } from '../core/policy/vetting.ts';
import type { Lack } from '../core/routing.ts';
import type { Status } from '../core/status.ts';
import { type Change, defer } from '../core/withdrawal.ts';
import type { Queued } from '../store/queue.ts';
import type { Context } from './context.ts';
import { suspend } from './review.ts';

export const SHORTAGES: Record<Lack, { status: Status; code: string; lacks: string }> = {
  gas: { status: 'WAITING_FOR_GAS', code: 'insufficient_gas', lacks: 'the network fee' },
  liquidity: {
    status: 'WAITING_FOR_LIQUIDITY',
    code: 'insufficient_liquidity',
    lacks: 'the amount',
  },
};

/** What keeps a queued withdrawal from every lane, whatever their funds. */
export function detain({ policy }: Context, queued: Queued, now: number): Change | undefined {
  const { withdrawal, frozen, suspect, userBlocked } = queued;
  if (suspect) return suspend(withdrawal, suspect, now);
  const block = blockOn(policy, withdrawal, userBlocked);
  if (block) return impound(policy, withdrawal, block, now);
  if (!frozen) return undefined;
  const reason = { code: 'frozen', message: 'A freeze covers it. It goes on when that is lifted' };
  return defer(withdrawal, { status: 'HELD', reason, dueAt: withdrawal.dueAt }, now);
}
