import { poll, type Saga } from './saga.ts';

/** Sends a quarantined deposit back, or leaves it in quarantine with the reason why not. */
export async function refundSaga(saga: Saga): Promise<void> {
  const { resumeAt } = saga;
  if (resumeAt === null && (await saga.step('initialise')) === 'refused') return;

  if (resumeAt === null || resumeAt === 'screenDestination') {
    if ((await poll(saga, 'screenDestination')) === 'flagged') {
      await saga.step('refuse');
      return;
    }
    await saga.step('moveAsset');
  }

  // It is pending only while the chain is in recovery, whose end sends no signal.
  if (resumeAt !== 'readOutcome') await poll(saga, 'requestWithdrawal', 'sleep');

  // No timeout ends this wait: a payment that is merely late can still land.
  const outcome = await poll(saga, 'readOutcome');
  await saga.step(outcome === 'paid' ? 'complete' : 'moveBack');
}
