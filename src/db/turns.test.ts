import { expect, onTestFinished, test, vi } from 'vitest';
import { Turns } from './turns.ts';

test('blocked work holds the rest up for one turn, and they then go one at a time', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const turns = new Turns(1, 250);
  const started: (() => void)[] = [];
  for (let count = 0; count < 4; count++) {
    void turns.take(() => new Promise<void>((finish) => started.push(finish)));
  }
  await vi.advanceTimersByTimeAsync(249);
  expect(started).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(started).toHaveLength(2);

  const countAfter = async (finish: () => void) => {
    finish();
    await vi.advanceTimersByTimeAsync(0);
    return started.length;
  };
  expect(await countAfter(started[1])).toBe(3);
  expect(await countAfter(started[0]), 'its place was given up already').toBe(3);
});
