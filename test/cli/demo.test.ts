import { expect, onTestFinished, test } from 'vitest';
import { runDemo, startDemoSandbox } from '../../src/cli/dev/run-demo.ts';
import { quietRuntime } from '../support/cli.ts';
import { createDatabase } from '../support/gateway.ts';

// The command itself is run from the packed tarball, by scripts/check-package.sh.
test('the story is told, and fails if a recipient is paid behind the ledger', async () => {
  const database = await createDatabase('embedded');
  onTestFinished(database.remove);
  const sandbox = await startDemoSandbox(quietRuntime(), database.setting);
  onTestFinished(() => sandbox.cleanup.run());
  const overpaid = sandbox.evm.newAddress();
  await sandbox.evm.fund(overpaid, 'USDC', 1n);
  const addresses = [overpaid, ...Array.from({ length: 9 }, sandbox.evm.newAddress)];
  sandbox.evm.newAddress = () => addresses.shift();

  const lines: string[] = [];
  expect(await runDemo(sandbox, (text) => lines.push(text))).toBe(false);

  const told = lines.join('\n');
  expect(told).toMatch(/hot-2 .* stuck\n.*hot-2 [^\n]* boosted.*hot-2 [^\n]* paid/s);
  expect(told).toMatch(/received for payout-1 +10.000001 +10\n/);
  expect(told).toMatch(/credited .*\n.*collected .*hot-1.*\n.*withdrawn /);
  expect(told).toMatch(/USDC collected +250 +250\n.*received for bob +250 +250\n/);
  expect(lines.filter((line) => line.startsWith('FAILED'))).toEqual([
    'FAILED: USDC received for payout-1 differs.',
  ]);
});
