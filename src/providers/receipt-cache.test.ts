import { expect, test } from 'vitest';
import { ReceiptCache } from './receipt-cache.ts';

const queries = Array.from({ length: 1000 }, (_, height) => ({
  txHash: `${height}`,
  recipient: 'alice',
  asset: { symbol: 'ETH' },
}));

function open() {
  const chain = { final: -1, reads: 0, orphan: -1, down: false };
  const book = new ReceiptCache({
    async receipt({ txHash }) {
      const height = Number(txHash);
      chain.reads += 1;
      if (chain.down) throw new Error('down');
      if (height === chain.orphan) return { state: 'unseen' };
      return { state: height <= chain.final ? 'final' : 'included', height };
    },
  });
  async function refresh() {
    chain.reads = 0;
    await book.refresh(queries);
    return queries.map((query) => book.get(query)?.state);
  }
  return { chain, refresh };
}

test('reads little while finality stands still, and all that it has passed', async () => {
  const { chain, refresh } = open();
  await refresh();
  await refresh();
  expect(chain.reads).toBeLessThanOrEqual(32);
  chain.final = 499;
  expect((await refresh()).filter((state) => state === 'final')).toHaveLength(500);
});

test('notices a reorg far above the final block, in turn', async () => {
  const { chain, refresh } = open();
  await refresh();
  chain.orphan = 999;
  for (let round = 0; round < 1000 / 16; round += 1) await refresh();
  expect((await refresh())[999]).toBe('unseen');
});

test('does not pass off an old "unseen" as a fresh one', async () => {
  const { chain, refresh } = open();
  chain.orphan = 7;
  await refresh();
  chain.down = true;
  expect((await refresh())[7]).toBeUndefined();
});
