import { Address } from '@ton/core';
import type { ParsedDestination } from '../../core/chain.ts';
import { BackendError, type Reason } from '../../core/errors.ts';

export const MAX_MEMO_BYTES = 512;

const RAW = /^(0|-1):[0-9a-f]{64}$/i;
const CONTROL_OR_BROKEN = /[\p{Cc}\p{Cs}]/u;

/** The non-bounceable spelling, which is the one that can fund a wallet before it is deployed. */
export function canonical(address: Address): string {
  return address.toString({ bounceable: false });
}

export function parseAddress(
  text: string,
  network: 'mainnet' | 'testnet',
): ParsedDestination | { refused: Reason } {
  const friendly = parseFriendly(text);
  if (!friendly) {
    return refuse(
      'invalid_address',
      RAW.test(text)
        ? 'A raw address has no checksum and no bounce flag: use the 48-character form'
        : 'A TON address is 48 characters with a valid checksum, in workchain 0 or -1',
    );
  }
  if (friendly.isTestOnly && network === 'mainnet') {
    return refuse('invalid_address', 'The address is marked for a test network');
  }
  // The user's own spelling is kept, because it says whether the payment may bounce.
  return { address: text, memo: null, canonical: canonical(friendly.address) };
}

export function parseDestination(
  text: string,
  memo: string | null,
  network: 'mainnet' | 'testnet',
): ParsedDestination | { refused: Reason } {
  const parsed = parseAddress(text, network);
  if ('refused' in parsed) return parsed;
  if (memo === '' || (memo !== null && Buffer.byteLength(memo) > MAX_MEMO_BYTES)) {
    return refuse('invalid_memo', `A comment is 1 to ${MAX_MEMO_BYTES} bytes of UTF-8`);
  }
  if (memo !== null && CONTROL_OR_BROKEN.test(memo)) {
    return refuse('invalid_memo', 'A comment cannot hold control characters or broken Unicode');
  }
  return { ...parsed, memo };
}

export function canonicalOf(text: string): string | undefined {
  const address = parseAny(text);
  return address && canonical(address);
}

export function parseContract(text: string): string | undefined {
  return parseAny(text)?.toString();
}

/** Any spelling of an account, for reading. */
export function account(text: string): Address {
  const address = parseAny(text);
  if (!address) throw new BackendError('invalid_address', 'That is not a TON address');
  return address;
}

function parseAny(text: string): Address | undefined {
  return RAW.test(text) ? Address.parseRaw(text) : parseFriendly(text)?.address;
}

function parseFriendly(text: string): ReturnType<typeof Address.parseFriendly> | undefined {
  try {
    const parsed = Address.parseFriendly(text);
    return [0, -1].includes(parsed.address.workChain) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

function refuse(code: string, message: string): { refused: Reason } {
  return { refused: { code, message } };
}
