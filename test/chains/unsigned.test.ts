import { createHash } from 'node:crypto';
import { messageWithIntent } from '@mysten/sui/cryptography';
import { Transaction } from '@mysten/sui/transactions';
import { blake2b } from '@noble/hashes/blake2.js';
import { createApproveInstruction } from '@solana/spl-token';
import {
  ComputeBudgetProgram,
  Keypair,
  NONCE_ACCOUNT_LENGTH,
  NonceAccount,
  PublicKey,
  SystemProgram,
  TransactionMessage,
} from '@solana/web3.js';
import {
  Address,
  beginCell,
  comment,
  external,
  internal,
  storeMessage,
  storeMessageRelaxed,
  toNano,
} from '@ton/core';
import { serializeTransaction, toBytes } from 'viem';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHAIN_ID } from '../../src/sandbox/evm/index.ts';
import { openChain } from '../conformance/open.ts';
import { FAMILIES } from '../providers/bitgo/mpc/setup.ts';

// Transactions that a hostile builder might offer for signing, each wrong in one part.

const UNITS = 5_000_000n;

function onChain(family) {
  const world = {};
  beforeAll(async () => {
    const local = await FAMILIES[family].start();
    const chain = await openChain(FAMILIES[family].plugin, local.config);
    const [source, to, stranger] = [1, 2, 3].map(() => local.newAddress());
    world.verify = (unsigned, kind = 'coin', memo = null) => {
      const asset = chain.settings.assets.get(local[kind]);
      const payment = { asset, units: UNITS, destination: { address: to, memo } };
      return chain.unsigned.verify(unsigned, source, payment);
    };
    Object.assign(world, { local, source, to, stranger });
  });
  afterAll(() => world.local.close());
  return world;
}

const refusedFor = (part, verifying) => expect(verifying).rejects.toMatchObject({ part });

describe('EVM', () => {
  const world = onChain('evm');
  const build = (changes = {}, kind = 'coin', paid = {}) => {
    const { local, to } = world;
    const call = local.callFor({ to, symbol: local[kind], units: UNITS, ...paid });
    const fees = { gas: 50_000n, maxFeePerGas: 7n, maxPriorityFeePerGas: 1n };
    const fields = { chainId: CHAIN_ID, nonce: 3, ...fees, ...call, ...changes };
    return { signable: toBytes(serializeTransaction(fields)) };
  };
  const legacy = { gasPrice: 7n, maxFeePerGas: undefined, maxPriorityFeePerGas: undefined };

  test('takes the coin and a token, priced either way', async () => {
    for (const kind of ['coin', 'token']) {
      for (const pricing of [{}, legacy]) {
        expect(await world.verify(build(pricing, kind), kind)).toEqual({
          maxFee: 350_000n,
          nonce: 3,
        });
      }
    }
  });

  test('refuses anything else', async () => {
    const { verify, stranger, local, to } = world;
    const { data } = local.callFor({ to, symbol: local.token, units: UNITS });
    const authorization = {
      address: stranger,
      chainId: 0,
      nonce: 0,
      r: '0x1',
      s: '0x1',
      yParity: 0,
    };
    await refusedFor('network', verify(build({ chainId: 1 })));
    await refusedFor('network', verify(build({ ...legacy, chainId: undefined })));
    await refusedFor('recipient', verify(build({ to: stranger })));
    await refusedFor('amount', verify(build({ value: UNITS + 1n })));
    await refusedFor('instructions', verify(build({ data: '0xdeadbeef' })));
    await refusedFor('instructions', verify(build({ to: undefined })));
    await refusedFor('instructions', verify(build({ authorizationList: [authorization] })));
    await refusedFor('asset', verify(build({}, 'token')));
    await refusedFor('asset', verify(build({ to: stranger }, 'token'), 'token'));
    await refusedFor('recipient', verify(build({}, 'token', { to: stranger }), 'token'));
    await refusedFor('amount', verify(build({}, 'token', { units: 1n }), 'token'));
    await refusedFor('instructions', verify(build({ value: 1n }, 'token'), 'token'));
    await refusedFor('instructions', verify(build({ data: `${data}00` }, 'token'), 'token'));
  });
});

describe('Solana', () => {
  const world = onChain('solana');
  const key = (address) => new PublicKey(address);
  const paying = (kind, changes = {}) => {
    const { local, source, to } = world;
    return local.faucet.payment(key(source), { to, symbol: local[kind], units: UNITS, ...changes });
  };
  const build = (instructions, changes = {}) => {
    const { ledger } = world.local;
    const parts = { payerKey: key(world.source), recentBlockhash: ledger.blockhash(ledger.height) };
    const message = new TransactionMessage({ ...parts, instructions, ...changes });
    return { signable: message.compileToV0Message().serialize() };
  };

  test("counts the priority fee and the rent of the recipient's token account", async () => {
    const price = ComputeBudgetProgram.setComputeUnitPrice({ microLamports: 1_000_000 });
    const limit = ComputeBudgetProgram.setComputeUnitLimit({ units: 1000 });
    const rent = world.local.ledger.vm.rentMinimum(165);
    const feeOf = async (list, kind) => (await world.verify(build(list), kind)).maxFee;
    expect(await feeOf([price, limit, ...paying('coin')], 'coin')).toBe(6000n);
    expect(await feeOf([price, ...paying('token')], 'token')).toBe(405_000n + rent);
  });

  test("takes the wallet's own durable nonce, at its current value", async () => {
    const { local, source } = world;
    const nonce = Keypair.generate();
    const accounts = { noncePubkey: nonce.publicKey, authorizedPubkey: key(source) };
    const lamports = Number(local.ledger.vm.rentMinimum(NONCE_ACCOUNT_LENGTH));
    const fromPubkey = local.faucet.address;
    const { instructions } = SystemProgram.createNonceAccount({
      ...accounts,
      fromPubkey,
      lamports,
    });
    local.faucet.run(instructions, [nonce]);
    local.advance(2);
    const { data } = local.ledger.account(nonce.publicKey.toBase58());
    const recentBlockhash = NonceAccount.fromAccountData(data).nonce;
    const list = [SystemProgram.nonceAdvance(accounts), ...paying('coin')];
    expect(await world.verify(build(list, { recentBlockhash }))).toMatchObject({ maxFee: 5000n });
    await expect(world.verify(build(list))).rejects.toMatchObject({ code: 'unknown_blockhash' });
  });

  test('refuses anything else', async () => {
    const { verify, stranger, source, local } = world;
    const [coin, token] = [paying('coin'), paying('token')];
    const account = local.faucet.tokenAccount(source, local.token);
    const approve = createApproveInstruction(account, key(stranger), key(source), UNITS);
    const assign = SystemProgram.assign({ accountPubkey: key(source), programId: key(stranger) });
    const [openForStranger] = paying('token', { to: stranger });
    const elsewhere = build(coin, { recentBlockhash: stranger });
    await expect(verify(elsewhere)).rejects.toMatchObject({ code: 'unknown_blockhash' });
    await refusedFor('source', verify(build(coin, { payerKey: key(stranger) })));
    await refusedFor('recipient', verify(build(paying('coin', { to: stranger }))));
    await refusedFor('amount', verify(build(paying('coin', { units: 1n }))));
    await refusedFor('memo', verify(build(paying('coin', { memo: '7' }))));
    await refusedFor('memo', verify(build(paying('coin', { memo: '8' })), 'coin', '7'));
    await refusedFor('instructions', verify(build([...coin, ...coin])));
    await refusedFor('instructions', verify(build([assign])));
    await refusedFor('instructions', verify(build([token[0], ...coin])));
    await refusedFor('instructions', verify(build([...token, approve]), 'token'));
    await refusedFor('instructions', verify(build([approve]), 'token'));
    await refusedFor('instructions', verify(build([openForStranger, token[1]]), 'token'));
    local.faucet.addMint('OTHER');
    await refusedFor('asset', verify(build(paying('token', { symbol: 'OTHER' })), 'token'));
  });
});

describe('TON', () => {
  const world = onChain('ton');
  const build = (messages, { mode = 3, op = 0, wallet = world.source } = {}) => {
    const request = beginCell()
      .storeUint(698_983_191, 32)
      .storeUint(2 ** 31, 32)
      .storeUint(9, 32);
    request.storeUint(op, 8);
    for (const message of messages) {
      request.storeUint(mode, 8).storeRef(beginCell().store(storeMessageRelaxed(message)));
    }
    const body = beginCell().storeBuffer(Buffer.alloc(64)).storeBuilder(request).endCell();
    const whole = beginCell().store(storeMessage(external({ to: wallet, body })));
    return { signable: request.endCell().hash(), serialized: whole.endCell().toBoc() };
  };
  const coin = (changes = {}) => internal({ to: world.to, value: UNITS, ...changes });
  const jetton = async (changes = {}) => {
    const { owner = world.source, excessTo = world.source, custom = null, forward } = changes;
    const body = beginCell()
      .storeUint(0x0f8a7ea5, 32)
      .storeUint(0, 64)
      .storeCoins(UNITS)
      .storeAddress(Address.parse(world.to))
      .storeAddress(Address.parse(excessTo))
      .storeMaybeRef(custom)
      .storeCoins(changes.forwardCoins ?? 1)
      // BitGo's SDK gives a reference even when there is nothing to say.
      .storeMaybeRef(forward ?? beginCell().endCell());
    const to = await world.local.jetton.walletOf(Address.parse(owner));
    return internal({ to, value: toNano('3'), body: body.endCell() });
  };

  test('counts the coin that goes with a jetton as a fee', async () => {
    const { maxFee, nonce } = await world.verify(build([await jetton()]), 'token');
    expect(maxFee).toBeGreaterThan(toNano('3'));
    expect(nonce).toBe(9);
  });

  test('refuses anything else', async () => {
    const { verify, stranger } = world;
    const orders = beginCell().storeUint(0x25938561, 32).endCell();
    const honest = build([coin()]);
    await verify(honest);
    await refusedFor('encoding', verify({ ...honest, signable: build([coin(), coin()]).signable }));
    await refusedFor('source', verify(build([coin()], { wallet: stranger })));
    await refusedFor('recipient', verify(build([coin({ to: stranger })])));
    await refusedFor('amount', verify(build([coin({ value: UNITS + 1n })])));
    await refusedFor('memo', verify(build([coin({ body: orders })])));
    await refusedFor('memo', verify(build([coin({ body: comment('8') })]), 'coin', '7'));
    await refusedFor('instructions', verify(build([coin(), coin({ to: stranger })])));
    // Mode 128 sends the whole balance, and op 2 installs a plugin that may spend it.
    await refusedFor('instructions', verify(build([coin()], { mode: 128 + 2 })));
    await refusedFor('instructions', verify(build([coin()], { op: 2 })));
    await refusedFor('instructions', verify(build([coin({ init: { code: orders } })])));
    await refusedFor('asset', verify(build([await jetton({ owner: stranger })]), 'token'));
    await refusedFor(
      'instructions',
      verify(build([await jetton({ excessTo: stranger })]), 'token'),
    );
    await refusedFor('instructions', verify(build([await jetton({ custom: orders })]), 'token'));
    await refusedFor('memo', verify(build([await jetton({ forward: orders })]), 'token'));
    const noted = async (forwardCoins) =>
      build([await jetton({ forward: comment('7'), forwardCoins })]);
    await verify(await noted(1), 'token', '7');
    await refusedFor('memo', verify(await noted(0), 'token', '7'));
  });
});

describe('Sui', () => {
  const world = onChain('sui');
  const coinsOf = (kind) => {
    const { local, source } = world;
    const coins = local.ledger.state.coins(source, local.typeOf(local[kind]));
    return coins.map(({ id, version, digest }) => ({
      objectId: id,
      version: `${version}`,
      digest,
    }));
  };
  const unknownCoin = () => {
    const objectId = `0x${createHash('sha256').update('other').digest('hex')}`;
    return { ...coinsOf('coin')[0], objectId };
  };
  const build = async (program) => {
    const tx = new Transaction();
    tx.setSender(world.source);
    tx.setGasPrice(1000);
    tx.setGasBudget(7_000_000);
    tx.setGasPayment(coinsOf('coin'));
    program(tx);
    const serialized = await tx.build();
    const signable = blake2b(messageWithIntent('TransactionData', serialized), { dkLen: 32 });
    return { signable, serialized };
  };
  const pay = (tx, from = tx.gas, to = world.to, units = UNITS) =>
    tx.transferObjects([tx.splitCoins(from, [units])], to);
  const redeem = (tx, amount) => {
    const type = world.local.typeOf('USDC');
    const call = { target: '0x2::coin::redeem_funds', typeArguments: [type] };
    return tx.moveCall({ ...call, arguments: [tx.withdrawal({ amount, type })] });
  };
  const verify = async (program, kind) => world.verify(await build(program), kind);
  beforeAll(async () => {
    const { local, source } = world;
    for (const symbol of [local.coin, local.token]) await local.fund(source, symbol, 10n ** 9n);
  });

  test('takes a token from coins, from the address balance, or from both', async () => {
    const programs = [
      (tx) => pay(tx, tx.objectRef(coinsOf('token')[0])),
      (tx) => tx.transferObjects([redeem(tx, UNITS)], world.to),
      (tx) => {
        const redeemed = redeem(tx, 3n * UNITS);
        pay(tx, redeemed);
        tx.transferObjects([redeemed], world.source);
      },
      (tx) => {
        const coin = tx.objectRef(unknownCoin());
        tx.mergeCoins(coin, [tx.objectRef(coinsOf('token')[0]), redeem(tx, 1n)]);
        pay(tx, coin);
      },
    ];
    for (const program of programs) {
      expect(await verify(program, 'token')).toEqual({ maxFee: 7_000_000n, nonce: null });
    }
  });

  test('refuses anything else', async () => {
    const { stranger, to } = world;
    const paying = (more) => (tx) => [pay(tx), more(tx)];
    const other = await build((tx) => pay(tx, tx.gas, stranger));
    await refusedFor('encoding', world.verify({ ...(await build(pay)), signable: other.signable }));
    await refusedFor('recipient', world.verify(other));
    await refusedFor('network', verify(paying((tx) => tx.setGasPayment([unknownCoin()]))));
    await refusedFor('source', verify(paying((tx) => tx.setGasOwner(stranger))));
    await refusedFor(
      'amount',
      verify((tx) => tx.transferObjects([tx.gas], to)),
    );
    await refusedFor(
      'instructions',
      verify(paying((tx) => tx.transferObjects([tx.gas], stranger))),
    );
    await refusedFor('instructions', verify(paying((tx) => tx.moveCall({ target: '0x5::a::b' }))));
    await refusedFor('asset', verify(pay, 'token'));
    await refusedFor(
      'asset',
      verify((tx) => pay(tx, tx.objectRef(unknownCoin())), 'token'),
    );
    const padded = (tx) => {
      const [coin] = tx.splitCoins(tx.gas, [UNITS]);
      tx.mergeCoins(coin, [tx.splitCoins(tx.gas, [UNITS])]);
      tx.transferObjects([coin], to);
    };
    await refusedFor('amount', verify(padded));
  });
});
