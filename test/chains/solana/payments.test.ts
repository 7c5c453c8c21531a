import { AuthorityType, createSetAuthorityInstruction } from '@solana/spl-token';
import { Keypair, PublicKey, SystemProgram, VersionedTransaction } from '@solana/web3.js';
import { describe, expect, test } from 'vitest';
import { formatUnits } from '../../../src/core/amount.ts';
import { priceOf } from '../../../src/sandbox/solana/ledger.ts';
import { SOL, startLane } from './scene.ts';

test('equal payments on one blockhash are different transactions', async () => {
  const { local, driver, pay, received } = await startLane({ blockMs: 3_600_000 });
  const to = local.newAddress();
  const [first] = [pay('SOL', SOL, to), pay('SOL', SOL, to)];
  await driver.step();
  const [one, other] = driver.slots;
  expect(one.data).toEqual(other.data);
  expect(one.attempts[0].key).not.toBe(other.attempts[0].key);
  local.advance(1);
  expect(await received(first)).toBe(2n * SOL);
});

test.each(['0', 'order 7; "ü" 😀', 'x'.repeat(256)])('memo %# arrives as it is', async (memo) => {
  const { local, driver, pay } = await startLane();
  const withdrawals = ['SOL', 'USDC'].map((symbol) => pay(symbol, SOL, local.newAddress(), memo));
  await driver.settle();
  for (const { verdict, payment } of withdrawals) {
    const { asset, destination } = payment;
    const query = { txHash: verdict.txHash, asset, recipient: destination.address };
    expect(await driver.chain.reader.receipt(query)).toMatchObject({
      transfers: [{ memo, from: driver.sender.address, units: SOL }],
    });
  }
});

test('amounts beyond a double are exact', async () => {
  const units = 2n ** 53n + 1n;
  const { driver, pay, received, local, wallet } = await startLane({ lamports: 3n * units });
  const withdrawal = pay('SOL', units);
  await driver.settle();
  expect(withdrawal.outcome).toBe('paid');
  expect(await received(withdrawal)).toBe(units);
  const left = await local.balanceOf(wallet.address, 'SOL');
  expect(left).toBe(2n * units - driver.networkFees());
  expect((await driver.sender.balances('final')).units.get('SOL')).toBe(left);
});

describe('destinations', () => {
  test('a token account, a mint, a program and a data account are refused unsigned', async () => {
    let signatures = 0;
    const { local, wallet, refusal } = await startLane({
      wrapSigner: (signer) => ({ ...signer, sign: async () => new Uint8Array(++signatures) }),
    });
    const { faucet } = local;
    const user = local.newAddress();
    faucet.fund(user, 'USDC', 1n);
    const data = Keypair.generate();
    const account = { newAccountPubkey: data.publicKey, programId: Keypair.generate().publicKey };
    const create = { ...account, fromPubkey: faucet.address, lamports: 1e7, space: 8 };
    faucet.run([SystemProgram.createAccount(create)], [data]);

    const kinds = {
      'a token account': faucet.tokenAccount(user, 'USDC'),
      mint: faucet.mint('USDC').address,
      'a program': 'AddressLookupTab1e1111111111111111111111111',
      'a data account': data.publicKey,
      'the paying wallet': wallet.address,
    };
    for (const [kind, address] of Object.entries(kinds)) {
      for (const symbol of ['SOL', 'USDC']) {
        expect(await refusal(symbol, SOL, String(address))).toEqual({
          retry: 'never',
          code: 'invalid_destination',
          message: expect.stringContaining(kind),
        });
      }
    }
    expect(signatures).toBe(0);
  });

  test('a keyless address takes tokens once it is a vault in use, and not before', async () => {
    const { local, driver, pay, refusal, received } = await startLane();
    const closed = local.faucet.tokenAccount(local.newAddress(), 'USDC').toBase58();
    expect(await refusal('USDC', 5n, closed)).toMatchObject({ code: 'invalid_destination' });

    const program = Keypair.generate().publicKey;
    const vault = PublicKey.findProgramAddressSync([Buffer.from('vault')], program)[0].toBase58();
    pay('SOL', SOL, vault);
    await driver.settle();
    const tokens = pay('USDC', 5n, vault);
    await driver.settle();
    expect(await received(tokens)).toBe(5n);
    expect(await driver.chain.reader.isContract(vault)).toBe(true);
    expect(await driver.chain.reader.isContract(driver.sender.address)).toBe(false);
  });

  test('a token account that was handed to someone else is not paid into', async () => {
    const { local, refusal } = await startLane();
    const user = Keypair.generate();
    const address = user.publicKey.toBase58();
    local.faucet.fund(address, 'USDC', 1n);
    const account = local.faucet.tokenAccount(address, 'USDC');
    const [kind, thief] = [AuthorityType.AccountOwner, Keypair.generate().publicKey];
    local.faucet.run([createSetAuthorityInstruction(account, user.publicKey, kind, thief)], [user]);
    expect((await refusal('USDC', 5n, address))?.message).toContain('another owner');
  });
});

describe('rent', () => {
  test('a new account must get the minimum, and an existing one any amount', async () => {
    const { local, driver, pay, refusal, received } = await startLane();
    const minimum = local.ledger.vm.rentMinimum(0);
    expect(await refusal('SOL', minimum - 1n)).toEqual({
      retry: 'never',
      code: 'below_rent_minimum',
      message: expect.stringContaining(`${formatUnits(minimum, 9)} SOL`),
    });
    const first = pay('SOL', minimum);
    await driver.settle();
    pay('SOL', 1n, first.payment.destination.address);
    await driver.settle();
    expect(await received(first)).toBe(minimum + 1n);
  });

  test('the wallet keeps its own minimum, to the lamport', async () => {
    const options = { lamports: SOL, config: { minPriorityFee: '0' } };
    const { local, wallet, driver, pay, refusal } = await startLane(options);
    const minimum = local.ledger.vm.rentMinimum(0);
    const most = SOL - minimum - 5000n;
    expect(await refusal('SOL', most + 1n)).toMatchObject({
      retry: 'wait',
      message: expect.stringContaining(`rent minimum of ${formatUnits(minimum, 9)} SOL`),
    });
    pay('SOL', most);
    await driver.settle();
    expect(await local.balanceOf(wallet.address, 'SOL')).toBe(minimum);
    expect((await driver.sender.balances('spendable')).units.get('SOL')).toBe(0n);
    expect(await refusal('USDC')).toMatchObject({ retry: 'wait', code: 'insufficient_gas' });
  });

  test('a batch spends the balance once, and a large payment does not block a small one', async () => {
    const { driver, pay } = await startLane({ lamports: 3n * SOL });
    const [first, second, small] = [pay('SOL', 2n * SOL), pay('SOL', 2n * SOL), pay('SOL')];
    const [all, more] = [pay('USDC', 10n ** 12n), pay('USDC', 1n)];
    await driver.store();
    expect([first, second, small, all, more].map(({ slots }) => slots.length)).toEqual([
      1, 0, 1, 1, 0,
    ]);
  });
});

describe('fees', () => {
  test('a payment outbids the market, and waits while that is over the ceiling', async () => {
    const { local, driver, pay, refusal } = await startLane();
    local.ledger.priorityFee = 1e11;
    expect(await refusal()).toMatchObject({ retry: 'wait', code: 'fee_above_ceiling' });

    local.ledger.priorityFee = 2_000_000;
    await driver.restart();
    pay();
    await driver.settle();
    expect(driver.networkFees()).toBe(5000n + 2001n);
  });

  test("the wallet's own bids do not hold the price up", async () => {
    const { local, driver, pay } = await startLane();
    const fee = async () => (await driver.prepare()).drafts[0].attempt.maxFee;
    pay();
    local.ledger.priorityFee = 2_000_000;
    expect(await fee()).toBe(7001n);
    local.ledger.priorityFee = 2_000_001;
    await driver.until(async () => (await fee()) === 5001n);
  });

  async function bidsUntilPaid(options, clearingPrice, feeMoney = SOL) {
    const { local, driver, pay, received } = await startLane({
      blockMs: 3_600_000,
      blockhashBlocks: 10,
      ...options,
    });
    local.ledger.clearingPrice = clearingPrice;
    const withdrawal = pay('SOL', 100n * SOL - local.ledger.vm.rentMinimum(0) - feeMoney);
    await driver.run(async () => {
      if (withdrawal.slots.length === 5) local.ledger.clearingPrice = 0n;
      local.advance(30);
      // Nothing but what is stored may carry the last bid.
      await driver.restart();
      return withdrawal.outcome === 'paid';
    });
    expect(await received(withdrawal)).toBe(withdrawal.payment.units);
    return withdrawal.slots.map(({ attempts: [{ payload }] }) =>
      priceOf(VersionedTransaction.deserialize(Buffer.from(payload, 'base64'))),
    );
  }

  test('under congestion that the node does not report, each new slot bids more', async () => {
    expect(await bidsUntilPaid({}, 700_000n)).toEqual([1000n, 10_000n, 100_000n, 1_000_000n]);
  });

  test('the bid rises from zero, and stops at maxNetworkFee', async () => {
    const config = { minPriorityFee: '0', maxNetworkFee: '0.0000053' };
    expect(await bidsUntilPaid({ config }, 10n ** 9n)).toEqual([
      0n,
      10_000n,
      100_000n,
      300_000n,
      300_000n,
    ]);
  });

  test('the bid stops at what the wallet has left, and the payment still goes', async () => {
    const bids = await bidsUntilPaid({}, 10n ** 9n, 5050n);
    expect(bids).toEqual([1000n, 10_000n, 50_000n, 50_000n, 50_000n]);
  });

  test('minPriorityFee gives way to the ceiling, which counts rent', async () => {
    const config = { minPriorityFee: '1000000000', maxNetworkFee: '0.0001' };
    const { driver, pay, refusal } = await startLane({ config });
    expect(await refusal('USDC')).toMatchObject({ code: 'fee_above_ceiling' });
    pay();
    await driver.settle();
    expect(driver.networkFees()).toBe(100_000n);
  });

  test('a wallet drained after signing fails on chain, pays the fee, and is tried again', async () => {
    const { local, wallet, driver, pay, received } = await startLane({ lamports: SOL });
    const withdrawal = pay('USDC');
    const slot = await driver.stage(withdrawal);
    const units = SOL - local.ledger.vm.rentMinimum(0) - 100_000n;
    await local.pay(wallet, { to: local.newAddress(), symbol: 'SOL', units });
    const before = await local.balanceOf(wallet.address, 'SOL');
    await driver.run(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'insufficient-gas' });
    expect(slot.seen?.networkFee).toBe(before - (await local.balanceOf(wallet.address, 'SOL')));

    await local.fund(wallet.address, 'SOL', SOL);
    await driver.settle();
    expect(await received(withdrawal)).toBe(withdrawal.payment.units);
  });
});

test('a signer that signs other bytes is caught before anything is stored', async () => {
  const { refusal } = await startLane({
    wrapSigner: (signer) => ({
      ...signer,
      sign: (message, signal) => signer.sign(message.subarray(1), signal),
    }),
  });
  expect(await refusal()).toMatchObject({ retry: 'elsewhere', code: 'signature_mismatch' });
});
