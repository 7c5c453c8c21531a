import { base58 } from '@scure/base';
import {
  ACCOUNT_SIZE,
  AccountLayout,
  AccountType,
  MintLayout,
  TOKEN_2022_PROGRAM_ID,
  TOKEN_PROGRAM_ID,
} from '@solana/spl-token';
import { SystemProgram, type VersionedTransaction } from '@solana/web3.js';
import { FailedTransactionMetadata, LiteSVM, type TransactionMetadata } from 'litesvm';
import type { Json } from '../../core/json.ts';

type SvmAddress = Parameters<LiteSVM['getAccount']>[0];
type SvmAccount = Parameters<LiteSVM['setAccount']>[0];
type SvmTransaction = Parameters<LiteSVM['sendTransaction']>[0];

const TOKEN_PROGRAMS = [TOKEN_PROGRAM_ID.toBase58(), TOKEN_2022_PROGRAM_ID.toBase58()];

export interface Account {
  lamports: bigint;
  owner: string;
  executable: boolean;
  data: Uint8Array;
}

export interface Outcome {
  /** In the shape that JSON-RPC gives it. Null on success. */
  err: Json;
  logs: string[];
  computeUnits: bigint;
  /** What programs called, for each of the transaction's own instructions. */
  inner?: InnerCall[][];
}

export interface InnerCall {
  programIdIndex: number;
  accounts: number[];
  data: Uint8Array;
  stackHeight: number;
}

export interface TokenHolding {
  mint: string;
  owner: string;
  programId: string;
  amount: bigint;
  decimals: number;
}

/** The real Solana runtime. It knows nothing of blocks, so its own replay checks are off. */
export class Vm {
  readonly #svm = new LiteSVM().withBlockhashCheck(false).withTransactionHistory(0n);

  account(address: string): Account | null {
    const found = this.#svm.getAccount(address as SvmAddress);
    if (!found.exists || found.lamports === 0n) return null;
    const { lamports, programAddress, executable, data } = found;
    return { lamports, owner: programAddress, executable, data: data as Uint8Array };
  }

  createAccount(
    address: string,
    lamports: bigint,
    programAddress = SystemProgram.programId.toBase58(),
    data: Uint8Array = new Uint8Array(),
  ): void {
    const content = { data, space: BigInt(data.length), executable: false };
    const account = { address, lamports, programAddress, ...content };
    this.#svm.setAccount(account as unknown as SvmAccount);
  }

  /** `elf` is a compiled program. */
  deploy(address: string, elf: Uint8Array): void {
    this.#svm.addProgram(address as SvmAddress, elf);
  }

  rentMinimum(size: number): bigint {
    return this.#svm.minimumBalanceForRentExemption(BigInt(size));
  }

  execute(transaction: VersionedTransaction): Outcome {
    const result = this.#svm.sendTransaction(forSvm(transaction));
    if (result instanceof FailedTransactionMetadata) return failure(result);
    return { err: null, ...recordOf(result) };
  }

  /** Why the transaction would fail now, if it would. */
  simulate(transaction: VersionedTransaction, checksSignatures = true): Outcome | undefined {
    try {
      const svm = this.#svm.withSigverify(checksSignatures);
      const result = svm.simulateTransaction(forSvm(transaction));
      return result instanceof FailedTransactionMetadata ? failure(result) : undefined;
    } finally {
      this.#svm.withSigverify(true);
    }
  }

  /** Undefined unless it is a token account. */
  holding(account: Account | null): TokenHolding | undefined {
    if (!account || !TOKEN_PROGRAMS.includes(account.owner)) return undefined;
    const { data } = account;
    if (data.length !== ACCOUNT_SIZE && data[ACCOUNT_SIZE] !== AccountType.Account)
      return undefined;
    const { mint, owner, amount } = AccountLayout.decode(data);
    const mintData = this.account(mint.toBase58())?.data;
    if (!mintData) return undefined;
    const { decimals } = MintLayout.decode(mintData);
    const programId = account.owner;
    return { mint: mint.toBase58(), owner: owner.toBase58(), programId, amount, decimals };
  }
}

export function signatureOf(transaction: VersionedTransaction): string {
  return base58.encode(transaction.signatures[0] ?? new Uint8Array(64));
}

function forSvm({ message, signatures }: VersionedTransaction): SvmTransaction {
  const signed = signatures.map((bytes, index) => [
    String(message.staticAccountKeys[index]),
    bytes,
  ]);
  const parts = { messageBytes: message.serialize(), signatures: Object.fromEntries(signed) };
  return parts as unknown as SvmTransaction;
}

/** litesvm names an error only in Rust's debug text, such as `InstructionError(2, Custom(1))`. */
function failure(result: FailedTransactionMetadata): Outcome {
  const text = /err: (.*?), meta:/s.exec(result.toString())?.[1] ?? 'SanitizeFailure';
  const [, index, name, code] = /^InstructionError\((\d+), (\w+)(?:\((\d+)\))?/.exec(text) ?? [];
  const [, kind, account] = /^(\w+) \{ account_index: (\d+)/.exec(text) ?? [];

  let err: Json = text;
  if (name) err = { InstructionError: [Number(index), code ? { [name]: Number(code) } : name] };
  else if (kind) err = { [kind]: { account_index: Number(account) } };
  return { err, ...recordOf(result.meta()) };
}

function recordOf(meta: TransactionMetadata): Omit<Outcome, 'err'> {
  const inner = meta.innerInstructions().map((calls) =>
    calls.map((call) => {
      const instruction = call.instruction();
      return {
        programIdIndex: instruction.programIdIndex(),
        accounts: [...instruction.accounts()],
        data: instruction.data(),
        stackHeight: call.stackHeight(),
      };
    }),
  );
  return { logs: meta.logs(), computeUnits: meta.computeUnitsConsumed(), inner };
}
