import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Address, encodeFunctionData, getAddress, type Hex, toHex } from 'viem';
import { generatePrivateKey, privateKeyToAddress, signTransaction } from 'viem/accounts';
import type { Faults } from '../faults.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';
import { CHAIN_ID, startAnvil } from './anvil.ts';
import {
  Caller,
  ContractWallet,
  EcotoneGasPriceOracle,
  GasPriceOracle,
  RepricedToken,
  Token,
  UpgradedToken,
} from './contracts.generated.ts';
import { type EvmEndpoint, serveNode } from './endpoint.ts';
import { EvmNode, type NodeOptions } from './node.ts';
import type { SentTransaction } from './transaction.ts';

export { type Anvil, CHAIN_ID, NodeError, startAnvil } from './anvil.ts';
export { Caller, ContractWallet, Token, UpgradedToken } from './contracts.generated.ts';
export type { EvmEndpoint } from './endpoint.ts';
export { GWEI } from './node.ts';
export type { SentTransaction } from './transaction.ts';

const TOKEN = getAddress('0x5151515151515151515151515151515151510dc6');
const OP_ORACLE = '0x420000000000000000000000000000000000000F';
const HABITS = [
  'honest',
  'returns-false',
  'returns-nothing',
  'takes-fee',
  'reverts',
  'moves-silently',
] as const;

export interface EvmOptions extends Partial<NodeOptions> {
  /** The time between blocks. With null there are none until `node.mine()`. */
  blockMs?: number | null;
}

/** A transaction from outside Sluice. By default it takes the next nonce and the going fees. */
interface OutsideCall {
  to: string;
  value?: bigint;
  data?: Hex;
  nonce?: number;
  /** Multiplies both fees, to replace a pending transaction. */
  feeFactor?: bigint;
  gas?: bigint;
}

/** Starts anvil with a token, behind a node that follows geth's rules. */
export async function startEvm(options: EvmOptions = {}): Promise<LocalEvm> {
  const { blockMs = 200, finalityDepth = 2, mempool = 'public' } = options;
  const { legacy = false, opStack = false } = options;
  const anvil = await startAnvil(['--no-mining', '--order', 'fifo', '--accounts', '0']);
  const node = new EvmNode(anvil, { finalityDepth, mempool, legacy, opStack });
  await node.cheat('anvil_setCode', TOKEN, Token.code);
  const oracle = opStack === 'before-fjord' ? EcotoneGasPriceOracle : GasPriceOracle;
  if (opStack) await node.cheat('anvil_setCode', OP_ORACLE, oracle.code);
  await node.mine(finalityDepth + 1);
  const relay = mempool === 'private' ? await serveNode(node) : undefined;
  return new LocalEvm(node, await serveNode(node), relay, blockMs);
}

export class LocalEvm implements LocalChain {
  readonly coin = 'ETH';
  readonly token = 'USDC';
  readonly tokenAddress: Address = TOKEN;
  readonly config: Readonly<Record<string, unknown>>;
  readonly faults: Faults;

  readonly #endpoints: EvmEndpoint[];
  readonly #closing = new AbortController();
  readonly #mining: Promise<void> | undefined;

  constructor(
    /** The pool, the miner, fees, finality and reorgs. */
    readonly node: EvmNode,
    readonly endpoint: EvmEndpoint,
    /** Where a private chain's transactions are sent. */
    readonly relay: EvmEndpoint | undefined,
    blockMs: number | null,
  ) {
    this.faults = endpoint.faults;
    this.#endpoints = relay ? [endpoint, relay] : [endpoint];
    this.config = {
      family: 'evm',
      chainId: `${CHAIN_ID}`,
      rpc: [endpoint.url],
      mempool: node.options.mempool,
      ...(relay && { sendRpc: [relay.url] }),
      maxNetworkFee: '0.01',
      assets: { ETH: { decimals: '18' }, USDC: { decimals: '6', contract: TOKEN } },
    };
    this.#mining = blockMs === null ? undefined : this.#keepMining(blockMs);
  }

  /** Every distinct transaction that reached the node, taken or not, oldest first. */
  get sent(): readonly SentTransaction[] {
    return this.node.sent;
  }

  /** Another way in to the same chain, with faults of its own. */
  async addEndpoint(): Promise<EvmEndpoint> {
    const endpoint = await serveNode(this.node);
    this.#endpoints.push(endpoint);
    return endpoint;
  }

  async newWallet(): Promise<LocalWallet> {
    const key = generatePrivateKey();
    return { key, address: privateKeyToAddress(key) };
  }

  newAddress(): Address {
    return getAddress(toHex(randomBytes(20)));
  }

  /** Any wallet can make it pay, through `payThrough`. */
  async newContractWallet(): Promise<Address> {
    const address = this.newAddress();
    await this.node.cheat('anvil_setCode', address, ContractWallet.code);
    return address;
  }

  /** Gives a wallet code, as an EIP-7702 authorization does. */
  async delegate(address: string): Promise<void> {
    const target = await this.newContractWallet();
    await this.node.cheat('anvil_setCode', address, `0xef0100${target.slice(2)}`);
  }

  async setTokenHabit(habit: (typeof HABITS)[number]): Promise<void> {
    const args = [HABITS.indexOf(habit)] as const;
    const data = encodeFunctionData({ abi: Token.abi, functionName: 'adopt', args });
    await this.node.transact({ to: TOKEN, data });
  }

  /** Gives the token allowances, which batches need, and lets it bar accounts. */
  upgradeToken(): Promise<void> {
    return this.node.cheat('anvil_setCode', TOKEN, UpgradedToken.code);
  }

  /** The upgraded token refuses every transfer from or to this account. */
  async bar(account: string): Promise<void> {
    const args = [getAddress(account)] as const;
    const data = encodeFunctionData({ abi: UpgradedToken.abi, functionName: 'bar', args });
    await this.node.transact({ to: TOKEN, data });
  }

  /** A contract that makes this call whenever it is paid, or is run as the upgraded token's hook. */
  async newCaller(call: { to: string; data: Hex }): Promise<Address> {
    const address = this.newAddress();
    await this.node.cheat('anvil_setCode', address, Caller.code);
    const args = [getAddress(call.to), call.data] as const;
    const data = encodeFunctionData({ abi: Caller.abi, functionName: 'plan', args });
    await this.node.transact({ to: address, data });
    return address;
  }

  /** From now on a transfer to a new holder takes far more gas, as under EIP-8037. */
  repriceToken(): Promise<void> {
    return this.node.cheat('anvil_setCode', TOKEN, RepricedToken.code);
  }

  async fund(address: string, symbol: string, units: bigint): Promise<void> {
    const args = [getAddress(address), units] as const;
    await this.node.transact(
      this.#isCoin(symbol)
        ? { to: address, value: units }
        : { to: TOKEN, data: encodeFunctionData({ abi: Token.abi, functionName: 'mint', args }) },
    );
  }

  async balanceOf(address: string, symbol: string): Promise<bigint> {
    if (this.#isCoin(symbol)) return BigInt(await this.call('eth_getBalance', address, 'latest'));
    const args = [getAddress(address)] as const;
    const data = encodeFunctionData({ abi: Token.abi, functionName: 'balanceOf', args });
    return BigInt(await this.call('eth_call', { to: TOKEN, data }, 'latest'));
  }

  /** How many of the account's transactions are in a block. */
  async nonceOf(address: string): Promise<number> {
    return Number(await this.call('eth_getTransactionCount', address, 'latest'));
  }

  /** Asks anvil itself, past every fault. */
  call<Result = string>(method: string, ...params: unknown[]): Promise<Result> {
    return this.node.alone(() => this.node.anvil.call<Result>(method, ...params));
  }

  /** Resolves once the pool has it. */
  pay(from: LocalWallet, payment: LocalPayment): Promise<Hex> {
    return this.send(from, this.callFor(payment));
  }

  /** Pays out of a contract wallet by an internal call. `signer` pays for the gas. */
  payThrough(wallet: string, signer: LocalWallet, payment: LocalPayment): Promise<Hex> {
    const { to, value = 0n, data = '0x' } = this.callFor(payment);
    const args = [getAddress(to), value, data] as const;
    const execute = encodeFunctionData({ abi: ContractWallet.abi, functionName: 'execute', args });
    return this.send(signer, { to: wallet, data: execute });
  }

  callFor({ to, symbol, units }: LocalPayment): OutsideCall {
    if (this.#isCoin(symbol)) return { to, value: units };
    const args = [getAddress(to), units] as const;
    const data = encodeFunctionData({ abi: Token.abi, functionName: 'transfer', args });
    return { to: TOKEN, data };
  }

  /** Signs any call and offers it to the pool. Its nonce is then in `sent`. */
  send(from: LocalWallet, call: OutsideCall): Promise<Hex> {
    const { node } = this;
    return node.alone(async () => {
      const { value, data, feeFactor = 1n } = call;
      const to = getAddress(call.to);
      const sender = getAddress(from.address);
      const mined = (await node.account(sender)).nonce;
      const nonce = call.nonce ?? mined + node.pool.executable(sender, mined).length;
      const plain = !data && (await node.anvil.call('eth_getCode', to, 'latest')) === '0x';
      const tip = node.fees.tip * feeFactor;
      const feeCap = node.fees.baseFee * 2n * feeFactor + tip;
      const fees = node.options.legacy
        ? { gasPrice: feeCap }
        : { maxFeePerGas: feeCap, maxPriorityFeePerGas: tip };
      const gas = call.gas ?? (plain ? 21_000n : 200_000n);
      const transaction = { chainId: CHAIN_ID, nonce, to, value, data, gas, ...fees };
      return node.accept(await signTransaction({ privateKey: from.key as Hex, transaction }));
    });
  }

  hold(held: boolean): void {
    this.node.held = held;
  }

  evict(matches: (transaction: SentTransaction) => boolean = () => true): void {
    this.node.pool.remove(matches);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.#mining, ...this.#endpoints.map((endpoint) => endpoint.close())]);
    await this.node.alone(() => this.node.anvil.close());
  }

  #isCoin(symbol: string): boolean {
    if (symbol !== this.coin && symbol !== this.token) throw new Error(`No asset ${symbol} here`);
    return symbol === this.coin;
  }

  async #keepMining(blockMs: number): Promise<void> {
    const { signal } = this.#closing;
    while (await sleep(blockMs, true, { signal }).catch(() => false)) await this.node.mine();
  }
}
