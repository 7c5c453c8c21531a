import type { Chain } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Asset, Payment } from '../../core/payment.ts';
import { canonicalAddress } from '../address.ts';

/** What `finality: finalized` asks of BitGo's count where Sluice cannot read the chain. */
const FINAL_CONFIRMATIONS: Record<string, number> = { bitcoin: 6, evm: 96 };

/** Where `changeFee` works. Other EVM chains want a second payment request on the same nonce. */
const FEE_CHANGE_COINS = /^(h?t)?(eth|celo|rbtc|etc)$/;

/** One chain in BitGo's terms: its coin ids, and how it writes a destination. */
export class Coins {
  constructor(
    readonly chain: Chain,
    readonly provider: string,
  ) {}

  get native(): string {
    return this.idOf(this.chain.settings.coin);
  }

  /** An EVM wallet is a contract, which the enterprise's gas tank pays to call. */
  get contractWallets(): boolean {
    return this.chain.settings.family === 'evm';
  }

  get takesFeeChange(): boolean {
    return this.contractWallets && FEE_CHANGE_COINS.test(this.native);
  }

  /** How many confirmations BitGo must count before its word is taken or checked. */
  get confirmations(): number {
    const { finality, family } = this.chain.settings;
    if (this.chain.reader) return 0;
    return finality === 'finalized' ? (FINAL_CONFIRMATIONS[family] ?? 1) : finality;
  }

  idOf({ symbol }: Pick<Asset, 'symbol'>): string {
    const id = this.chain.settings.assets.get(symbol)?.refs[this.provider];
    if (id) return id;
    const asset = `${symbol} on ${this.chain.settings.id}`;
    throw new BackendError('invalid_config', `${asset} needs refs.${this.provider}, its coin id`);
  }

  assetOf(id: string): Asset | undefined {
    return [...this.chain.settings.assets.values()].find(({ refs }) => refs[this.provider] === id);
  }

  /** For a coin that is not configured, a contract that matches none. */
  contractOf(id: string): string | null {
    const asset = this.assetOf(id);
    return asset ? asset.contract : `bitgo:${id}`;
  }

  /** The fields of a request that say who gets what. */
  recipientOf({ destination: { address, memo }, units }: Payment): JsonObject {
    const { family } = this.chain.settings;
    const amount = units.toString();
    if (memo === null) return { recipients: [{ address, amount }] };
    if (family === 'xrp') return { recipients: [{ address: `${address}?dt=${memo}`, amount }] };
    const type = family === 'stellar' && isMemoId(memo) ? 'id' : 'text';
    return { recipients: [{ address, amount }], memo: { type, value: memo } };
  }

  /** Reads an address as BitGo shows it, which may end in its tag or memo. */
  read(shown: string, otherMemo?: string): { address: string; memo: string | null } {
    const [address = '', ...query] = shown.split('?');
    const fields = new URLSearchParams(query.join('?'));
    const memo = fields.get('dt') || fields.get('memoId') || otherMemo || null;
    return { address: canonicalAddress(this.chain, address), memo };
  }
}

/** Only a number that reads back as the same text, so `007` stays a text memo. */
function isMemoId(memo: string): boolean {
  return /^(0|[1-9]\d{0,19})$/.test(memo) && BigInt(memo) < 2n ** 64n;
}
