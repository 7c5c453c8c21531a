import {
  type Address,
  beginCell,
  type Cell,
  type Transaction,
  type TupleItem,
  TupleReader,
} from '@ton/core';
import { LRUCache } from 'lru-cache';
import { smallest } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import { type Internal, idOf, previousOf, received, sent, type TransactionId } from './executed.ts';
import type { Nodes } from './nodes.ts';
import { Pages } from './pages.ts';
import * as replies from './replies.ts';
import { NotAvailable, notFound, type Rpc } from './rpc.ts';

const PINNED_TRIES = 3;
const CACHED_TRANSACTIONS = 2048;
/** An older transaction's block is not worth the search. */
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

interface GetMethod {
  address: Address;
  method: string;
  argument?: Address;
  /** By default, the newest block. */
  height?: number;
}

/** Reads the chain. Everything that it returns is committed by a masterchain block. */
export class Queries {
  readonly #transactions = new LRUCache<string, Transaction>({ max: CACHED_TRANSACTIONS });

  constructor(private readonly nodes: Nodes) {}

  async account(address: Address, height?: number): Promise<Account> {
    const params = { address: address.toString(), seqno: height };
    const reply = await this.nodes.read('getAddressInformation', params, replies.accountState);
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
    const pages = new Pages(this.nodes, address, floor);
    let page = start ? [] : await pages.read();
    let next = start ?? (page[0] ? idOf(page[0]) : null);
    while (next && BigInt(next.lt) > floor) {
      let transaction = page.shift() ?? this.#transactions.get(next.hash);
      if (!transaction) {
        page = await pages.read(next);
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
   * in `seen`. Where the states that would show it are pruned, it is the first known to have it.
   */
  async heightOf(address: Address, found: Transaction, seen: Account, floor = 0): Promise<number> {
    if (seen.time - found.now > SEARCHABLE_SECONDS) return seen.height;
    let [without, within] = [floor, seen.height];
    for (let stride = 1; within - without > 1; stride *= 2) {
      const height = Math.max(within - stride, Math.ceil((without + within) / 2));
      const earlier = await this.account(address, height).catch(notFound);
      if (!earlier) break;
      const { last } = earlier;
      if (last && BigInt(last.lt) >= found.lt) within = height;
      else without = height;
    }
    return within;
  }

  async height(): Promise<number> {
    return (await this.nodes.read('getMasterchainInfo', {}, replies.masterchainInfo)).last.seqno;
  }

  /**
   * A logical time that is below every transaction which later masterchain blocks commit. The
   * block's own would not do, since a slow shard may still be under it.
   */
  async floorAfter(height: number): Promise<bigint> {
    return smallest((await this.#shardHeaders(height)).map(({ end_lt }) => end_lt));
  }

  /** The time that every shard has reached. A masterchain block's own can be ahead of a shard's. */
  async shardTimeAt(height: number): Promise<number> {
    return Math.min(...(await this.#shardHeaders(height)).map(({ gen_utime }) => gen_utime));
  }

  async config(id: number): Promise<Cell> {
    const reply = await this.nodes.read('getConfigParam', { config_id: id }, replies.configParam);
    return reply.config.bytes;
  }

  async run({
    address,
    method,
    argument,
    height,
  }: GetMethod): Promise<{ exitCode: number; stack: TupleItem[] }> {
    const slice = argument && beginCell().storeAddress(argument).endCell().toBoc();
    const stack = slice ? [['tvm.Slice', slice.toString('base64')]] : [];
    const params = { address: address.toString(), method, stack, seqno: height };
    // Behind a load balancer, the node that named the block may be ahead of the next one.
    for (let tries = 1; ; tries += 1) {
      const reply = await this.nodes
        .read('runGetMethod', params, replies.runResult)
        .catch(notFound);
      if (reply) return { exitCode: reply.exit_code, stack: reply.stack };
      if (tries === PINNED_TRIES) throw new NotAvailable();
    }
  }

  /** Undefined if the contract has no such method, or not of that shape. */
  async get<Result>(
    call: GetMethod,
    read: (stack: TupleReader) => Result,
  ): Promise<Result | undefined> {
    const { exitCode, stack } = await this.run(call);
    if (exitCode !== 0 && exitCode !== 1) return undefined;
    try {
      return read(new TupleReader(stack));
    } catch {
      return undefined;
    }
  }

  async #shardHeaders(height: number) {
    const { shards } = await shardsAt(height, (...call) => this.nodes.read(...call));
    return Promise.all(
      shards.map((block) => this.nodes.read('getBlockHeader', block, replies.shardHeader)),
    );
  }

  async #locate(method: string, from: Address, to: Address, lt: bigint) {
    const params = { source: from.toString(), destination: to.toString(), created_lt: String(lt) };
    return this.nodes.read(method, params, replies.transaction).catch(notFound);
  }
}

/** Toncenter's two servers name the method differently. */
export async function shardsAt(seqno: number, call: Rpc['call']) {
  const ask = (method: string) => call(method, { seqno }, replies.shards);
  return (await ask('shards').catch(notFound)) ?? ask('getShards');
}

export function masterchainBlock(seqno: number): object {
  return { workchain: -1, shard: '-9223372036854775808', seqno };
}

function isMessage(message: Internal | undefined, from: Address, lt: bigint): boolean {
  return message?.info.createdLt === lt && message.info.src.equals(from);
}

function badAnswer(what: string): BackendError {
  return new BackendError('endpoint_inconsistent', `An endpoint ${what}`);
}
