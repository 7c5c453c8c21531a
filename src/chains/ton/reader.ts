import type { Address } from '@ton/core';
import { sum } from '../../core/amount.ts';
import type { ChainReader, EndpointHealth, Receipt, ReceiptQuery } from '../../core/chain.ts';
import { account, canonical } from './address.ts';
import { Cache } from './cache.ts';
import { NotKept, notFound } from './client.ts';
import { Follower } from './follower.ts';
import type { Jettons } from './jettons.ts';
import type { Node } from './node.ts';
import { type Origin, Origins } from './origins.ts';
import { transferOf } from './outgoing.ts';
import type { PriceList } from './prices.ts';
import { isStandardWallet } from './standard-wallets.ts';
import { type Trace, traceOf } from './trace.ts';
import { balanceChange, idOf, received, sent } from './transaction.ts';

const CACHED_HEIGHTS = 10_000;
const MAX_ROUNDS = 32;

export class TonReader implements ChainReader {
  readonly #origins: Origins;
  readonly #heights = new Cache<number>(CACHED_HEIGHTS);

  constructor(
    private readonly node: Node,
    private readonly jettons: Jettons,
    private readonly prices: PriceList,
  ) {
    this.#origins = new Origins(node);
  }

  async check(): Promise<void> {
    await this.node.api.endpoints.check();
    await this.checkAssets();
  }

  checkAssets(): Promise<void> {
    return this.jettons.check();
  }

  async maxRent(): Promise<bigint> {
    return (await this.prices.current()).yearlyRent;
  }

  endpoints(): EndpointHealth[] {
    return this.node.api.endpoints.health();
  }

  async receipt(query: ReceiptQuery): Promise<Receipt> {
    const origin = await this.#origin(query);
    if (!origin) return { state: 'unseen' };
    const { payer, transaction, only } = origin;
    const { contract } = query.asset;
    const recipient = canonical(account(query.recipient));

    // Only the wallet that the master derives for this payer makes a transfer one of this jetton.
    const jettonWallets = new Map<string, Address>();
    if (contract) jettonWallets.set(contract, await this.jettons.walletOf(contract, payer));
    const messages = sent(transaction);
    const payments = messages
      .map((message, index) => ({ message, index, ...transferOf(message, jettonWallets) }))
      .filter((one) => one.to === recipient && one.contract === contract)
      .filter(({ message }) => only === undefined || message.info.createdLt === only);
    const traces = await this.#follow(payments.map(({ message }) => traceOf(message, !!contract)));
    const isDelivered = (index: number) => traces[index]?.outcome?.kind === 'delivered';
    const transfers = payments.filter((_, index) => isDelivered(index));

    const handedOver = sum(messages.map(({ info }) => info.value.coins));
    const fees =
      (received(transaction)?.info.value.coins ?? 0n) - balanceChange(transaction) - handedOver;
    const lostOnTheWay = payments.map(({ message }, index) =>
      !contract && isDelivered(index)
        ? 0n
        : message.info.value.coins - BigInt(traces[index]?.returned ?? 0),
    );
    const hasFailed = traces.length > 0 && traces.every((one) => one.outcome?.kind === 'unpaid');
    return {
      state: traces.some(({ hops }) => hops.length > 0) ? 'included' : 'final',
      height: await this.#heightOf(origin),
      canonicalHash: idOf(transaction).hash,
      succeeded: messages.length > 0 && !hasFailed,
      feePayer: canonical(payer),
      networkFee: fees + sum(lostOnTheWay),
      nonce: null,
      transfers: transfers.map(({ message: _, ...transfer }) => transfer),
    };
  }

  /** Every wallet on TON is a contract, so this means one that is not a standard wallet. */
  async isContract(address: string): Promise<boolean> {
    const { state, code } = await this.node.account(account(address));
    if (state !== 'active') return state === 'frozen';
    return !isStandardWallet(code);
  }

  async #origin({ txHash, source, recipient, asset }: ReceiptQuery): Promise<Origin | undefined> {
    const hash = hexOf(txHash);
    if (!hash) return undefined;
    const origin = source && (await this.#origins.atPayer(account(source), hash).catch(notFound));
    if (origin) return origin;

    const owner = account(recipient);
    const holder = asset.contract ? await this.jettons.walletOf(asset.contract, owner) : owner;
    const found = await this.#origins.atRecipient(holder, !!asset.contract, hash).catch(notFound);
    return !source || found?.payer.equals(account(source)) ? found : undefined;
  }

  async #follow(started: Trace[]): Promise<Trace[]> {
    const follower = new Follower(this.node, Number.POSITIVE_INFINITY);
    let traces = started;
    for (let round = 0; round < MAX_ROUNDS; round += 1) {
      const before = traces;
      traces = await follower.follow(before);
      if (traces.every((trace, index) => trace === before[index])) break;
    }
    return traces;
  }

  #heightOf({ payer, transaction }: Origin): Promise<number> {
    return this.#heights.load(idOf(transaction).hash, async () => {
      const seen = await this.node.account(payer);
      if (BigInt(seen.last?.lt ?? transaction.lt) < transaction.lt) throw new NotKept();
      return this.node.heightOf(payer, transaction, seen);
    });
  }
}

function hexOf(hash: string): string | undefined {
  if (/^(0x)?[0-9a-f]{64}$/i.test(hash)) return hash.slice(-64).toLowerCase();
  return /^[\w+/-]{43}=?$/.test(hash) ? Buffer.from(hash, 'base64').toString('hex') : undefined;
}
