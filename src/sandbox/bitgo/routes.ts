import type { Enterprise } from './enterprise.ts';
import { ApiError, maxFee, type Transfer, type Wallet } from './model.ts';
import { feeChange, read, readPayment, readSigned, resolution } from './requests.ts';
import { approvalView, isListed, transferView, walletView } from './views.ts';

export interface Call {
  method: string;
  url: URL;
  body: unknown;
}

type Answer = [status: number, body: object];

interface WalletCall extends Call {
  wallet: Wallet;
  coin: string;
}

/** The part of BitGo's v2 API that withdrawals and deposits need. */
export class Routes {
  /** Changes a build before it is returned, as a compromised service would. */
  tamper: (build: Record<string, unknown>) => object = (build) => build;
  maxPageSize = 500;

  readonly #enterprise: Enterprise;

  constructor(enterprise: Enterprise) {
    this.#enterprise = enterprise;
  }

  async answer(call: Call): Promise<Answer> {
    const [, api, version, coin = '', noun, id, ...rest] = call.url.pathname.split('/');
    if (`${api}/${version}` !== 'api/v2') throw this.#notFound();
    if (coin === 'pendingapprovals') return this.#approval(call, noun, id);

    const wallets = [...this.#enterprise.wallets.values()].filter(({ network }) =>
      Object.values(network.refs).includes(coin),
    );
    if (noun === 'key')
      return [200, this.#found(wallets.find((one) => one.keychain.id === id)).keychain];
    if (noun === 'tx' && id === 'fee') {
      const fee = maxFee(this.#found(wallets[0]).network.fees());
      return [200, coin.includes('btc') ? { feePerKb: Number(fee) } : { feeEstimate: String(fee) }];
    }
    const wallet = this.#found(wallets.find((one) => noun === 'wallet' && one.id === id));
    const walletCall = { ...call, wallet, coin };
    return call.method === 'POST'
      ? this.#act(walletCall, rest.join('/'))
      : this.#read(walletCall, rest);
  }

  async #read(call: WalletCall, [noun, id, sequenceId]: string[]): Promise<Answer> {
    const { wallet, coin, url } = call;
    const { quirks } = this.#enterprise;
    const allTokens = url.searchParams.get('allTokens') === 'true';
    if (!noun) return [200, await walletView(this.#enterprise, wallet, { coin, allTokens })];
    if (noun === 'address' && id === wallet.address)
      return [200, { address: id, wallet: wallet.id }];
    if (noun !== 'transfer') throw this.#notFound();

    const transfers = this.#enterprise.transfers.filter(
      (one) => one.wallet === wallet && (allTokens || one.coin === coin) && isListed(one, quirks),
    );
    if (!id) return [200, this.#page(transfers.toReversed(), url.searchParams)];
    const transfer = this.#found(
      transfers.find((one) =>
        id === 'sequenceId' ? one.sequenceId === sequenceId : one.id === id,
      ),
    );
    return [id === 'sequenceId' && !transfer.inclusion ? 206 : 200, transferView(transfer, quirks)];
  }

  #page(newestFirst: Transfer[], query: URLSearchParams): object {
    const limit = Math.min(Number(query.get('limit') ?? 25), this.maxPageSize);
    const since = Date.parse(query.get('dateGte') ?? '1970-01-01');
    const matches = newestFirst
      .slice(newestFirst.findIndex(({ id }) => id === query.get('prevId')) + 1)
      .filter(({ type, updatedAt }) => type === (query.get('type') ?? type) && updatedAt >= since);
    return {
      transfers: matches.slice(0, limit).map((one) => transferView(one, this.#enterprise.quirks)),
      nextBatchPrevId: matches.length > limit ? matches[limit - 1]?.id : undefined,
    };
  }

  async #act(call: WalletCall, action: string): Promise<Answer> {
    const { wallet, coin, body } = call;
    const enterprise = this.#enterprise;
    if (action === 'tx/build') return [200, await this.#build(call)];
    if (action === 'tx/changeFee') {
      const { txid, eip1559 } = read(feeChange, body);
      return [200, { txid: (await enterprise.changeFee(wallet, txid, eip1559)).txid }];
    }
    if (action !== 'tx/send' && action !== 'tx/initiate') throw this.#notFound();
    if (wallet.type !== (action === 'tx/send' ? 'hot' : 'custodial')) {
      throw new ApiError(400, 'Invalid', `a ${wallet.type} wallet cannot use ${action}`);
    }
    const request = (action === 'tx/send' ? readSigned : readPayment)(wallet, coin, body);
    const transfer = await enterprise.send(wallet, request);
    const { quirks } = enterprise;
    if (!transfer.approval) {
      return [
        200,
        { transfer: transferView(transfer, quirks), txid: transfer.txid, status: 'signed' },
      ];
    }
    const bare = approvalView(transfer);
    const wrapped = { error: 'triggered a policy', pendingApproval: bare };
    return [202, { bare, wrapped, listed: { pendingApprovals: [bare] } }[quirks.approvalReply]];
  }

  async #build({ wallet, coin, body }: WalletCall): Promise<object> {
    const { network } = wallet;
    if (!network.contractWallets) throw this.#notFound();
    const request = readPayment(wallet, coin, body);
    const nextContractSequenceId = await this.#enterprise.build(wallet, request);
    const { gasLimit, maxFeePerGas, maxPriorityFeePerGas } = network.fees();
    return this.tamper({
      coin: network.coin,
      ...(coin !== network.coin && { token: coin }),
      recipients: [{ address: request.to, amount: String(request.units) }],
      nextContractSequenceId,
      isBatch: false,
      gasLimit: Number(gasLimit),
      eip1559: { maxFeePerGas: `${maxFeePerGas}`, maxPriorityFeePerGas: `${maxPriorityFeePerGas}` },
    });
  }

  async #approval({ method, body }: Call, id?: string, noun?: string): Promise<Answer> {
    const { transfers, quirks } = this.#enterprise;
    const transfer = this.#found(transfers.find(({ approval }) => approval && approval.id === id));
    if (method === 'PUT') {
      if (read(resolution, body).state === 'approved') {
        throw new ApiError(403, 'Forbidden', 'its creator cannot approve a request');
      }
      await this.#enterprise.resolve(transfer, 'rejected');
    }
    if (!noun) return [200, approvalView(transfer)];
    if (noun !== 'transfer' || !isListed(transfer, quirks)) throw this.#notFound();
    return [200, transferView(transfer, quirks)];
  }

  #found<Thing>(thing: Thing | undefined): Thing {
    if (thing === undefined) throw this.#notFound();
    return thing;
  }

  #notFound(): ApiError {
    return new ApiError(404, this.#enterprise.quirks.notFound, 'not found');
  }
}
