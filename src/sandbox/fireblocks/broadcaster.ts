import { formatUnits } from '../../core/amount.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';

/** How the stand-in gets a payment onto one kind of chain. */
export interface Broadcaster {
  /** Whether a wallet may have several payments on the network at once. */
  readonly pipelined: boolean;
  /** One level of the fee estimate, in Fireblocks' fields. */
  estimate(): Record<string, string>;
  /** What is taken out of a gross amount. */
  mostFee(terms: Terms): bigint;
  /** Throws a `Rejection` if nothing was signed. */
  broadcast(from: LocalWallet, payment: LocalPayment, terms: Terms): Promise<Broadcast>;
}

/** Prices are in wei. */
export interface Terms {
  gasPrice?: bigint;
  maxGasPrice?: bigint;
  /** The hash of the transaction whose nonce it takes. */
  replaces?: string;
}

export interface Broadcast {
  hash: string;
  nonce: number | null;
  chainState(): Promise<ChainState>;
  /** Stops rebroadcasting it, and frees its nonce for the next payment. */
  abandon?(): void;
}

export type ChainState =
  | { state: 'waiting' | 'displaced' }
  | { state: 'mined'; succeeded: boolean; fee: bigint; final: boolean };

/** Its message is the sub-status. */
export class Rejection extends Error {}

/** Pays through `LocalChain.pay`, one payment at a time, and follows it by the balances. */
export function plainBroadcaster(local: LocalChain, decimals: number): Broadcaster {
  return {
    pipelined: false,
    estimate: (): Record<string, string> =>
      local.config.family === 'bitcoin'
        ? { feePerByte: '10' }
        : { networkFee: formatUnits(estimatedFee(local, decimals), decimals) },
    mostFee: () => estimatedFee(local, decimals),
    async broadcast(from, payment) {
      const { to, symbol, units } = payment;
      const coins = (): Promise<bigint> => local.balanceOf(from.address, local.coin);
      const coinsLeft = (await coins()) - (symbol === local.coin ? units : 0n);
      if (coinsLeft <= 0n) throw new Rejection('INSUFFICIENT_FUNDS_FOR_FEE');
      const before = await local.balanceOf(to, symbol);
      const hash = await local.pay(from, payment);
      return {
        hash,
        nonce: null,
        async chainState() {
          // Not the whole amount, since the recipient may pay rent out of it.
          if ((await local.balanceOf(to, symbol)) <= before) return { state: 'waiting' };
          // Money that arrived meanwhile would make this negative.
          const fee = coinsLeft - (await coins());
          return { state: 'mined', succeeded: true, fee: fee < 0n ? 0n : fee, final: true };
        },
      };
    },
  };
}

/** A local chain gives no estimate, so this is a generous guess. A jetton carries its own fare. */
function estimatedFee({ config }: LocalChain, decimals: number): bigint {
  const coin = 10n ** BigInt(decimals);
  return config.family === 'ton' ? coin / 10n : coin / 250n;
}
