import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Schemas, type SluiceClient, unwrap } from '../../src/client/index.ts';
import { formatAmount, formatUnits, parseUnits } from '../../src/core/amount.ts';
import type { AssetSettings } from '../../src/core/chain.ts';
import type { Wallet } from '../../src/payments/rules/wallet.ts';
import type { LiveOptions } from './config.ts';
import type { Recipient } from './recipient.ts';

type Withdrawal = Schemas['Withdrawal'];

export interface Order {
  id: string;
  asset: AssetSettings;
  to: Recipient;
}

export interface LaneContext {
  client: SluiceClient;
  options: LiveOptions;
  patienceMs: number;
  newRecipient(): Recipient;
  /** Runs `work` while this lane is the only one of its chain that takes withdrawals. */
  alone<Result>(work: () => Promise<Result>): Promise<Result>;
}

const POLL_MS = 100;
/** A hosted plan's other nodes may be a few blocks behind the one that the gateway asked. */
const CHAIN_LOOKS = 10;

/** One wallet under test, reached through the gateway's API. */
export class LiveLane {
  readonly id: string;

  constructor(
    readonly wallet: Wallet,
    readonly context: LaneContext,
  ) {
    this.id = `${wallet.chain.settings.id}:${wallet.name}`;
  }

  amountOf({ symbol, decimals, minimum }: AssetSettings) {
    const small = decimals >= 3 ? '0.001' : '1';
    const least = minimum > parseUnits(small, 18) ? formatAmount(minimum) : small;
    return this.context.options.amounts?.[symbol] ?? least;
  }

  async order(asset: AssetSettings, to = this.context.newRecipient()): Promise<Order> {
    const { client } = this.context;
    const amount = this.amountOf(asset);
    const total = formatAmount(parseUnits(amount, 18) + asset.fee);
    const money = { requestId: randomUUID(), userId: 'live', asset: asset.symbol };
    await unwrap(client.POST('/v1/credits', { body: { ...money, amount: total } }));
    const destination = { address: to.address, memo: to.memo };
    const body = { ...money, amount, chain: this.wallet.chain.settings.id, destination };
    const { id } = await unwrap(client.POST('/v1/withdrawals', { body }));
    return { id, asset, to };
  }

  /** Waits for one of these statuses, or for its end. */
  until({ id }: Order, ...statuses: string[]): Promise<Withdrawal> {
    const params = { path: { id } };
    return this.poll(
      () => unwrap(this.context.client.GET('/v1/withdrawals/{id}', { params })),
      ({ status, outcome }) =>
        outcome !== 'pending' || [...statuses, 'NEEDS_REVIEW'].includes(status),
    );
  }

  async poll<Value>(read: () => Promise<Value>, done: (value: Value) => unknown): Promise<Value> {
    const deadline = Date.now() + this.context.patienceMs;
    for (;;) {
      const value = await read();
      if (done(value)) return value;
      if (Date.now() > deadline)
        throw new Error(`Timed out${value ? ` in ${describe(value)}` : ''}`);
      await sleep(POLL_MS);
    }
  }

  /** Waits for its end, and throws unless the chain agrees with the gateway. */
  async judged(order: Order): Promise<Withdrawal & { evidence: string }> {
    const withdrawal = await this.until(order);
    const { outcome, amount, lane } = withdrawal;
    const { symbol, decimals } = order.asset;
    if (outcome === 'pending') throw new Error(describe(withdrawal));
    if (outcome === 'paid' && lane !== this.id) throw new Error(`It was paid by ${lane}`);

    const owed = outcome === 'paid' ? parseUnits(amount, decimals) : 0n;
    for (let looks = 1; ; looks++) {
      const units = await order.to.received(withdrawal, order.asset);
      if (units === null) return { ...withdrawal, evidence: "on the provider's word alone" };
      const evidence = `the recipient got ${formatUnits(units, decimals)} ${symbol}`;
      if (units === owed) return { ...withdrawal, evidence };
      if (units > owed || looks === CHAIN_LOOKS) {
        throw new Error(
          `Sluice says ${withdrawal.status} for ${amount} ${symbol}, but ${evidence}`,
        );
      }
      await sleep(this.wallet.chain.settings.pollIntervalMs);
    }
  }
}

export function describe({ status, reason }: Pick<Withdrawal, 'status' | 'reason'>) {
  return reason ? `${status} (${reason.code}: ${reason.message})` : status;
}
