import { randomBytes } from 'node:crypto';
import { base32nopad, base58xrp, bech32 } from '@scure/base';
import { base58Checksum, crc16, withChecksum } from '../../chains/provider-only/encoding.ts';
import { Faults } from '../faults.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';

interface Family {
  coin: string;
  decimals: number;
  keys?: Record<string, string>;
  address(): string;
  /** Absent where the chain has no tokens. */
  contract?(issuer: string): string;
}

const FAMILIES = {
  xrp: {
    coin: 'XRP',
    decimals: 6,
    address: () => withChecksum(base58xrp, base58Checksum).encode(Buffer.of(0, ...randomBytes(20))),
    contract: (issuer) => `USD.${issuer}`,
  },
  stellar: {
    coin: 'XLM',
    decimals: 7,
    address: () => withChecksum(base32nopad, crc16).encode(Buffer.of(6 << 3, ...randomBytes(32))),
    contract: (issuer) => `USD:${issuer}`,
  },
  bitcoin: {
    coin: 'BTC',
    decimals: 8,
    address: () => bech32.encode('bc', [0, ...bech32.toWords(randomBytes(20))]),
  },
  generic: {
    coin: 'EOS',
    decimals: 4,
    keys: { network: 'eos-local', addressPattern: '[a-z1-5.]{1,12}', memo: 'optional' },
    address: () => String.fromCharCode(...randomBytes(12).map((byte) => 97 + (byte % 26))),
    contract: (issuer) => issuer,
  },
} satisfies Record<string, Family>;

export type LedgerFamily = keyof typeof FAMILIES;

export interface LedgerEntry extends LocalPayment {
  from: string;
  hash: string;
}

/** Balances in memory, for a chain that only a provider reaches. It has no endpoint. */
export class LocalLedger implements LocalChain {
  static readonly FEE = 12n;

  readonly config: Readonly<Record<string, unknown>>;
  readonly coin: string;
  /** The coin again, where the chain has no tokens. */
  readonly token: string;
  readonly faults = new Faults();
  /** Every payment that took effect, oldest first. */
  readonly entries: LedgerEntry[] = [];

  readonly #family: Family;
  readonly #balances = new Map<string, bigint>();
  #waiting: LedgerEntry[] | null = null;

  constructor(family: LedgerFamily) {
    this.#family = FAMILIES[family];
    const { coin, decimals, keys, contract, address } = this.#family;
    const token = contract && { USD: { decimals: '6', contract: contract(address()) } };
    this.coin = coin;
    this.token = token ? 'USD' : coin;
    this.config = { family, ...keys, assets: { [coin]: { decimals: `${decimals}` }, ...token } };
  }

  async newWallet(): Promise<LocalWallet> {
    return { address: this.newAddress(), key: randomBytes(32).toString('hex') };
  }

  newAddress(): string {
    return this.#family.address();
  }

  async fund(address: string, symbol: string, units: bigint): Promise<void> {
    this.#add(address, symbol, units);
  }

  async balanceOf(address: string, symbol: string): Promise<bigint> {
    return this.#balance(address, symbol);
  }

  async pay({ address: from }: LocalWallet, payment: LocalPayment): Promise<string> {
    const entry = { ...payment, from, hash: randomBytes(32).toString('hex') };
    if (!this.#affordable(entry)) throw new Error('The wallet cannot afford it');
    if (this.#waiting) this.#waiting.push(entry);
    else this.#apply(entry);
    return entry.hash;
  }

  hold(held: boolean): void {
    const waiting = this.#waiting ?? [];
    this.#waiting = held ? waiting : null;
    for (const entry of held ? [] : waiting) if (this.#affordable(entry)) this.#apply(entry);
  }

  evict(): void {
    this.#waiting &&= [];
  }

  async close(): Promise<void> {
    this.evict();
  }

  #affordable({ from, symbol, units }: LedgerEntry): boolean {
    const coins = LocalLedger.FEE + (symbol === this.coin ? units : 0n);
    return this.#balance(from, symbol) >= units && this.#balance(from, this.coin) >= coins;
  }

  #apply(entry: LedgerEntry): void {
    this.#add(entry.from, this.coin, -LocalLedger.FEE);
    this.#add(entry.from, entry.symbol, -entry.units);
    this.#add(entry.to, entry.symbol, entry.units);
    this.entries.push(entry);
  }

  #balance(address: string, symbol: string): bigint {
    return this.#balances.get(`${address} ${symbol}`) ?? 0n;
  }

  #add(address: string, symbol: string, units: bigint): void {
    this.#balances.set(`${address} ${symbol}`, this.#balance(address, symbol) + units);
  }
}
