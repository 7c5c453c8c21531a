import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { success } from '../support/api.ts';
import { backUp } from '../support/backup.ts';
import { eventually } from '../support/eventually.ts';
import { prepareSite, refusal } from '../support/site.ts';
import { depositsAt, newDepositor, payIn, startScreener, TIMEOUT_MS } from './scene.ts';

test('a refund that a backup forgot is not given out again', {
  timeout: TIMEOUT_MS,
}, async () => {
  const site = await prepareSite({ config: { deposits: { pollInterval: '100ms' } } });
  const { evm } = site;
  const depositor = await newDepositor(evm);
  await site.spawn();
  let deposits = depositsAt(site.api);
  const quarantined = async () => {
    const { id } = await success(deposits.report(await payIn(evm, depositor)));
    return (await deposits.until(id, 'QUARANTINED')).id;
  };
  const [refunded, twin] = [await quarantined(), await quarantined()];
  const copy = await backUp(`${site.config.database}`);
  const address = evm.newAddress();
  await success(deposits.refund(refunded, address));
  await deposits.until(refunded, 'REFUNDED');
  const txHash = evm.sent.at(-1)?.hash ?? '';

  await site.stop();
  site.config.database = copy;
  await site.spawn(['--restored']);
  await site.sync();
  deposits = depositsAt(site.api);
  expect(await refusal(deposits.release(refunded, 'bob'))).toBe('409 possibly_refunded');
  expect(await refusal(deposits.refund(refunded, evm.newAddress()))).toBe('409 possibly_refunded');

  const body = { note: 'That refund was of another deposit', userId: 'bob', ruledOut: [txHash] };
  const params = { path: { id: twin } };
  await success(site.api.as('approver').POST('/v1/deposits/{id}/release', { params, body }));

  await success(deposits.refund(refunded, address));
  const { refunds } = await deposits.until(refunded, ({ refunds }) => refunds[0]?.withdrawalId);
  const suspect = await site.api.until(refunds[0]?.withdrawalId ?? '', 'NEEDS_REVIEW');
  await eventually(
    () => site.resolve('approver-2', suspect, 'paid', txHash),
    ({ data }) => data,
  );
  await deposits.until(refunded, 'REFUNDED');
  expect(await evm.balanceOf(address, 'USDC')).toBe(5_000_000n);
  expect(await site.api.balance('bob', 'USDC')).toMatchObject({ available: '5' });
});

test('a refunded deposit that is screened again is not credited', {
  timeout: TIMEOUT_MS,
}, async () => {
  const screener = await startScreener();
  onTestFinished(screener.close);
  const config = { deposits: { pollInterval: '100ms' }, policy: screener.policy };
  const site = await prepareSite({ config });
  const { evm } = site;
  const [depositor, to] = [await newDepositor(evm), evm.newAddress()];
  await site.spawn();
  await site.ready();
  let deposits = depositsAt(site.api);
  await success(deposits.register({ chain: 'eth', address: to, userId: 'bob' }));
  // Stopped, or the copy would hold a lease that is still running when it is restored.
  await site.stop();
  const copy = await backUp(`${site.config.database}`);
  await site.spawn();
  deposits = depositsAt(site.api);
  screener.verdicts.set(depositor.address, 'hit');
  const { id } = await deposits.found((await payIn(evm, depositor, { to })).txHash, 'QUARANTINED');
  await success(deposits.refund(id, evm.newAddress()));
  await deposits.until(id, 'REFUNDED');
  await site.stop();

  // Nobody says that it was restored, and the saga gets to its credit before the lane's check ends.
  screener.verdicts.clear();
  const laneCheck = new EventTarget();
  const mayEnd = once(laneCheck, 'end');
  evm.endpoint.quirks.intercept = async ({ method }, answer) => {
    if (method === 'eth_getTransactionCount') await mayEnd;
    return answer();
  };
  site.chain.rpcTimeout = '5m';
  site.config.database = copy;
  await site.spawn();
  deposits = depositsAt(site.api);
  await eventually(
    () => deposits.list({ userId: 'bob' }),
    ({ length }) => length,
  );
  const waitsFor = async (code: string) => {
    const { status } = await deposits.until(
      id,
      ({ saga }) => saga.endedAt || saga.lastError?.code === code,
    );
    expect(status).toBe('SCREENING');
  };
  await waitsFor('lanes_unchecked');
  laneCheck.dispatchEvent(new Event('end'));
  await waitsFor('in_recovery');
  await site.sync();
  const { status, reason } = await deposits.until(id, ({ saga }) => saga.endedAt);
  expect([status, reason?.code]).toEqual(['QUARANTINED', 'possibly_refunded']);
  expect(await refusal(deposits.release(id))).toBe('409 possibly_refunded');

  // A payment cannot be the refund of a deposit that came after it.
  await deposits.found((await payIn(evm, depositor, { to })).txHash, 'CREDITED');
  expect(await site.api.balance('bob', 'USDC')).toMatchObject({ available: '5' });
});

test('a refund in a backup is not paid once a later one has gone elsewhere', {
  timeout: TIMEOUT_MS,
}, async () => {
  const site = await prepareSite({ config: { deposits: { pollInterval: '100ms' } } });
  const { evm } = site;
  const [mistaken, right] = [evm.newAddress(), evm.newAddress()];
  await site.start();
  await site.ready();
  let deposits = depositsAt(site.api);
  const { id } = await success(deposits.report(await payIn(evm, await newDepositor(evm))));
  await deposits.until(id, 'QUARANTINED');
  await success(site.steerLane('pause'));
  await success(deposits.refund(id, mistaken));
  const { refunds } = await deposits.until(id, ({ refunds }) => refunds[0]?.status === 'SENT');
  const first = refunds[0]?.withdrawalId ?? '';
  const copy = await backUp(`${site.config.database}`);
  await success(site.steer('cancel', first));
  await success(site.steerLane('resume'));
  await deposits.until(id, 'QUARANTINED');
  await success(deposits.refund(id, right));
  await deposits.until(id, 'REFUNDED');

  await site.stop();
  site.config.database = copy;
  await site.start({ restored: true });
  await site.sync();
  await success(site.steerLane('resume'));
  deposits = depositsAt(site.api);
  const suspect = await site.api.until(first, 'NEEDS_REVIEW');
  expect(suspect.reason?.code).toBe('possibly_paid');
  // The approver who ordered it has no say.
  await success(site.resolve('approver-2', suspect, 'not_paid'));
  await success(site.resolve('approver-3', suspect, 'not_paid'));
  await deposits.until(id, 'QUARANTINED');
  expect(await refusal(deposits.release(id, 'bob'))).toBe('409 possibly_refunded');
  expect(await evm.balanceOf(mistaken, 'USDC')).toBe(0n);
  expect(await evm.balanceOf(right, 'USDC')).toBe(5_000_000n);
});
