import { keccak } from '../keccak.ts';

const BLOOM_BYTES = 256;

/** A test of whether a block's logs may name an address or a topic. No bloom rules nothing out. */
export function bloomTest(hex: string): (bloom: string | null | undefined) => boolean {
  const digest = keccak(Buffer.from(hex.slice(2), 'hex'));
  const bits = [0, 2, 4].map((offset) => digest.readUInt16BE(offset) % (BLOOM_BYTES * 8));
  return (bloom) => {
    const bytes = Buffer.from(bloom?.slice(2) ?? '', 'hex');
    if (bytes.length !== BLOOM_BYTES) return true;
    return bits.every((bit) => bytes.readUInt8(BLOOM_BYTES - 1 - (bit >> 3)) & (1 << (bit % 8)));
  };
}
