import {
  Address,
  beginCell,
  external,
  type MessageRelaxed,
  SendMode,
  storeMessage,
  TupleReader,
} from '@ton/core';
import { keyPairFromSeed } from '@ton/crypto';
import { WalletContractV4, WalletContractV5R1 } from '@ton/ton';
import type { LocalWallet } from '../local-chain.ts';
import type { Journey, Network } from './network.ts';

export type WalletVersion = 'v5r1' | 'v4r2';

const VALID_SECONDS = 3600;

/** Someone else's wallet app: it signs with the SDK alone, one seqno after another. */
export class Payer {
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly network: Network,
    private readonly globalId: number,
  ) {}

  addressOf(seed: Buffer, version: WalletVersion): Address {
    return this.#contract(keyPairFromSeed(seed).publicKey, version).address;
  }

  /** Resolves with the normalised hash once every hop is done, or at once while the chain is held. */
  async pay(from: LocalWallet, message: MessageRelaxed): Promise<string> {
    const previous = this.#turns.get(from.address) ?? Promise.resolve();
    const submitted = previous.then(() => this.#submit(from, message));
    const turn = submitted.then(({ journey }) => journey.accepted).catch(() => {});
    this.#turns.set(from.address, turn);

    const { hash, journey } = await submitted;
    if (this.network.held) return hash;
    if (!(await journey.accepted)) throw new Error('The payment was not included');
    await journey.ended;
    return hash;
  }

  async #submit(
    from: LocalWallet,
    message: MessageRelaxed,
  ): Promise<{ hash: string; journey: Journey }> {
    const { publicKey, secretKey } = keyPairFromSeed(Buffer.from(from.key, 'hex'));
    const to = Address.parse(from.address);
    const newer = this.#contract(publicKey, 'v5r1');
    const wallet = newer.address.equals(to) ? newer : this.#contract(publicKey, 'v4r2');

    const { exitCode, stack } = await this.network.get(to, 'seqno');
    const transfer = {
      seqno: exitCode === 0 ? new TupleReader(stack).readNumber() : 0,
      secretKey,
      messages: [message],
      sendMode: SendMode.PAY_GAS_SEPARATELY | SendMode.IGNORE_ERRORS,
      timeout: this.network.timeAt(this.network.height) + VALID_SECONDS,
    };
    const body =
      wallet instanceof WalletContractV4
        ? wallet.createTransfer(transfer)
        : wallet.createTransfer(transfer);
    const pack = (init?: typeof wallet.init) =>
      beginCell()
        .store(storeMessage(external({ to, init, body }), { forceRef: true }))
        .endCell();

    const journey = await this.network.submit(pack(exitCode === 0 ? undefined : wallet.init));
    if ('exitCode' in journey) throw new Error(`The wallet refused with code ${journey.exitCode}`);
    return { hash: pack().hash().toString('hex'), journey };
  }

  #contract(publicKey: Buffer, version: WalletVersion): WalletContractV4 | WalletContractV5R1 {
    return version === 'v4r2'
      ? WalletContractV4.create({ workchain: 0, publicKey })
      : WalletContractV5R1.create({ publicKey, walletId: { networkGlobalId: this.globalId } });
  }
}
