import { sum } from '../../core/amount.ts';
import {
  ApiError,
  type Fees,
  type HalfSigned,
  type Movement,
  maxFee,
  type Network,
  newId,
  type Payout,
  Quirks,
  type Transfer,
  type Wallet,
} from './model.ts';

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
  /** Whether BitGo's staff sign custodial withdrawals without being asked. */
  custodianSigns = true;
  feeChangeAfterMs = 0;

  readonly #changed: (transfer: Transfer) => void;

  constructor(changed: (transfer: Transfer) => void) {
    this.#changed = changed;
  }

  async spendable(wallet: Wallet, coin: string): Promise<bigint> {
    const { network } = wallet;
    const balance = await network.balance(wallet.address, coin);
    const promised: bigint[] = [];
    for (const transfer of this.#of(wallet)) {
      const { state, txid, units, fees } = transfer;
      if (!awaitsApproval(transfer) && state !== 'signed') continue;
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
    const payout = { ...request, from: wallet.address, fees };
    if (halfSigned) await this.#admitSignature(wallet, payout, halfSigned);
    await this.#refuseOverdraft(wallet, request);
    const ruling = this.policy(payout);
    if (ruling === 'deny') throw new ApiError(400, 'Invalid', 'You have been denied by a policy');

    const transfer = newTransfer(wallet, payout, { sequenceId });
    if (ruling === 'approval' || wallet.type === 'custodial') {
      const state = ruling === 'approval' ? 'pending' : 'pendingCustodianApproval';
      transfer.approval = { id: newId(), state };
      this.#move(transfer, ruling === 'approval' ? 'pendingApproval' : 'initialized');
    } else {
      await this.#broadcast(transfer);
    }
    this.transfers.push(transfer);
    return transfer;
  }

  async resolve(transfer: Transfer, state: 'approved' | 'rejected'): Promise<void> {
    if (!transfer.approval || !awaitsApproval(transfer)) {
      throw new ApiError(400, 'InvalidState', 'the approval is already resolved');
    }
    if (state === 'rejected') this.#move(transfer, 'rejected');
    else await this.#broadcast(Object.assign(transfer, { fees: transfer.wallet.network.fees() }));
    transfer.approval.state = state;
  }

  async changeFee(wallet: Wallet, txid: string, prices: Omit<Fees, 'gasLimit'>): Promise<Transfer> {
    const old = this.#of(wallet).find((one) => one.txid === txid && one.state === 'signed');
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
    this.#move(old, 'replaced');
    return replacement;
  }

  /** What BitGo does unasked: sign for custody, follow transactions, and index deposits. */
  async work(network: Network): Promise<void> {
    for (const { txid, ...movement } of await network.arrivals()) {
      const wallet = [...this.wallets.values()].find(({ address }) => address === movement.to);
      if (!wallet) continue;
      const payout = { ...movement, fees: network.fees(), halfSigned: null };
      this.transfers.push(
        newTransfer(wallet, payout, { type: 'receive', state: 'unconfirmed', txid }),
      );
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
    if (state === 'replaced' && relatives(transfer).some((one) => one.inclusion)) return;

    transfer.inclusion = await wallet.network.inclusion(txid, state !== 'replaced');
    if (transfer.inclusion) {
      this.#move(transfer, transfer.inclusion.succeeded ? 'confirmed' : 'failed');
      for (const loser of relatives(transfer))
        if (loser.state === 'signed') this.#move(loser, 'removed');
    } else if (inclusion) {
      this.#move(transfer, 'signed');
    }
  }

  async #broadcast(transfer: Transfer): Promise<void> {
    const { wallet, replaces } = transfer;
    const { network, userKey } = wallet;
    transfer.halfSigned ??=
      (await network.sign?.(transfer, userKey, wallet.nextContractSequenceId++)) ?? null;
    transfer.txid = await network.broadcast(transfer, replaces?.txid ?? undefined);
    this.#move(transfer, 'signed');
  }

  async #admitSignature(wallet: Wallet, payout: Payout, halfSigned: HalfSigned): Promise<void> {
    if (!(await wallet.network.verify?.(payout, wallet.userKey, halfSigned))) {
      throw new ApiError(400, 'InvalidSignature', 'the user key did not sign this transaction');
    }
    const id = halfSigned.contractSequenceId;
    const taken = (one: Transfer): boolean =>
      one.halfSigned?.contractSequenceId === id && !ended(one);
    if (this.#of(wallet).some(taken)) {
      throw new ApiError(400, 'Invalid', 'the contract sequence id is already in use');
    }
    wallet.nextContractSequenceId = Math.max(wallet.nextContractSequenceId, id + 1);
  }

  #refuseDuplicate(wallet: Wallet, sequenceId: string | null): void {
    const { duplicate, reusesSequenceId } = this.quirks;
    const holders = this.#of(wallet).filter((one) => sequenceId && one.sequenceId === sequenceId);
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

  #move(transfer: Transfer, state: string): void {
    if (transfer.state === state) return;
    Object.assign(transfer, { state, updatedAt: Date.now() });
    this.#changed(transfer);
  }

  #of(wallet: Wallet): Transfer[] {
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
function relatives({ replacedBy }: Transfer): Transfer[] {
  return replacedBy ? [replacedBy, ...relatives(replacedBy)] : [];
}

function newTransfer(wallet: Wallet, payout: Payout, fields: Partial<Transfer>): Transfer {
  const { from, to, coin, units, memo, fees, halfSigned } = payout;
  const now = Date.now();
  return {
    ...{ id: newId(), wallet, from, to, coin, units, memo, fees, halfSigned },
    ...{ sequenceId: null, txid: null, inclusion: null, approval: null },
    ...{ replaces: null, replacedBy: null, createdAt: now, updatedAt: now },
    type: 'send',
    state: 'new',
    ...fields,
  };
}
