import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import {
  Address,
  beginCell,
  type Cell,
  loadMessage,
  type Message,
  storeMessage,
  type Transaction,
  type TupleItem,
} from '@ton/core';
import { createShardAccount } from '@ton/sandbox';
import { NO_ACCOUNT, packAccount, unpackAccount, type Vm } from './vm.ts';

export const LT_PER_BLOCK = 1_000_000n;
/** So that an endpoint can lag from the first moment. */
const FIRST_HEIGHT = 100;

/** Follows one message and all that it causes. */
export class Trace {
  readonly accepted = deferred<boolean>();
  readonly ended = deferred<void>();
  /** Messages that are still on their way. */
  open = 1;
}

interface Queued {
  to: Address;
  cell: Cell;
  dueHeight: number;
  trace: Trace;
}

interface Version {
  height: number;
  account: string;
  transaction?: Transaction;
}

/** Blocks over the emulator. Each message waits for a later block, and old states stay readable. */
export class Ledger {
  /** External messages are accepted and not included. */
  held = false;
  /** Internal messages to the accounts that this picks stay on their way. */
  delays: (to: Address) => boolean = () => false;
  /** How far the chain's clock is from this machine's. Chain time never runs backwards. */
  skewSeconds: number;

  readonly #times: number[];
  readonly #versions = new Map<string, Version[]>();
  #externals: Queued[] = [];
  #internals: Queued[] = [];
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    readonly vm: Vm,
    private readonly pace: { blockMs: number; hopBlocks: number; skewSeconds: number },
    private readonly clock = () => Date.now(),
  ) {
    this.skewSeconds = pace.skewSeconds;
    this.#times = new Array<number>(FIRST_HEIGHT + 1).fill(this.#now());
    this.#schedule();
  }

  /** The last masterchain block. Nothing above it can be read. */
  get height(): number {
    return this.#times.length - 1;
  }

  timeAt(height: number): number {
    return this.#times[height] ?? 0;
  }

  accountAt(address: Address, height = this.height): string {
    return this.#history(address).findLast((one) => one.height <= height)?.account ?? NO_ACCOUNT;
  }

  /** Newest first. */
  transactionsAt(address: Address, height = this.height): Transaction[] {
    return this.#history(address)
      .flatMap((one) => (one.transaction && one.height <= height ? [one.transaction] : []))
      .reverse();
  }

  get(address: Address, method: string, stack: TupleItem[] = [], height = this.height) {
    const call = { address, method, stack, now: this.timeAt(height) };
    return this.vm.get(this.accountAt(address, height), call);
  }

  /** Puts a contract at any address, as a genesis block could. */
  install(address: Address, code: Cell, data: Cell, balance: bigint): void {
    const before = unpackAccount(this.accountAt(address));
    const { account } = createShardAccount({ address, code, data, balance });
    if (account) account.storage.lastTransLt = before.account?.storage.lastTransLt ?? 0n;
    const height = this.#history(address).length === 0 ? 0 : this.height;
    this.#record(address, { height, account: packAccount({ ...before, account }) });
  }

  /** As a liteserver does, tries an external message on the state that it has before relaying it. */
  async submit(cell: Cell, height = this.height): Promise<Trace | { exitCode: number }> {
    const { info } = loadMessage(cell.beginParse());
    if (info.type !== 'external-in') throw new Error('Failed to unpack Message');
    const moment = { now: this.timeAt(height), lt: BigInt(height + 1) * LT_PER_BLOCK };
    const trial = await this.vm.execute(this.accountAt(info.dest, height), cell, moment);
    if ('exitCode' in trial) return trial;
    const trace = new Trace();
    this.#externals.push({ to: info.dest, cell, dueHeight: 0, trace });
    return trace;
  }

  /** Delivers an internal message that no account paid for. */
  inject(message: Message): Trace {
    const trace = new Trace();
    this.#route(message, trace, 0);
    return trace;
  }

  evict(): void {
    for (const { trace } of this.#externals.splice(0)) {
      trace.accepted.resolve(false);
      trace.ended.resolve();
    }
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    if (this.#closed) return;
    this.#timer = setTimeout(() => this.produce().then(() => this.#schedule()), this.pace.blockMs);
  }

  /** Makes a block. Calls must not overlap, with each other or with the timer's. */
  async produce(): Promise<void> {
    const height = this.height + 1;
    const now = Math.max(this.timeAt(this.height), this.#now());
    const isDue = (one: Queued) => one.dueHeight <= height && !this.delays(one.to);
    const due = [...(this.held ? [] : this.#externals.splice(0)), ...this.#internals.filter(isDue)];
    this.#internals = this.#internals.filter((one) => !isDue(one));

    const accepted: boolean[] = [];
    for (const queued of due) {
      accepted.push(await this.#deliver(queued, height, now));
      await yieldToEventLoop();
    }
    this.#times.push(now);
    for (const [index, { trace }] of due.entries()) {
      trace.accepted.resolve(accepted[index] === true);
      trace.open -= 1;
      if (trace.open === 0) trace.ended.resolve();
    }
  }

  async #deliver({ to, cell, trace }: Queued, height: number, now: number): Promise<boolean> {
    const last = this.#history(to).at(-1)?.transaction;
    const [blockLt, afterLast] = [BigInt(height) * LT_PER_BLOCK, last ? endOf(last) : 0n];
    const moment = { now, lt: afterLast - blockLt > 0n ? afterLast : blockLt };
    const executed = await this.vm.execute(this.accountAt(to, height), cell, moment);
    if ('exitCode' in executed) return false;
    // An account that is left with nothing is dropped, and with it the link to its history.
    const isGone = executed.transaction.endStatus === 'non-existing';
    this.#record(to, { height, ...executed, ...(isGone && { account: NO_ACCOUNT }) });
    for (const message of executed.transaction.outMessages.values()) {
      if (message.info.type !== 'internal') continue;
      trace.open += 1;
      this.#route(message, trace, height + this.pace.hopBlocks);
    }
    return true;
  }

  #route(message: Message, trace: Trace, dueHeight: number): void {
    if (!Address.isAddress(message.info.dest)) throw new Error('The message goes to no account');
    const cell = beginCell().store(storeMessage(message)).endCell();
    this.#internals.push({ to: message.info.dest, cell, dueHeight, trace });
  }

  #history(address: Address): Version[] {
    return this.#versions.get(address.toRawString()) ?? [];
  }

  #record(address: Address, version: Version): void {
    const history = this.#history(address);
    history.push(version);
    this.#versions.set(address.toRawString(), history);
  }

  #now(): number {
    return Math.floor(this.clock() / 1000) + this.skewSeconds;
  }
}

/** A transaction and each of its messages take one logical time apiece. */
function endOf({ lt, outMessagesCount }: Transaction): bigint {
  return lt + BigInt(outMessagesCount) + 1n;
}

function deferred<Value>(): Promise<Value> & { resolve(value: Value): void } {
  let resolve: (value: Value) => void = () => {};
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return Object.assign(promise, { resolve });
}
