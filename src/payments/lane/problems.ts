import type { Reason } from '../../core/errors.ts';
import type { AnySender } from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import { isSignerFault } from '../rules/lane.ts';
import type { Wallet } from '../rules/wallet.ts';

const UNREACHABLE: Reason = {
  code: 'backend_unavailable',
  message: 'It has no endpoint or provider that it can send through',
};

/** Why each part of a lane's work failed at its latest try. */
export class Problems {
  check: Reason | null = null;
  balances: Reason | null = null;
  signer: Reason | null = null;
  assets: Reason | null = null;
  #unreachable = false;
  #preparing: { reason: Reason; at: number } | null = null;

  /** The one to show. */
  worst({ sender, unopened }: Wallet): Reason | null {
    if (unopened) return this.signer ?? unopened.reason;
    const beforeSigning = this.check ?? this.balances ?? sender.problem?.();
    const signing = this.signer ?? this.#preparing?.reason;
    return beforeSigning ?? signing ?? (this.#unreachable ? UNREACHABLE : this.assets);
  }

  prepared(): void {
    this.signer = null;
    this.#preparing = null;
  }

  failedToPrepare(reason: Reason, now: number): void {
    if (isSignerFault(reason)) this.signer = reason;
    else this.#preparing = { reason, at: now };
  }

  /** An idle lane cannot disprove a backend's refusal, so that is forgotten after `keptMs`. */
  refresh(sender: AnySender, keptMs: number, now: number): void {
    this.#unreachable = !sender.available();
    if (this.#preparing && hasElapsed(keptMs, this.#preparing.at, now)) this.#preparing = null;
  }
}
