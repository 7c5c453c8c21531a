import { createHash } from 'node:crypto';
import {
  type Address,
  beginCell,
  Cell,
  comment,
  contractAddress,
  Dictionary,
  TupleReader,
  toNano,
} from '@ton/core';
import { jettonMinterCode } from '@ton-community/assets-sdk/dist/jetton/contracts/build/jetton-minter.js';
import { jettonWalletCode } from '@ton-community/assets-sdk/dist/jetton/contracts/build/jetton-wallet.js';
import type { Ledger } from './ledger.ts';

/** The reference contracts of TEP-74, and the messages that they take. */
export class Jetton {
  readonly master: Address;
  readonly #wallets = new Map<string, Address>();

  constructor(
    private readonly ledger: Ledger,
    admin: Address,
    decimals: number,
  ) {
    const code = Cell.fromBase64(jettonMinterCode.codeBoc);
    const data = beginCell()
      .storeCoins(0)
      .storeAddress(admin)
      .storeRef(content(decimals))
      .storeRef(Cell.fromBase64(jettonWalletCode.codeBoc))
      .endCell();
    this.master = contractAddress(0, { code, data });
    ledger.install(this.master, code, data, toNano(10));
  }

  async walletOf(owner: Address): Promise<Address> {
    const known = this.#wallets.get(owner.toRawString());
    if (known) return known;
    const cell = beginCell().storeAddress(owner).endCell();
    const result = await this.ledger.get(this.master, 'get_wallet_address', [
      { type: 'slice', cell },
    ]);
    const wallet = new TupleReader(result.stack).readAddress();
    this.#wallets.set(owner.toRawString(), wallet);
    return wallet;
  }

  async balanceOf(owner: Address): Promise<bigint> {
    const result = await this.ledger.get(await this.walletOf(owner), 'get_wallet_data');
    return result.exitCode === 0 ? new TupleReader(result.stack).readBigNumber() : 0n;
  }
}

/** For the master. The owner hears nothing of it, so its coin balance stays as it was. */
export function mintBody(owner: Address, units: bigint): Cell {
  const credit = beginCell()
    .storeUint(0x178d4519, 32)
    .storeUint(0, 64)
    .storeCoins(units)
    .storeAddress(null)
    .storeAddress(null)
    .storeCoins(0)
    .storeBit(false);
  return beginCell()
    .storeUint(21, 32)
    .storeUint(0, 64)
    .storeAddress(owner)
    .storeCoins(toNano('0.05'))
    .storeRef(credit)
    .endCell();
}

/** For the payer's own jetton wallet. */
export function transferBody(from: Address, to: Address, units: bigint, memo?: string): Cell {
  return beginCell()
    .storeUint(0x0f8a7ea5, 32)
    .storeUint(0, 64)
    .storeCoins(units)
    .storeAddress(to)
    .storeAddress(from)
    .storeMaybeRef(null)
    .storeCoins(1)
    .storeMaybeRef(memo === undefined ? null : comment(memo))
    .endCell();
}

function content(decimals: number): Cell {
  const fields = Dictionary.empty(Dictionary.Keys.Buffer(32), Dictionary.Values.Cell());
  const value = beginCell().storeUint(0, 8).storeStringTail(String(decimals)).endCell();
  fields.set(createHash('sha256').update('decimals').digest(), value);
  return beginCell().storeUint(0, 8).storeDict(fields).endCell();
}
