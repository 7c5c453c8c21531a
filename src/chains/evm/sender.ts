import { smallest } from '../../core/amount.ts';
import type { Asset, Payment } from '../../core/payment.ts';
import type {
  Balances,
  Capabilities,
  History,
  HistoryQuery,
  Observation,
  OrderedSender,
  PrepareContext,
  Prepared,
  Replacement,
  ReplaceRequest,
  SendResult,
  StoredSlot,
} from '../../core/sender.ts';
import type { Signer } from '../../core/signer.ts';
import { Cached } from '../kit/cached.ts';
import { WalletBalances } from './balances.ts';
import { COLLECTIONS_PER_SLOT } from './batches/collections.ts';
import { goingFees, maxFeeOf } from './fees.ts';
import { TOKEN_GAS, transferGas } from './gas.ts';
import { history, nonces } from './history.ts';
import type { Network } from './network.ts';
import { NonceFinder } from './nonce-finder.ts';
import { observe } from './observe.ts';
import { PLAIN_GAS } from './plain-transfers.ts';
import { Planner } from './planner.ts';
import { prepare } from './prepare.ts';
import { replace } from './replace.ts';
import { send } from './send.ts';
import { refusedFor } from './send-errors.ts';
import { VerifiedSigner } from './verify.ts';

/** geth's whole pool is about this large by default. */
const MAX_WINDOW = 4096;
const TRANSFER_GAS_MS = 3_600_000;

/** One self-managed wallet. All that it keeps in memory is a cache. */
export class EvmSender implements OrderedSender {
  readonly ordered = true;
  readonly account = null;
  readonly address: string;

  readonly #network: Network;
  readonly #key: VerifiedSigner;
  readonly #planner: Planner;
  readonly #balances: WalletBalances;
  readonly #nonceFinder: NonceFinder;
  readonly #transferGas: Cached<bigint>;
  /** Nodes keep one pending transaction for a wallet that has code by EIP-7702. */
  #delegated = false;
  #lastNonce: number | undefined;

  constructor(network: Network, signer: Signer, address?: string) {
    this.#network = network;
    this.#key = new VerifiedSigner(signer, address);
    this.address = this.#key.address;
    this.#planner = new Planner(network, this.address);
    this.#balances = new WalletBalances(network, this.address);
    this.#nonceFinder = new NonceFinder(network.nodes, this.address);
    this.#transferGas = new Cached(
      () => transferGas(network.nodes, this.address),
      network.runtime.clock,
    );
  }

  capabilities(): Capabilities {
    return {
      maxWindow: this.#delegated ? 1 : MAX_WINDOW,
      paymentsPerSlot: this.#network.settings.batch?.size ?? 1,
      collectionsPerSlot: this.#planner.collects ? COLLECTIONS_PER_SLOT : undefined,
      boost: true,
      drop: true,
      cancel: false,
    };
  }

  available(): boolean {
    const { nodes, relays } = this.#network;
    return nodes.usable().length > 0 && relays.usable().length > 0;
  }

  async check(): Promise<void> {
    const network = this.#network;
    await Promise.all([
      network.tokens.faults(),
      network.relays.any(async () => {}),
      this.#readCode(),
    ]);
    await network.feeOracle.current();
  }

  balances(view: 'spendable' | 'final'): Promise<Balances> {
    return this.#balances[view]();
  }

  async quote(asset: Asset): Promise<bigint> {
    const { feeOracle, settings } = this.#network;
    const [prices, transferGas] = await Promise.all([
      feeOracle.forQuote(),
      this.#transferGas.get(TRANSFER_GAS_MS),
    ]);
    const gas = asset.contract ? TOKEN_GAS + transferGas - PLAIN_GAS : transferGas;
    const fee = maxFeeOf(goingFees(prices), gas, prices);
    return smallest([fee, settings.maxNetworkFee ?? fee]);
  }

  prepare(payments: readonly Payment[], context: PrepareContext, nonce: number): Promise<Prepared> {
    return prepare(this.#network, this.#key, this.#planner, payments, context, nonce);
  }

  async send(slots: readonly StoredSlot[]): Promise<SendResult[]> {
    const results = await send(this.#network, slots);
    this.#delegated ||= results.some((result) => refusedFor(result, 'delegated_limit'));
    return results;
  }

  observe(slots: readonly StoredSlot[]): Promise<(Observation | null)[]> {
    return observe(this.#network, this.address, this.#nonceFinder, slots);
  }

  replace(requests: readonly ReplaceRequest[], context: PrepareContext): Promise<Replacement[]> {
    return replace(this.#network, this.#key, requests, context);
  }

  async nonces(): Promise<{ latest: number; pending: number }> {
    const counts = await nonces(this.#network, this.address);
    if (counts.latest === this.#lastNonce) return counts;
    // A delegation comes and goes with a nonce. And a balance that is read after this must include
    // every transaction that it counted.
    await Promise.all([this.#readCode(), this.#network.blocks.head(0)]);
    this.#lastNonce = counts.latest;
    return counts;
  }

  history(query: HistoryQuery): Promise<History> {
    return history(this.#network, this.address, this.#nonceFinder, query);
  }

  async #readCode(): Promise<void> {
    this.#delegated = (await this.#network.code(this.address)) !== '0x';
  }
}
