import { describe, expect, test } from 'vitest';
import { PAST_EXPIRY, SOL, startLane } from './scene.ts';

const BY_HAND = { blockMs: 3_600_000 };

const rpcError = (code: number, message: string) =>
  JSON.stringify({ jsonrpc: '2.0', id: 1, error: { code, message } });

/** Refuses the calls that `picks` picks. Returns those that it refused. */
function refuse(local, picks, status: number, body?: string) {
  const refused = [];
  local.faults.choose = (_, request) => {
    const { method, params } = JSON.parse(`${request.body}`);
    if (!picks(method, params)) return undefined;
    refused.push(method);
    return { kind: 'refuse', status, body };
  };
  return refused;
}

describe('a plan that takes five at a time', () => {
  test.each([
    [
      413,
      rpcError(-32615, 'getMultipleAccounts is limited to a 5 range, upgrade from discover plan'),
    ],
    [200, rpcError(-32602, 'Too many inputs provided; max 5')],
    [200, rpcError(-1, 'Zu viele Konten')],
    [200, rpcError(-32000, 'This call is over your quota')],
    [403, undefined],
    [500, '<html>'],
  ])('is learnt from refusal %#, and the reads are split', async (status, body) => {
    const { local, driver, pay, received } = await startLane();
    const isOver = (method, [list]) => /MultipleAccounts|Statuses/.test(method) && list.length > 5;
    const refused = refuse(local, isOver, status, body);
    const burst = async () => {
      const withdrawals = Array.from({ length: 8 }, (_, index) => pay(index % 2 ? 'USDC' : 'SOL'));
      await driver.store();
      expect(driver.queue).toEqual([]);
      await driver.settle();
      for (const one of withdrawals) expect(await received(one)).toBe(one.payment.units);
    };
    await burst();
    refused.length = 0;
    await burst();
    expect(refused).not.toContain('getMultipleAccounts');
    expect(driver.chain.reader.endpoints()).toMatchObject([{ healthy: true }]);
  });

  test('still proves an expiry, and pins the balances of more assets than that', async () => {
    const mints = Object.fromEntries([...'ABCDE'].map((symbol) => [symbol, {}]));
    const { local, driver, pay } = await startLane({ ...BY_HAND, mints });
    local.endpoints[0].quirks.rangeLimit = 5;
    const { units, height } = await driver.sender.balances('final');
    expect([units.size, height]).toEqual([7, local.ledger.slotOf(local.ledger.height - 4)]);

    const withdrawal = pay();
    await driver.stage(withdrawal);
    local.advance(PAST_EXPIRY);
    await driver.watch(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed' });
  });
});

test('a page of history that was cut short without a word is not taken for the last', async () => {
  const { local, wallet, driver } = await startLane();
  await driver.history();
  const id = await local.pay(wallet, { to: local.newAddress(), symbol: 'SOL', units: SOL });
  for (let count = 0; count < 7; count += 1) local.faucet.fund(wallet.address, 'SOL', 1n);
  local.advance(10);
  local.endpoints[0].quirks.signaturesPerPage = 3;
  expect(await driver.history()).toMatchObject([{ id }]);
});

test('a node that cannot search its history still settles, and proves an expiry', async () => {
  const { local, driver, pay } = await startLane();
  const searches = (_, params) => params[1]?.searchTransactionHistory;
  refuse(
    local,
    searches,
    200,
    rpcError(-32019, 'Failed to query long-term storage; please try again'),
  );
  const withdrawal = pay();
  await driver.stage(withdrawal);
  local.advance(PAST_EXPIRY);
  await driver.settle();
  expect(withdrawal).toMatchObject({ outcome: 'paid', slots: [{}, {}] });
});

test('blocks that are refused in unfamiliar words hold up nothing else, and in the end go to review', async () => {
  const { local, driver, pay, glance } = await startLane();
  refuse(local, (method) => method === 'getBlock', 200, rpcError(-31_999, 'Ask our sales team'));
  const expired = pay();
  await driver.stage(expired);
  local.advance(PAST_EXPIRY);
  await glance();
  const next = pay();
  await driver.run(() => next.outcome === 'paid');
  expect(driver.chain.reader.endpoints()).toMatchObject([{ healthy: true }]);

  local.advance(1500);
  await driver.watch(() => expired.verdict !== undefined);
  expect(expired.verdict).toMatchObject({
    kind: 'unclear',
    reason: { code: 'history_unavailable' },
  });
  local.faults.heal();
  await driver.settle();
  expect(expired.outcome).toBe('paid');
});

test('a blockhash from a node of the pool that lags is not signed on', async () => {
  const { local, driver, pay } = await startLane(BY_HAND);
  local.advance(200);
  let asked = 0;
  local.faults.choose = (_, { body }) => {
    local.faults.lag = body.includes('getLatestBlockhash') && asked++ === 0 ? 140 : 0;
    return undefined;
  };
  const { data } = await driver.stage(pay());
  expect(data.lastValidBlockHeight).toBe(local.ledger.height - 1 + 150);
});

test('a retry goes to every endpoint, in case the first loses what it takes', async () => {
  const { local, driver, pay } = await startLane({ ...BY_HAND, endpoints: 2 });
  const withdrawal = pay();
  await driver.stage(withdrawal);
  local.advance(PAST_EXPIRY);
  await driver.watch(() => withdrawal.verdict !== undefined);
  const sent = new Set();
  for (const { url, faults } of local.endpoints) {
    faults.choose = (call) => void (call === 'send' && sent.add(url));
  }
  await driver.send([await driver.stage(withdrawal)]);
  expect(sent.size).toBe(2);
});

test('a burst wider than the endpoint is known to take is signed a part at a time', async () => {
  const { driver, pay } = await startLane({ config: { window: '1024' } });
  for (let count = 0; count < 100; count += 1) pay();
  const { drafts, refusals } = await driver.prepare();
  expect([drafts.length, refusals[0].retry]).toEqual([64, 'next']);
});

test('check says what each endpoint lacks, and what follows', async () => {
  const { local, driver } = await startLane({ ...BY_HAND, endpoints: 2 });
  local.advance(200_000);
  Object.assign(local.endpoints[1].quirks, {
    rangeLimit: 5,
    firstBlock: local.ledger.height - 3000,
  });
  refuse(local, (method) => method === 'getBlock', 200, rpcError(-32011, 'No history'));
  const probes = await driver.chain.reader.probe();
  expect(probes.map(({ need, result, detail }) => `${need} ${result}: ${detail}`)).toEqual([
    'accounts ok: Reads 100 at once',
    expect.stringMatching(/^fees ok/),
    expect.stringMatching(
      /^blocks failure: getBlock failed with code -32011.*cannot prove an expiry/,
    ),
    'history ok: Keeps about 25 hours of transactions',
    expect.stringMatching(/^deposits warning: getBlock failed.*deposits are not seen/),
    expect.stringMatching(/^accounts warning: Reads 5 at once, so Sluice splits/),
    expect.stringMatching(/^fees ok/),
    expect.stringMatching(/^blocks warning: Serves blocks, and lists 5 at once/),
    expect.stringMatching(/^history warning: Keeps about 22 minutes .* restore/),
    expect.stringMatching(/^deposits ok/),
  ]);
});
