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
import { callData } from './calls.ts';
import { goingFees, maxFeeOf } from './fees.ts';
import { TOKEN_GAS } from './gas.ts';
import { history, nonces } from './history.ts';
import type { Network } from './network.ts';
import { observe } from './observe.ts';
import { PLAIN_GAS } from './plain.ts';
import { prepare } from './prepare.ts';
import { replace } from './replace.ts';
import { orThrow, type RpcCall } from './rpc.ts';
import { send } from './send.ts';
import { Key } from './signing.ts';
import { quantity, toQuantity } from './wire.ts';
import { refusedFor } from './wording.ts';

/** geth's whole pool is about this large by default. */
const MAX_WINDOW = 4096;

/** One self-managed wallet. All that it keeps in memory is a cache. */
export class EvmSender implements OrderedSender {
  readonly ordered = true;
  readonly account = null;
  readonly address: string;

  readonly #network: Network;
  readonly #key: Key;
  /** Nodes keep one pending transaction for a wallet that has code by EIP-7702. */
  #delegated = false;
  #lastNonce: number | undefined;
  #lastBalances: { blockHash: string; balances: Balances } | undefined;

  constructor(network: Network, signer: Signer) {
    this.#network = network;
    this.#key = new Key(signer);
    this.address = this.#key.address;
  }

  capabilities(): Capabilities {
    const maxWindow = this.#delegated ? 1 : MAX_WINDOW;
    return { maxWindow, paymentsPerSlot: 1, boost: true, drop: true, cancel: false };
  }

  available(): boolean {
    const { nodes, relays } = this.#network;
    return nodes.usable().length > 0 && relays.usable().length > 0;
  }

  async check(): Promise<void> {
    const network = this.#network;
    await Promise.all([
      network.checkTokens(),
      network.relays.any(async () => {}),
      this.#readCode(),
    ]);
    await network.market.current();
  }

  async balances(view: 'spendable' | 'final'): Promise<Balances> {
    const { blocks, nodes, settings } = this.#network;
    const head = await blocks.head();
    const { height, hash } = view === 'final' ? await blocks.finalized(head) : head;
    if (this.#lastBalances?.blockHash === hash) return this.#lastBalances.balances;

    const assets = [...settings.assets.values()];
    const data = callData('balanceOf', this.address);
    const calls = assets.map(({ contract }): RpcCall => {
      if (contract === null) return ['eth_getBalance', this.address, toQuantity(height)];
      return ['eth_call', { to: contract, data }, toQuantity(height)];
    });
    const units = await nodes.ask(async (rpc) => {
      // A token that is newer than the block answers nothing at all.
      const answers = (await rpc.batch(calls)).map((one) => (one === '0x' ? '0x0' : orThrow(one)));
      return new Map(assets.map(({ symbol }, index) => [symbol, quantity(answers[index])]));
    });
    const balances = { units, height };
    if (view === 'spendable') this.#lastBalances = { blockHash: hash, balances };
    return balances;
  }

  async quote(asset: Asset): Promise<bigint> {
    const { market, settings } = this.#network;
    const prices = await market.recent();
    const fee = maxFeeOf(goingFees(prices), asset.contract ? TOKEN_GAS : PLAIN_GAS, prices);
    return smallest([fee, settings.maxNetworkFee ?? fee]);
  }

  prepare(payments: readonly Payment[], context: PrepareContext, nonce: number): Promise<Prepared> {
    return prepare(this.#network, this.#key, payments, context, nonce);
  }

  async send(slots: readonly StoredSlot[]): Promise<SendResult[]> {
    const results = await send(this.#network, slots);
    this.#delegated ||= results.some((result) => refusedFor(result, 'delegated_limit'));
    return results;
  }

  observe(slots: readonly StoredSlot[]): Promise<(Observation | null)[]> {
    return observe(this.#network, this.address, slots);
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
    return history(this.#network, this.address, query);
  }

  async #readCode(): Promise<void> {
    this.#delegated = (await this.#network.code(this.address)) !== '0x';
  }
}
