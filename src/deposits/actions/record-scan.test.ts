import { expect, test, vi } from 'vitest';
import { ScanRecorder } from './record-scan.ts';

test('two transactions of one message are both recorded, and each once', async () => {
  const transaction = vi.fn(async () => ({ result: 'created' }));
  const context = { database: { transaction }, wakeups: { announce() {} } };
  const chain = { settings: { assets: new Map([['COIN', { contract: null }]]) } };
  const recorder = new ScanRecorder(context, { addressesOn: async () => new Set() }, chain);
  const transfer = { txHash: 'h', index: 0, from: 'a', to: 'b', contract: null, units: 5n };
  const transfers = ['first', 'second'].map((canonicalHash) => ({ ...transfer, canonicalHash }));
  await recorder.record({ transfers, spends: [] });
  await recorder.record({ transfers, spends: [] });
  expect(transaction).toHaveBeenCalledTimes(2);
});
