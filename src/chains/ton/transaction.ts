import { createHash } from 'node:crypto';
import { Address, Cell, comment, internal, type MessageRelaxed } from '@ton/core';
import { invariant, type Reason } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import { account } from './address.ts';
import { jettonTransferBody } from './bodies.ts';

/** Without any, the recipient is not notified, and an exchange may never see the deposit. */
export const FORWARD_COINS = 1n;
/** An amount is at most 15 bytes long. */
const MAX_UNITS = 2n ** 120n - 1n;

export interface Payer {
  address: Address;
  /** Its jetton wallets, by master. */
  jettonWallets: ReadonlyMap<string, Address>;
  jettonGas: bigint;
}

/** Why no message can ever make this payment. */
export function unpayableReason(
  { asset, units, destination }: Payment,
  payer: Payer,
): Reason | undefined {
  const to = account(destination.address);
  if (units > MAX_UNITS) {
    return { code: 'invalid_amount', message: 'The amount is too large for a TON message' };
  }
  if (asset.contract !== null && to.workChain !== 0) {
    return { code: 'invalid_address', message: 'Jettons cannot be sent to the masterchain' };
  }
  const isTokenContract = [...payer.jettonWallets].some(
    ([master, wallet]) => to.equals(wallet) || to.equals(account(master)),
  );
  if (!isTokenContract) return undefined;
  return { code: 'invalid_address', message: "The destination is a jetton's own contract" };
}

/** The message that the wallet sends for one payment. */
export function messageFor(payment: Payment, payer: Payer): MessageRelaxed {
  const { asset, units, destination, reference } = payment;
  const { address: to, isBounceable } = Address.parseFriendly(destination.address);
  const { memo } = destination;
  if (asset.contract === null) {
    const body = memo === null ? Cell.EMPTY : comment(memo);
    return internal({ to, value: units, bounce: isBounceable, body });
  }
  const jettonWallet = payer.jettonWallets.get(asset.contract);
  invariant(jettonWallet, "a payment's jetton is configured");
  const body = jettonTransferBody({
    queryId: queryIdOf(reference),
    units,
    to,
    excessTo: payer.address,
    forwardCoins: FORWARD_COINS,
    memo,
  });
  return internal({ to: jettonWallet, value: payer.jettonGas, bounce: true, body });
}

function queryIdOf(reference: string): bigint {
  return createHash('sha256').update(reference).digest().readBigUInt64BE();
}
