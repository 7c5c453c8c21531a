import { Cell } from '@ton/core';
import {
  WalletContractV1R1,
  WalletContractV1R2,
  WalletContractV1R3,
  WalletContractV2R1,
  WalletContractV2R2,
  WalletContractV3R1,
  WalletContractV3R2,
  WalletContractV4,
  WalletContractV5Beta,
  WalletContractV5R1,
} from '@ton/ton';

const anyKey = { workchain: 0, publicKey: Buffer.alloc(32) };

const codes = [
  WalletContractV1R1.create(anyKey),
  WalletContractV1R2.create(anyKey),
  WalletContractV1R3.create(anyKey),
  WalletContractV2R1.create(anyKey),
  WalletContractV2R2.create(anyKey),
  WalletContractV3R1.create(anyKey),
  WalletContractV3R2.create(anyKey),
  WalletContractV4.create(anyKey),
  WalletContractV5Beta.create(anyKey),
  WalletContractV5R1.create(anyKey),
].map(({ init }) => init.code);

/** `code` is in base64. */
export function isStandardWallet(code: string): boolean {
  const cell = Cell.fromBase64(code);
  return codes.some((known) => known.equals(cell));
}
