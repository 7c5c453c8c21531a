import { isValidTransactionDigest, normalizeSuiAddress } from '@mysten/sui/utils';
import type {
  ChainReader,
  ChainSettings,
  EndpointHealth,
  Receipt,
  ReceiptQuery,
} from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import { coinTypeOf } from './address.ts';
import { isIndexed } from './executed.ts';
import type { Network } from './network.ts';
import { transfersOf } from './transfers.ts';

export class SuiReader implements ChainReader {
  readonly #settings: ChainSettings;
  readonly #network: Network;

  constructor(settings: ChainSettings, network: Network) {
    this.#settings = settings;
    this.#network = network;
  }

  async check(): Promise<void> {
    await this.#network.endpoints.check();
    await this.checkAssets();
  }

  async checkAssets(): Promise<void> {
    for (const asset of this.#settings.assets.values()) {
      const decimals = await this.#network.read((node) => node.decimals(coinTypeOf(asset)));
      if (decimals === asset.decimals) continue;
      const found = decimals === undefined ? 'no such coin type' : `${decimals} decimals`;
      const message = `${asset.symbol} is set to ${asset.decimals} decimals, but the chain has ${found}`;
      throw new BackendError(decimals === undefined ? 'unknown_token' : 'wrong_decimals', message);
    }
  }

  endpoints(): EndpointHealth[] {
    return this.#network.endpoints.health();
  }

  async receipt({ txHash, recipient, asset, source }: ReceiptQuery): Promise<Receipt> {
    if (!isValidTransactionDigest(txHash)) return { state: 'unseen' };
    const { answers, failure } = await this.#network.askUntil(
      async (node) => (await node.transactions([txHash])).found.get(txHash),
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
    return (await this.#network.read((node) => node.versions([id]))).found.has(id);
  }
}
