import { PublicKey } from '@solana/web3.js';
import { formatUnits } from '../../core/amount.ts';
import type { Payment } from '../../core/payment.ts';
import type { Refusal } from '../../core/sender.ts';
import { SYSTEM_PROGRAM } from './address.ts';
import type { Account } from './replies.ts';
import { type Mint, readMint, readTokenAccount, type TokenAccount } from './token.ts';

export type Obstacle = Omit<Refusal, 'withdrawalId'>;

const MAX_U64 = 2n ** 64n - 1n;

/** The chain's state, as far as it bears on one payment. */
export interface Facts {
  wallet: string;
  recipient: Account | undefined;
  /** The least that a plain account may hold. */
  rentMinimum: bigint;
  token?: { mint: Mint; from: TokenAccount | undefined; to: TokenAccount | undefined };
}

export function obstacle(retry: Refusal['retry'], code: string, message: string): Obstacle {
  return { retry, reason: { code, message } };
}

export const LANE_BUSY = obstacle('next', 'lane_busy', "The lane's window is full");

export function sol(lamports: bigint): string {
  return `${formatUnits(lamports, 9)} SOL`;
}

/** Why this payment would fail, or strand its money, if it were signed now. */
export function obstacleTo(payment: Payment, facts: Facts): Obstacle | undefined {
  const { address } = payment.destination;
  const kind =
    address === facts.wallet ? 'the paying wallet' : nonWalletKind(address, facts.recipient);
  if (kind) return obstacle('never', 'invalid_destination', `The destination is ${kind}`);
  if (payment.units > MAX_U64) {
    return obstacle('never', 'invalid_amount', 'The amount is more than Solana can count');
  }
  if (facts.token) return tokenObstacleTo(payment, facts.token, facts.recipient);

  const shortfall = facts.rentMinimum - (facts.recipient?.lamports ?? 0n);
  if (payment.units >= shortfall) return undefined;
  const message = `This account must be sent at least ${sol(shortfall)}, to meet the rent minimum`;
  return obstacle('never', 'below_rent_minimum', message);
}

/** What an account is, unless it is a wallet. */
export function nonWalletKind(address: string, account: Account | undefined): string | undefined {
  if (!account) return undefined;
  if (account.executable) return 'a program, not a wallet';
  if (readTokenAccount(account)) return "a token account: use its owner's address";
  if (readMint(address, account)) return "a token's mint, not a wallet";
  if (account.owner === SYSTEM_PROGRAM && account.data.length === 0) return undefined;
  return `a data account of the program ${account.owner}, not a wallet`;
}

function tokenObstacleTo(
  { asset: { symbol }, destination }: Payment,
  { mint, from, to }: NonNullable<Facts['token']>,
  recipient: Account | undefined,
): Obstacle | undefined {
  const [extension] = mint.unsupportedExtensions;
  if (extension) {
    const message = `${symbol} has the extension ${extension}, which may change what arrives`;
    return obstacle('never', 'unsupported_token', message);
  }
  // A multisig's vault has no key either, but it holds SOL or the token already.
  if (!recipient && !to && !PublicKey.isOnCurve(destination.address)) {
    const message = 'The destination has no key and is unused, so it may be a closed token account';
    return obstacle('never', 'invalid_destination', message);
  }
  if (to && to.owner !== destination.address) {
    const message = `The destination has given its ${symbol} account to another owner`;
    return obstacle('never', 'invalid_destination', message);
  }
  if (to ? to.frozen : mint.startsFrozen) {
    const message = `The destination's ${symbol} account ${to ? 'is' : 'would start'} frozen`;
    return obstacle('never', 'destination_frozen', message);
  }
  if (to?.needsMemo && destination.memo === null) {
    return obstacle('never', 'memo_required', `The destination takes ${symbol} only with a memo`);
  }
  if (mint.paused) return obstacle('wait', 'token_paused', `The issuer has paused ${symbol}`);
  if (from?.frozen) {
    return obstacle('wait', 'wallet_frozen', `The issuer has frozen this wallet's ${symbol}`);
  }
  return undefined;
}
