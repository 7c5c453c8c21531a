import { expect, test } from 'vitest';
import type { ChainReader, Scan } from '../../../src/core/chain.ts';
import { watching } from '../../support/watched.ts';
import { startScene } from './scene.ts';

async function start(config = {}) {
  const scene = await startScene({ config });
  const { reader, settings } = scene.driver.chain;
  return { ...scene, reader: reader as Required<ChainReader>, coin: settings.coin };
}

test('a receipt passes through every state, and back on a reorg', async () => {
  const { local, wallet, reader, coin, mine, node } = await start({ finality: '2' });
  const recipient = local.newAddress();
  const txHash = await local.pay(wallet, { to: recipient, symbol: 'ETH', units: 5n });
  const read = () => reader.receipt({ txHash, recipient, asset: coin });
  expect(await read()).toEqual({ state: 'pending' });
  await mine();
  await node.reorg(node.head);
  expect(await read()).toEqual({ state: 'unseen' });

  await node.alone(() => node.accept(local.sent[0].raw));
  for (const state of ['included', 'confirmed', 'final']) {
    await mine();
    expect(await read()).toMatchObject({
      state,
      feePayer: wallet.address,
      nonce: 0,
      transfers: [{ from: wallet.address, to: recipient, units: 5n, index: 0 }],
    });
  }
});

test("a contract wallet's internal payment counts only on that wallet's word", async () => {
  const { local, wallet, reader, coin, mine } = await start();
  const [source, recipient] = [await local.newContractWallet(), local.newAddress()];
  await local.fund(source, 'ETH', 100n);
  const payment = { to: recipient, symbol: 'ETH', units: 60n };
  const txHash = await local.payThrough(source, wallet, payment);
  const overdrawn = await local.payThrough(source, wallet, payment);
  await mine(3);

  const query = { txHash, recipient, asset: coin };
  expect(await reader.receipt({ ...query, source })).toMatchObject({
    feePayer: wallet.address,
    transfers: [{ from: source, to: recipient, contract: null, units: 60n }],
  });
  for (const other of [undefined, local.newAddress()]) {
    expect(await reader.receipt({ ...query, source: other })).toHaveProperty('transfers', []);
  }
  expect(await reader.receipt({ ...query, source, txHash: overdrawn })).toMatchObject({
    succeeded: false,
    transfers: [],
  });
  expect([await reader.isContract(source), await reader.isContract(recipient)]).toEqual([
    true,
    false,
  ]);
});

test('a scan finds final transfers to watched addresses, numbered as receipts are', async () => {
  const { local, wallet, reader, mine, node, driver } = await start();
  const to = local.newAddress();
  const watched = watching([to]);
  let { cursor } = await reader.scan({ cursor: null, watched });
  const scanAll = async () => {
    const found: Scan['transfers'] = [];
    for (let more = true; more; ) {
      const page = await reader.scan({ cursor, watched });
      found.push(...page.transfers.filter(({ confirmed }) => confirmed));
      ({ cursor, more } = page);
    }
    return found;
  };

  await local.setTokenHabit('takes-fee');
  node.stallFinality(true);
  await local.pay(wallet, { to: local.newAddress(), symbol: 'USDC', units: 100n });
  const token = await local.pay(wallet, { to, symbol: 'USDC', units: 100n });
  await mine(12);
  const coin = await local.pay(wallet, { to, symbol: 'ETH', units: 3n });
  await mine(3);
  expect(await scanAll()).toEqual([]);

  node.stallFinality(false);
  await mine();
  const found = await scanAll();
  expect(found).toMatchObject([
    { txHash: token, from: wallet.address, contract: local.tokenAddress, units: 98n, index: 2 },
    { txHash: coin, contract: null, units: 3n, index: 0 },
  ]);
  for (const { txHash, height, confirmed: _, ...transfer } of found) {
    const asset = driver.chain.settings.assets.get(transfer.contract ? 'USDC' : 'ETH');
    const receipt = asset && (await reader.receipt({ txHash, recipient: to, asset }));
    expect(receipt).toMatchObject({ height, transfers: [transfer] });
  }
  expect(await scanAll()).toEqual([]);
});
