import { createKeccak } from 'hash-wasm';

// A payment takes several hashes, and JavaScript's Keccak would cost more than its signature.
const hasher = await createKeccak(256);

export function keccak(bytes: Uint8Array): Buffer {
  const digest = hasher.init().update(bytes).digest('binary');
  return Buffer.from(digest.buffer, digest.byteOffset, digest.length);
}
