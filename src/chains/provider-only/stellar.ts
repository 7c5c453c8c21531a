import { base32nopad } from '@scure/base';
import { invalidAddress, invalidMemo, type Parsed, refuseMemoText } from './chain.ts';
import { crc16, isZero, withChecksum } from './encoding.ts';

const strkey = withChecksum(base32nopad, crc16);
const ACCOUNT = 6 << 3;
const MUXED_ACCOUNT = 12 << 3;
const MAX_TEXT_BYTES = 28;

/**
 * A muxed address is paid as it is written. Its id is not turned into a memo, because a recipient
 * that reads the one need not read the other.
 */
export function parseStellarDestination(address: string, memo: string | null): Parsed {
  const decoded = decode(address);
  if (!decoded) return invalidAddress('Not a Stellar G or M address, or its checksum is wrong');
  if (isZero(decoded.key)) return invalidAddress('Nobody holds the key to this address');
  if (memo !== null) {
    if (decoded.subaccount)
      return invalidMemo('A muxed address names its recipient: leave the memo out');
    // Every 64-bit id fits in a text memo's 28 bytes, so one rule serves both kinds.
    const refusal = refuseMemoText(memo, MAX_TEXT_BYTES);
    if (refusal) return refusal;
  }
  const canonical = strkey.encode(Buffer.concat([Buffer.of(ACCOUNT), decoded.key]));
  return { address, memo, canonical, subaccount: decoded.subaccount };
}

/** An issued asset, written `CODE:issuer`. */
export function parseStellarContract(text: string): string | undefined {
  const [, issuer = ''] = /^[A-Za-z0-9]{1,12}:(G\w{55})$/.exec(text) ?? [];
  return decode(issuer) ? text : undefined;
}

function decode(address: string): { key: Buffer; subaccount?: string } | undefined {
  const bytes = strkey.decode(address);
  if (!bytes) return undefined;
  const muxed = bytes[0] === MUXED_ACCOUNT && bytes.length === 41;
  const plain = bytes[0] === ACCOUNT && bytes.length === 33;
  const subaccount = muxed ? String(bytes.readBigUInt64BE(33)) : undefined;
  return muxed || plain ? { key: bytes.subarray(1, 33), subaccount } : undefined;
}
