import { fitsDecimals, formatAmount, MAX_WHOLE_DIGITS, parseAmount } from './amount.ts';
import type { Chain } from './chain.ts';
import type { Reason } from './errors.ts';
import type { JsonObject } from './json.ts';
import type { Withdrawal, WithdrawalTerms } from './withdrawal.ts';

/** What a client asks for, still as it wrote it. */
export interface Order {
  userId: string;
  chain: string;
  asset: string;
  amount: string;
  destination: { address: string; memo?: string | null };
  maxFee?: string;
  travelRule?: JsonObject;
}

export type Priced = Pick<
  WithdrawalTerms,
  'chain' | 'network' | 'asset' | 'amount' | 'fee' | 'destination' | 'recipient'
>;

export type Validated =
  /** Nothing is stored. */
  | { malformed: Reason }
  /** With a refusal it is stored as rejected. */
  | { priced: Priced; refusal: Reason | null };

export function readAmount(text: string, field = 'amount'): bigint | Reason {
  const amount = parseAmount(text);
  if (amount) return amount;
  const form = `at most ${MAX_WHOLE_DIGITS} whole digits and 18 decimals`;
  const message = `${field} must be a decimal string above zero, such as "12.5", with ${form}`;
  return { code: 'invalid_amount', message };
}

/** `ownAddresses` are the chain's wallets, which only Sluice's own transfers may pay. */
export function validate(
  order: Order,
  chain: Chain | undefined,
  ownAddresses?: ReadonlySet<string>,
): Validated {
  const malformed = (code: string, message: string): Validated => ({
    malformed: { code, message },
  });
  if (!chain) return malformed('unknown_chain', 'No chain of that name is configured');
  const { id, assets } = chain.settings;
  const asset = assets.get(order.asset);
  if (!asset) return malformed('unknown_asset', `${id} has only ${[...assets.keys()].join(', ')}`);

  const { symbol, decimals, contract, fee, minimum } = asset;
  const amount = readAmount(order.amount);
  if (typeof amount !== 'bigint') return { malformed: amount };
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
  if (amount < minimum) {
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
export function isSameContent(stored: Withdrawal, order: Order, chain: Chain | undefined): boolean {
  const { address, memo = null } = order.destination;
  const parsed = chain?.parseDestination(address, memo);
  const spelling = address.toLowerCase();
  const sameDestination =
    parsed && !('refused' in parsed)
      ? parsed.canonical === stored.recipient && parsed.memo === stored.destination.memo
      : spelling === stored.destination.address.toLowerCase() && memo === stored.destination.memo;
  return (
    sameDestination &&
    order.userId === stored.userId &&
    order.chain === stored.chain &&
    order.asset === stored.asset.symbol &&
    parseAmount(order.amount) === stored.amount
  );
}
