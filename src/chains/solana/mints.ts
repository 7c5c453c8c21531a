import { BackendError } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import type { Queries } from './queries.ts';
import { type Mint, readMint } from './token.ts';

/** Each token's mint as it was first read, which settles its program and so its token accounts. */
export class Mints {
  readonly #queries: Queries;
  readonly #known = new Map<string, Promise<Mint | undefined>>();

  constructor(queries: Queries) {
    this.#queries = queries;
  }

  /** Undefined for SOL. Throws if the chain disagrees with the config. */
  async of({ symbol, contract, decimals }: Asset): Promise<Mint | undefined> {
    const mint = contract === null ? undefined : await this.at(contract, symbol);
    const actual = mint?.decimals ?? 9;
    if (actual === decimals) return mint;
    throw new BackendError('wrong_decimals', `${symbol} has ${actual} decimals, not ${decimals}`);
  }

  /** Throws unless it is a mint. */
  async at(contract: string, symbol = contract): Promise<Mint> {
    const mint = await this.find(contract);
    if (mint) return mint;
    throw new BackendError('unknown_token', `The contract of ${symbol} is not a mint`);
  }

  /** Of any token, configured or not. Callers that ask at once share one call. */
  find(contract: string): Promise<Mint | undefined> {
    const mint = this.#known.get(contract) ?? this.#read(contract);
    this.#known.set(contract, mint);
    return mint;
  }

  async #read(contract: string): Promise<Mint | undefined> {
    let mint: Mint | undefined;
    try {
      const { accounts } = await this.#queries.accounts([contract], 'confirmed');
      mint = readMint(contract, accounts.get(contract));
      return mint;
    } finally {
      if (!mint) this.#known.delete(contract);
    }
  }
}
