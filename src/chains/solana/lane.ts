import { base58 } from '@scure/base';
import type { Asset } from '../../core/payment.ts';
import type { Signer } from '../../core/signer.ts';
import type { DepositKeys } from '../kit/deposit-keys.ts';
import { FeeMarket } from './fee-market.ts';
import type { Network } from './network.ts';
import type { Account } from './replies.ts';
import { type Mint, readTokenAccount, type TokenAccount, tokenAccountOf } from './token.ts';

export interface WalletToken {
  mint: Mint;
  /** The wallet's associated token account. Sluice neither counts nor spends any other. */
  account: string;
}

/** One hot wallet: its signer, its accounts, and what it costs to write to them. */
export class Lane {
  readonly address: string;
  readonly ceiling: bigint;
  readonly fees: FeeMarket;
  /** Only the collecting wallet has them. */
  readonly depositKeys: DepositKeys | undefined;

  constructor(
    readonly network: Network,
    readonly signer: Signer,
    { address, depositKeys }: Partial<Pick<Lane, 'address' | 'depositKeys'>>,
  ) {
    this.address = address ?? base58.encode(signer.publicKey);
    this.depositKeys = depositKeys;
    this.ceiling = network.settings.maxNetworkFee ?? 0n;
    this.fees = new FeeMarket(network, async () => {
      const { proved } = await network.tokens.sorted();
      return [...(await this.addresses(proved)).values()];
    });
  }

  /** Undefined for SOL. */
  async token(asset: Asset): Promise<WalletToken | undefined> {
    const mint = await this.network.mints.of(asset);
    return mint && { mint, account: tokenAccountOf(this.address, mint) };
  }

  /** A token account whose authority was handed over holds nothing of this wallet's. */
  ownTokenAccount(account: Account | undefined): TokenAccount | undefined {
    const holding = readTokenAccount(account);
    return holding?.owner === this.address ? holding : undefined;
  }

  /** The account that holds each asset, by symbol. */
  async addresses(assets: readonly Asset[]): Promise<Map<string, string>> {
    const entries = assets.map(async (asset) => {
      const token = await this.token(asset);
      return [asset.symbol, token?.account ?? this.address] as const;
    });
    return new Map(await Promise.all(entries));
  }
}
