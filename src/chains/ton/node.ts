import { type Address, beginCell, type Cell, type Transaction, TupleReader } from '@ton/core';
import { BackendError } from '../../core/errors.ts';
import { Cache } from './cache.ts';
import { NotKept, notFound } from './client.ts';
import * as replies from './replies.ts';
import type { Toncenter } from './toncenter.ts';
import {
  type Internal,
  idOf,
  previousOf,
  received,
  sent,
  type TransactionId,
} from './transaction.ts';

const FIRST_PAGE = 10;
const FULL_PAGE = 100;
const CACHED_TRANSACTIONS = 2048;
/** Nodes keep old states for about a day. */
const SEARCHABLE_SECONDS = 3600;

/** An account as of one masterchain block, and so final. */
export interface Account {
  height: number;
  /** Of the account's own shard, which is the clock that its contract reads. */
  time: number;
  state: 'active' | 'uninitialized' | 'frozen';
  balance: bigint;
  /** In base64, since few callers need it parsed. */
  code: string;
  data: Cell | null;
  last: TransactionId | null;
}

/** Reads the chain. Everything that it returns is committed by a masterchain block. */
export class Node {
  readonly #transactions = new Cache<Transaction>(CACHED_TRANSACTIONS);

  constructor(readonly api: Toncenter) {}

  async account(address: Address, height?: number): Promise<Account> {
    const params = { address: address.toString(), seqno: height };
    const reply = await this.api.read('getAddressInformation', params, replies.accountState);
    if (height !== undefined && reply.block_id.seqno !== height) {
      throw badAnswer('answered for another block than the one asked for');
    }
    const { lt, hash } = reply.last_transaction_id;
    return {
      height: reply.block_id.seqno,
      time: reply.sync_utime,
      state: reply.state === 'uninit' ? 'uninitialized' : reply.state,
      balance: reply.balance,
      code: reply.code,
      data: reply.data,
      last:
        lt === 0n ? null : { lt: String(lt), hash: Buffer.from(hash, 'base64').toString('hex') },
    };
  }

  /**
   * An account's transactions after logical time `floor`, newest first, from `start` or else from
   * its newest. Each names the hash of the one before, so an endpoint cannot leave one out.
   */
  async *walk(address: Address, floor: bigint, start?: TransactionId): AsyncGenerator<Transaction> {
    let page = start ? [] : await this.#page(address, floor, FIRST_PAGE);
    let next = start ?? (page[0] ? idOf(page[0]) : null);
    let limit = start ? FIRST_PAGE : FULL_PAGE;
    while (next && BigInt(next.lt) > floor) {
      let transaction = page.shift() ?? this.#transactions.get(next.hash);
      if (!transaction) {
        page = await this.#page(address, floor, limit, next);
        limit = FULL_PAGE;
        transaction = page.shift();
      }
      if (!transaction || idOf(transaction).hash !== next.hash) {
        throw badAnswer("left a gap in an account's history");
      }
      this.#transactions.set(next.hash, transaction);
      yield transaction;
      next = previousOf(transaction);
    }
  }

  /** The transaction that sent a message, if an endpoint can find it. */
  async senderOf(from: Address, to: Address, lt: bigint): Promise<Transaction | undefined> {
    const found = await this.#locate('tryLocateSourceTx', from, to, lt);
    return found && sent(found).some((message) => isMessage(message, from, lt)) ? found : undefined;
  }

  /** The transaction that ran a message, if an endpoint can find it. */
  async receiverOf(from: Address, to: Address, lt: bigint): Promise<Transaction | undefined> {
    const found = await this.#locate('tryLocateResultTx', from, to, lt);
    return found && isMessage(received(found), from, lt) ? found : undefined;
  }

  /**
   * The masterchain block that committed a transaction, which is above `floor` and is known to be
   * in `seen`. For an old transaction, whose states may be gone, it is `seen`'s block.
   */
  async heightOf(address: Address, found: Transaction, seen: Account, floor = 0): Promise<number> {
    if (seen.time - found.now > SEARCHABLE_SECONDS) return seen.height;
    let [without, within] = [floor, seen.height];
    for (let stride = 1; within - without > 1; stride *= 2) {
      const height = Math.max(within - stride, Math.ceil((without + within) / 2));
      const { last } = await this.account(address, height);
      if (last && BigInt(last.lt) >= found.lt) within = height;
      else without = height;
    }
    return within;
  }

  async timeOf(height: number): Promise<number> {
    const params = { workchain: -1, shard: '-9223372036854775808', seqno: height };
    return (await this.api.read('getBlockHeader', params, replies.blockHeader)).gen_utime;
  }

  async config(id: number): Promise<Cell> {
    const reply = await this.api.read('getConfigParam', { config_id: id }, replies.configParam);
    return reply.config.bytes;
  }

  /** Runs a get method. Undefined if the contract has no such method, or not of that shape. */
  async get<Result>(
    call: { address: Address; method: string; argument?: Address; height?: number },
    read: (stack: TupleReader) => Result,
  ): Promise<Result | undefined> {
    const { address, method, argument, height } = call;
    const slice = argument && beginCell().storeAddress(argument).endCell().toBoc();
    const stack = slice ? [['tvm.Slice', slice.toString('base64')]] : [];
    const params = { address: address.toString(), method, stack, seqno: height };
    const reply = await this.api.read('runGetMethod', params, replies.runResult);
    if (reply.exit_code !== 0 && reply.exit_code !== 1) return undefined;
    try {
      return read(new TupleReader(reply.stack));
    } catch {
      return undefined;
    }
  }

  async #locate(method: string, from: Address, to: Address, lt: bigint) {
    const params = { source: from.toString(), destination: to.toString(), created_lt: String(lt) };
    return this.api.read(method, params, replies.transaction).catch(notFound);
  }

  async #page(address: Address, floor: bigint, limit: number, start?: TransactionId) {
    const params = { address: address.toString(), limit, to_lt: String(floor), ...start };
    const read = (archival: boolean) =>
      this.api.read('getTransactions', { ...params, archival }, replies.transactions);
    return read(false).catch((error: unknown) => {
      if (error instanceof NotKept) return read(true);
      throw error;
    });
  }
}

function isMessage(message: Internal | undefined, from: Address, lt: bigint): boolean {
  return message?.info.createdLt === lt && message.info.src.equals(from);
}

function badAnswer(what: string): BackendError {
  return new BackendError('endpoint_inconsistent', `An endpoint ${what}`);
}
