import { BackendError } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import type { Cluster } from './cluster.ts';
import { type Mint, readMint } from './token.ts';

/** Each token's mint as it was first read, which settles its program and so its token accounts. */
export class Mints {
  readonly #cluster: Cluster;
  readonly #known = new Map<string, Mint>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  /** Undefined for SOL. Throws if the chain disagrees with the config. */
  async of({ symbol, contract, decimals }: Asset): Promise<Mint | undefined> {
    const mint = contract === null ? undefined : await this.#read(symbol, contract);
    const actual = mint?.decimals ?? 9;
    if (actual === decimals) return mint;
    throw new BackendError('wrong_decimals', `${symbol} has ${actual} decimals, not ${decimals}`);
  }

  async #read(symbol: string, contract: string): Promise<Mint> {
    const known = this.#known.get(contract);
    if (known) return known;
    const { accounts } = await this.#cluster.accounts([contract], 'confirmed');
    const mint = readMint(contract, accounts.get(contract));
    if (!mint) throw new BackendError('unknown_token', `The contract of ${symbol} is not a mint`);
    this.#known.set(contract, mint);
    return mint;
  }
}
