import { expect, test } from 'vitest';
import { SOL, startLane } from './scene.ts';

test('deposits are not reported, and a payment is reported once, before it is final', async () => {
  const { local, wallet, driver } = await startLane({ finalityBlocks: 30, blockMs: 3_600_000 });
  await driver.history();
  local.faucet.fund(wallet.address, 'SOL', SOL);
  local.hold(true);
  const to = local.newAddress();
  const id = await local.pay(wallet, { to, symbol: 'USDC', units: 4n, memo: 'by hand' });
  local.hold(false);
  local.advance(2);
  expect(await driver.history()).toMatchObject([
    { id, transfers: [{ from: wallet.address, to, units: 4n, memo: 'by hand', reference: null }] },
  ]);
  expect(await driver.history()).toEqual([]);
  local.advance(40);
  expect(await driver.history()).toEqual([]);
  const floor = local.ledger.slotOf(local.ledger.landed(id).height);
  expect(driver.cursor).toEqual({ floor, read: [] });
});

test('a history that every endpoint has pruned does not pass for an empty one', async () => {
  const { local, wallet, driver } = await startLane({ endpoints: 2, blockMs: 3_600_000 });
  await driver.history();
  local.hold(true);
  const id = await local.pay(wallet, { to: local.newAddress(), symbol: 'SOL', units: SOL });
  local.hold(false);
  local.advance(50);
  for (const { quirks } of local.endpoints) quirks.firstBlock = local.ledger.height - 10;
  const query = { cursor: driver.cursor, nextNonce: null, known: async () => new Set() };
  await expect(driver.sender.history(query)).rejects.toMatchObject({ code: 'history_unavailable' });

  local.endpoints[1].quirks.firstBlock = 0;
  expect(await driver.history()).toMatchObject([{ id }]);
});

test("an idle wallet's history is still read once its last transaction is pruned", async () => {
  const { local, wallet, driver } = await startLane({ blockMs: 3_600_000 });
  const payByHand = async () => {
    local.hold(true);
    const id = await local.pay(wallet, { to: local.newAddress(), symbol: 'SOL', units: SOL });
    local.hold(false);
    local.advance(50);
    return id;
  };
  await driver.history();
  await payByHand();
  expect(await driver.history()).toHaveLength(1);
  const pruned = local.ledger.height;
  local.advance(1600);
  expect(await driver.history()).toEqual([]);

  local.endpoints[0].quirks.firstBlock = pruned;
  const id = await payByHand();
  expect(await driver.history()).toMatchObject([{ id }]);
});

test('a history of many pages is read whole, across endpoints that lag', async () => {
  const { local, wallet, driver } = await startLane({ endpoints: 2, blockMs: 3_600_000 });
  await driver.history();
  const ids = [];
  for (let round = 0; round < 6; round += 1) {
    local.hold(true);
    for (let count = 0; count < 50; count += 1) {
      ids.push(await local.pay(wallet, { to: wallet.address, symbol: 'SOL', units: 1n }));
    }
    local.hold(false);
    local.advance(1);
  }
  local.advance(1);

  const known = async () => new Set();
  const first = await driver.sender.history({ cursor: driver.cursor, nextNonce: null, known });
  expect(first.more).toBe(true);
  local.faults.lag = 7;
  driver.cursor = first.cursor;
  const reported = [...first.unknown, ...(await driver.history())];
  expect(reported.map(({ id }) => id).sort()).toEqual(ids.sort());

  local.faults.heal();
  local.advance(10);
  expect(await driver.history()).toEqual([]);
});

test("a receipt leaves out another wallet's payment, and knows no malformed hash", async () => {
  const { local, wallet, driver } = await startLane();
  const { reader, settings } = driver.chain;
  const recipient = local.newAddress();
  const txHash = await local.pay(wallet, { to: recipient, symbol: 'SOL', units: SOL });
  local.advance(10);
  const query = { txHash, recipient, asset: settings.coin };
  expect(await reader.receipt(query)).toMatchObject({ transfers: [{ units: SOL }] });
  const source = local.newAddress();
  expect(await reader.receipt({ ...query, source })).toMatchObject({ transfers: [] });
  expect(await reader.receipt({ ...query, txHash: '0xabc' })).toEqual({ state: 'unseen' });
});
