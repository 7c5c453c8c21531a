import { getAddress, type Hex } from 'viem';
import { signTransaction } from 'viem/accounts';
import { formatUnits } from '../../core/amount.ts';
import { CHAIN_ID, type LocalEvm } from '../evm/index.ts';
import type { LocalPayment, LocalWallet } from '../local-chain.ts';
import {
  type Broadcast,
  type Broadcaster,
  type ChainState,
  Rejection,
  type Terms,
} from './broadcaster.ts';

const GAS_LIMIT = 100_000n;
const REPLACEMENT_PERCENT = 115n;

interface Signed {
  from: string;
  nonce: number;
  price: bigint;
  raw: Hex;
  hash: Hex;
}

type Receipt = { status: Hex; blockNumber: Hex; gasUsed: Hex; effectiveGasPrice: Hex };

/** Signs with nonces of its own, and keeps the newest transaction of each nonce in the pool. */
export class EvmBroadcaster implements Broadcaster {
  readonly pipelined = true;
  readonly #byHash = new Map<string, Signed>();
  /** By sender and nonce. */
  readonly #newest = new Map<string, Signed>();

  constructor(readonly evm: LocalEvm) {}

  estimate(): Record<string, string> {
    const { baseFee, tip } = this.evm.node.fees;
    const gwei = (wei: bigint): string => formatUnits(wei, 9);
    return { gasPrice: gwei(baseFee + tip), baseFee: gwei(baseFee), priorityFee: gwei(tip) };
  }

  mostFee({ gasPrice, maxGasPrice }: Terms): bigint {
    const { baseFee, tip } = this.evm.node.fees;
    return GAS_LIMIT * (gasPrice ?? maxGasPrice ?? 2n * baseFee + tip);
  }

  async broadcast(from: LocalWallet, payment: LocalPayment, terms: Terms): Promise<Broadcast> {
    const { node } = this.evm;
    const sender = getAddress(from.address);
    const signed = await node.alone(async () => {
      const { nonce, price, fees } = this.#place(sender, (await node.account(sender)).nonce, terms);
      const { to, value, data } = this.evm.callFor(payment);
      const call = { to: getAddress(to), value, data, gas: GAS_LIMIT };
      const transaction = { chainId: CHAIN_ID, nonce, ...call, ...fees };
      const raw = await signTransaction({ privateKey: from.key as Hex, transaction });
      const hash = await node.accept(raw).catch((error: unknown) => {
        throw /funds|balance/i.test(`${error}`)
          ? new Rejection('INSUFFICIENT_FUNDS_FOR_FEE')
          : error;
      });
      return { from: sender, nonce, price, raw, hash };
    });
    this.#byHash.set(signed.hash, signed);
    this.#newest.set(`${sender}/${signed.nonce}`, signed);

    let known: { head: number; chainState: ChainState } | undefined;
    return {
      hash: signed.hash,
      nonce: signed.nonce,
      chainState: async () => {
        const { head } = node;
        if (known?.head !== head) known = { head, chainState: await this.#chainState(signed) };
        return known.chainState;
      },
      abandon: () => {
        this.#newest.delete(`${sender}/${signed.nonce}`);
        this.evm.evict(({ hash }) => hash === signed.hash);
      },
    };
  }

  #place(sender: string, mined: number, { replaces, gasPrice, maxGasPrice }: Terms) {
    const { fees: market, options } = this.evm.node;
    const going = market.baseFee + market.tip;
    if (maxGasPrice !== undefined && going > maxGasPrice) throw new Rejection('MAX_FEE_EXCEEDED');
    const price = gasPrice ?? maxGasPrice ?? going + market.baseFee;
    const fees =
      gasPrice !== undefined || options.legacy
        ? { gasPrice: price }
        : { maxFeePerGas: price, maxPriorityFeePerGas: market.tip };

    let nonce = mined;
    if (replaces === undefined) {
      while (this.#newest.has(`${sender}/${nonce}`)) nonce += 1;
      return { nonce, price, fees };
    }
    const target = this.#byHash.get(replaces);
    if (target?.from !== sender || target.nonce < mined)
      throw new Rejection('INVALID_NONCE_FOR_RBF');
    const rival = this.#newest.get(`${sender}/${target.nonce}`) ?? target;
    const least = (rival.price * REPLACEMENT_PERCENT) / 100n + 1n;
    if (gasPrice !== undefined && gasPrice < least)
      throw new Rejection('GAS_PRICE_TOO_LOW_FOR_RBF');
    return { nonce: target.nonce, price: gasPrice ?? least, fees: { gasPrice: gasPrice ?? least } };
  }

  #chainState(signed: Signed): Promise<ChainState> {
    const { node } = this.evm;
    const { from, nonce, hash, raw } = signed;
    return node.alone(async () => {
      if ((await node.account(from)).nonce <= nonce) {
        // The pool refuses what it has already, which is the usual case.
        if (this.#newest.get(`${from}/${nonce}`) === signed) await node.accept(raw).catch(() => {});
        return { state: 'waiting' };
      }
      const receipt = await node.anvil.call<Receipt | null>('eth_getTransactionReceipt', hash);
      if (!receipt) return { state: 'displaced' };
      return {
        state: 'mined',
        succeeded: receipt.status === '0x1',
        fee: BigInt(receipt.gasUsed) * BigInt(receipt.effectiveGasPrice),
        final: Number(receipt.blockNumber) <= node.finalized(),
      };
    });
  }
}
