import { createHash } from 'node:crypto';
import {
  createAssociatedTokenAccountIdempotentInstruction,
  createInitializeMint2Instruction,
  createMintToInstruction,
  createTransferCheckedInstruction,
  type ExtensionType,
  getAssociatedTokenAddressSync,
  getMintLen,
  TOKEN_2022_PROGRAM_ID,
  TOKEN_PROGRAM_ID,
} from '@solana/spl-token';
import {
  type AddressLookupTableAccount,
  ComputeBudgetProgram,
  Keypair,
  PublicKey,
  SystemProgram,
  TransactionInstruction,
  TransactionMessage,
  VersionedTransaction,
} from '@solana/web3.js';
import type { LocalPayment } from '../local-chain.ts';
import type { Ledger } from './ledger.ts';
import { signatureOf } from './vm.ts';

const MEMO_PROGRAM = new PublicKey('MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr');
export const TOKEN_DECIMALS = 6;

export interface Mint {
  address: PublicKey;
  program: PublicKey;
}

export interface MintOptions {
  token2022?: boolean;
  extensions?: ExtensionType[];
  /** The instructions that set those extensions up. */
  initialize?(mint: PublicKey, authority: PublicKey): TransactionInstruction[];
}

/** Makes money and mints by real transactions. It is every mint's mint and freeze authority. */
export class Faucet {
  readonly #ledger: Ledger;
  readonly #keys: Keypair;
  readonly #mints = new Map<string, Mint>();
  readonly address: PublicKey;
  #signed = 0;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#keys = this.#deriveKeys('faucet');
    this.address = this.#keys.publicKey;
    ledger.vm.createAccount(this.address.toBase58(), 10n ** 18n);
  }

  /** Runs instructions in a block of their own, at the faucet's cost. Returns the signature. */
  run(
    instructions: TransactionInstruction[],
    signers: Keypair[] = [],
    tables: AddressLookupTableAccount[] = [],
  ): string {
    const transaction = this.sign(instructions, this.#keys, signers, tables);
    this.#ledger.produce(transaction);
    const signature = signatureOf(transaction);
    const landed = this.#ledger.landed(signature);
    if (landed?.err !== null) throw new Error(`Solana refused it: ${JSON.stringify(landed?.err)}`);
    return signature;
  }

  sign(
    instructions: TransactionInstruction[],
    payer: Keypair,
    signers: Keypair[] = [],
    tables: AddressLookupTableAccount[] = [],
  ): VersionedTransaction {
    // Equal payments on one blockhash would be one transaction, so each asks for its own limit.
    const units = 400_000 + (this.#signed++ % 1_000_000);
    const message = new TransactionMessage({
      payerKey: payer.publicKey,
      recentBlockhash: this.#ledger.blockhash(this.#ledger.height),
      instructions: [ComputeBudgetProgram.setComputeUnitLimit({ units }), ...instructions],
    });
    const transaction = new VersionedTransaction(message.compileToV0Message(tables));
    transaction.sign([payer, ...signers]);
    return transaction;
  }

  addMint(symbol: string, { token2022, extensions = [], initialize }: MintOptions = {}): Mint {
    const keys = this.#deriveKeys(`mint ${this.#signed}`);
    const { publicKey: address } = keys;
    const program = token2022 || extensions.length > 0 ? TOKEN_2022_PROGRAM_ID : TOKEN_PROGRAM_ID;
    const space = getMintLen(extensions);
    const create = SystemProgram.createAccount({
      fromPubkey: this.address,
      newAccountPubkey: address,
      lamports: Number(this.#ledger.vm.rentMinimum(space)),
      space,
      programId: program,
    });
    const owner = this.address;
    const start = createInitializeMint2Instruction(address, TOKEN_DECIMALS, owner, owner, program);
    this.run([create, ...(initialize?.(address, owner) ?? []), start], [keys]);
    this.#mints.set(symbol, { address, program });
    return { address, program };
  }

  mint(symbol: string): Mint {
    const mint = this.#mints.get(symbol);
    if (!mint) throw new Error(`The local Solana has no ${symbol}`);
    return mint;
  }

  tokenAccount(owner: string | PublicKey, symbol: string): PublicKey {
    const { address, program } = this.mint(symbol);
    return getAssociatedTokenAddressSync(address, new PublicKey(owner), true, program);
  }

  fund(to: string, symbol: string, units: bigint): void {
    if (symbol === 'SOL') this.run(this.payment(this.address, { to, symbol, units }));
    else {
      const { address, program } = this.mint(symbol);
      const account = this.tokenAccount(to, symbol);
      const mintTo = createMintToInstruction(address, account, this.address, units, [], program);
      this.run([this.#openAccount(this.address, to, symbol), mintTo]);
    }
  }

  payment(from: PublicKey, { to, symbol, units, memo }: LocalPayment): TransactionInstruction[] {
    const note = (text: string) =>
      new TransactionInstruction({ programId: MEMO_PROGRAM, keys: [], data: Buffer.from(text) });
    const memos = memo ? [note(memo)] : [];
    if (symbol === 'SOL') {
      const toPubkey = new PublicKey(to);
      return [...memos, SystemProgram.transfer({ fromPubkey: from, toPubkey, lamports: units })];
    }
    const { address, program } = this.mint(symbol);
    const transfer = createTransferCheckedInstruction(
      this.tokenAccount(from, symbol),
      address,
      this.tokenAccount(to, symbol),
      from,
      units,
      TOKEN_DECIMALS,
      [],
      program,
    );
    return [this.#openAccount(from, to, symbol), ...memos, transfer];
  }

  #deriveKeys(name: string): Keypair {
    const seed = createHash('sha256').update(`${this.#ledger.genesisHash}/${name}`).digest();
    return Keypair.fromSeed(seed);
  }

  #openAccount(payer: PublicKey, owner: string, symbol: string): TransactionInstruction {
    const { address, program } = this.mint(symbol);
    return createAssociatedTokenAccountIdempotentInstruction(
      payer,
      this.tokenAccount(owner, symbol),
      new PublicKey(owner),
      address,
      program,
    );
  }
}
