import { base58 } from '@scure/base';
import * as spl from '@solana/spl-token';
import { Keypair, PublicKey } from '@solana/web3.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { solana } from '../../../src/chains/solana/plugin.ts';
import { type ScannedTransfer, type Spend, UNTRACED } from '../../../src/core/chain.ts';
import { BackendError } from '../../../src/core/errors.ts';
import { addLookupTable } from '../../../src/sandbox/solana/lookup-table.ts';
import { openChain } from '../../conformance/open.ts';
import { eventually } from '../../support/eventually.ts';
import { watching } from '../../support/watched.ts';
import { openOtherAccount, SOL, STILL, startLane } from './scene.ts';

/** A day is 216,000. */
const BACKLOG = Number(process.env.SLUICE_SOLANA_BACKLOG ?? 600);

/** Plays the watcher for one address. */
async function startScan(options = {}) {
  const lane = await startLane({ ...STILL, ...options });
  const { local, config } = lane;
  const { faucet, ledger } = local;
  faucet.fund(faucet.address.toBase58(), 'USDC', 10n ** 12n);
  local.advance(5);
  const user = await local.newWallet();
  const addresses = [user.address];
  let chain = await openChain(solana, config);
  let { cursor } = await chain.reader.scan({ cursor: null, watched: watching([]) });
  const [given, spends]: [ScannedTransfer[], Spend[]] = [[], []];

  async function step() {
    const scan = await chain.reader.scan({ cursor, watched: watching(addresses) });
    given.push(...scan.transfers);
    spends.push(...scan.spends);
    cursor = scan.cursor;
    return scan;
  }
  const payment = (symbol: string, units: bigint, memo?: string) =>
    faucet.payment(faucet.address, { to: user.address, symbol, units, memo });
  return {
    ...lane,
    user,
    addresses,
    given,
    spends,
    step,
    payment,
    deposit: (units = SOL) => faucet.run(payment('SOL', units)),
    heightOf: (txHash: string) => ledger.landed(txHash).height,
    cursor: () => cursor,
    async restart() {
      chain = await openChain(solana, config);
    },
    /** Makes all that was sent final, and reads up to it. Returns what was confirmed on the way. */
    async finish() {
      const last = ledger.slotOf(ledger.height);
      local.advance(5);
      await eventually(async () => {
        try {
          while ((await step()).more);
        } catch (error) {
          if (!(error instanceof BackendError)) throw error;
        }
        return (cursor as number) >= last;
      });
      return given.filter(({ confirmed }) => confirmed);
    },
  };
}

test('coin and both kinds of token are found as their receipts show them', async () => {
  const mints = { NEW: { token2022: true } };
  const { local, user, driver, payment, finish } = await startScan({ mints });
  const { faucet } = local;
  faucet.fund(faucet.address.toBase58(), 'NEW', 100n);
  faucet.run([...payment('SOL', SOL, 'order 7'), ...payment('USDC', 2n), ...payment('NEW', 3n)]);

  const found = await finish();
  const { reader, settings } = driver.chain;
  expect(found.map(({ units }) => units).sort()).toEqual([SOL, 2n, 3n]);
  for (const { txHash, height, confirmed: _, ...transfer } of found) {
    expect(transfer).toMatchObject({
      from: `${faucet.address}`,
      to: user.address,
      memo: 'order 7',
    });
    const asset = [...settings.assets.values()].find((one) => one.contract === transfer.contract);
    const receipt = await reader.receipt({ txHash, recipient: user.address, asset });
    expect(receipt).toMatchObject({ state: 'final', height, transfers: [transfer] });
  }
});

test('a lookup table, a program, or another token account does not hide a deposit', async () => {
  const { local, user, payment, finish } = await startScan();
  const { faucet, ledger } = local;
  const owner = new PublicKey(user.address);
  const hidden = [owner, faucet.tokenAccount(owner, 'USDC'), faucet.mint('USDC').address];
  const table = addLookupTable(ledger.vm, Keypair.generate().publicKey, hidden);
  const tabled = faucet.run([...payment('SOL', SOL), ...payment('USDC', 1n)], [], [table]);
  expect(ledger.landed(tabled).transaction.message.staticAccountKeys).not.toContainEqual(owner);

  const other = openOtherAccount(local, user.address);
  expect(ledger.landed(other.fund(2n)).addresses).not.toContain(user.address);

  // Tokens sent to the address's token account, as if it were a wallet, are moved by a program.
  const own = faucet.tokenAccount(owner, 'USDC');
  faucet.fund(own.toBase58(), 'USDC', 4n);
  const mint = faucet.mint('USDC').address;
  const nested = faucet.tokenAccount(own, 'USDC');
  const recover = spl.createRecoverNestedInstruction(nested, mint, own, own, mint, owner);
  const keys = Keypair.fromSecretKey(base58.decode(user.key));
  faucet.run([recover], [keys]);

  const rent = ledger.vm.rentMinimum(spl.ACCOUNT_SIZE);
  expect((await finish()).map(({ units }) => units)).toEqual([SOL, 1n, 2n, rent, 4n]);
});

test('a look-alike token, a failed transaction and a stranger give nothing', async () => {
  const { local, user, payment, deposit, finish } = await startScan();
  const { faucet, ledger } = local;
  faucet.addMint('FAKE');
  faucet.fund(faucet.address.toBase58(), 'FAKE', 10n);
  faucet.fund(user.address, 'FAKE', 5n);
  faucet.fund(local.newAddress(), 'USDC', 5n);
  const payer = Keypair.generate();
  faucet.fund(payer.publicKey.toBase58(), 'SOL', 2n * SOL);
  const pay = (symbol) => faucet.payment(payer.publicKey, { to: user.address, symbol, units: SOL });
  ledger.produce(faucet.sign([...pay('SOL'), ...pay('USDC')], payer));
  expect(ledger.block(ledger.height)).toMatchObject([{ err: expect.any(Object) }]);

  const hashes = [deposit(), faucet.run([...payment('SOL', 1n), ...payment('FAKE', 5n)])];
  expect(await finish()).toMatchObject(hashes.map((txHash) => ({ txHash, contract: null })));
});

test('what leaves an address is given with its recipient, and its fee apart', async () => {
  const { local, user, wallet, deposit, spends, finish } = await startScan();
  deposit(3n * SOL);
  local.faucet.fund(user.address, 'USDC', 9n);
  local.hold(true);
  await local.pay(user, { to: wallet.address, symbol: 'SOL', units: SOL });
  const stranger = local.newAddress();
  await local.pay(user, { to: stranger, symbol: 'USDC', units: 4n });
  local.hold(false);
  local.advance(1);
  await finish();

  const rent = local.ledger.vm.rentMinimum(spl.ACCOUNT_SIZE);
  expect(spends.map(({ units, to }) => [units, to])).toEqual([
    [5000n, null],
    [SOL, wallet.address],
    [5000n, null],
    [rent, null],
    [4n, stranger],
  ]);
});

test('a token that leaves an address for nobody is not taken for a fee', async () => {
  const { local, user, deposit, spends, finish } = await startScan();
  const { faucet, ledger } = local;
  deposit(SOL);
  faucet.fund(user.address, 'USDC', 9n);
  const keys = Keypair.fromSecretKey(base58.decode(user.key));
  const account = new PublicKey(faucet.tokenAccount(user.address, 'USDC'));
  const burn = spl.createBurnInstruction(account, faucet.mint('USDC').address, keys.publicKey, 4n);
  ledger.produce(faucet.sign([burn], keys));
  await finish();
  expect(spends.map(({ units, to }) => [units, to])).toEqual([
    [5000n, null],
    [4n, UNTRACED],
  ]);
});

test.each([
  ['finalized', [false, true]],
  ['2', [false, true, true]],
])(
  'with finality %s, a deposit shows early and each block is read once',
  async (finality, marks) => {
    const { local, deposit, given, step, calls } = await startScan({
      finalityBlocks: 8,
      config: { finality },
    });
    await step();
    const methods = calls();
    const txHash = deposit();
    const seenAt: number[] = [];
    for (let block = 1; block <= 20; block += 1) {
      local.advance(1);
      if ((await step()).transfers.length > 0) seenAt.push(block);
    }
    expect(given).toMatchObject(marks.map((confirmed) => ({ txHash, confirmed })));
    expect(seenAt).toEqual(finality === '2' ? [1, 3, 8] : [1, 8]);
    expect(methods.filter((method) => method === 'getBlock')).toHaveLength(21);
    expect(methods).toHaveLength(21 + 2 * 20 + marks.length);
  },
);

test('an address that is registered before finality still gets its deposit', async () => {
  const { local, addresses, step, finish } = await startScan();
  const late = local.newAddress();
  local.faucet.fund(late, 'SOL', SOL);
  local.advance(1);
  await step();
  addresses.push(late);
  expect(await finish()).toMatchObject([{ to: late }]);
});

test('a block that was read on a fork is read again', async () => {
  const { local, deposit, heightOf, step, finish } = await startScan();
  const txHash = deposit();
  local.endpoints[0].quirks.forkedBlocks.add(heightOf(txHash));
  local.advance(1);
  expect((await step()).transfers).toEqual([]);
  expect(await finish()).toMatchObject([{ txHash }]);
});

test.each([
  ['was pruned', (quirks, height) => Object.assign(quirks, { firstBlock: height + 1 })],
  ['was never stored', (quirks, height) => quirks.missingBlocks.add(height)],
  ['has no balances', (quirks, height) => quirks.blocksWithoutMeta.add(height)],
  ['has a transaction that is not shown', (quirks) => Object.assign(quirks, { blind: true })],
])('the cursor waits at a block that %s, until an endpoint has it', async (_, spoil) => {
  const { local, deposit, heightOf, cursor, step, finish } = await startScan({ endpoints: 2 });
  const txHash = deposit();
  local.advance(100);
  for (const { quirks } of local.endpoints) spoil(quirks, heightOf(txHash));
  const results = [];
  while (results.length < 4) results.push(await step().catch((error) => error));
  expect(results.at(-1)).toBeInstanceOf(BackendError);
  expect(cursor()).toBeLessThan(local.ledger.slotOf(heightOf(txHash)));

  const { quirks } = local.endpoints[1];
  Object.assign(quirks, { firstBlock: 0, blind: false });
  quirks.missingBlocks.clear();
  quirks.blocksWithoutMeta.clear();
  expect(await finish()).toMatchObject([{ txHash }]);
});

test(
  'a long backlog is read whole, with 250 deposits in one block',
  async () => {
    const { local, user, wallet, deposit, finish } = await startScan();
    const hashes = [deposit()];
    local.advance(BACKLOG);
    local.hold(true);
    for (let count = 0; count < 250; count += 1) {
      hashes.push(await local.pay(wallet, { to: user.address, symbol: 'SOL', units: 1n }));
    }
    local.hold(false);
    local.advance(1);
    expect((await finish()).map(({ txHash }) => txHash)).toEqual(hashes);
  },
  60_000 + 10 * BACKLOG,
);

test('whatever lags, forks or restarts, no cursor passes a deposit that it has not given', async () => {
  const { local, deposit, heightOf, cursor, given, step, restart, finish } = await startScan();
  const { faults, ledger } = local;
  const turn = fc.record({
    blocks: fc.integer({ min: 0, max: 12 }),
    lags: fc.array(fc.constantFrom(0, 0, 2, 9), { minLength: 1, maxLength: 7 }),
    forks: fc.boolean(),
    restarts: fc.boolean(),
  });
  const hashes: string[] = [];
  for (const { blocks, lags, forks, restarts } of fc.sample(turn, { seed: 1, numRuns: 40 })) {
    hashes.push(deposit());
    if (forks) local.endpoints[0].quirks.forkedBlocks.add(ledger.height);
    local.advance(blocks);
    // Behind a load balancer, each call reaches another node.
    let call = 0;
    faults.choose = () => {
      faults.lag = lags[call++ % lags.length];
      return undefined;
    };
    if (restarts) await restart();
    await step().catch((error) => expect(error).toBeInstanceOf(BackendError));

    const passed = hashes.filter((txHash) => ledger.slotOf(heightOf(txHash)) <= Number(cursor()));
    expect(given.filter((one) => one.confirmed).map(({ txHash }) => txHash)).toEqual(passed);
  }
  faults.heal();
  local.endpoints[0].quirks.rangeLimit = 5;
  expect((await finish()).map(({ txHash }) => txHash)).toEqual(hashes);
});

test('balances are final, count every token account, and are never older than asked', async () => {
  const { local, user, driver, deposit } = await startScan();
  const { balances } = driver.chain.reader;
  const contract = local.faucet.mint('USDC').address.toBase58();
  const empty = local.newAddress();
  deposit();
  local.faucet.fund(user.address, 'USDC', 5n);
  openOtherAccount(local, user.address).fund(2n);
  local.advance(4);
  const height = local.ledger.slotOf(local.ledger.height - 4);
  deposit();

  for (const [asset, units] of [
    [null, SOL],
    [contract, 7n],
  ]) {
    const reading = await balances.read([user.address, empty], height, asset);
    expect([...reading.units]).toEqual([
      [user.address, units],
      [empty, 0n],
    ]);
    expect(reading.block.height).toBeGreaterThanOrEqual(height);
    await expect(balances.read([user.address], height + 9, asset)).rejects.toMatchObject({
      code: 'endpoint_behind',
    });
  }
  await expect(balances.read([empty], 0, empty)).rejects.toMatchObject({ code: 'unknown_token' });
});
