import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Screener, ScreeningSubject } from '../../src/core/screening.ts';
import { screen } from '../../src/policy/actions/screen.ts';
import { type LocalChainalysis, startChainalysis } from '../../src/sandbox/chainalysis.ts';
import {
  jsonReply,
  type LocalReply,
  type LocalRequest,
  serveWithFaults,
} from '../../src/sandbox/faults.ts';
import { kyt } from '../../src/screeners/chainalysis/kyt.ts';
import { hook } from '../../src/screeners/hook/plugin.ts';

const common = {
  userId: 'a/b c',
  chain: 'eth',
  asset: 'ETH',
  amount: 1_234_567_890_123_456_789_012n,
  at: 0,
};
const withdrawal = (address: string): ScreeningSubject => ({
  ...common,
  id: address,
  direction: 'withdrawal',
  address,
  memo: null,
});

const screening = (screeners: Record<string, Screener>) => ({
  screeners: Object.entries(screeners).map(([name, screener]) => ({
    name,
    screener,
    chains: ['eth'],
  })),
  blocked: null,
  intervalMs: 0,
});

let local: LocalChainalysis;
beforeAll(async () => {
  local = await startChainalysis();
});
afterAll(() => local.close());

const client = (changes = {}) =>
  kyt(
    {
      ...local.config,
      networks: { eth: 'Ethereum' },
      assets: {},
      hitLevel: 'HIGH',
      timeout: 30_000,
      ...changes,
    },
    [],
  );

async function twice(subject: ScreeningSubject) {
  const first = await screen(screening({ kyt: client() }), subject);
  expect(first).toMatchObject({ verdict: 'pending', outage: null });
  return screen(screening({ kyt: client() }), subject, first.progress);
}

async function startHook(answer: (request: LocalRequest) => LocalReply, timeout = 30_000) {
  const endpoint = await serveWithFaults({
    kindOf: () => 'read',
    answer: async (request) => answer(request),
  });
  onTestFinished(endpoint.close);
  const screener = await hook.open(
    { url: `${endpoint.url}/secret-path`, token: 'hook-token', timeout },
    [],
  );
  return { screener, faults: endpoint.faults };
}

test.each([
  ['MEDIUM', 'clear'],
  ['HIGH', 'hit'],
  ['SEVERE', 'hit'],
  ['UNHEARD_OF', 'hit'],
])(
  'with Chainalysis at HIGH, a %s alert is %s, once it has been processed',
  async (alertLevel, verdict) => {
    local.flag(alertLevel, { alertLevel });
    expect((await twice(withdrawal(alertLevel))).verdict).toBe(verdict);
  },
);

test.each(['a/b c', '..'])('Chainalysis gets the exact amount, for the user %j', async (userId) => {
  const { progress } = await twice({ ...withdrawal('0xabc'), userId });
  const registration = local.registrations.get(progress.kyt?.ticket ?? '');
  expect(registration?.userId).toContain(userId);
  expect(registration?.body).toContain('"assetAmount":1234.567890123456789012}');
});

test('Chainalysis screens a deposit by its transaction', async () => {
  local.flag('0xfeed');
  const deposit = {
    direction: 'deposit',
    address: null,
    txHash: '0xfeed',
    recipient: '0xours',
  } as const;
  expect(await twice({ ...common, id: 'd', ...deposit })).toMatchObject({
    hits: [{ screener: 'kyt', details: { alerts: [{ alertLevel: 'SEVERE' }] } }],
  });
});

test('a wrong Chainalysis key is an outage that does not repeat it', async () => {
  expect(await screen(screening({ kyt: client({ apiKey: 'wrong' }) }), withdrawal('0x1'))).toEqual({
    verdict: 'pending',
    progress: {},
    outage: {
      code: 'screening_unavailable',
      message: 'kyt: The screener answered with status 403',
    },
  });
});

test('what Chainalysis refuses waits for a mended config, and after an hour for approvers', async () => {
  const misnamed = screening({ kyt: client({ networks: { eth: 'Etherium' } }) });
  const message = expect.stringContaining('refuses to screen "ETH" on "Etherium"');
  expect(await screen(misnamed, { ...withdrawal('0x5'), at: Date.now() })).toMatchObject({
    verdict: 'pending',
    outage: { message },
  });
  expect(await screen(misnamed, withdrawal('0x5'))).toMatchObject({
    verdict: 'hit',
    hits: [{ details: { notScreened: message } }],
  });
});

test('the hook is asked until it decides, and then left alone while others are awaited', async () => {
  const requests: LocalRequest[] = [];
  const fraud = await startHook((request) =>
    jsonReply(
      requests.push(request) === 1 ? { verdict: 'pending' } : { verdict: 'hit', details: 'mule\0' },
    ),
  );
  let up = false;
  const other = await startHook(() => jsonReply({ verdict: 'clear' }, up ? 200 : 500));
  const both = screening({ fraud: fraud.screener, other: other.screener });
  let progress = {};
  for (let round = 0; round < 3; round++) {
    const screened = await screen(both, withdrawal('0x2'), progress);
    expect(screened.verdict).toBe('pending');
    progress = screened.progress;
  }
  up = true;
  expect(await screen(both, withdrawal('0x2'), progress)).toMatchObject({
    hits: [{ screener: 'fraud', details: { details: 'mule\uFFFD' } }],
  });
  expect(requests).toHaveLength(2);
  expect(requests[0]?.headers.authorization).toBe('Bearer hook-token');
  expect(JSON.parse(String(requests[0]?.body))).toEqual({
    id: '0x2',
    direction: 'withdrawal',
    userId: 'a/b c',
    chain: 'eth',
    asset: 'ETH',
    amount: '1234.567890123456789012',
    address: '0x2',
    memo: null,
    createdAt: '1970-01-01T00:00:00.000Z',
  });
});

test.each<[string, LocalReply]>([
  ['status 302', { status: 302, headers: { location: '/elsewhere' }, body: '' }],
  ['cannot be read', { status: 200, body: '<html>Maintenance</html>' }],
  ['cannot be read', { status: 204, body: '' }],
  ['no valid verdict', jsonReply({ verdict: 'ok' })],
  ['256 KiB', jsonReply({ verdict: 'clear', details: 'x'.repeat(300_000) })],
])('a hook whose reply has a fault (%s) passes nothing', async (cause, reply) => {
  const { screener } = await startHook(({ path }) =>
    path === '/elsewhere' ? jsonReply({ verdict: 'clear' }) : reply,
  );
  const screened = await screen(screening({ screener }), withdrawal('0x3'));
  expect(screened).toMatchObject({
    verdict: 'pending',
    outage: { message: expect.stringContaining(cause) },
  });
  expect(JSON.stringify(screened)).not.toMatch(/secret-path|hook-token/);
});

test('a hook that is slow passes nothing', async () => {
  const { screener, faults } = await startHook(() => jsonReply({ verdict: 'clear' }), 20);
  faults.choose = () => ({ kind: 'delay', ms: 5000 });
  expect(await screen(screening({ screener }), withdrawal('0x4'))).toMatchObject({
    outage: { message: 'screener: The screener did not answer within 20 ms' },
  });
});
