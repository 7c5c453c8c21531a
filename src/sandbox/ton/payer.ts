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
import type { Ledger, Trace } from './ledger.ts';

export type WalletVersion = 'v5r1' | 'v4r2';

const VALID_SECONDS = 3600;

/** Someone else's wallet app: it signs with the SDK alone, one seqno after another. */
export class Payer {
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly ledger: Ledger,
    private readonly globalId: number,
  ) {}

  addressOf(seed: Buffer, version: WalletVersion): Address {
    return this.#contract(keyPairFromSeed(seed).publicKey, version).address;
  }

  /** Resolves with the normalised hash once every hop is done, or at once while the chain is held. */
  async pay(from: LocalWallet, message: MessageRelaxed): Promise<string> {
    const previous = this.#turns.get(from.address) ?? Promise.resolve();
    const submitted = previous.then(() => this.#submit(from, message));
    const turn = submitted.then(({ trace }) => trace.accepted).catch(() => {});
    this.#turns.set(from.address, turn);

    const { hash, trace } = await submitted;
    if (this.ledger.held) return hash;
    if (!(await trace.accepted)) throw new Error('The payment was not included');
    await trace.ended;
    return hash;
  }

  async #submit(
    from: LocalWallet,
    message: MessageRelaxed,
  ): Promise<{ hash: string; trace: Trace }> {
    const { publicKey, secretKey } = keyPairFromSeed(Buffer.from(from.key, 'hex'));
    const to = Address.parse(from.address);
    const newer = this.#contract(publicKey, 'v5r1');
    const wallet = newer.address.equals(to) ? newer : this.#contract(publicKey, 'v4r2');

    const { exitCode, stack } = await this.ledger.get(to, 'seqno');
    const transfer = {
      seqno: exitCode === 0 ? new TupleReader(stack).readNumber() : 0,
      secretKey,
      messages: [message],
      sendMode: SendMode.PAY_GAS_SEPARATELY | SendMode.IGNORE_ERRORS,
      timeout: this.ledger.timeAt(this.ledger.height) + VALID_SECONDS,
    };
    const body =
      wallet instanceof WalletContractV4
        ? wallet.createTransfer(transfer)
        : wallet.createTransfer(transfer);
    const pack = (init?: typeof wallet.init) =>
      beginCell()
        .store(storeMessage(external({ to, init, body }), { forceRef: true }))
        .endCell();

    const trace = await this.ledger.submit(pack(exitCode === 0 ? undefined : wallet.init));
    if ('exitCode' in trace) throw new Error(`The wallet refused with code ${trace.exitCode}`);
    return { hash: pack().hash().toString('hex'), trace };
  }

  #contract(publicKey: Buffer, version: WalletVersion): WalletContractV4 | WalletContractV5R1 {
    return version === 'v4r2'
      ? WalletContractV4.create({ workchain: 0, publicKey })
      : WalletContractV5R1.create({ publicKey, walletId: { networkGlobalId: this.globalId } });
  }
}
