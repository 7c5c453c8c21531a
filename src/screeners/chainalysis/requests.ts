import { formatAmount } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import type { ScreeningSubject, WithdrawalSubject } from '../../core/screening.ts';
import type { KytOptions } from './config.ts';

/** Where a token's contract has one spelling, which can tell it from others of its symbol. */
const FAMILIES_WITH_ASSET_IDS = ['evm', 'solana'];

/** The bodies of KYT's registrations, as JSON text. */
export class Requests {
  constructor(
    private readonly options: KytOptions,
    private readonly chains: readonly Chain[],
  ) {}

  attempt(subject: WithdrawalSubject): string {
    const fields = JSON.stringify({
      ...this.namesOf(subject),
      address: subject.address,
      attemptIdentifier: subject.id,
      attemptTimestamp: new Date(subject.at).toISOString().replace('Z', ''),
    });
    // The amount is a JSON number, and is written as text so that no float rounds it.
    return `${fields.slice(0, -1)},"assetAmount":${formatAmount(subject.amount)}}`;
  }

  transfer(subject: ScreeningSubject, txHash: string): string {
    const [direction, to] =
      subject.direction === 'deposit' ? ['received', subject.recipient] : ['sent', subject.address];
    const transferReference = `${txHash}:${to}`;
    return JSON.stringify({ ...this.namesOf(subject), transferReference, direction });
  }

  namesOf({ chain, asset }: ScreeningSubject): Record<string, string | undefined> {
    const { networks, assets } = this.options;
    const settings = this.chains.find((one) => one.settings.id === chain)?.settings;
    const identified = settings && FAMILIES_WITH_ASSET_IDS.includes(settings.family);
    const assetId = (identified && settings.assets.get(asset)?.contract) || undefined;
    return { network: networks[chain], asset: assets[asset] ?? asset, assetId };
  }
}
