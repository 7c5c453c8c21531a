import { expect, test } from 'vitest';
import { backUp } from '../gateway/backup.ts';
import { prepareSite, refusal } from '../gateway/site.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { depositsAt, newDepositor, PATIENCE_MS, payIn } from './scene.ts';

test('a refund that a backup forgot is not given out again', { timeout: PATIENCE_MS }, async () => {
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
