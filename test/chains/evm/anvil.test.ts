import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';

test.skipIf(process.platform === 'win32')('anvil ends when its parent is killed', async () => {
  const module = new URL('../../../src/sandbox/evm/anvil.ts', import.meta.url);
  const script = `import('${module}').then((m) => m.startAnvil()).then((a) => console.log(a.url))`;
  const parent = spawn(process.execPath, ['--import', 'tsx', '-e', script]);
  const url = String(await once(parent.stdout, 'data')).trim();
  const answers = () => fetch(url).then(Boolean, () => false);
  const alive = await answers();
  parent.kill('SIGKILL');
  expect(alive).toBe(true);
  await expect.poll(answers, { timeout: 20_000 }).toBe(false);
});
