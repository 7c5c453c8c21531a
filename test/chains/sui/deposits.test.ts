import { Transaction } from '@mysten/sui/transactions';
import { expect, test } from 'vitest';
import { balanceChanges } from '../../../src/sandbox/sui/execute.ts';
import { parseSubmission } from '../../../src/sandbox/sui/submission.ts';
import { Scanning } from '../../support/scanning.ts';
import { setUp } from './scene.ts';

async function watch(options = {}) {
  const scene = await setUp(options);
  const { local, ledger, wallet, driver } = scene;
  const to = local.newAddress();
  const scanning = await Scanning.start(driver.chain, [to]);
  return {
    ...scene,
    to,
    scanning,
    deposit: (symbol: string, units: bigint) => local.pay(wallet, { to, symbol, units }),
    seen: () => scanning.through(ledger.height + 1),
    /** The wallet runs a program of its own. */
    async run(write: (transaction: Transaction) => void) {
      const transaction = new Transaction();
      transaction.setSender(wallet.address);
      transaction.setGasPrice(1000n);
      transaction.setGasBudget(10n ** 8n);
      transaction.setGasPayment([ledger.refAfterWaiting(scene.coins('SUI')[0])]);
      write(transaction);
      return ledger.submit(parseSubmission(await transaction.build()));
    },
  };
}

test.each(['SUI', 'USDC'])('%s is seen once, just as its receipt names it', async (symbol) => {
  const { local, wallet, driver, to, deposit, seen } = await watch();
  const txHash = await deposit(symbol, 5000n);
  await local.pay(wallet, { to: local.newAddress(), symbol, units: 1n });
  const { reader, settings } = driver.chain;
  const asset = settings.assets.get(symbol);
  const { transfers, height } = await reader.receipt({ txHash, recipient: to, asset });
  expect(transfers).toMatchObject([{ from: wallet.address, units: 5000n }]);
  expect(await seen()).toEqual([{ ...transfers[0], txHash, height, confirmed: true }]);
});

test("a contract's payment and an address balance count, a failure and a look-alike do not", async () => {
  const { local, ledger, to, run, seen } = await watch();
  ledger.mint(to, local.typeOf('USDC'), [3n, 4n]);
  ledger.mint(to, local.typeOf('SUI'), [], 9n);
  ledger.mint(to, `${local.newAddress()}::usdc::USDC`, [1000n]);
  const failed = await run((tx) => {
    tx.transferObjects([tx.splitCoins(tx.gas, [5n])], to);
    tx.transferObjects([tx.splitCoins(tx.gas, [10n ** 18n])], to);
  });
  expect(failed.abort).toBeDefined();
  expect(await seen()).toMatchObject([
    { from: null, contract: local.typeOf('USDC'), units: 7n },
    { from: null, contract: null, units: 9n },
  ]);
});

test('a backlog costs a call for each 50 checkpoints, and a crowded one is read whole', async () => {
  const { local, ledger, driver, to, scanning } = await watch();
  for (let count = 0; count < 250; count += 1) ledger.mint(to, local.typeOf('USDC'), [1n]);
  const checkpoints = Number(process.env.SLUICE_SUI_BACKLOG ?? 2000);
  ledger.height += checkpoints;
  ledger.mint(to, local.typeOf('SUI'), [1n]);
  ledger.checkpoint();
  const { height } = ledger;
  let scan = await scanning.step();
  while (scan.more && scan.height < height) scan = await scanning.step();
  const calls = driver.chain.reader.endpoints()[0].calls.get('ListCheckpoints');
  expect(calls).toBeLessThan((height / 50) * 1.1 + 2);
  expect(await scanning.through(height)).toHaveLength(251);
});

test('the cursor waits for a node that lags, or whose index does', async () => {
  const { local, ledger, deposit, scanning, seen, freeze, thaw } = await watch();
  const { quirks } = local.endpoints[0];
  const before = ledger.height;
  freeze(before);
  await deposit('USDC', 5n);
  expect(await scanning.step()).toMatchObject({ transfers: [], height: before });

  thaw();
  quirks.indexedThrough = before;
  const { checkpoint } = ledger.transactions.at(-1);
  await scanning.through(checkpoint - 1);
  expect(await scanning.step()).toMatchObject({ transfers: [], height: checkpoint - 1 });
  quirks.indexedThrough = Infinity;
  expect(await seen()).toMatchObject([{ units: 5n }]);
});

test('a transaction that really changes no balance does not stop the scan', async () => {
  const { ledger, deposit, run, seen, wallet } = await watch();
  // As if a contract had paid its gas back.
  const blank = await run((tx) => tx.transferObjects([tx.gas], wallet.address));
  const [{ before, after }] = blank.objects;
  blank.funds.push({
    address: after.owner,
    type: after.type,
    units: before.balance - after.balance,
  });
  expect(balanceChanges(blank)).toEqual([]);
  ledger.checkpoint();
  await deposit('USDC', 5n);
  expect(await seen()).toMatchObject([{ units: 5n }]);
});

test('pruned checkpoints are read from another endpoint, and never skipped', async () => {
  const { local, ledger, driver, deposit, scanning, seen } = await watch({ endpoints: 2 });
  await deposit('USDC', 5n);
  for (const { quirks } of local.endpoints) quirks.prunedBelow = ledger.height + 1;
  await expect(scanning.step()).rejects.toMatchObject({ code: 'history_unavailable' });
  expect(driver.chain.reader.endpoints().map(({ healthy }) => healthy)).toEqual([true, true]);
  local.endpoints[1].quirks.prunedBelow = 0;
  expect(await seen()).toMatchObject([{ units: 5n }]);
});

test('what leaves an address is spent, and its balance agrees with the scan', async () => {
  const { local, ledger, wallet, driver, to, deposit, scanning, seen } = await watch();
  scanning.addresses.push(wallet.address);
  const before = await local.balanceOf(wallet.address, 'SUI');
  await deposit('USDC', 5n);
  await seen();
  const fee = before - (await local.balanceOf(wallet.address, 'SUI'));
  const contract = local.typeOf('USDC');
  expect(scanning.spends).toMatchObject([
    { address: wallet.address, contract, to, units: 5n },
    { address: wallet.address, contract: null, to: null, units: fee },
  ]);

  const { balances } = driver.chain.reader;
  const [unused, { height }] = [local.newAddress(), ledger];
  const reading = await balances.read([to, unused], height, contract);
  expect(Object.fromEntries(reading.units)).toEqual({ [to]: 5n, [unused]: 0n });
  expect(reading.block.height).toBeGreaterThanOrEqual(height);
  await expect(balances.read([to], height + 10 ** 6)).rejects.toThrow('has reached');
});
