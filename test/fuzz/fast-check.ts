// Stands in for fast-check under `npm run fuzz`: each property gets a new seed, and runs by the clock.
import fc from '../../node_modules/fast-check/lib/fast-check.js';

const interruptAfterTimeLimit = 1000 * Number(process.env.SLUICE_FUZZ_SECONDS ?? 60);

export default {
  ...fc,
  assert: (property, { seed: _, ...parameters } = {}) =>
    fc.assert(property, {
      ...parameters,
      numRuns: Number.MAX_SAFE_INTEGER,
      interruptAfterTimeLimit,
    }),
};
