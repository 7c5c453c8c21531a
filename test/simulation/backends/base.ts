import { BackendError } from '../../../src/core/errors.ts';
import type { Payment } from '../../../src/core/payment.ts';
import type { Balances, Refusal, SendResult, StoredSlot } from '../../../src/core/sender.ts';
import { COIN, TOKEN } from '../world/network.ts';
import type { Link } from './link.ts';
import { reason } from './reading.ts';

/** What every simulated sender has in common. */
export abstract class BaseSender {
  constructor(
    protected readonly link: Link,
    readonly address: string,
  ) {}

  available(): boolean {
    return true;
  }

  check(): Promise<void> {
    return this.link.call(() => {});
  }

  async balances(which: 'spendable' | 'final'): Promise<Balances> {
    if (which === 'final') this.link.needsOldBlocks();
    return this.link.read((tip) => {
      const view = which === 'final' ? tip.final : tip;
      const units = [COIN, TOKEN].map(
        (asset) => [asset, view.balance(this.address, asset)] as const,
      );
      return { units: new Map(units), height: view.height };
    });
  }

  async quote(): Promise<bigint> {
    return 2n * this.link.network.baseFee;
  }

  protected signOrFail(): void {
    if (this.link.run.strikes('signer failure')) {
      throw new BackendError('signer_unavailable', 'The signer did not answer');
    }
  }

  protected refusalOf({ withdrawalId, destination }: Payment): Refusal | undefined {
    if (destination.address.startsWith('unbuildable')) {
      return { withdrawalId, retry: 'never', reason: reason('unbuildable') };
    }
    if (!this.link.run.strikes('refusal')) return undefined;
    const retry = this.link.run.dice.pick(['next', 'wait', 'elsewhere'] as const);
    return { withdrawalId, retry, reason: reason(`refused_${retry}`) };
  }

  /** One request carries them all, as a JSON-RPC batch does. */
  protected async hand<Item>(
    slots: readonly StoredSlot[],
    items: Item[],
    act: (item: Item) => SendResult,
  ): Promise<SendResult[]> {
    const { checker } = this.link.run;
    const keys = slots.map(({ attempts }) => attempts.at(-1)?.key ?? '');
    for (const key of keys) checker.sending(key);
    const deliver = (item: Item, place: number) => {
      const answer = act(item);
      if (answer.result === 'sent') checker.arrived(keys[place] as string);
      return answer;
    };
    try {
      return await this.link.call(() => items.map(deliver));
    } catch {
      return items.map(() => ({ result: 'unknown', reason: reason('timeout') }));
    }
  }
}
