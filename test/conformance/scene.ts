import { expect, type TestContext } from 'vitest';
import type { Outgoing } from '../../src/core/sender.ts';
import type { Fault, LocalRequest } from '../../src/sandbox/faults.ts';
import type { Driver, Slot, Withdrawal } from './driver.ts';
import type { Harness, TestWallet } from './harness.ts';
import { show } from './open.ts';

/** One case of the suite: its own wallet, the driver of that wallet, and the chain that judges. */
export class Scene {
  constructor(
    readonly harness: Harness,
    readonly wallet: TestWallet,
    readonly driver: Driver,
    readonly context: TestContext,
  ) {}

  need<Part>(part: Part | undefined | false, reason: string): Part {
    return part || this.context.skip(reason);
  }

  get faults() {
    return this.need(this.harness.faults, 'a supplied node cannot be made to fail');
  }

  hold(held: boolean): void {
    this.need(this.harness.local.hold, 'a supplied node cannot hold transactions');
    this.harness.local.hold?.(held);
  }

  payment(kind: 'coin' | 'token', to = this.harness.local.newAddress()) {
    return { to, symbol: this.harness.local[kind], units: this.harness.units[kind] };
  }

  pay(kind: 'coin' | 'token', to?: string): Withdrawal {
    return this.driver.pay(this.payment(kind, to));
  }

  received({ payment }: Withdrawal): Promise<bigint> {
    return this.harness.local.balanceOf(payment.destination.address, payment.asset.symbol);
  }

  /** Settles one more payment, by when whatever was sent before has had its chance to land. */
  async flush(): Promise<void> {
    await this.driver.settle();
    const marker = this.pay('coin');
    await this.driver.settle();
    expect(marker.outcome, 'the lane still pays').toBe('paid');
  }

  async expectPaidOnce(...withdrawals: Withdrawal[]): Promise<void> {
    await this.flush();
    for (const withdrawal of withdrawals) {
      expect(withdrawal.outcome, show([withdrawal.verdict, withdrawal.refusals])).toBe('paid');
      expect(await this.received(withdrawal)).toBe(withdrawal.payment.units);
    }
  }

  /** The transfer that its verdict names, which the chain's reader must know by the same name. */
  async provingTransfer({ payment: { asset, destination, units }, verdict }: Withdrawal) {
    const { txHash, transfer } = verdict;
    const query = {
      txHash,
      asset,
      recipient: destination.address,
      source: this.driver.sender.address,
    };
    const receipt = await this.driver.chain.reader?.receipt(query);
    if (receipt) {
      expect(receipt.canonicalHash ?? txHash).toBe(transfer.txHash);
      const { index } = transfer;
      expect(receipt.transfers).toContainEqual(expect.objectContaining({ index, units }));
    }
    return `${transfer.txHash} ${transfer.index}`;
  }

  /** Makes every send meet `fault`, and collects the requests. */
  breakSends(fault: Fault | undefined): LocalRequest[] {
    const requests: LocalRequest[] = [];
    this.faults.choose = (call, request) => {
      if (call !== 'send') return undefined;
      requests.push(request);
      return fault;
    };
    return requests;
  }

  /** Observes a few times, and sends nothing. A look at a resting endpoint hardly counts. */
  glance(): Promise<void> {
    const { driver } = this;
    const answers = new Set<unknown>(driver.live.map((slot) => slot.seen));
    const enough = answers.size + 4;
    let looks = 0;
    return driver.watch(() => {
      for (const slot of driver.live) answers.add(slot.seen);
      return answers.size >= enough || driver.live.length === 0 || looks++ >= 40;
    });
  }

  /** A payment that is on the network and cannot be included. */
  async stuck(): Promise<[Withdrawal, Slot]> {
    const withdrawal = this.pay('coin');
    const slot = await this.driver.stage(withdrawal);
    this.hold(true);
    await this.driver.run(() => slot.seen?.progress === 'pending');
    return [withdrawal, slot];
  }

  async replace(slot: Slot, kind: 'boost' | 'drop'): Promise<void> {
    expect(await this.driver.replace(slot, kind)).not.toHaveProperty('refused');
  }

  /** Reads history until it reports a transfer to `to`. Returns all that it reported. */
  async reported(to: string): Promise<{ all: Outgoing[]; transfers: Outgoing['transfers'] }> {
    const parsed = this.driver.chain.parseDestination(to, null);
    const canonical = 'canonical' in parsed ? parsed.canonical : to;
    const found = new Map<string, Outgoing>();
    const transfers = () =>
      [...found.values()].flatMap((one) => one.transfers).filter((one) => one.to === canonical);
    // An approval and the transfer that it became may both show, until the first is taken back.
    const isSettled = () => found.size === 1 || ![...found.values()].some((one) => one.inFlight);
    await this.driver.until(
      () => transfers().length === 1 || (transfers().length > 0 && isSettled()),
      async () => {
        for (const outgoing of await this.driver.history()) found.set(outgoing.id, outgoing);
        for (const id of this.driver.retracted) found.delete(id);
      },
    );
    return { all: [...found.values()], transfers: transfers() };
  }
}
