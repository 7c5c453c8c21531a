import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { 'fast-check': join(import.meta.dirname, 'fast-check.ts') } },
  test: {
    root: join(import.meta.dirname, '../..'),
    include: [
      'test/fuzz/*.test.ts',
      'test/http/addresses.test.ts',
      'test/policy/config.test.ts',
      'src/chains/*/{address,plugin}.test.ts',
      'src/{core/amount,cli/pay/payouts,config/config}.test.ts',
    ],
    testTimeout: 0,
    maxWorkers: 2,
  },
});
