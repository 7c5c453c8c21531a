import { isValidStructTag, normalizeStructTag, SUI_TYPE_ARG } from '@mysten/sui/utils';
import type { ParsedDestination } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';

export const SUI = normalizeStructTag(SUI_TYPE_ARG);

// Sui's own tools pad a short address with zeros, which would turn an EVM address into a valid
// one that nobody owns. So only the full form is taken, and never the result of such padding.
const ADDRESS = /^0x[0-9a-fA-F]{64}$/;
const PADDED = /^0x0{24}/;

export function parseAddress(address: string): ParsedDestination | { refused: Reason } {
  if (!ADDRESS.test(address)) {
    return {
      refused: { code: 'invalid_address', message: 'A Sui address is 0x and 64 hex digits' },
    };
  }
  if (PADDED.test(address)) {
    const message = 'This is a system address, or a shorter one padded with zeros: no key owns it';
    return { refused: { code: 'invalid_address', message } };
  }
  const canonical = address.toLowerCase();
  return { address: canonical, memo: null, canonical };
}

export function parseDestination(
  address: string,
  memo: string | null,
): ParsedDestination | { refused: Reason } {
  const parsed = parseAddress(address);
  if ('refused' in parsed || memo === null) return parsed;
  return { refused: { code: 'invalid_memo', message: 'Sui has no memos' } };
}

/** SUI itself is the asset without a contract, so it cannot also be a token. */
export function parseCoinType(text: string): string | undefined {
  if (!/^0x[0-9a-fA-F]{1,64}::/.test(text) || !isValidStructTag(text)) return undefined;
  const type = normalizeStructTag(text);
  return type === SUI ? undefined : type;
}

export function coinTypeOf(asset: Asset): string {
  return asset.contract ?? SUI;
}

export function contractOf(coinType: string): string | null {
  return coinType === SUI ? null : coinType;
}
