import { base58 } from '@scure/base';
import type { PublicKey } from '@solana/web3.js';
import type { Asset } from '../../core/payment.ts';
import type { Balances } from '../../core/sender.ts';
import type { Signer } from '../../core/signer.ts';
import type { Cluster } from './cluster.ts';
import { computeLimit, FeeMarket, type Market, transactionFee } from './fees.ts';
import type { Mints } from './mints.ts';
import type { Account } from './replies.ts';
import { type Holding, type Mint, readHolding, tokenAccountOf } from './token.ts';

export interface WalletToken {
  mint: Mint;
  /** The wallet's associated token account. Sluice neither counts nor spends any other. */
  account: PublicKey;
}

/** One hot wallet's accounts: what they hold, and what it costs to write to them. */
export class Wallet {
  readonly address: string;
  readonly ceiling: bigint;
  readonly #mints: Mints;
  readonly #fees: FeeMarket;
  readonly #accounts = new Map<Mint, PublicKey>();

  constructor(
    readonly cluster: Cluster,
    mints: Mints,
    readonly signer: Signer,
  ) {
    this.address = base58.encode(signer.publicKey);
    this.ceiling = cluster.settings.maxNetworkFee ?? 0n;
    this.#mints = mints;
    this.#fees = new FeeMarket(cluster);
  }

  /** Undefined for SOL. */
  async token(asset: Asset): Promise<WalletToken | undefined> {
    const mint = await this.#mints.of(asset);
    if (!mint) return undefined;
    const account = this.#accounts.get(mint) ?? tokenAccountOf(this.address, mint);
    this.#accounts.set(mint, account);
    return { mint, account };
  }

  /** A token account whose authority was handed over holds nothing of this wallet's. */
  holding(account: Account | undefined): Holding | undefined {
    const holding = readHolding(account);
    return holding?.owner === this.address ? holding : undefined;
  }

  async market(): Promise<Market> {
    return this.#fees.read([...(await this.#addresses()).values()]);
  }

  async balances(view: 'spendable' | 'final'): Promise<Balances> {
    const addresses = await this.#addresses();
    const final = view === 'final';
    const [{ accounts, slot }, kept] = await Promise.all([
      this.cluster.accounts([...addresses.values()], final ? 'finalized' : 'confirmed'),
      final ? 0n : this.cluster.rentMinimum(0),
    ]);
    const unitsIn = (address: string): bigint => {
      const account = accounts.get(address);
      if (address === this.address) {
        return account && account.lamports > kept ? account.lamports - kept : 0n;
      }
      const holding = this.holding(account);
      return holding && (final || !holding.frozen) ? holding.units : 0n;
    };
    const units = [...addresses].map(([symbol, address]) => [symbol, unitsIn(address)] as const);
    return { units: new Map(units), height: slot };
  }

  /** Supposes that the recipient of a token has no account for it yet. */
  async quote(asset: Asset): Promise<bigint> {
    const token = await this.token(asset);
    const rent = token ? await this.cluster.rentMinimum(token.mint.accountSize) : 0n;
    const limit = computeLimit({ token: Boolean(token), opens: Boolean(token), memo: null });
    const cost = transactionFee(limit, (await this.market()).wanted) + rent;
    return cost < this.ceiling ? cost : this.ceiling;
  }

  /** The account that holds each asset, by symbol. */
  async #addresses(): Promise<Map<string, string>> {
    const entries = [...this.cluster.settings.assets.values()].map(async (asset) => {
      const token = await this.token(asset);
      return [asset.symbol, token?.account.toBase58() ?? this.address] as const;
    });
    return new Map(await Promise.all(entries));
  }
}
