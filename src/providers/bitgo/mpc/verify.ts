import type { Chain } from '../../../core/chain.ts';
import { BackendError, invariant } from '../../../core/errors.ts';
import type { Payment } from '../../../core/payment.ts';
import { demand, TransactionMismatch, type VerifiedTransaction } from '../../../core/unsigned.ts';
import { Declined } from '../../client.ts';
import { isGross } from '../../collection.ts';
import type { Preview, UnsignedTx } from './replies.ts';

/** Where a wallet's own address is derived from its key. Other paths are receive addresses. */
const WALLET_PATH = 'm/0';

export interface Expected {
  wallet: string;
  payment: Payment;
  /** The key that signs at a derivation path. Needed for a collection. */
  publicKeyAt?: ((path: string) => Promise<Uint8Array>) | undefined;
  /** Of the transaction that it replaces. On any other nonce it would be a second payment. */
  nonce?: number | undefined;
}

export interface Verified extends VerifiedTransaction {
  unsignedTx: UnsignedTx & { derivationPath: string };
}

/** Throws a `Declined` unless what BitGo built is one transaction that makes the payment. */
export async function verifyBuilt(
  chain: Chain,
  { transactions }: Preview,
  { wallet, payment, publicKeyAt, nonce }: Expected,
): Promise<Verified> {
  invariant(chain.unsigned, 'an MPC wallet is on a chain that Sluice can read');
  try {
    const unsignedTx = transactions[0]?.unsignedTx;
    demand(unsignedTx && transactions.length === 1, 'encoding');
    const { derivationPath = WALLET_PATH, parsedTx } = unsignedTx;
    const source = payment.source?.address ?? wallet;
    if (payment.source) {
      // An EVM transaction does not name its sender, and another address may hold tainted money.
      demand(publicKeyAt && /^m\/\d{1,9}$/.test(derivationPath), 'source');
      demand(chain.unsigned.addressOf(await publicKeyAt(derivationPath)) === source, 'source');
    } else demand(derivationPath === WALLET_PATH, 'source');

    const units = isGross(payment) ? parsedTx?.outputs[0].valueString : payment.units;
    demand(units !== undefined, 'amount');
    const signable = Buffer.from(unsignedTx.signableHex, 'hex');
    const serialized = Buffer.from(unsignedTx.serializedTxHex, 'hex');
    const verified = await chain.unsigned.verify({ signable, serialized }, source, {
      ...payment,
      units,
    });
    // More than was planned has come since, and may not be clean.
    demand(!isGross(payment) || units + verified.maxFee <= payment.units, 'amount');
    demand(nonce === undefined || verified.nonce === nonce, 'nonce');
    return { ...verified, unsignedTx: { ...unsignedTx, derivationPath } };
  } catch (error) {
    if (error instanceof BackendError && !(error instanceof TransactionMismatch)) throw error;
    const part = error instanceof TransactionMismatch ? error.part : 'encoding';
    throw new Declined('provider_declined', `BitGo built a transaction with the wrong ${part}`);
  }
}
