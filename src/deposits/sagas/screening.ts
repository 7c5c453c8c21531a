import { poll, type Saga } from './saga.ts';

/** Takes a deposit from its first sighting to the user's balance, or to quarantine. */
export async function screeningSaga(saga: Saga): Promise<void> {
  if (saga.resumeAt !== 'screenSource') {
    if ((await poll(saga, 'confirm')) === 'void') return;
  }
  const verdict = await poll(saga, 'screenSource');
  await saga.step(verdict === 'passed' ? 'credit' : 'quarantine');
}
