import { isValidTransactionDigest, normalizeSuiAddress } from '@mysten/sui/utils';
import type {
  BalanceReader,
  ChainReader,
  EndpointHealth,
  Probe,
  Receipt,
  ReceiptQuery,
  Scan,
  ScanQuery,
} from '../../core/chain.ts';
import type { AssetFaults } from '../../core/sender.ts';
import type { TokenProofs } from '../kit/token-proofs.ts';
import { addressBalances } from './deposits/address-balances.ts';
import { Scanner } from './deposits/scanner.ts';
import type { Network } from './network.ts';
import type { Nodes } from './nodes.ts';
import { probe } from './probe.ts';
import { isIndexed } from './replies.ts';
import { transfersOf } from './transfers.ts';

export class SuiReader implements ChainReader {
  readonly balances: BalanceReader;
  readonly #scanner: Scanner;
  readonly #tokens: TokenProofs;
  readonly #nodes: Nodes;

  constructor({ settings, nodes, tokens }: Network) {
    this.#tokens = tokens;
    this.#nodes = nodes;
    this.#scanner = new Scanner(settings, nodes);
    this.balances = addressBalances(nodes);
  }

  async check(): Promise<void> {
    await this.#nodes.endpoints.check();
    await this.#tokens.requireAll();
  }

  checkAssets(): Promise<AssetFaults> {
    return this.#tokens.faults();
  }

  endpoints(): EndpointHealth[] {
    return this.#nodes.endpoints.health();
  }

  probe(): Promise<Probe[]> {
    return probe(this.#nodes);
  }

  scan(query: ScanQuery): Promise<Scan> {
    return this.#scanner.scan(query);
  }

  async receipt({ txHash, recipient, asset, source }: ReceiptQuery): Promise<Receipt> {
    if (!isValidTransactionDigest(txHash)) return { state: 'unseen' };
    const { answers, failure } = await this.#nodes.askUntil(
      async (rpc) => (await rpc.transactions([txHash])).found.get(txHash),
      isIndexed,
    );
    if (failure && answers.length === 0) throw failure;
    const executed = answers.at(-1);
    if (!isIndexed(executed)) {
      return { state: answers.some(Boolean) ? 'pending' : 'unseen' };
    }
    const transfers = transfersOf(executed).filter(
      ({ from, to, contract }) =>
        to === normalizeSuiAddress(recipient) &&
        contract === asset.contract &&
        (source === undefined || (from ?? executed.sender) === normalizeSuiAddress(source)),
    );
    return {
      state: 'final',
      height: executed.checkpoint,
      succeeded: executed.failure === null,
      feePayer: executed.gasOwner,
      networkFee: executed.netGas > 0n ? executed.netGas : 0n,
      nonce: null,
      transfers,
    };
  }

  /** Objects and packages share one space of ids with accounts. */
  async isContract(address: string): Promise<boolean> {
    const id = normalizeSuiAddress(address);
    return (await this.#nodes.read((rpc) => rpc.versions([id]))).found.has(id);
  }
}
