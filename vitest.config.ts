import { defaultExclude, defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { LONG, LONG_FILES } from './test/support/long.ts';

/** Vitest starts the largest files first. These are small and slow, and would end the run alone. */
const SLOW = /test\/(chaos|simulation|conformance|hardhat)\/|dbos|temporal|closed-loop/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((one, other) => rank(one) - rank(other));
  }
}

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    exclude: [...defaultExclude, ...(LONG ? [] : LONG_FILES)],
    sequence: { sequencer: SlowFirst },
    globalSetup: ['test/support/global-setup.ts'],
    testTimeout: 90_000,
    hookTimeout: 90_000,
    // Tests wait on chains and child processes about as long as they compute.
    maxWorkers: 3,
    // A worker loads each SDK once, which takes seconds, and not again for every file.
    isolate: false,
  },
});
