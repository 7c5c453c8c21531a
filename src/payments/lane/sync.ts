import type { Reason } from '../../core/errors.ts';
import { recordEvents } from '../../events/queries/events.ts';
import { post } from '../../ledger/queries/postings.ts';
import { acceptUnexplained } from '../queries/unexplained.ts';
import type { Command } from '../rules/command.ts';
import { isExpected, writeOffsOf } from '../rules/reconciliation.ts';
import type { LeasedLane } from './leased-lane.ts';
import type { Reconciled } from './reconcile.ts';

/** An operator accepts what was unexplained, and the lane goes on from where the chain is. */
export async function sync(
  lane: LeasedLane,
  { nonces, shortfalls }: Reconciled,
  { expectedNonce, expectedWriteOff, actor, note }: Command & { type: 'sync' },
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
  const writtenOff = writeOffsOf(shortfalls);
  if (expectedWriteOff && !isExpected(shortfalls, expectedWriteOff)) {
    const amounts = writtenOff.map(({ amount, asset }) => `${amount} ${asset}`).join(' and ');
    return { code: 'write_off_changed', message: `A sync would now write off ${amounts}` };
  }

  await lane.commit(false, async (tx) => {
    await post(tx, shortfalls, lane.now);
    await acceptUnexplained(tx, id);
    await recordEvents(
      tx,
      [{ type: 'lane.synced', actor, note, data: { id: label, expectedNonce, writtenOff } }],
      lane.now,
    );
    return {
      state: {
        unreconciled: false,
        shortfalls: [],
        nextNonce: nonces && Math.max(nonces.latest, nextNonce ?? 0),
      },
    };
  });
  return undefined;
}
