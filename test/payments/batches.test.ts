import { encodeFunctionData, type Hex, parseEther } from 'viem';
import { expect, test } from 'vitest';
import { PAYER } from '../../src/chains/evm/contracts/payer.ts';
import { sum } from '../../src/core/amount.ts';
import { UpgradedToken } from '../../src/sandbox/evm/index.ts';
import { success, type Withdrawal } from '../support/api.ts';
import { backUp } from '../support/backup.ts';
import { eventually } from '../support/eventually.ts';
import { because, prepareSite, type Site } from '../support/site.ts';

/** A gateway whose contract and allowance are in place. */
async function openBatching(batch: object = {}) {
  const site = await prepareSite({ chain: { batch } });
  await site.evm.upgradeToken();
  await site.start();
  await eventually(
    async () => ended(site, await site.withdrawMany(2, { amount: '1' })),
    ([first]) => first?.batchPosition !== null,
  );
  return site;
}

function ended({ api }: Site, withdrawals: Withdrawal[]) {
  return Promise.all(withdrawals.map(({ id }) => api.ended(id)));
}

/** Leaves them in one transaction that is not mined. */
async function pending(site: Site, withdrawals: () => Promise<Withdrawal[]>) {
  site.evm.node.keepsPending = () => true;
  await site.steerLane('pause');
  const made = await withdrawals();
  await site.steerLane('resume');
  const sent = await Promise.all(made.map(({ id }) => site.api.until(id, 'BROADCASTED')));
  expect(new Set(sent.map(({ txHash }) => txHash)).size).toBe(1);
  return sent as [Withdrawal, Withdrawal, ...Withdrawal[]];
}

function mineAll({ evm }: Site) {
  evm.node.keepsPending = () => false;
}

test('each withdrawal shows its place and its share, through a boost and a failure', async () => {
  const site = await openBatching();
  const twin = { to: site.evm.newAddress() };
  const batch = await pending(site, async () => [
    ...(await site.withdrawMany(5)),
    ...(await site.withdrawMany(2, twin)),
  ]);
  const [barred] = batch;
  await site.evm.bar(barred.destination.address);
  site.evm.node.fees = { ...site.evm.node.fees, tip: site.evm.node.fees.tip * 2n + 1n };
  const { txHash } = await success(site.steer('boost', batch[1].id));
  await eventually(() => site.evm.sent.some(({ hash }) => hash === txHash));
  mineAll(site);

  const all = await ended(site, batch);
  expect(all).toMatchObject(
    all.map((_, index) => ({
      status: index === 0 ? 'FAILED_FINAL' : 'FINALIZED',
      batchPosition: { index, size: 7 },
      txHash,
    })),
  );
  const receipt = await site.evm.call<Record<string, Hex>>('eth_getTransactionReceipt', txHash);
  const shares = all.map(({ networkFee }) => parseEther(networkFee?.amount ?? '0'));
  expect(sum(shares)).toBe(BigInt(receipt.gasUsed) * BigInt(receipt.effectiveGasPrice));
  await site.audit();
});

test('a drop ends the withdrawal that it names, even across a restart, and the others are paid', async () => {
  const site = await openBatching();
  const batch = await pending(site, () => site.withdrawMany(4));
  for (const { id } of batch.slice(0, 2)) await success(site.steer('drop', id));
  await success(site.steer('boost', batch[2].id));
  await site.stop();
  await site.start();
  mineAll(site);

  const statuses = (await ended(site, batch)).map(({ status }) => status);
  expect(statuses).toEqual(['DROPPED', 'DROPPED', 'FINALIZED', 'FINALIZED']);
  await site.audit();
});

test('tokens wait for a batch to fill, less any that is cancelled or frozen, and the rest do not', async () => {
  const site = await openBatching();
  await site.stop();
  site.chain.batch = { size: 3, wait: '1h' };
  await site.start();
  const { api } = site;
  const [first, cancelled] = await site.withdrawMany(2);
  for (const order of [{ batch: false }, { asset: 'ETH', amount: '0.1' }]) {
    expect(await site.reach('FINALIZED', order)).toMatchObject({ batchPosition: null });
  }
  expect(await success(site.steer('cancel', cancelled.id))).toMatchObject({ status: 'CANCELLED' });

  await api.credit('bob', 'USDC', '11');
  const body = { userId: 'bob', note: 'under suspicion' };
  const { id: freeze } = await success(api.as('operator').POST('/v1/freezes', { body }));
  const frozen = await api.withdraw({ ...site.order(), userId: 'bob' });
  const batch = await ended(site, [first, ...(await site.withdrawMany(2))]);
  expect(batch.map(({ batchPosition }) => batchPosition?.size)).toEqual([3, 3, 3]);
  expect(await api.withdrawal(frozen.id)).toMatchObject({ reason: { code: 'frozen' } });
  expect([await site.received(frozen), await site.received(cancelled)]).toEqual([0n, 0n]);

  const params = { path: { id: freeze } };
  await success(api.as('operator').POST('/v1/freezes/{id}/lift', { params, body: {} }));
  await ended(site, [frozen, ...(await site.withdrawMany(2))]);
  for (const one of [frozen, ...batch]) expect(await site.received(one)).toBe(10_000_000n);
});

test('a freeze on one item keeps its batch from being boosted, or stored once it is signed', async () => {
  const site = await openBatching();
  const { api, evm } = site;
  const freeze = (userId: string) =>
    success(api.as('operator').POST('/v1/freezes', { body: { userId, note: 'under suspicion' } }));
  const withOneOf = async (userId: string) => {
    await api.credit(userId, 'USDC', '11');
    const first = await site.withdraw();
    return [first, await api.withdraw({ ...site.order(), userId }), await site.withdraw()];
  };

  const sent = await pending(site, () => withOneOf('bob'));
  await freeze('bob');
  expect((await site.steer('boost', sent[0].id)).error?.code).toBe('frozen');
  mineAll(site);
  await ended(site, sent);

  await site.steerLane('pause');
  const [first, frozen, last] = await withOneOf('carol');
  let freezing: Promise<unknown> | undefined;
  // The batch is being simulated, so the router has passed all three and only the gate is left.
  evm.endpoint.quirks.intercept = async ({ method, params }, proceed) => {
    if (method === 'eth_call' && JSON.stringify(params).includes(PAYER.address)) {
      freezing ??= freeze('carol');
      await freezing;
    }
    return proceed();
  };
  await site.steerLane('resume');
  const paid = await ended(site, [first, last]);
  expect(freezing).toBeDefined();
  expect(await site.received(frozen)).toBe(0n);
  expect(paid.map(({ status }) => status)).toEqual(['FINALIZED', 'FINALIZED']);
  expect((await api.until(frozen.id, because('frozen'))).attempts).toEqual([]);
});

test('after a restore, each item of a forgotten batch answers for one withdrawal', async () => {
  const site = await openBatching();
  const { evm } = site;
  await site.steerLane('pause');
  const twin = { to: evm.newAddress() };
  const held = [...(await site.withdrawMany(2, twin)), await site.withdraw()];
  await site.stop();
  const copy = await backUp(`${site.config.database}`);
  await site.start();
  await site.steerLane('resume');
  const [{ txHash, batchPosition }] = await ended(site, held);
  expect(batchPosition?.size).toBe(3);
  await site.stop();
  const sent = evm.sent.length;

  site.config.database = copy;
  await site.start();
  for (const { id } of held) {
    const suspect = await site.api.until(id, because('possibly_paid'));
    const resolve = () => site.resolve('approver', suspect, 'paid', txHash ?? '');
    const { data } = await eventually(resolve, ({ error }) => error?.code !== 'proof_required');
    expect(data).toMatchObject({ status: 'FINALIZED', txHash });
  }
  await site.sync();
  await site.steerLane('resume');
  await site.audit();
  expect(evm.sent).toHaveLength(sent);
});

test('the allowance can be revoked as the manual says, and stays so', async () => {
  const site = await openBatching();
  const { evm, wallet } = site;
  await site.stop();
  site.chain.batch = undefined;
  await site.start();
  await site.steerLane('pause');
  const args = [PAYER.address as Hex, 0n] as const;
  const data = encodeFunctionData({ ...UpgradedToken, functionName: 'approve', args });
  await evm.send(wallet, { to: evm.tokenAddress, data });
  await site.blocksPass();
  await site.sync();
  await site.steerLane('resume');

  const sent = evm.sent.length;
  const paid = await ended(site, await site.withdrawMany(2));
  expect(evm.sent.slice(sent).map(({ hash }) => hash)).toEqual(paid.map(({ txHash }) => txHash));
  await site.audit();
});
