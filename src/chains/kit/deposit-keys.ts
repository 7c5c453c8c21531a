import { HDKey } from 'micro-key-producer/slip10.js';
import type { Signer } from '../../core/signer.ts';

/**
 * The Ed25519 keys of a chain's deposit addresses, by SLIP-10, which other wallets also follow.
 * Addresses that were given out depend on it, so it can never change.
 */
export class DepositKeys {
  readonly #coin: HDKey;

  /** `coinType` is the chain's number in SLIP-44. */
  constructor(seed: Uint8Array, coinType: number) {
    this.#coin = HDKey.fromMasterSeed(seed).derive(`m/44'/${coinType}'`);
  }

  /** The 32-byte secret for a `depositSalt`. */
  secretOf(salt: string): Uint8Array {
    return this.#keyOf(salt).privateKey;
  }

  signerOf(salt: string): Signer {
    const key = this.#keyOf(salt);
    const sign = async (message: Uint8Array) => key.sign(message);
    return { curve: 'ed25519', publicKey: key.publicKeyRaw, sign };
  }

  /**
   * A counter would not survive a restore, so the path comes from the salt, which is a hash. One
   * level has 31 bits, in which two of 55,000 users would be likely to meet. Three have 93.
   */
  #keyOf(salt: string): HDKey {
    const bytes = Buffer.from(salt, 'hex');
    const levels = [0, 4, 8].map((at) => `${bytes.readUInt32BE(at) & 0x7fff_ffff}'`);
    return this.#coin.derive(`m/${levels.join('/')}`);
  }
}
