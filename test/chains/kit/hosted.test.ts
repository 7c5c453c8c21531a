import { describe, expect, onTestFinished, test } from 'vitest';
import { evm } from '../../../src/chains/evm/plugin.ts';
import { solana } from '../../../src/chains/solana/plugin.ts';
import { sui } from '../../../src/chains/sui/plugin.ts';
import { ton } from '../../../src/chains/ton/plugin.ts';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import { jsonReply, serveWithFaults } from '../../../src/sandbox/faults.ts';
import { startSolana } from '../../../src/sandbox/solana/index.ts';
import { startSui } from '../../../src/sandbox/sui/index.ts';
import { startTon } from '../../../src/sandbox/ton/index.ts';
import { openChain, show, testRuntime } from '../../conformance/open.ts';

describe.each([
  ['evm', evm, startEvm],
  ['solana', solana, startSolana],
  ['ton', ton, startTon],
  ['sui', sui, startSui],
])('a hosted %s endpoint', (_, plugin, start) => {
  async function setUp() {
    const local = await start();
    onTestFinished(() => local.close());
    const runtime = testRuntime();
    const [url] = local.config.rpc as string[];
    const open = async (...rpc: unknown[]) =>
      (await openChain(plugin, { ...local.config, rpc }, runtime)).reader;
    return { local, runtime, url, open };
  }

  test('takes its key in a header, which is never shown, and may compress', async () => {
    const { local, runtime, url, open } = await setUp();
    Object.assign(local.faults.plan, { headers: { 'x-token': 's3cret-k3y' }, gzip: true });
    await (await open({ url, headers: { 'X-Token': 's3cret-k3y' } })).check();

    const reader = await open({ url, headers: { 'X-Token': 'wr0ng-k3y' } });
    const error = await reader.check().catch((thrown) => thrown);
    expect(error.message).toContain('HTTP 401');
    expect(show([error, runtime.lines, reader.endpoints()])).not.toContain('k3y');
  });

  test('that answers 401, 402 or 403 is marked down, and the next is used', async () => {
    const { url, open } = await setUp();
    for (const status of [401, 402, 403]) {
      const refusal = { jsonrpc: '2.0', id: 0, error: { code: -32000, message: 'no' } };
      const answer = async () => jsonReply(refusal, status);
      const unpaid = await serveWithFaults({ kindOf: () => 'read', answer });
      onTestFinished(() => unpaid.close());
      const reader = await open(unpaid.url, url);
      await reader.checkAssets();
      expect(reader.endpoints()).toMatchObject([
        { healthy: false, denied: true },
        { healthy: true, denied: false },
      ]);
    }
  });

  test('that is limited answers every call in the end, stays healthy, and counts them', async () => {
    const { local, url, open } = await setUp();
    const { plan } = local.faults;
    const reader = await open(url);
    plan.callsPerSecond = 15;
    await reader.check();
    await Promise.all(Array.from({ length: 25 }, () => reader.isContract(local.newAddress())));

    const [{ healthy, calls, rateLimited }] = reader.endpoints();
    expect({ healthy, rateLimited }).toEqual({ healthy: true, rateLimited: plan.counts.refused });
    const counted = [...calls.values()].reduce((sum, count) => sum + count);
    expect(counted).toBe(plan.counts.taken + plan.counts.refused);
  });
});
