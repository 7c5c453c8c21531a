import { expect, test } from 'vitest';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { prepareSite, RICH, refusal, type Site, unitsOf } from '../support/site.ts';

const solvencyOf = async ({ api }: Site) => {
  const { data } = await success(api.as('viewer').GET('/v1/reports/solvency'));
  return data.find(({ asset }) => asset === 'USDC');
};

test('an operator moves stated amounts, once each, and they stay on the books', async () => {
  const site = await prepareSite({
    wallets: [RICH, RICH],
    config: { solvency: { assets: { USDC: { minimumCover: '0.5' } } } },
  });
  const cold = site.evm.newAddress();
  Object.assign(site.chain.wallets['hot-1'], { cold });
  await site.start();
  await site.ready();
  const { api, evm } = site;
  const send = (changes = {}, key = 'operator') => {
    const body = {
      requestId: 'a',
      from: 'eth:hot-1',
      to: 'eth:hot-2',
      asset: 'USDC',
      amount: '100.5',
      ...changes,
    };
    return api.as(key).POST('/v1/transfers', { body });
  };
  await eventually(
    async () => (await api.reconcile()) && solvencyOf(site),
    (usdc) => usdc?.reserves.hot === '2000',
  );

  const [first, again] = await Promise.all([success(send()), success(send())]);
  expect(again.id).toBe(first.id);
  expect(await api.ended(first.id)).toMatchObject({
    kind: 'rebalance',
    outcome: 'paid',
    lane: 'eth:hot-1',
  });
  expect((await solvencyOf(site))?.reserves).toMatchObject({
    hot: '1899.5',
    inTransit: '100.5',
    total: '2000',
  });
  expect((await send({ amount: '100.50' })).response.status).toBe(200);

  const toCold = await success(send({ requestId: 'b', to: 'cold', amount: '200' }));
  expect(await api.ended(toCold.id)).toMatchObject({ kind: 'skim', outcome: 'paid' });
  expect(await evm.balanceOf(cold, 'USDC')).toBe(unitsOf('200', 'USDC'));
  expect(await evm.balanceOf(site.wallets[1].address, 'USDC')).toBe(unitsOf('1100.5', 'USDC'));

  const refused = (changes: object) => refusal(send({ requestId: 'c', ...changes }));
  expect(await refusal(send({ to: 'cold' }))).toBe('409 request_id_conflict');
  expect(await refusal(send({}, 'service'))).toBe('403 forbidden');
  expect(await refused({ amount: '700' })).toBe('409 insufficient_liquidity');
  expect(await refused({ amount: '0.0000001' })).toBe('400 invalid_amount');
  expect(await refused({ asset: 'DOGE' })).toBe('400 unknown_asset');
  expect(await refused({ to: 'eth:hot-1' })).toBe('400 invalid_request');
  expect(await refused({ to: cold })).toBe('404 not_found');
  expect(await refused({ from: 'eth:hot-2', to: 'cold' })).toBe('409 no_cold_address');
  await success(site.steerLane('pause', 2));
  expect(await refused({})).toBe('409 lane_paused');

  // Alice is owed 5,000.
  await evm.node.mine(evm.node.options.finalityDepth);
  const message =
    'Users are owed 5000 USDC and the house holds 2000: a cover of 0.4, where 0.5 is the minimum';
  expect(await api.reconcile()).toEqual({ ok: false, findings: [{ code: 'low_cover', message }] });
  await evm.fund(cold, 'USDC', unitsOf('500', 'USDC'));
  await eventually(
    () => api.reconcile(),
    ({ ok }) => ok,
  );
  const { reserves, accounts } = await solvencyOf(site);
  expect(reserves).toMatchObject({ hot: '1800', inTransit: '0', cold: '700' });
  expect(accounts.at(-1)).toMatchObject({
    kind: 'cold',
    source: 'chain',
    block: expect.any(Number),
  });
  expect(await api.events({ type: 'cold.changed' })).toMatchObject([
    { data: { before: '200', balance: '700' } },
  ]);
});

test('what is above the ceiling is skimmed once, and not while frozen', async () => {
  const marks = { USDC: { ceiling: '800', keep: '600' } };
  const site = await prepareSite({ config: { treasury: { eth: { marks } } } });
  const cold = site.evm.newAddress();
  Object.assign(site.chain.wallets['hot-1'], { cold });
  await site.start();
  const { api, evm } = site;
  const holds = (amount: string) =>
    eventually(
      () => evm.balanceOf(cold, 'USDC'),
      (units) => units === unitsOf(amount, 'USDC'),
    );
  await holds('400');
  await api.drained();

  await site.fund('USDC', '200');
  await site.blocksPass();
  await holds('400');
  const { id } = await success(
    api.as('operator').POST('/v1/freezes', { body: { note: 'a drill' } }),
  );
  await site.fund('USDC', '1');
  await api.reconcile();
  const skims = async () => (await success(api.as('viewer').GET('/v1/withdrawals'))).data;
  await eventually(skims, ([newest]) => newest?.reason?.code === 'frozen');
  await success(api.as('operator').POST('/v1/freezes/{id}/lift', { params: { path: { id } } }));
  await holds('601');
  await api.drained();
  await site.blocksPass();
  expect((await skims()).map(({ kind, amount }) => `${kind} ${amount}`)).toEqual([
    'skim 201',
    'skim 400',
  ]);
  expect(await api.events({ type: 'cold.changed' })).toEqual([]);
});
