import { fitsDecimals, formatAmount, MAX_WHOLE_DIGITS, parseAmount } from '../../core/amount.ts';
import { type Chain, isSameSubaccount } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Withdrawal, WithdrawalTerms } from '../../payments/rules/withdrawal.ts';

/** What a client asks for, still as it wrote it. */
export interface WithdrawalInput {
  userId: string;
  chain: string;
  asset: string;
  amount: string;
  /** The fee comes out of `amount`. */
  feeIncluded?: boolean;
  destination: { address: string; memo?: string | null };
  maxFee?: string;
  /** False keeps it out of a batch. */
  batch?: boolean;
  travelRule?: JsonObject;
}

export type PricedWithdrawal = Pick<
  WithdrawalTerms,
  'chain' | 'network' | 'asset' | 'amount' | 'fee' | 'destination' | 'recipient'
>;

export type Validated =
  /** Nothing is stored. */
  | { malformed: Reason }
  /** With a refusal it is stored as rejected. */
  | { priced: PricedWithdrawal; refusal: Reason | null };

export function readAmount(text: string, field = 'amount'): bigint | Reason {
  const amount = parseAmount(text);
  if (amount) return amount;
  const form = `at most ${MAX_WHOLE_DIGITS} whole digits and 18 decimals`;
  const message = `${field} must be a decimal string above zero, such as "12.5", with ${form}`;
  return { code: 'invalid_amount', message };
}

/** `ownAddresses` are the chain's wallets, which only Sluice's own transfers may pay. */
export function validateWithdrawal(
  order: WithdrawalInput,
  chain: Chain | undefined,
  ownAddresses?: ReadonlySet<string>,
  feeExempt?: ReadonlySet<string>,
): Validated {
  const malformed = (code: string, message: string): Validated => ({
    malformed: { code, message },
  });
  if (!chain) return malformed('unknown_chain', 'No chain of that name is configured');
  const { id, assets } = chain.settings;
  const asset = assets.get(order.asset);
  if (!asset) return malformed('unknown_asset', `${id} has only ${[...assets.keys()].join(', ')}`);

  const { symbol, decimals, contract, minimum } = asset;
  const fee = feeExempt?.has(order.userId) ? 0n : asset.fee;
  const asked = readAmount(order.amount);
  if (typeof asked !== 'bigint') return { malformed: asked };
  const amount = order.feeIncluded ? asked - fee : asked;
  if (amount <= 0n) {
    return malformed('invalid_amount', `It must exceed the fee of ${formatAmount(fee)} ${symbol}`);
  }
  if (!fitsDecimals(amount, decimals)) {
    return malformed(
      'invalid_amount',
      `${symbol} has ${decimals} decimals on ${id}, and amounts are never rounded`,
    );
  }
  const maxFee = order.maxFee === undefined ? fee : parseAmount(order.maxFee);
  if (maxFee === undefined) return malformed('invalid_amount', 'maxFee must be a decimal string');

  const parsed = chain.parseDestination(order.destination.address, order.destination.memo ?? null);
  if ('refused' in parsed) return { malformed: parsed.refused };
  const { canonical: recipient, address, memo } = parsed;
  if (ownAddresses?.has(recipient)) {
    return malformed('invalid_address', "The address is one of Sluice's own wallets");
  }
  for (const token of assets.values()) {
    if (token.contract === recipient) {
      return malformed(
        'invalid_address',
        `The address is the contract of ${token.symbol}, not an account`,
      );
    }
  }

  let refusal: Reason | null = null;
  if (asset.withdrawals === false) {
    refusal = {
      code: 'withdrawals_off',
      message: `Withdrawals of ${symbol} on ${id} are turned off`,
    };
  } else if (amount < minimum) {
    refusal = {
      code: 'below_minimum',
      message: `The minimum is ${formatAmount(minimum)} ${symbol}`,
    };
  } else if (fee > maxFee) {
    refusal = { code: 'fee_above_max', message: `The fee is ${formatAmount(fee)} ${symbol}` };
  }
  const priced = {
    chain: id,
    network: chain.network,
    asset: { symbol, decimals, contract },
    amount,
    fee,
    destination: { address, memo },
    recipient,
  };
  return { priced, refusal };
}

/** It must hold whatever the config has become, so it falls back on the address as written. */
export function isSameContent(
  stored: Withdrawal,
  order: WithdrawalInput,
  chain: Chain | undefined,
): boolean {
  const { address, memo = null } = order.destination;
  const parsed = chain?.parseDestination(address, memo);
  const spelling = address.toLowerCase();
  const sameDestination =
    parsed && !('refused' in parsed)
      ? parsed.canonical === stored.recipient &&
        parsed.memo === stored.destination.memo &&
        isSameSubaccount(chain, address, stored.destination.address)
      : spelling === stored.destination.address.toLowerCase() && memo === stored.destination.memo;
  return (
    sameDestination &&
    order.userId === stored.userId &&
    order.chain === stored.chain &&
    order.asset === stored.asset.symbol &&
    parseAmount(order.amount) === stored.amount + (order.feeIncluded ? stored.fee : 0n)
  );
}
