import { randomUUID } from 'node:crypto';
import { sum } from '../../../core/amount.ts';
import { ApiError, newId } from '../model.ts';
import { readIntent } from './intents.ts';
import { isHot, type MpcWallet, type Order, pathOf, type TxRequest } from './model.ts';

export interface NewRequest {
  intent: TxRequest['intent'];
  idempotencyKey?: string | undefined;
  preview?: boolean | undefined;
}

/** The life of MPC wallets' transaction requests, apart from signing. Calls must not overlap. */
export class TxRequests {
  /** Oldest first. */
  readonly all: TxRequest[] = [];
  policy: (order: Order) => 'allow' | 'approval' | 'deny' = () => 'allow';
  /** Changes what is built, as a compromised service would. */
  tamper: (order: Order, occasion: 'preview' | 'create' | 'rebuild') => Order = (order) => order;
  /** Whether BitGo's staff sign custodial withdrawals without being asked. */
  custodianSigns = true;
  /** Whether a delivered request has no transfer until a client asks for it. */
  transferNeedsCall = false;

  of(wallet: MpcWallet): TxRequest[] {
    return this.all.filter((request) => request.wallet === wallet);
  }

  async spendable(wallet: MpcWallet, symbol: string, from = wallet.address): Promise<bigint> {
    const { local } = wallet.chain;
    const balance = await local.balanceOf(from, symbol);
    const promised: bigint[] = [];
    for (const { order, built, state, transfer, replaces } of this.of(wallet)) {
      if (order.from !== from) continue;
      const open = transfer ? transfer.state === 'signed' : state.startsWith('pending');
      if (!open || (replaces && !transfer) || (await transfer?.signed.inclusion())) continue;
      if (order.symbol === symbol) promised.push(built.order.units);
      if (symbol === local.coin) promised.push(built.fee);
    }
    return balance > sum(promised) ? balance - sum(promised) : 0n;
  }

  async create(wallet: MpcWallet, asked: NewRequest): Promise<TxRequest> {
    const { intent, idempotencyKey, preview } = asked;
    const others = this.of(wallet);
    if (intent.sequenceId && others.some((one) => one.intent.sequenceId === intent.sequenceId)) {
      throw new ApiError(400, 'DuplicateSequenceIdError', 'duplicate sequenceId');
    }
    if (idempotencyKey && others.some((one) => one.idempotencyKey === idempotencyKey)) {
      throw new ApiError(400, 'Invalid', 'duplicate idempotencyKey');
    }
    const { order, replaces } = readIntent(wallet, intent, others);
    if (!replaces) await this.#refuseOverdraft(wallet, order);
    const built = await this.#build(wallet, this.tamper(order, preview ? 'preview' : 'create'));
    const { coin } = wallet.chain.local;
    const coinOut = built.fee + (order.symbol === coin ? order.units : 0n);
    if (!replaces) await this.#refuseOverdraft(wallet, { ...order, symbol: coin, units: coinOut });
    const ruling = preview ? 'allow' : this.policy(order);
    if (ruling === 'deny') throw new ApiError(400, 'Invalid', 'You have been denied by a policy');

    const now = Date.now();
    const request: TxRequest = {
      ...{ id: randomUUID(), cursor: newId(), wallet, idempotencyKey, intent, order, replaces },
      ...{ built, transactionState: 'pendingSignature', shares: [], session: null },
      ...{ signature: null, transfer: null, createdAt: now, updatedAt: now },
      state: ruling === 'approval' ? 'pendingApproval' : 'pendingDelivery',
      versions: [],
    };
    if (!preview) this.all.push(request);
    return request;
  }

  /** An approval builds the transaction again, at the fees and the nonce of that moment. */
  async resolve(request: TxRequest, decision: 'approved' | 'rejected'): Promise<void> {
    requireState(request, 'pendingApproval');
    this.#move(request, decision === 'approved' ? 'pendingDelivery' : 'rejected');
    if (decision === 'approved') await this.rebuild(request);
  }

  async rebuild(request: TxRequest): Promise<void> {
    requireState(request, 'pendingDelivery');
    const built = await this.#build(request.wallet, this.tamper(request.order, 'rebuild'), request);
    const unsigned = { transactionState: 'pendingSignature', session: null, signature: null };
    Object.assign(request, { built, shares: [], ...unsigned });
  }

  /** BitGo allows it until delivery, even once it has every signature share. */
  cancel(request: TxRequest, reason?: string): void {
    requireState(request, 'pendingApproval', 'pendingDelivery');
    request.cancelReason = reason;
    this.#move(request, 'canceled');
  }

  async deliver(request: TxRequest): Promise<void> {
    requireState(request, 'pendingDelivery');
    if (!request.signature) throw new ApiError(400, 'Invalid', 'signature shares are missing');
    const signed = await request.built.withSignature(request.signature);
    const accepted = await signed.broadcast().then(
      () => true,
      () => false,
    );
    const state = accepted ? 'signed' : 'failed';
    const listed = !this.transferNeedsCall;
    request.transfer = { id: newId(), signed, state, height: null, listed };
    Object.assign(request, { transactionState: 'delivered', shares: [], session: null });
    const replaced = request.replaces?.transfer;
    if (accepted && replaced?.state === 'signed') replaced.state = 'replaced';
    this.#move(request, 'delivered');
  }

  /** What BitGo does unasked: follow transactions, and sign for custody. */
  async work(): Promise<void> {
    for (const request of this.all) await this.#follow(request);
    for (const request of this.all) {
      const { wallet, state } = request;
      if (!this.custodianSigns || state !== 'pendingDelivery' || !('sign' in wallet.key)) continue;
      const busy = this.of(wallet).some(({ transfer }) => transfer?.state === 'signed');
      if (busy && !wallet.chain.concurrent) continue;
      await this.rebuild(request);
      request.signature = await wallet.key.sign(request.built.signable);
      await this.deliver(request);
    }
  }

  async #follow(request: TxRequest): Promise<void> {
    const { transfer, built, wallet } = request;
    if (transfer?.state !== 'signed' && transfer?.state !== 'replaced') return;
    const rivals = this.of(wallet).filter(
      (other) =>
        other !== request &&
        other.order.from === request.order.from &&
        built.nonce !== undefined &&
        other.built.nonce === built.nonce,
    );
    if (rivals.some((other) => typeof other.transfer?.height === 'number')) {
      if (transfer.state === 'signed') transfer.state = 'removed';
      return;
    }
    const inclusion = await transfer.signed.inclusion();
    if (inclusion) {
      transfer.height = inclusion.height;
      transfer.state = inclusion.succeeded ? 'confirmed' : 'failed';
      request.updatedAt = Date.now();
    } else if (transfer.state === 'signed') {
      await transfer.signed.broadcast().catch(() => undefined);
    }
  }

  async #build(wallet: MpcWallet, order: Order, rebuilt?: TxRequest): Promise<TxRequest['built']> {
    const holders = this.of(wallet).filter(
      (one) =>
        one !== rebuilt &&
        one.order.from === order.from &&
        (one.transfer?.state === 'signed' || (one.state === 'pendingDelivery' && isHot(wallet))),
    );
    const reserved = new Set(holders.flatMap(({ built }) => built.nonce ?? []));
    const { chain, key } = wallet;
    const publicKey = 'cosign' in key ? key.publicKeyAt(pathOf(wallet, order.from)) : key.publicKey;
    const built = await chain.build(order, publicKey, reserved);
    if (!order.sweeps) return { ...built, order };
    const balance = await chain.local.balanceOf(order.from, order.symbol);
    const all = { ...order, units: balance - built.fee - (chain.reserve ?? 0n) };
    if (all.units <= 0n) throw new ApiError(400, 'InsufficientBalance', 'insufficient balance');
    return { ...(await chain.build(all, publicKey, reserved)), order: all };
  }

  async #refuseOverdraft(wallet: MpcWallet, { from, symbol, units }: Order): Promise<void> {
    if ((await this.spendable(wallet, symbol, from)) >= units) return;
    throw new ApiError(400, 'InsufficientBalance', 'insufficient balance');
  }

  #move(request: TxRequest, state: TxRequest['state']): void {
    request.versions.push(request.state);
    Object.assign(request, { state, updatedAt: Date.now() });
  }
}

export function requireState(request: TxRequest, ...states: TxRequest['state'][]): void {
  if (states.includes(request.state)) return;
  throw new ApiError(400, 'InvalidState', `the transaction request is ${request.state}`);
}
