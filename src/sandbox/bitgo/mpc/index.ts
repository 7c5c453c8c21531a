import { randomBytes } from 'node:crypto';
import type { LocalChain, LocalPayment } from '../../local-chain.ts';
import type { AccessToken } from '../access-token.ts';
import { newId } from '../model.ts';
import { type Answer, type Call, found } from '../routes/route.ts';
import { mpcChainOn } from './chains/index.ts';
import { newWholeKey } from './keys/whole.ts';
import { type MpcChain, type MpcWallet, refsOf, type TxRequest } from './model.ts';
import { answerForWallet } from './routes.ts';
import { TxRequests } from './tx-requests.ts';
import { feeView, keyView } from './views.ts';

export { cannotPay } from './routes.ts';

export interface MpcWalletOptions {
  /** Hot unless given. */
  type?: 'hot' | 'custodial';
  /** Gives an EdDSA wallet the newer protocol. An ECDSA wallet always has it. */
  version?: 'MPCv2';
}

export interface LocalMpcWallet {
  ref: string;
  address: string;
  /** The wallet's section of a config. */
  config: Record<string, string>;
  /** BitGo's coin ids, by symbol. */
  refs: Record<string, string>;
}

interface Host {
  name: string;
  token: AccessToken;
  /** Runs work between the stand-in's other calls. */
  alone<Result>(work: () => Promise<Result>): Promise<Result>;
}

const SPENDING_LIMIT = 10n ** 30n;

/** The stand-in's MPC wallets, on any local chain. */
export class LocalMpc {
  /** Policy, tampering and every request so far. */
  readonly requests = new TxRequests();
  readonly wallets = new Map<string, MpcWallet>();

  readonly #host: Host;
  readonly #chains = new Map<LocalChain, MpcChain>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** An empty wallet. A hot one on EVM takes seconds, which its key's generation needs. */
  async createWallet(local: LocalChain, options: MpcWalletOptions = {}): Promise<LocalMpcWallet> {
    const { type = 'hot', version } = options;
    const chain = this.#chains.get(local) ?? (await mpcChainOn(local));
    this.#chains.set(local, chain);
    const passphrase = type === 'hot' ? randomBytes(18).toString('base64url') : undefined;
    const { key, encryptedPrv } = passphrase
      ? await (await import('./keys/index.ts')).newSharedKey(chain.curve, version, passphrase)
      : { key: newWholeKey(chain.curve), encryptedPrv: undefined };

    const [id, address, refs] = [newId(), chain.addressOf(key.publicKey), refsOf(chain)];
    const keyIds = [newId(), newId(), newId()];
    const keys = { key, keyIds, encryptedPrv };
    this.wallets.set(id, { id, chain, address, ...keys, receiveAddresses: [], frozenUntil: null });
    for (const coin of Object.values(refs)) this.#host.token.setLimit(coin, SPENDING_LIMIT);
    const config = {
      backend: this.#host.name,
      ref: id,
      address,
      ...(passphrase && { passphrase }),
    };
    return { ref: id, address, config, refs };
  }

  /** A withdrawal that someone asks for in BitGo's own console. Nobody signs a hot wallet's. */
  pay(ref: string, { to, symbol, units, memo }: LocalPayment): Promise<TxRequest> {
    const wallet = found(this.wallets.get(ref));
    const amount = { value: `${units}`, symbol: refsOf(wallet.chain)[symbol] };
    const intent = {
      intentType: 'payment',
      recipients: [{ address: { address: to }, amount }],
      memo,
    };
    return this.#host.alone(() => this.requests.create(wallet, { intent }));
  }

  /** A second person's decision on a request that awaits approval. */
  resolve(request: TxRequest, decision: 'approved' | 'rejected'): Promise<void> {
    return this.#host.alone(() => this.requests.resolve(request, decision));
  }

  /** Undefined for a call that is not about an MPC wallet or its keys. */
  async answer(
    method: string,
    url: URL,
    call: Omit<Call, 'params' | 'query'>,
  ): Promise<Answer | undefined> {
    const [, noun, id = ''] = /\/(wallet|key|tss)\/(\w+)/.exec(url.pathname) ?? [];
    const wallet = this.wallets.get(id);
    if (wallet) return answerForWallet(method, url, { ...call, requests: this.requests, wallet });
    const estimated = [...this.wallets.values()].find(
      ({ chain }) => url.pathname === `/api/v2/${chain.coin}/tx/fee`,
    );
    if (estimated) return [200, await feeView(estimated)];
    const owner = [...this.wallets.values()].find(({ keyIds }) => keyIds.includes(id));
    if (noun === 'key' && owner) return [200, keyView(owner, id)];
    if (noun !== 'tss' || id !== 'pubkey') return undefined;
    const { eddsa, eddsaV2, ecdsaV2 } = await (await import('./keys/index.ts')).pgpKeys();
    const v2 = { mpcv2PublicKey: ecdsaV2.publicKey, eddsaMpcv2PublicKey: eddsaV2.publicKey };
    return [200, { name: 'stand-in', publicKey: eddsa.publicKey, ...v2 }];
  }
}
