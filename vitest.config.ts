import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    globalSetup: ['test/support/global-setup.ts'],
    testTimeout: 90_000,
    hookTimeout: 90_000,
    // Tests wait on chains and child processes about as long as they compute.
    maxWorkers: 3,
    // A worker loads each SDK once, which takes seconds, and not again for every file.
    isolate: false,
  },
});
