import { expect, test } from 'vitest';
import { WaitingBudget } from './waiting.ts';

const payment = (id: string, symbol = 'A') => ({
  withdrawalId: id,
  reference: id,
  asset: { symbol },
});

/** Ten lanes that have waited for a minute, and so have used up their turns. Returns the first. */
async function crowded(retry: string) {
  let now = 0;
  const budget = new WaitingBudget(1000, { now: () => now });
  const state = { progress: 'pending', calls: [] as string[] };
  const note = (call: string, answer) => {
    state.calls.push(call);
    return answer;
  };
  const lanes = Array.from({ length: 10 }, (_, index) =>
    budget.pace({
      address: `${index}`,
      balances: async () => note('balances', {}),
      history: async () => ({}),
      observe: async () => [{ progress: state.progress }],
      send: async (slots) => slots.map(() => note('send', { result: 'sent' })),
      prepare: async (payments) =>
        note('prepare', {
          drafts: [],
          refusals: payments.map(({ withdrawalId }) => ({ withdrawalId, retry })),
        }),
    }),
  );
  const resent = (key: string) => ({ attempts: [{ key, lastSend: { result: 'unknown', at: 0 } }] });
  for (; now < 60_000; now += 1000) {
    for (const lane of lanes) {
      await Promise.all([
        lane.balances('spendable'),
        lane.prepare([payment('old')]),
        lane.send([resent(lane.address)]),
      ]);
    }
  }
  now -= 1000;
  const callsIn = async (work: () => Promise<unknown>) => {
    state.calls = [];
    await work();
    return state.calls;
  };
  return { lane: lanes[0], state, callsIn, resent };
}

test('a first send is never held back, and a resend that is gets its last answer', async () => {
  const { lane, resent } = await crowded('wait');
  const first = { attempts: [{ key: 'new', lastSend: null }] };
  expect(await lane.send([resent('0'), first])).toEqual([
    { result: 'unknown' },
    { result: 'sent' },
  ]);
});

test('a balance is read again once money may have moved, and a final one always', async () => {
  const { lane, state, callsIn } = await crowded('wait');
  const read = (view = 'spendable') => callsIn(() => lane.balances(view));
  await lane.observe([]);
  expect([await read(), await read('final')]).toEqual([[], ['balances']]);
  await lane.history({});
  expect([await read(), await read()]).toEqual([['balances'], []]);
  state.progress = 'closed';
  await lane.observe([]);
  expect(await read()).toEqual(['balances']);
});

test('a payment that was told to wait holds up no other', async () => {
  const { lane, callsIn } = await crowded('wait');
  expect(await callsIn(() => lane.prepare([payment('old')]))).toEqual([]);
  expect(await callsIn(() => lane.prepare([payment('old'), payment('new')]))).toEqual(['prepare']);
});

test('a busy lane is tried for another asset, and as soon as a slot ends', async () => {
  const { lane, state, callsIn } = await crowded('next');
  expect(await callsIn(() => lane.prepare([payment('new')]))).toEqual([]);
  expect(await callsIn(() => lane.prepare([payment('new', 'B')]))).toEqual(['prepare']);
  state.progress = 'closed';
  await lane.observe([]);
  expect(await callsIn(() => lane.prepare([payment('new')]))).toEqual(['prepare']);
});
