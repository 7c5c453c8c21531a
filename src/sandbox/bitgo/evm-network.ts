import {
  type Address,
  encodeFunctionData,
  encodePacked,
  getAddress,
  type Hex,
  keccak256,
  pad,
  parseEventLogs,
  type RpcLog,
  type RpcTransactionReceipt,
  recoverAddress,
  toHex,
} from 'viem';
import { generatePrivateKey, privateKeyToAddress, sign, signTransaction } from 'viem/accounts';
import { CHAIN_ID, type LocalEvm, Token } from '../evm/index.ts';
import { Forwarder, MultisigWallet } from './contracts.generated.ts';
import {
  ApiError,
  type Arrival,
  type Fees,
  type HalfSigned,
  type Inclusion,
  type Movement,
  type Network,
  type Payout,
} from './model.ts';

const WEEK_SECONDS = 7 * 24 * 3600;

/** Multisig contracts on the local chain, called by one gas tank that keeps its own nonces. */
export class EvmNetwork implements Network {
  readonly coin: string;
  readonly contractWallets = true;
  readonly refs: Record<string, string>;
  readonly gasTank: Address;

  readonly #local: LocalEvm;
  readonly #gasKey = generatePrivateKey();
  readonly #wallets = new Set<string>();
  readonly #forwarders = new Set<string>();
  readonly #signed = new Map<string, { raw: Hex; nonce: number }>();
  #nextNonce = 0;
  #scanned: number;

  constructor(local: LocalEvm, coin = 'hteth') {
    this.coin = coin;
    this.#local = local;
    this.#scanned = local.node.finalized();
    this.refs = { [local.coin]: coin, [local.token]: `${coin}:${local.token.toLowerCase()}` };
    this.gasTank = privateKeyToAddress(this.#gasKey);
  }

  async setGasTank(units: bigint): Promise<void> {
    await this.#local.node.cheat('anvil_setBalance', this.gasTank, toHex(units));
  }

  async open(userKey: Hex): Promise<string> {
    const { node } = this.#local;
    if (this.#wallets.size === 0) await this.setGasTank(10n ** 21n);
    const address = this.#local.newAddress().toLowerCase();
    await node.cheat('anvil_setCode', address, MultisigWallet.code);
    await node.cheat('anvil_setStorageAt', address, '0x0', pad(privateKeyToAddress(userKey)));
    await node.cheat('anvil_setStorageAt', address, '0x1', pad(this.gasTank));
    this.#wallets.add(address);
    return address;
  }

  async openReceiveAddress(baseAddress: string): Promise<string> {
    const { node } = this.#local;
    const address = this.#local.newAddress().toLowerCase();
    await node.cheat('anvil_setCode', address, Forwarder.code);
    await node.cheat('anvil_setStorageAt', address, '0x0', pad(getAddress(baseAddress)));
    this.#forwarders.add(address);
    return address;
  }

  balance(address: string, coin: string): Promise<bigint> {
    return this.#local.balanceOf(
      address,
      coin === this.coin ? this.#local.coin : this.#local.token,
    );
  }

  fees(): Fees {
    const { baseFee, tip } = this.#local.node.fees;
    return { gasLimit: 200_000n, maxFeePerGas: 2n * baseFee + tip, maxPriorityFeePerGas: tip };
  }

  async sign(movement: Movement, privateKey: Hex, contractSequenceId: number): Promise<HalfSigned> {
    const terms = { expireTime: Math.floor(Date.now() / 1000) + WEEK_SECONDS, contractSequenceId };
    const hash = this.#operation(movement, terms);
    return { ...terms, signature: await sign({ hash, privateKey, to: 'hex' }) };
  }

  async verify(movement: Movement, userKey: Hex, halfSigned: HalfSigned): Promise<boolean> {
    const hash = this.#operation(movement, halfSigned);
    const signer = await recoverAddress({ hash, signature: halfSigned.signature });
    return signer === privateKeyToAddress(userKey);
  }

  async broadcast(payout: Payout, replaces?: string): Promise<string> {
    const nonce = this.#signed.get(replaces ?? '')?.nonce ?? this.#nextNonce;
    const { gasLimit: gas, ...prices } = payout.fees;
    const call = { to: getAddress(payout.from), data: this.#calldata(payout) };
    const transaction = { chainId: CHAIN_ID, nonce, gas, ...prices, ...call };
    const raw = await signTransaction({ privateKey: this.#gasKey, transaction });
    const txid = await this.#offer(raw).catch((error: Error) => {
      throw /insufficient ?funds|upfront cost/i.test(error.message)
        ? new ApiError(400, 'Invalid', 'insufficient funds in fee address')
        : new ApiError(400, 'BroadcastError', error.message);
    });
    this.#signed.set(txid, { raw, nonce });
    if (!replaces) this.#nextNonce += 1;
    return txid;
  }

  async inclusion(txid: string, keepAlive: boolean): Promise<Inclusion | null> {
    const local = this.#local;
    if (local.node.pool.all.some(({ hash }) => hash === txid)) return null;
    const receipt = await local.call<RpcTransactionReceipt | null>(
      'eth_getTransactionReceipt',
      txid,
    );
    if (!receipt) {
      const signed = this.#signed.get(txid);
      if (signed && keepAlive) await this.#offer(signed.raw).catch(() => undefined);
      return null;
    }
    const height = Number(receipt.blockNumber);
    return {
      height,
      confirmations: local.node.head - height + 1,
      succeeded: receipt.status === '0x1',
      fee: BigInt(receipt.gasUsed) * BigInt(receipt.effectiveGasPrice),
    };
  }

  async arrivals(): Promise<Arrival[]> {
    const final = this.#local.node.finalized();
    if (final <= this.#scanned) return [];
    const logs = await this.#local.call<RpcLog[]>('eth_getLogs', {
      fromBlock: toHex(this.#scanned + 1),
      toBlock: toHex(final),
      address: [this.#local.tokenAddress, ...this.#wallets, ...this.#forwarders],
    });
    this.#scanned = final;
    const abi = [...Token.abi, ...MultisigWallet.abi, ...Forwarder.abi];
    const eventName = ['Transfer', 'Deposited', 'ForwarderDeposited'] as const;
    return parseEventLogs({ abi, logs, eventName: [...eventName] }).flatMap((log) => {
      const { to, coin, units } =
        log.eventName === 'Transfer'
          ? { ...log.args, coin: this.refs[this.#local.token] ?? '' }
          : { to: log.address, coin: this.coin, units: log.args.value };
      const parties = { from: log.args.from.toLowerCase(), to: to.toLowerCase() };
      const arrival = { ...parties, coin, units, memo: null, txid: log.transactionHash };
      return this.#wallets.has(parties.to) || this.#forwarders.has(parties.to) ? [arrival] : [];
    });
  }

  #offer(raw: Hex): Promise<Hex> {
    const { node } = this.#local;
    return node.alone(() => node.accept(raw));
  }

  #operation({ to, coin, units }: Movement, terms: Omit<HalfSigned, 'signature'>): Hex {
    // Packed, an address is its bytes, so one layout serves the coin's data and a token's contract.
    const [prefix, detail] =
      coin === this.coin
        ? (['ETHER', '0x'] as const)
        : (['ERC20', this.#local.tokenAddress] as const);
    const [expiry, sequence] = [BigInt(terms.expireTime), BigInt(terms.contractSequenceId)];
    return keccak256(
      encodePacked(
        ['string', 'address', 'uint256', 'bytes', 'uint256', 'uint256'],
        [prefix, getAddress(to), units, detail, expiry, sequence],
      ),
    );
  }

  #calldata({ from, to, coin, units, halfSigned }: Payout): Hex {
    if (this.#forwarders.has(from)) {
      return encodeFunctionData({
        abi: Forwarder.abi,
        functionName: 'flushTokens',
        args: [this.#local.tokenAddress, units],
      });
    }
    if (!halfSigned) throw new Error('A contract wallet pays only what its user key signed');
    const { expireTime, contractSequenceId, signature } = halfSigned;
    const detail = coin === this.coin ? '0x' : this.#local.tokenAddress;
    return encodeFunctionData({
      abi: MultisigWallet.abi,
      functionName: coin === this.coin ? 'sendMultiSig' : 'sendMultiSigToken',
      args: [
        getAddress(to),
        units,
        detail,
        BigInt(expireTime),
        BigInt(contractSequenceId),
        signature,
      ],
    });
  }
}
