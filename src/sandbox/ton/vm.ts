import {
  type Address,
  beginCell,
  Cell,
  crc16,
  Dictionary,
  loadShardAccount,
  loadTransaction,
  parseTuple,
  type ShardAccount,
  storeShardAccount,
  type Transaction,
  type TupleItem,
} from '@ton/core';
import { defaultConfig, Executor } from '@ton/sandbox';

const GLOBAL_ID_PARAM = 19;
/** Validator sets: most of the config's size, which the emulator reads at every get method. */
const BULKY_PARAMS = [32, 34, 36];

export interface Moment {
  now: number;
  lt: bigint;
}

export type Executed =
  | { account: string; transaction: Transaction }
  /** An external message that the account did not accept leaves no transaction. */
  | { exitCode: number };

/** The validators' own transaction emulator. Accounts go in and out as serialised cells. */
export class Vm {
  readonly #config: string;

  private constructor(
    private readonly executor: Executor,
    readonly params: Dictionary<number, Cell>,
  ) {
    this.#config = beginCell().storeDictDirect(params).endCell().toBoc().toString('base64');
  }

  static async start(globalId: number): Promise<Vm> {
    const params = Cell.fromBase64(defaultConfig)
      .beginParse()
      .loadDictDirect(Dictionary.Keys.Int(32), Dictionary.Values.Cell());
    for (const id of BULKY_PARAMS) params.delete(id);
    params.set(GLOBAL_ID_PARAM, beginCell().storeInt(globalId, 32).endCell());
    return new Vm(await Executor.create(), params);
  }

  async execute(account: string, message: Cell, moment: Moment): Promise<Executed> {
    const { result } = await this.executor.runTransaction({
      ...this.#common(),
      ...moment,
      libs: null,
      shardAccount: account,
      ignoreChksig: false,
      message,
    });
    if (!result.success) return { exitCode: result.vmResults?.vmExitCode ?? 0 };
    const transaction = loadTransaction(Cell.fromBase64(result.transaction).beginParse());
    return { account: result.shardAccount, transaction };
  }

  async get(
    account: string,
    call: { address: Address; method: string; stack: TupleItem[]; now: number },
  ): Promise<{ exitCode: number; stack: TupleItem[] }> {
    const storage = unpackAccount(account).account?.storage;
    const { code, data } = storage?.state.type === 'active' ? storage.state.state : {};
    if (!storage || !code || !data) return { exitCode: -13, stack: [] };
    const { output } = await this.executor.runGetMethod({
      ...this.#common(),
      code,
      data,
      methodId: crc16(Buffer.from(call.method)).readUInt16BE() | 0x10000,
      stack: call.stack,
      address: call.address,
      unixTime: call.now,
      balance: storage.balance.coins,
      gasLimit: 10_000_000n,
    });
    if (!output.success) throw new Error(output.error);
    return { exitCode: output.vm_exit_code, stack: parseTuple(Cell.fromBase64(output.stack)) };
  }

  #common() {
    const randomSeed = Buffer.alloc(32);
    return { config: this.#config, verbosity: 'short', randomSeed, debugEnabled: false } as const;
  }
}

export function packAccount(account: ShardAccount): string {
  return beginCell().store(storeShardAccount(account)).endCell().toBoc().toString('base64');
}

export function unpackAccount(account: string): ShardAccount {
  return loadShardAccount(Cell.fromBase64(account).beginParse());
}

export const NO_ACCOUNT = packAccount({ lastTransactionLt: 0n, lastTransactionHash: 0n });
