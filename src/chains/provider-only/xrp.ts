import { base58xrp } from '@scure/base';
import { invalidAddress, invalidMemo, type Parsed } from './chain.ts';
import { base58Checksum, isZero, withChecksum } from './encoding.ts';

type Network = 'mainnet' | 'testnet';

const coder = withChecksum(base58xrp, base58Checksum);
const X_PREFIXES = new Map<number, Network>([
  [0x0544, 'mainnet'],
  [0x0493, 'testnet'],
]);
const MAX_TAG = 2 ** 32 - 1;

interface Decoded {
  account: Buffer;
  tag: string | null;
  /** A classic address does not say. */
  network: Network | null;
}

/** An X-address becomes its classic address and tag, which is what providers take. */
export function parseXrpDestination(
  network: Network,
  address: string,
  memo: string | null,
): Parsed {
  const decoded = decode(address);
  if (!decoded) return invalidAddress('Not an XRP Ledger address, or its checksum is wrong');
  if (decoded.network && decoded.network !== network) {
    return invalidAddress(`This X-address is for ${decoded.network}, and the chain is ${network}`);
  }
  // Accounts zero and one are the ledger's placeholders.
  if (isZero(decoded.account.subarray(0, 19)) && decoded.account.readUInt8(19) <= 1) {
    return invalidAddress('Nobody holds the key to this address');
  }

  if (memo !== null && !(/^\d{1,10}$/.test(memo) && Number(memo) <= MAX_TAG)) {
    return invalidMemo(`A destination tag is a whole number from 0 to ${MAX_TAG}`);
  }
  const tag = memo === null ? decoded.tag : String(Number(memo));
  if (decoded.tag !== null && decoded.tag !== tag) {
    return invalidMemo('The X-address holds a different destination tag');
  }
  const classic = coder.encode(Buffer.concat([Buffer.of(0), decoded.account]));
  return { address: classic, memo: tag, canonical: classic };
}

/** An issued currency, written `CODE.issuer`. */
export function parseXrpContract(text: string): string | undefined {
  const [, code, issuer = ''] = /^([A-Za-z0-9]{3}|[0-9A-F]{40})\.(r\w{24,34})$/.exec(text) ?? [];
  return code !== 'XRP' && decode(issuer) ? text : undefined;
}

function decode(address: string): Decoded | undefined {
  const bytes = coder.decode(address);
  if (bytes?.length === 21 && bytes[0] === 0) {
    return { account: bytes.subarray(1), tag: null, network: null };
  }
  if (bytes?.length !== 31) return undefined;

  // Prefix (2), account (20), whether there is a tag (1), the tag (4), reserved (4).
  const network = X_PREFIXES.get(bytes.readUInt16BE(0));
  const tagged = bytes.readUInt8(22);
  if (!network || tagged > 1 || !isZero(bytes.subarray(tagged ? 27 : 23))) return undefined;
  const tag = tagged ? String(bytes.readUInt32LE(23)) : null;
  return { account: bytes.subarray(2, 22), tag, network };
}
