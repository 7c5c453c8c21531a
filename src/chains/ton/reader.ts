import type { Address, Transaction } from '@ton/core';
import { LRUCache } from 'lru-cache';
import { sum } from '../../core/amount.ts';
import type {
  ChainReader,
  EndpointHealth,
  Probe,
  Receipt,
  ReceiptQuery,
  Scan,
  ScanQuery,
} from '../../core/chain.ts';
import type { AssetFaults } from '../../core/sender.ts';
import { account, canonical } from './address.ts';
import { arrivalIn } from './deposits/effects.ts';
import { Scanner } from './deposits/scanner.ts';
import { balanceChange, idOf, received, sent } from './executed.ts';
import type { Network } from './network.ts';
import { type Origin, Origins, type Unsent } from './origins.ts';
import { PaymentFinder } from './payment-finder.ts';
import { probe } from './probe.ts';
import { NotAvailable, notFound } from './rpc.ts';
import { isStandardWallet } from './standard-wallets.ts';
import { type Trace, traceOf } from './trace.ts';
import { Tracer } from './tracer.ts';
import { transferOf } from './transfers.ts';

const CACHED_HEIGHTS = 10_000;
const MAX_ROUNDS = 32;

export class TonReader implements ChainReader {
  readonly #finder: PaymentFinder;
  readonly #scanner: Scanner;
  readonly #heights = new LRUCache<string, number>({ max: CACHED_HEIGHTS });

  constructor(private readonly network: Network) {
    const origins = new Origins(network.queries);
    this.#finder = new PaymentFinder(network.queries, origins);
    this.#scanner = new Scanner(network, origins);
  }

  async check(): Promise<void> {
    await this.network.nodes.endpoints.check();
    await this.network.jettons.proofs.requireAll();
  }

  checkAssets(): Promise<AssetFaults> {
    return this.network.jettons.proofs.faults();
  }

  async maxRent(): Promise<bigint> {
    return (await this.network.prices.current()).yearlyRent;
  }

  endpoints(): EndpointHealth[] {
    return this.network.nodes.endpoints.health();
  }

  probe(): Promise<Probe[]> {
    return probe(this.network.nodes);
  }

  scan(query: ScanQuery): Promise<Scan> {
    return this.#scanner.scan(query);
  }

  async receipt(query: ReceiptQuery): Promise<Receipt> {
    const origin = await this.#origin(query);
    if (!origin) return { state: 'unseen' };
    if ('arrival' in origin) return this.#receiptOfUnsent(origin, query);
    const { payer, transaction, only } = origin;
    const { contract } = query.asset;
    const recipient = canonical(account(query.recipient));

    // Only the wallet that the master derives for this payer makes a transfer one of this jetton.
    const jettonWallets = new Map<string, Address>();
    if (contract) jettonWallets.set(contract, await this.network.jettons.walletOf(contract, payer));
    const messages = sent(transaction);
    const payments = messages
      .map((message, index) => ({ message, index, ...transferOf(message, jettonWallets) }))
      .filter((one) => one.to === recipient && one.contract === contract)
      .filter(({ message }) => only === undefined || message.info.createdLt === only);
    const traces = await this.#trace(payments.map(({ message }) => traceOf(message, !!contract)));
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
      height: await this.#heightOf(payer, transaction),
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
    const { state, code } = await this.network.queries.account(account(address));
    if (state !== 'active') return state === 'frozen';
    return !isStandardWallet(code);
  }

  async #origin(query: ReceiptQuery): Promise<Origin | Unsent | undefined> {
    const { txHash, source, recipient, asset } = query;
    const hash = hexOf(txHash);
    if (!hash) return undefined;
    const origin = source && (await this.#finder.atPayer(account(source), hash).catch(notFound));
    if (origin) return origin;

    const owner = account(recipient);
    const holder = asset.contract
      ? await this.network.jettons.walletOf(asset.contract, owner)
      : owner;
    const search = { account: holder, isJetton: !!asset.contract, hash };
    if (!source) return this.#finder.anywhereAtRecipient(search).catch(notFound);
    const found = await this.#finder.atRecipient(search).catch(notFound);
    return found && 'payer' in found && found.payer.equals(account(source)) ? found : undefined;
  }

  async #receiptOfUnsent({ arrival, at }: Unsent, query: ReceiptQuery): Promise<Receipt> {
    const owner = canonical(account(query.recipient));
    const transfer = arrivalIn(arrival, { owner, contract: query.asset.contract });
    return {
      state: 'final',
      height: await this.#heightOf(at, arrival),
      canonicalHash: idOf(arrival).hash,
      succeeded: transfer !== undefined,
      feePayer: canonical(received(arrival)?.info.src ?? at),
      networkFee: 0n,
      nonce: null,
      transfers: transfer ? [{ ...transfer, index: 0 }] : [],
    };
  }

  async #trace(started: Trace[]): Promise<Trace[]> {
    const tracer = new Tracer(this.network.queries);
    let traces = started;
    for (let round = 0; round < MAX_ROUNDS; round += 1) {
      const before = traces;
      traces = await tracer.advance(before);
      if (traces.every((trace, index) => trace === before[index])) break;
    }
    return traces;
  }

  async #heightOf(address: Address, transaction: Transaction): Promise<number> {
    const { hash } = idOf(transaction);
    const known = this.#heights.get(hash);
    if (known !== undefined) return known;
    const seen = await this.network.queries.account(address);
    if (BigInt(seen.last?.lt ?? transaction.lt) < transaction.lt) throw new NotAvailable();
    const height = await this.network.queries.heightOf(address, transaction, seen);
    this.#heights.set(hash, height);
    return height;
  }
}

function hexOf(hash: string): string | undefined {
  if (/^(0x)?[0-9a-f]{64}$/i.test(hash)) return hash.slice(-64).toLowerCase();
  return /^[\w+/-]{43}=?$/.test(hash) ? Buffer.from(hash, 'base64').toString('hex') : undefined;
}
