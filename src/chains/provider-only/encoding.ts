import { createHash } from 'node:crypto';
import type { BytesCoder } from '@scure/base';

/** A text encoding whose bytes end in a checksum. */
interface CheckedCoder {
  encode(payload: Uint8Array): string;
  /** Undefined unless the text is exactly what `encode` would write. */
  decode(text: string): Buffer | undefined;
}

export function withChecksum(
  coder: BytesCoder,
  checksum: (payload: Uint8Array) => Buffer,
): CheckedCoder {
  const checksumBytes = checksum(new Uint8Array()).length;
  const encode = (payload: Uint8Array): string =>
    coder.encode(Buffer.concat([payload, checksum(payload)]));
  return {
    encode,
    decode(text) {
      try {
        const payload = Buffer.from(coder.decode(text).slice(0, -checksumBytes));
        return encode(payload) === text ? payload : undefined;
      } catch {
        return undefined;
      }
    },
  };
}

export function base58Checksum(payload: Uint8Array): Buffer {
  const once = createHash('sha256').update(payload).digest();
  return createHash('sha256').update(once).digest().subarray(0, 4);
}

/** CRC-16/XMODEM, low byte first. */
export function crc16(payload: Uint8Array): Buffer {
  let crc = 0;
  for (const byte of payload) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return Buffer.of(crc & 0xff, crc >> 8);
}

export function isZero(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte === 0);
}
