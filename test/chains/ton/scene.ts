import { Address, beginCell, Cell, external, SendMode, storeMessage, toNano } from '@ton/core';
import { keyPairFromSeed } from '@ton/crypto';
import { TonClient, WalletContractV4 } from '@ton/ton';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { ton } from '../../../src/chains/ton/plugin.ts';
import { sum } from '../../../src/core/amount.ts';
import { type LocalTon, startTon, type TonOptions } from '../../../src/sandbox/ton/index.ts';
import { Driver, newest } from '../../conformance/driver.ts';
import { openChain, openSender, signerFor, testRuntime } from '../../conformance/open.ts';

/** Contracts of one instruction. */
export const THROWS_42 = beginCell().storeUint(0xf22a, 16).endCell();
export const LOOPS_FOREVER = beginCell().storeUint(0xeb, 8).endCell();

export const bounceable = (address: string) => Address.parse(address).toString();

/** One chain for the tests of a file or a `describe`, healed after each. */
export function useTon(options: TonOptions = {}) {
  const local = {} as LocalTon;
  beforeAll(async () => {
    Object.assign(local, await startTon({ blockMs: 10, ...options }));
  });
  afterEach(() => {
    for (const { faults } of local.endpoints) faults.heal();
    local.evict();
    local.hold(false);
    local.ledger.delays = () => false;
  });
  afterAll(() => local.close());
  return local;
}

/** A funded wallet, and the engine's part played for it. */
export async function openLane(local: LocalTon, given = {}) {
  const { version = 'v5r1', coin = toNano(100), tokens = 1_000_000n, config = {} } = given;
  const wallet = await local.newWallet(version);
  await local.fund(wallet.address, 'TON', coin);
  if (tokens > 0n) await local.fund(wallet.address, 'USDT', tokens);
  const runtime = testRuntime();
  const driver = await Driver.start(async () => {
    const chain = await openChain(ton, { ...local.config, ...config }, runtime);
    const signer = await signerFor(chain, wallet.key);
    return { chain, sender: openSender(ton, chain, signer, { version }) };
  });

  return {
    wallet,
    driver,
    runtime,
    pay: (symbol, units, to = local.newAddress(), memo = undefined) =>
      driver.pay({ to, symbol, units, memo }),
    received: ({ payment }) => local.balanceOf(payment.destination.address, payment.asset.symbol),

    /** Sends one slot and follows it to its end. What it did not pay stays in the queue. */
    async runOneSlot() {
      const [slot] = await driver.store();
      await driver.send([slot]);
      await driver.watch(() => slot.seen?.progress === 'closed');
      return slot;
    },

    /** What reconciliation expects, to the nanoton. `others` is what moved outside the lane. */
    async expectBooksToBalance(others = 0n) {
      const paid = [...driver.withdrawals.values()].filter(({ outcome }) => outcome === 'paid');
      const total = (symbol) =>
        sum(paid.map(({ payment }) => (payment.asset.symbol === symbol ? payment.units : 0n)));
      expect(await local.balanceOf(wallet.address, 'TON')).toBe(
        coin + others - total('TON') - driver.networkFees(),
      );
      expect(await local.balanceOf(wallet.address, 'USDT')).toBe(tokens - total('USDT'));
      for (const slot of driver.slots) {
        expect(slot.seen.networkFee).toBeLessThanOrEqual(newest(slot).maxFee);
      }
    },
  };
}

export function deploy(local: LocalTon, code: Cell, at = local.newAddress()) {
  local.ledger.install(Address.parse(at), code, Cell.EMPTY, toNano(1));
  return at;
}

export function sdkClient(local: LocalTon) {
  return new TonClient({ endpoint: local.config.rpc[0] });
}

/** A V4R2 request that Sluice would never sign, as an external message. */
export function v4Request(wallet, seqno, messages, sendMode = SendMode.PAY_GAS_SEPARATELY) {
  const { publicKey, secretKey } = keyPairFromSeed(Buffer.from(wallet.key, 'hex'));
  const contract = WalletContractV4.create({ workchain: 0, publicKey });
  const timeout = 2 ** 32 - 1;
  const body = contract.createTransfer({ seqno, secretKey, messages, sendMode, timeout });
  const init = seqno === 0 ? contract.init : undefined;
  return beginCell()
    .store(storeMessage(external({ to: contract.address, init, body })))
    .endCell();
}
