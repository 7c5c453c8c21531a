import { expect, test } from 'vitest';
import { GWEI, NodeError } from '../../src/sandbox/evm/index.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { prepareSite } from '../support/site.ts';

test('on a pruned node a lane opens and pays, and money that leaves is still noticed', async () => {
  const site = await prepareSite({ evm: { finalityDepth: 40 } });
  const { evm } = site;
  evm.endpoint.quirks.stateBlocks = 20;
  await site.start();
  await site.withdrawMany(3);
  await site.expectAllPaid(3);

  await evm.node.cheat('anvil_setBalance', site.wallet.address, '0x1');
  await eventually(
    async () => (await site.api.reconcile()).findings,
    (findings) => findings.some(({ code }) => code === 'wallet_shortfall'),
  );
  await success(site.steerLane('sync', 1, { expectedNonce: 3 }));
  await site.lane({ status: 'ACTIVE' });
});

test('a tip that is refused in unfamiliar words is raised to what blocks paid', async () => {
  const site = await prepareSite({ evm: { blockMs: null }, chain: { stuckAfter: '300ms' } });
  const { evm } = site;
  const other = await evm.newWallet();
  await evm.fund(other.address, 'ETH', 10n ** 18n);
  await evm.node.mine(10);
  Object.assign(evm.node, { fees: { baseFee: GWEI, tip: 25n * GWEI }, suggestedTip: GWEI });
  await evm.send(other, { to: other.address });
  await evm.node.mine();
  evm.node.pool.rules.priceLimit = 25n * GWEI;
  evm.endpoint.quirks.intercept = (_, answer) =>
    answer().catch(() => Promise.reject(new NodeError('not admitted')));
  await site.start();

  const { id } = await site.withdraw();
  await eventually(() => evm.node.pool.all.length);
  expect(evm.sent.slice(1, 3).map(({ tip }) => tip)).toEqual([GWEI, 25n * GWEI]);
  await evm.node.mine(3);
  expect(await site.received(await site.api.until(id, 'FINALIZED'))).toBe(10_000_000n);
});
