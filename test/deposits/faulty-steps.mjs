// Loaded into a spawned gateway with --import. It prints each step that runs, and with `?faulty`
// misbehaves by the deposit's user: `halt-STEP` takes the step and never reports back to the
// engine, which is where a kill does most harm, and `break-STEP` throws in its place.
import { STEPS } from '../../dist/deposits/sagas/steps/steps.js';

const faulty = new URL(import.meta.url).searchParams.has('faulty');

for (const [step, take] of Object.entries(STEPS)) {
  STEPS[step] = async (deps, id) => {
    const [{ user }] = await deps.context.database.query(
      'select user_id as user from sagas join deposits on deposits.id = deposit_id where sagas.id = $1',
      [id],
    );
    if (faulty && user === `break-${step}`) throw new TypeError('a bug, with a secret in its text');
    const answer = await take(deps, id);
    console.log(`took ${step} for ${user}`);
    if (faulty && user === `halt-${step}` && answer !== 'pending') {
      console.log(`halted ${step}`);
      await new Promise(() => {});
    }
    return answer;
  };
}
