import { sum } from '../../core/amount.ts';
import {
  ApiError,
  addressesOf,
  type Fees,
  type HalfSigned,
  type Movement,
  maxFee,
  type Network,
  newId,
  owns,
  type Payout,
  type ReceiveAddress,
  type Transfer,
  type Wallet,
} from './model.ts';
import { Quirks } from './quirks.ts';

const GWEI = 10n ** 9n;
/** A transfer this deep is no longer read from its chain. */
const SETTLED_CONFIRMATIONS = 8;

export interface SendRequest extends Omit<Movement, 'from'> {
  sequenceId: string | null;
  halfSigned: HalfSigned | null;
  fees?: Fees;
}

/** One BitGo customer's wallets and transfers, and the rules over them. Calls must not overlap. */
export class Enterprise {
  readonly quirks = new Quirks();
  readonly wallets = new Map<string, Wallet>();
  /** Oldest first. */
  readonly transfers: Transfer[] = [];
  policy: (movement: Movement) => 'allow' | 'approval' | 'deny' = () => 'allow';
  /** Addresses that BitGo will not pay. */
  readonly sanctioned = new Set<string>();
  /** Whether BitGo's staff sign custodial withdrawals without being asked. */
  custodianSigns = true;
  feeChangeAfterMs = 0;

  readonly #changed: (transfer: Transfer) => void;

  constructor(changed: (transfer: Transfer) => void) {
    this.#changed = changed;
  }

  /** The chain that a coin id is on. */
  networkOf(coin: string): Network {
    for (const { network } of this.wallets.values()) {
      if (Object.values(network.refs).includes(coin)) return network;
    }
    throw new ApiError(400, 'UnsupportedCoinOrToken', 'coin or token unsupported');
  }

  /** Of all the wallet's addresses. */
  async confirmed(wallet: Wallet, coin: string): Promise<bigint> {
    return sum(
      await Promise.all(addressesOf(wallet).map((one) => wallet.network.balance(one, coin))),
    );
  }

  async openReceiveAddress(wallet: Wallet, label?: string): Promise<ReceiveAddress> {
    const { network, receiveAddresses } = wallet;
    const address = await network.openReceiveAddress?.(wallet.address);
    if (!address) throw new ApiError(400, 'Invalid', `no receive addresses on ${network.coin}`);
    const made = { id: newId(), address, index: receiveAddresses.length + 1, label };
    receiveAddresses.push(made);
    return made;
  }

  /** Of the base address alone, less what is promised. */
  async spendable(wallet: Wallet, coin: string): Promise<bigint> {
    const { network } = wallet;
    const balance = await network.balance(wallet.address, coin);
    const promised: bigint[] = [];
    for (const transfer of this.#sendsOf(wallet)) {
      const { state, txid, units, fees } = transfer;
      if (transfer.consolidateId || (!awaitsApproval(transfer) && state !== 'signed')) continue;
      if (txid && (await network.inclusion(txid, false))) continue;
      if (transfer.coin === coin) promised.push(units);
      if (coin === network.coin && !network.contractWallets) promised.push(maxFee(fees));
    }
    const spendable = balance - sum(promised);
    return spendable > 0n ? spendable : 0n;
  }

  /** Gives the contract sequence id to sign. */
  async build(wallet: Wallet, request: Omit<SendRequest, 'halfSigned'>): Promise<number> {
    if (this.quirks.duplicate.atBuild) this.#refuseDuplicate(wallet, request.sequenceId);
    await this.#refuseOverdraft(wallet, request);
    return this.quirks.buildReserves
      ? wallet.nextContractSequenceId++
      : wallet.nextContractSequenceId;
  }

  async send(wallet: Wallet, request: SendRequest): Promise<Transfer> {
    const { sequenceId, halfSigned, fees = wallet.network.fees() } = request;
    this.#refuseDuplicate(wallet, sequenceId);
    if (this.sanctioned.has(request.to)) {
      throw new ApiError(400, 'AddressError', 'the address is on a sanctions list');
    }
    const payout = { ...request, from: wallet.address, fees };
    if (halfSigned) await this.#acceptSignature(wallet, payout, halfSigned);
    await this.#refuseOverdraft(wallet, request);
    const ruling = this.policy(payout);
    if (ruling === 'deny') throw new ApiError(400, 'Invalid', 'You have been denied by a policy');

    const transfer = newTransfer(wallet, payout, { sequenceId });
    if (ruling === 'approval' || wallet.type === 'custodial') {
      const state = ruling === 'approval' ? 'pending' : 'pendingCustodianApproval';
      transfer.approval = { id: newId(), state };
      this.#setState(transfer, ruling === 'approval' ? 'pendingApproval' : 'initialized');
    } else {
      await this.#broadcast(transfer);
    }
    this.transfers.push(transfer);
    return transfer;
  }

  /** Sweeps what a receive address holds of one asset into the base address. */
  async consolidate(wallet: Wallet, from: string, coin: string): Promise<Transfer> {
    const { network, address: to } = wallet;
    const fees = network.fees();
    const fee = coin === network.coin && !network.contractWallets ? maxFee(fees) : 0n;
    const units = (await network.balance(from, coin)) - fee;
    const payout = { from, to, coin, units, memo: null, fees, halfSigned: null };
    const transfer = newTransfer(wallet, payout, { consolidateId: newId() });
    transfer.txid = await network.broadcast(transfer);
    this.transfers.push(transfer);
    this.#setState(transfer, 'signed');
    return transfer;
  }

  async resolve(transfer: Transfer, state: 'approved' | 'rejected'): Promise<void> {
    if (!transfer.approval || !awaitsApproval(transfer)) {
      throw new ApiError(400, 'InvalidState', 'the approval is already resolved');
    }
    if (state === 'rejected') this.#setState(transfer, 'rejected');
    else await this.#broadcast(Object.assign(transfer, { fees: transfer.wallet.network.fees() }));
    transfer.approval.state = state;
  }

  async changeFee(wallet: Wallet, txid: string, prices: Omit<Fees, 'gasLimit'>): Promise<Transfer> {
    const old = this.#sendsOf(wallet).find((one) => one.txid === txid && one.state === 'signed');
    if (!old || !wallet.network.contractWallets) {
      throw new ApiError(400, 'InvalidState', 'no such pending transaction');
    }
    if (Date.now() - old.updatedAt < this.feeChangeAfterMs) {
      throw new ApiError(400, 'TooEarly', 'the transaction has not been pending for long enough');
    }
    const rise = prices.maxFeePerGas - old.fees.maxFeePerGas;
    if (rise < 10n * GWEI && rise * 5n < old.fees.maxFeePerGas) {
      throw new ApiError(400, 'FeeTooLow', 'the fee must rise by 10 gwei or 20%');
    }
    const { sequenceIdFollows } = this.quirks;
    const sequenceId = sequenceIdFollows === 'original' ? null : old.sequenceId;
    const fees = { ...old.fees, ...prices };
    const replacement = newTransfer(wallet, { ...old, fees }, { sequenceId, replaces: old });
    await this.#broadcast(replacement);
    this.transfers.push(replacement);
    if (sequenceIdFollows === 'replacement') old.sequenceId = null;
    old.replacedBy = replacement;
    this.#setState(old, 'replaced');
    return replacement;
  }

  /** What BitGo does unasked: sign for custody, follow transactions, and index deposits. */
  async work(network: Network): Promise<void> {
    for (const { txid, riskIndicators = [], ...movement } of await network.arrivals()) {
      const wallet = [...this.wallets.values()].find((one) => owns(one, movement.to));
      // A move within one wallet has its `send` transfer, or is a forwarder passing a deposit on.
      if (!wallet || owns(wallet, movement.from)) continue;
      const payout = { ...movement, fees: network.fees(), halfSigned: null };
      const transfer = newTransfer(wallet, payout, { type: 'receive', txid, riskIndicators });
      this.transfers.push(transfer);
      this.#setState(transfer, 'unconfirmed');
    }
    for (const transfer of this.transfers.filter(({ wallet }) => wallet.network === network)) {
      if (this.custodianSigns && transfer.approval?.state === 'pendingCustodianApproval') {
        // With an empty gas tank it waits for a later round.
        await this.resolve(transfer, 'approved').catch(() => undefined);
      }
      await this.#follow(transfer);
    }
  }

  async #follow(transfer: Transfer): Promise<void> {
    const { txid, state, wallet, inclusion } = transfer;
    if (!txid || (inclusion?.confirmations ?? 0) >= SETTLED_CONFIRMATIONS) return;
    if (!inclusion && !['signed', 'unconfirmed', 'replaced'].includes(state)) return;
    if (state === 'replaced' && replacementsOf(transfer).some((one) => one.inclusion)) return;

    transfer.inclusion = await wallet.network.inclusion(txid, state !== 'replaced');
    if (transfer.inclusion) {
      this.#setState(transfer, transfer.inclusion.succeeded ? 'confirmed' : 'failed');
      for (const loser of replacementsOf(transfer))
        if (loser.state === 'signed') this.#setState(loser, 'removed');
    } else if (inclusion) {
      this.#setState(transfer, 'signed');
    }
  }

  async #broadcast(transfer: Transfer): Promise<void> {
    const { wallet, replaces } = transfer;
    const { network, userKey } = wallet;
    transfer.halfSigned ??=
      (await network.sign?.(transfer, userKey, wallet.nextContractSequenceId++)) ?? null;
    transfer.txid = await network.broadcast(transfer, replaces?.txid ?? undefined);
    this.#setState(transfer, 'signed');
  }

  async #acceptSignature(wallet: Wallet, payout: Payout, halfSigned: HalfSigned): Promise<void> {
    if (!(await wallet.network.verify?.(payout, wallet.userKey, halfSigned))) {
      throw new ApiError(400, 'InvalidSignature', 'the user key did not sign this transaction');
    }
    const id = halfSigned.contractSequenceId;
    const taken = (one: Transfer): boolean =>
      one.halfSigned?.contractSequenceId === id && !ended(one);
    if (this.#sendsOf(wallet).some(taken)) {
      throw new ApiError(400, 'Invalid', 'the contract sequence id is already in use');
    }
    wallet.nextContractSequenceId = Math.max(wallet.nextContractSequenceId, id + 1);
  }

  #refuseDuplicate(wallet: Wallet, sequenceId: string | null): void {
    const { duplicate, reusesSequenceId } = this.quirks;
    const holders = this.#sendsOf(wallet).filter(
      (one) => sequenceId && one.sequenceId === sequenceId,
    );
    if (holders.some((one) => !reusesSequenceId || !ended(one))) {
      throw new ApiError(duplicate.status, duplicate.name, 'the sequence id is already in use');
    }
  }

  async #refuseOverdraft(wallet: Wallet, { coin, units }: Omit<Movement, 'from'>): Promise<void> {
    const { network } = wallet;
    const fee = coin === network.coin && !network.contractWallets ? maxFee(network.fees()) : 0n;
    if ((await this.spendable(wallet, coin)) < units + fee) {
      throw new ApiError(400, 'InsufficientBalance', 'insufficient balance');
    }
  }

  #setState(transfer: Transfer, state: string): void {
    if (transfer.state === state) return;
    Object.assign(transfer, { state, updatedAt: Date.now() });
    this.#changed(transfer);
  }

  #sendsOf(wallet: Wallet): Transfer[] {
    return this.transfers.filter((one) => one.wallet === wallet && one.type === 'send');
  }
}

export function awaitsApproval({ approval }: Transfer): boolean {
  return approval !== null && approval.state !== 'approved' && approval.state !== 'rejected';
}

function ended({ state }: Transfer): boolean {
  return state === 'rejected' || state === 'failed';
}

/** The later transfers on the same nonce. */
function replacementsOf({ replacedBy }: Transfer): Transfer[] {
  return replacedBy ? [replacedBy, ...replacementsOf(replacedBy)] : [];
}

function newTransfer(wallet: Wallet, payout: Payout, fields: Partial<Transfer>): Transfer {
  const { from, to, coin, units, memo, fees, halfSigned } = payout;
  const now = Date.now();
  return {
    ...{ id: newId(), wallet, from, to, coin, units, memo, fees, halfSigned },
    ...{ sequenceId: null, txid: null, inclusion: null, approval: null },
    ...{ consolidateId: null, riskIndicators: [] },
    ...{ replaces: null, replacedBy: null, createdAt: now, updatedAt: now },
    type: 'send',
    state: 'new',
    ...fields,
  };
}
