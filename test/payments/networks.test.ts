import { parseEther } from 'viem';
import { describe, expect, test } from 'vitest';
import { OP_FEES } from '../../src/sandbox/evm/node.ts';
import { eventually } from '../support/eventually.ts';
import { because, openSite, prepareSite } from '../support/site.ts';

test('a sequencer that loses one send under load is given the rest in order', async () => {
  const site = await openSite({ evm: { mempool: 'sequencer' }, chain: { window: 8 } });
  const { evm } = site;
  let sends = 0;
  evm.faults.choose = (call) =>
    call === 'send' && ++sends === 3 ? { kind: 'lose-request' } : undefined;
  await site.withdrawMany(30, { amount: '1' });

  await site.expectAllPaid(30);
  expect(sends).toBeGreaterThan(3);
  expect(evm.sent).toHaveLength(30);
});

test('a private relay that forgets a transaction gets it again, and the public node never', async () => {
  const site = await openSite({ evm: { mempool: 'private' } });
  const { evm } = site;
  evm.hold(true);
  const { id } = await site.reach('BROADCASTED');
  for (let round = 0; round < 3; round++) {
    evm.evict();
    await eventually(() => evm.node.pool.all.length);
  }
  evm.hold(false);

  await site.expectAllPaid(1);
  expect(evm.sent).toHaveLength(1);
  expect(evm.endpoint.calls.has('eth_sendRawTransaction')).toBe(false);
  // Sending again is how such a chain is asked, and is no news.
  const statuses = await site.statusesOf(id);
  expect(statuses.slice(statuses.indexOf('BROADCASTED'))).not.toContain('SUBMITTED');
});

test("OP Stack's data fee is reserved in routing and booked from the receipt", async () => {
  // The amount and the most that gas can cost, with nothing for the data fee.
  const site = await openSite({ evm: { opStack: true }, wallets: [{ ETH: '1.000063' }] });
  await site.reach('WAITING_FOR_GAS', { asset: 'ETH', amount: '1' });
  await site.fund('ETH', '0.001');

  const [paid] = await site.expectAllPaid(1);
  const gasCost = 21_000n * 2_000_000_000n;
  expect(parseEther(paid?.networkFee?.amount ?? '0')).toBeGreaterThan(gasCost + OP_FEES.l1Fee);
});

test('a chain with legacy fees is paid and boosted', async () => {
  const site = await openSite({ evm: { legacy: true }, chain: { stuckAfter: '300ms' } });
  site.evm.hold(true);
  await site.reach(({ attempts }) => attempts.length > 1);
  site.evm.hold(false);
  await site.expectAllPaid(1);
});

describe('a wallet with EIP-7702 code', () => {
  test('has one transaction in flight', async () => {
    const site = await prepareSite();
    const { evm } = site;
    await evm.delegate(site.wallet.address);
    await site.start();
    evm.hold(true);
    await site.withdrawMany(3);
    await site.lane({ inFlight: 1 });
    await site.blocksPass();
    expect(evm.sent).toHaveLength(1);

    evm.hold(false);
    await site.expectAllPaid(3);
  });

  test('clears its backlog when the code came without notice', async () => {
    const site = await openSite();
    await site.ready();
    await site.evm.delegate(site.wallet.address);
    await site.withdrawMany(4);
    await site.expectAllPaid(4);
    expect(site.evm.sent).toHaveLength(4);
  });
});

test('a lane that fails its check says why, and so do the withdrawals that wait for it', async () => {
  const site = await prepareSite();
  site.chain.chainId = '5';
  await site.start();
  const { reason } = await site.reach(because('no_lane'));
  const { problem } = await site.api.lane('eth:hot-1');
  expect(await site.api.lane('eth:hot-1')).toMatchObject({ health: 'UNAVAILABLE' });
  expect(reason?.message).toContain(`eth:hot-1: ${problem?.message}`);
});

describe('endpoints', () => {
  async function withTwoEndpoints() {
    const site = await prepareSite();
    const spare = await site.evm.addEndpoint();
    site.chain.rpc = [site.evm.endpoint.url, spare.url];
    await site.start();
    await site.ready();
    return { site, spare };
  }

  test('the second takes over when the first dies in mid-flight', async () => {
    const { site } = await withTwoEndpoints();
    await site.withdrawMany(20, { amount: '1' });
    await eventually(() => site.evm.sent.length);
    site.evm.faults.choose = () => ({ kind: 'lose-reply' });
    await site.expectAllPaid(20);
    expect(site.evm.sent).toHaveLength(20);
  });

  test('one that falls behind causes no finding and no second payment', async () => {
    const { site } = await withTwoEndpoints();
    await site.reach('FINALIZED');
    site.evm.faults.lag = 8;
    await site.withdrawMany(5);
    await site.expectAllPaid(6);
    expect(await site.api.events({ type: 'reconciliation.finding' })).toEqual([]);
  });

  test('with none at all, from the start, withdrawals are held and then paid', async () => {
    const site = await prepareSite();
    site.evm.faults.choose = () => ({ kind: 'refuse', status: 503 });
    await site.start();
    const { id } = await site.withdraw();
    expect((await site.api.reconcile()).findings).toMatchObject([{ code: 'lane_unreachable' }]);
    expect((await fetch(`${site.api.url}/readyz`)).status).toBe(200);
    expect(await site.api.until(id, because('no_lane'))).toMatchObject({ status: 'HELD' });

    site.evm.faults.heal();
    await site.expectAllPaid(1);
    await site.lane({ problem: null });
  });

  test('a lane says that they went down while it was idle, and that they are back', async () => {
    const site = await openSite({ chain: { reconcileInterval: '200ms' } });
    await site.ready();
    site.evm.faults.choose = () => ({ kind: 'refuse', status: 503 });
    await site.lane({ problem: expect.objectContaining({ code: expect.any(String) }) });
    site.evm.faults.heal();
    await site.lane({ problem: null });
  });

  test('an outage that outlasts `stuckAfter` releases nothing and buys no boost', async () => {
    const site = await openSite({ chain: { stuckAfter: '300ms' } });
    const { evm } = site;
    await site.ready();
    evm.faults.choose = (call) => (call === 'send' ? { kind: 'lose-request' } : undefined);
    const { id } = await site.reach('STUCK');
    await site.blocksPass();
    expect((await site.api.withdrawal(id)).attempts).toHaveLength(1);

    evm.faults.heal();
    await site.expectAllPaid(1);
  });
});
