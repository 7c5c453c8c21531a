import { type Hex, toHex } from 'viem';
import { type Anvil, NodeError } from './anvil.ts';
import { type Account, Pool } from './pool.ts';
import { readTransaction, type SentTransaction } from './transaction.ts';
import { type Client, WORDING } from './wording.ts';

export const GWEI = 1_000_000_000n;
const FAUCET = '0x00000000000000000000000000000000000Fa0CE';

export interface NodeOptions {
  /** How far `finalized` is behind the head. */
  finalityDepth: number;
  mempool: 'public' | 'sequencer' | 'private';
  /** Blocks have no base fee, and only legacy transactions are taken. */
  legacy: boolean;
  /** Each transaction also pays OP Stack's data and operator fees. */
  opStack: boolean | 'before-fjord';
}

/** OP Stack's fees as the sandbox charges them, which is within what its oracle quotes. */
export const OP_FEES = { l1Fee: 5000n * GWEI, operatorScalar: 2_000_000n, operatorConstant: 1000n };

function opFee(gas: bigint): bigint {
  return OP_FEES.l1Fee + (gas * OP_FEES.operatorScalar) / 1_000_000n + OP_FEES.operatorConstant;
}

/** Anvil executes. The pool, the miner, the fee market and finality are steered from here. */
export class EvmNode {
  readonly pool: Pool;
  /** Every distinct transaction that was sent, taken or not, oldest first. */
  readonly sent: SentTransaction[] = [];
  /** What the next block charges, and what the fee methods suggest. */
  fees = { baseFee: GWEI, tip: GWEI };
  /** What the fee methods suggest in its place, on a node whose oracle is wrong. */
  suggestedTip: bigint | undefined;
  /** Whose words a refusal is in, and under which JSON-RPC code. */
  client: Client = 'geth';
  errorCode = -32000;
  /** The miner leaves these pending, and with them the nonces behind. */
  keepsPending: (transaction: SentTransaction) => boolean = () => false;
  minimumTip = 0n;
  held = false;
  head = 0;

  readonly #byRaw = new Map<Hex, SentTransaction>();
  readonly #accounts = new Map<string, Account>();
  #stalledAt = Number.POSITIVE_INFINITY;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly anvil: Anvil,
    readonly options: NodeOptions,
  ) {
    this.pool = new Pool({
      sequencer: options.mempool === 'sequencer',
      legacy: options.legacy,
      priceLimit: 0n,
      capacity: Number.POSITIVE_INFINITY,
      extraFee: ({ gas }) => (options.opStack ? opFee(gas) : 0n),
    });
    if (options.legacy) this.fees.baseFee = 0n;
  }

  finalized(head = this.head): number {
    return Math.min(Math.max(0, head - this.options.finalityDepth), this.#stalledAt);
  }

  stallFinality(stalled: boolean): void {
    this.#stalledAt = stalled ? this.finalized() : Number.POSITIVE_INFINITY;
  }

  /** Takes a turn, so that no caller sees half a block. It must not nest. */
  alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(work);
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  /** Needs a turn. */
  async account(address: string): Promise<Account> {
    const cached = this.#accounts.get(address);
    if (cached) return cached;
    const read = (method: string): Promise<string> => this.anvil.call(method, address, 'latest');
    const account = {
      nonce: Number(await read('eth_getTransactionCount')),
      balance: BigInt(await read('eth_getBalance')),
      delegated: (await read('eth_getCode')) !== '0x',
    };
    this.#accounts.set(address, account);
    return account;
  }

  /** Offers signed bytes to the pool. Needs a turn. */
  async accept(raw: Hex): Promise<Hex> {
    const transaction = this.#byRaw.get(raw) ?? readTransaction(raw);
    if (!this.#byRaw.has(raw)) this.sent.push(transaction);
    this.#byRaw.set(raw, transaction);
    const objection = this.pool.offer(transaction, await this.account(transaction.from));
    if (objection) throw new NodeError(WORDING[this.client][objection], this.errorCode);
    return transaction.hash;
  }

  mine(blocks = 1): Promise<void> {
    return this.alone(async () => {
      for (let mined = 0; mined < blocks; mined += 1) await this.#mineFromPool();
    });
  }

  /** Changes state by one of anvil's own methods, such as `anvil_setCode`. */
  cheat(method: string, ...params: unknown[]): Promise<void> {
    return this.alone(async () => {
      await this.anvil.call(method, ...params);
      this.#accounts.clear();
    });
  }

  /** Runs a call from a rich outsider, past the pool, and buries it as deep as finality needs. */
  transact(call: { to: string; data?: Hex; value?: bigint }): Promise<Hex> {
    return this.alone(async () => {
      const { to, data, value = 0n } = call;
      await this.anvil.call('anvil_impersonateAccount', FAUCET);
      await this.anvil.call('anvil_setBalance', FAUCET, toHex(value + 10n ** 24n));
      const gasPrice = toHex(10n ** 16n);
      const fees = { gas: toHex(1_000_000), maxFeePerGas: gasPrice, maxPriorityFeePerGas: '0x0' };
      const transaction = { from: FAUCET, to, data, value: toHex(value), ...fees };
      const hash = await this.anvil.call<Hex>('eth_sendTransaction', transaction);
      for (let depth = 0; depth <= this.options.finalityDepth; depth += 1) await this.#seal([]);
      const receipt = await this.anvil.call<{ status: Hex }>('eth_getTransactionReceipt', hash);
      if (receipt?.status !== '0x1') throw new Error(`The sandbox's call to ${to} failed`);
      return hash;
    });
  }

  /** Puts empty blocks in place of those from `height` on. Their transactions are forgotten. */
  reorg(height: number): Promise<void> {
    return this.alone(async () => {
      if (height <= this.finalized()) throw new Error('A final block cannot be replaced');
      await this.anvil.call('anvil_reorg', this.head - height + 1, []);
      this.#accounts.clear();
    });
  }

  async #mineFromPool(): Promise<void> {
    const chosen: SentTransaction[] = [];
    for (const sender of this.held ? [] : this.pool.senders) {
      for (const transaction of this.pool.executable(sender, (await this.account(sender)).nonce)) {
        const tip = transaction.feeCap - this.fees.baseFee;
        if (tip < this.minimumTip || transaction.tip < this.minimumTip) break;
        if (this.keepsPending(transaction)) break;
        chosen.push(transaction);
      }
    }
    await this.#seal(chosen);
  }

  async #seal(transactions: readonly SentTransaction[]): Promise<void> {
    const { anvil } = this;
    await anvil.call('anvil_setNextBlockBaseFeePerGas', toHex(this.fees.baseFee));
    await anvil.batch(
      'eth_sendRawTransaction',
      transactions.map(({ raw }) => [raw]),
    );
    await anvil.call('evm_mine');
    this.head += 1;
    this.#accounts.clear();
    if (transactions.length === 0) return;

    // What did not fit stays in this pool only.
    await anvil.call('anvil_dropAllTransactions');
    if (this.options.opStack) await this.#chargeOpFees();
    for (const sender of new Set(transactions.map(({ from }) => from))) {
      const next = (await this.account(sender)).nonce;
      this.pool.remove(({ from, nonce }) => from === sender && nonce < next);
    }
  }

  async #chargeOpFees(): Promise<void> {
    type Receipt = { from: Hex; gasUsed: Hex };
    const receipts = await this.anvil.call<Receipt[]>('eth_getBlockReceipts', toHex(this.head));
    for (const { from, gasUsed } of receipts) {
      const balance = BigInt(await this.anvil.call('eth_getBalance', from, 'latest'));
      await this.anvil.call('anvil_setBalance', from, toHex(balance - opFee(BigInt(gasUsed))));
    }
  }
}
