import { isBatchable } from '../../../core/batch.ts';
import type { Payment } from '../../../core/payment.ts';
import { allowanceCall, approveCall, MAX_UNITS } from '../calls.ts';
import { PAYER } from '../contracts/payer.ts';
import type { Network } from '../network.ts';
import { quantity } from '../replies.ts';
import { needsOwnSlot } from '../retry.ts';
import { unlessAnswered } from '../rpc.ts';
import type { Call } from '../transaction.ts';
import type { Route } from './group.ts';

/** Some tokens keep an allowance in 96 bits, and some count an unlimited one down. */
const AMPLE_ALLOWANCE = 2n ** 95n;

/** Says which of one wallet's payments can go through the batch payer. */
export class Payouts {
  readonly #network: Network;
  readonly #wallet: string;
  /** The tokens whose allowance was ample when it was last read. */
  readonly #allowed = new Set<string>();

  constructor(network: Network, wallet: string) {
    this.#network = network;
    this.#wallet = wallet;
  }

  /** `upkeep` is what would let more of them be batched later. */
  async survey(
    payments: readonly Payment[],
  ): Promise<{ routeOf(payment: Payment): Route; upkeep: Call[] }> {
    const { settings, deployments } = this.#network;
    const { batch } = settings;
    const wanted = new Set(payments.filter((one) => isBatchable(one, batch) && !needsOwnSlot(one)));
    const state = wanted.size > 0 && (await deployments.stateOf(PAYER));
    if (!batch || state !== 'ready') {
      return { routeOf: () => undefined, upkeep: state === 'absent' ? [PAYER.deployment] : [] };
    }

    const tokens = new Set([...wanted].flatMap(({ asset }) => asset.contract ?? []));
    const approvals = await Promise.all([...tokens].map((token) => this.#approvalFor(token)));
    const route = { contract: PAYER, size: batch.size };
    const isAllowed = ({ asset: { contract } }: Payment): boolean =>
      contract === null || this.#allowed.has(contract);
    return {
      routeOf: (payment) => (wanted.has(payment) && isAllowed(payment) ? route : undefined),
      upkeep: approvals.flat(),
    };
  }

  /** They may have failed because an allowance is gone, so it is read again. */
  noteFailed(payments: readonly Payment[]): void {
    for (const { asset } of payments) if (asset.contract) this.#allowed.delete(asset.contract);
  }

  async #approvalFor(token: string): Promise<Call[]> {
    if (this.#allowed.has(token)) return [];
    const call = allowanceCall(token, this.#wallet, PAYER.address);
    const answer = await this.#network.nodes
      .ask((rpc) => rpc.call('eth_call', call, 'latest'))
      .catch(unlessAnswered);
    if (answer?.length !== 66) return [];
    const allowance = quantity(answer);
    if (allowance >= AMPLE_ALLOWANCE) {
      this.#allowed.add(token);
      return [];
    }
    // Some tokens change an allowance only from or to zero.
    return [approveCall(token, PAYER.address, allowance === 0n ? MAX_UNITS : 0n)];
  }
}
