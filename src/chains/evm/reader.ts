import type {
  ChainReader,
  EndpointHealth,
  Receipt,
  ReceiptQuery,
  Scan,
  ScanQuery,
} from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import { checksummed, isDelegation, sameAddress } from './address.ts';
import type { Network } from './network.ts';
import { outcomeOf, transfersOf } from './receipt.ts';
import { scan } from './scan.ts';
import { quantity, type WireReceipt, type WireTransaction } from './wire.ts';

export class EvmReader implements ChainReader {
  readonly #network: Network;

  constructor(network: Network) {
    this.#network = network;
  }

  async check(): Promise<void> {
    const { nodes, relays, blocks } = this.#network;
    await Promise.all([nodes.check(), relays.check()]);
    await this.checkAssets();
    await blocks.finalized(await blocks.head());
  }

  checkAssets(): Promise<void> {
    return this.#network.checkTokens();
  }

  endpoints(): EndpointHealth[] {
    const { nodes, relays } = this.#network;
    const sending = relays === nodes ? [] : relays.health();
    return [...nodes.health(), ...sending.map((one) => ({ ...one, name: `send-${one.name}` }))];
  }

  async receipt({ txHash, recipient, asset, source }: ReceiptQuery): Promise<Receipt> {
    if (!/^0x[0-9a-f]{64}$/i.test(txHash)) return { state: 'unseen' };
    const [transaction, receipt] = await Promise.all([
      this.#find<WireTransaction>('eth_getTransactionByHash', txHash),
      this.#find<WireReceipt>('eth_getTransactionReceipt', txHash),
    ]);
    if (!transaction || !receipt?.blockHash) {
      return { state: transaction || receipt ? 'pending' : 'unseen' };
    }

    const { blocks } = this.#network;
    const { block, succeeded, networkFee } = outcomeOf(receipt);
    const head = await blocks.head(block.height > blocks.height ? 0 : undefined);
    const state = await blocks.standing(block, head, 'final').catch((error: unknown) => {
      if (!(error instanceof BackendError) || error.code !== 'finality_unavailable') throw error;
      return blocks.standing(block, head, 'confirmed');
    });
    if (state === 'orphaned') return { state: 'pending' };

    const transfers = transfersOf(transaction, receipt, source).filter(
      ({ from, to, contract }) =>
        sameAddress(to, recipient) &&
        (source === undefined || sameAddress(from, source)) &&
        contract?.toLowerCase() === asset.contract?.toLowerCase(),
    );
    const feePayer = checksummed(transaction.from);
    const nonce = Number(quantity(transaction.nonce));
    return { state, height: block.height, succeeded, feePayer, networkFee, nonce, transfers };
  }

  async isContract(address: string): Promise<boolean> {
    const code = await this.#network.code(address);
    return code !== '0x' && !isDelegation(code);
  }

  scan(query: ScanQuery): Promise<Scan> {
    return scan(this.#network, query);
  }

  async #find<Found>(method: string, txHash: string): Promise<Found | undefined> {
    const { found, conclusive } = await this.#network.nodes.search<Found>(method, [txHash]);
    if (found.size > 0 || conclusive) return found.get(txHash);
    throw new BackendError('node_error', 'An endpoint could not look the transaction up');
  }
}
