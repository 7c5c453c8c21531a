import { expect, test } from 'vitest';
import { SendWindow } from './send-window.ts';

const payments = Array.from({ length: 512 }, (_, index) => ({ withdrawalId: `${index}` }));

function start(sendsPerSecond: number) {
  const time = { now: 0 };
  const window = new SendWindow({ now: () => time.now });
  const lane = (address: string) => {
    const sender = window.limit({
      address,
      capabilities: () => ({ paymentsPerSlot: 1 }),
      prepare: async (taken) => ({ drafts: taken.map(() => ({ attempts: [] })), refusals: [] }),
      async send(slots) {
        time.now += (1000 * slots.length) / sendsPerSecond;
        return slots.map(() => ({ result: 'sent' }));
      },
    });
    const sign = async () => {
      const { drafts, refusals } = await sender.prepare(payments, { room: 512 });
      expect(refusals.filter(({ retry }) => retry === 'next')).toHaveLength(512 - drafts.length);
      return drafts;
    };
    return { sign, send: sender.send };
  };
  return { time, lane };
}

test.each([
  [15, [64, 64, 64, 64, 64, 64]],
  [5000, [64, 64, 128, 256, 512, 512]],
])('at %i sends a second, a lane signs no more than leaves in seconds', async (rate, expected) => {
  const { sign, send } = start(rate).lane('a');
  const sizes = [];
  while (sizes.length < expected.length) sizes.push((await send(await sign())).length);
  expect(sizes).toEqual(expected);
});

test('lanes share the window, and what one never sends is given back in time', async () => {
  const { time, lane } = start(15);
  const [a, b] = [lane('a'), lane('b')];
  const signed = await a.sign();
  expect(await b.sign()).toEqual([]);
  await a.send(signed);
  expect(await b.sign()).toHaveLength(64);
  expect(await a.sign()).toEqual([]);
  time.now += 31_000;
  expect(await a.sign()).toHaveLength(64);
});
