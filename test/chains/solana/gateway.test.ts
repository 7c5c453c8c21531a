import { expect, onTestFinished, test } from 'vitest';
import { parseAmount, sum } from '../../../src/core/amount.ts';
import { startSolana } from '../../../src/sandbox/solana/index.ts';
import { depositsAt, TIMEOUT_MS } from '../../deposits/scene.ts';
import { success } from '../../support/api.ts';
import { eventually } from '../../support/eventually.ts';
import { fundedChain } from '../../support/funded-chain.ts';
import { createDatabase, runGateway } from '../../support/gateway.ts';
import { freeze, SOL } from './scene.ts';

async function start(settings: object) {
  const local = await startSolana();
  const database = await createDatabase('embedded');
  onTestFinished(local.close);
  onTestFinished(database.remove);
  const pool = { wallets: 1, coin: SOL, token: 100_000_000n };
  const { wallets, config } = await fundedChain(local, pool, settings);
  const chains = { solana: config };
  const { api, stop } = await runGateway({ database: database.setting, chains, deposits: {} });
  onTestFinished(stop);
  return { local, api, wallet: wallets[0] };
}

test('a batch that fails is paid again less its culprit, and the shares add up to both fees', {
  timeout: TIMEOUT_MS,
}, async () => {
  const { local, api, wallet } = await start({ batch: {}, minPriorityFee: '1234' });
  const [twice, frozen, ...others] = Array.from({ length: 5 }, () => local.newAddress());
  for (const to of [twice, frozen, ...others]) await local.fund(to, 'USDC', 0n);
  await api.credit('alice', 'USDC', '100');
  const lane = { params: { path: { id: 'solana:hot-1' } }, body: {} };
  await eventually(async () => (await api.lane('solana:hot-1')).lastReconciledAt);
  await success(api.as('operator').POST('/v1/lanes/{id}/pause', lane));
  const ids: string[] = [];
  for (const address of [twice, frozen, ...others, twice]) {
    const order = { userId: 'alice', chain: 'solana', asset: 'USDC', amount: '1' };
    ids.push((await api.withdraw({ ...order, destination: { address } })).id);
  }

  // The account is frozen after the simulation, so only the chain finds it.
  local.hold(true);
  await success(api.as('operator').POST('/v1/lanes/{id}/resume', lane));
  const sent = await Promise.all(ids.map((id) => api.until(id, 'BROADCASTED')));
  expect(new Set(sent.map(({ txHash }) => txHash)).size).toBe(2);
  freeze(local, local.faucet.tokenAccount(frozen, 'USDC'));
  local.hold(false);

  const ended = await Promise.all(ids.map((id) => api.ended(id)));
  expect(ended.map(({ outcome }) => outcome).join()).toBe('paid,not_paid,paid,paid,paid,paid');
  const received = [twice, frozen, ...others].map((to) => local.balanceOf(to, 'USDC'));
  expect(await Promise.all(received)).toEqual([2n, 0n, 1n, 1n, 1n].map((n) => n * 1_000_000n));
  expect(ended[0].txHash).not.toBe(ended[5].txHash);
  const shares = ended.map(({ networkFee }) => parseAmount(networkFee.amount));
  expect(sum(shares)).toBe((SOL - (await local.balanceOf(wallet.address, 'SOL'))) * 10n ** 9n);
  expect((await api.reconcile()).findings).toEqual([]);
});

test('a deposit shows from its first block, and is void if a fork removes it', {
  timeout: TIMEOUT_MS,
}, async () => {
  const { local, api } = await start({});
  const { ledger } = local;
  const deposits = depositsAt(api);
  const [payer, to] = [await local.newWallet(), local.newAddress()];
  await local.fund(payer.address, 'SOL', 10n * SOL);
  await success(deposits.register({ chain: 'solana', address: to, userId: 'bob' }));

  local.halt(true);
  const pay = async (units: bigint) => {
    const paying = local.pay(payer, { to, symbol: 'SOL', units });
    local.advance(1);
    return paying;
  };
  const [kept, removed] = [await pay(SOL), await pay(2n * SOL)];
  local.advance(1);
  await deposits.found(kept, 'CONFIRMING');
  await deposits.found(removed, 'CONFIRMING');
  ledger.reorg(ledger.landed(removed).height);
  local.halt(false);
  await deposits.found(kept, 'CREDITED');
  await deposits.found(removed, 'VOID');
  expect(await api.balance('bob', 'SOL')).toMatchObject({ available: '1' });
});
