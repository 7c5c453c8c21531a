import type {
  ChainReader,
  EndpointHealth,
  Probe,
  Receipt,
  ReceiptQuery,
  Scan,
  ScanQuery,
} from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import type { AssetFaults } from '../../core/sender.ts';
import { checksummed, isDelegation, sameAddress } from './address.ts';
import type { BlockStatus, Goal } from './confirmations.ts';
import { AddressBalances } from './deposits/address-balances.ts';
import { Scanner } from './deposits/scanner.ts';
import { mayRunCode } from './deposits/trace-formats.ts';
import { Traces } from './deposits/traces.ts';
import { goingFees, maxFeeOf, pricesFor } from './fees.ts';
import { TOKEN_GAS } from './gas.ts';
import type { Network } from './network.ts';
import { PLAIN_GAS } from './plain-transfers.ts';
import { probe } from './probe.ts';
import { batchedCoinOf, outcomeOf, transfersOf } from './receipt.ts';
import { type BlockId, quantity, type WireReceipt, type WireTransaction } from './replies.ts';
import { deserialize, sizeOf } from './transaction.ts';

export class EvmReader implements ChainReader {
  readonly balances: AddressBalances;

  readonly #network: Network;
  readonly #traces: Traces;
  readonly #scanner: Scanner;

  constructor(network: Network) {
    this.#network = network;
    this.#traces = new Traces(network);
    this.#scanner = new Scanner(network);
    this.balances = new AddressBalances(network, this.#traces);
  }

  async check(): Promise<void> {
    const { nodes, relays, blocks } = this.#network;
    await Promise.all([nodes.check(), relays.check()]);
    await this.#network.tokens.requireAll();
    await blocks.head();
    await blocks.finalized();
  }

  checkAssets(): Promise<AssetFaults> {
    return this.#network.tokens.faults();
  }

  endpoints(): EndpointHealth[] {
    const { nodes, relays } = this.#network;
    const sending = relays === nodes ? [] : relays.health();
    return [...nodes.health(), ...sending.map((one) => ({ ...one, name: `send-${one.name}` }))];
  }

  probe(): Promise<Probe[]> {
    return probe(this.#network);
  }

  async marketFee({ contract }: Asset, signed: string | null): Promise<bigint> {
    const sent = signed === null ? null : deserialize(signed).transaction;
    const going = await this.#network.feeOracle.forReplacement();
    const prices = sent ? pricesFor(going, sizeOf(sent)) : going;
    return maxFeeOf(goingFees(prices), sent?.gas ?? (contract ? TOKEN_GAS : PLAIN_GAS), prices);
  }

  async receipt({ txHash, recipient, asset, source, internal }: ReceiptQuery): Promise<Receipt> {
    if (!/^0x[0-9a-f]{64}$/i.test(txHash)) return { state: 'unseen' };
    const [transaction, receipt] = await Promise.all([
      this.#find<WireTransaction>('eth_getTransactionByHash', txHash),
      this.#find<WireReceipt>('eth_getTransactionReceipt', txHash),
    ]);
    if (!transaction || !receipt?.blockHash) {
      return { state: transaction || receipt ? 'pending' : 'unseen' };
    }

    const { block, succeeded, networkFee } = outcomeOf(receipt);
    const inside = internal && !asset.contract && succeeded && mayPayInside(transaction, recipient);
    const soFar = inside ? await this.#statusOf(block, 'final') : undefined;
    // Only once it is confirmed: by then a pruned node may have no trace to check a deposit again.
    const traces = soFar === 'confirmed' || soFar === 'final';
    const traced = traces ? await this.#traces.ofBlock(block.height, block.hash) : undefined;
    const calls = inside ? traced?.get(transaction.hash) : [];
    // A deposit from a batch goes by its trace alone, or it would be found at two places.
    const within = internal ? (calls ?? []) : batchedCoinOf(transaction, receipt);
    const transfers = [...transfersOf(transaction, receipt, source), ...within].filter(
      ({ from, to, contract }) =>
        sameAddress(to, recipient) &&
        (source === undefined || sameAddress(from, source)) &&
        contract?.toLowerCase() === asset.contract?.toLowerCase(),
    );
    const goal = transfers.length > 0 ? 'final' : 'release';
    const state = soFar ?? (await this.#statusOf(block, goal));
    if (state === 'orphaned') return { state: 'pending' };
    const feePayer = checksummed(transaction.from);
    const nonce = Number(quantity(transaction.nonce));
    const outcome = { state, height: block.height, succeeded, feePayer, networkFee, nonce };
    return { ...outcome, transfers, ...(!calls && { partial: true }) };
  }

  async isContract(address: string): Promise<boolean> {
    const code = await this.#network.code(address);
    return code !== '0x' && !isDelegation(code);
  }

  scan(query: ScanQuery): Promise<Scan> {
    return this.#scanner.scan(query);
  }

  async #statusOf(block: BlockId, goal: Goal): Promise<BlockStatus> {
    const { blocks, confirmations } = this.#network;
    await (block.height > blocks.height ? blocks.head(0) : blocks.recentHead());
    return confirmations.statusOf(block, goal).catch((error: unknown) => {
      if (!(error instanceof BackendError) || error.code !== 'finality_unavailable') throw error;
      return confirmations.statusOf(block, 'confirmed');
    });
  }

  async #find<Found>(method: string, txHash: string): Promise<Found | undefined> {
    const { found, conclusive } = await this.#network.nodes.search<Found>(method, [txHash]);
    if (found.size > 0 || conclusive) return found.get(txHash);
    throw new BackendError('node_error', 'An endpoint could not look the transaction up');
  }
}

/** Whether a call within it may have paid the recipient. Plain coin for the recipient cannot. */
function mayPayInside(transaction: WireTransaction, recipient: string): boolean {
  const { input, to } = transaction;
  return mayRunCode(transaction) && !(input === '0x' && sameAddress(to, recipient));
}
