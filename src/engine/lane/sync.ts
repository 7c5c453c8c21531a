import { formatAmount } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import type { Signoff } from '../../core/event.ts';
import { recordEvents } from '../../store/events.ts';
import { post } from '../../store/postings.ts';
import { acceptUnexplained } from '../../store/unexplained.ts';
import type { HeldLane } from './held-lane.ts';
import type { Reconciled } from './reconcile.ts';

/** An operator accepts what was unexplained, and the lane goes on from where the chain is. */
export async function sync(
  lane: HeldLane,
  { nonces, shortfalls }: Reconciled,
  expectedNonce: number | null,
  signoff: Signoff,
): Promise<Reason | undefined> {
  const { nextNonce, label, id } = lane.state;
  if (nonces && nextNonce !== null) {
    if (expectedNonce !== nonces.latest) {
      return {
        code: 'nonce_mismatch',
        message: `The chain's next nonce is ${nonces.latest}. Give it as expectedNonce`,
      };
    }
    if (nonces.pending > Math.max(nonces.latest, nextNonce)) {
      return {
        code: 'not_settled',
        message: 'A transaction that Sluice has no record of is still pending',
      };
    }
  }
  if (!shortfalls)
    return {
      code: 'not_settled',
      message: 'What was unexplained is not final yet. Try again later',
    };

  await lane.commit(false, async (tx) => {
    await post(tx, shortfalls, lane.now);
    await acceptUnexplained(tx, id);
    const writtenOff = shortfalls.map(({ asset, amount }) => ({
      asset,
      amount: formatAmount(amount),
    }));
    await recordEvents(
      tx,
      [{ type: 'lane.synced', ...signoff, data: { id: label, expectedNonce, writtenOff } }],
      lane.now,
    );
    return {
      state: { unreconciled: false, nextNonce: nonces && Math.max(nonces.latest, nextNonce ?? 0) },
    };
  });
  return undefined;
}
