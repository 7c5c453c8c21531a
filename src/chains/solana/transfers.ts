import { base58 } from '@scure/base';
import { sum } from '../../core/amount.ts';
import type { Transfer } from '../../core/payment.ts';
import { MEMO_PROGRAM, OLD_MEMO_PROGRAM } from './address.ts';
import type { Instruction, LandedTransaction } from './replies.ts';

// What a transaction did is read from balances before and after it, never from its instructions,
// so a program in the middle or a token's transfer fee cannot mislead.

/** One owner's net gain in one asset, the transaction's fee aside. */
export interface Change {
  owner: string;
  contract: string | null;
  units: bigint;
  /** The place of the first account concerned in the transaction. */
  index: number;
}

export function changesIn(landed: LandedTransaction): Change[] {
  return [...coinChanges(landed), ...tokenChanges(landed)];
}

/** With `source`, only assets that left that wallet count. */
export function transfersIn(
  landed: LandedTransaction,
  source?: string,
): (Transfer & { index: number })[] {
  if (landed.meta.err !== null) return [];
  const changes = changesIn(landed);
  const memo = memoIn(landed);
  return changes.flatMap(({ owner: to, contract, units, index }) => {
    if (units <= 0n) return [];
    const payers = changes.filter((one) => one.contract === contract && one.units < 0n);
    if (source && !payers.some(({ owner }) => owner === source)) return [];
    const from = source ?? (payers.length === 1 ? payers[0]?.owner : undefined) ?? null;
    return [{ from, to, contract, units, memo, index }];
  });
}

/** What the fee payer lost that no other wallet gained: the fee, and any token account's rent. */
export function networkFeeOf(landed: LandedTransaction): bigint {
  const others = coinChanges(landed).filter(({ index }) => index > 0);
  return spentByPayer(landed) - sum(others.map(({ units }) => units));
}

/** All the SOL that the fee payer lost. */
function spentByPayer({ meta }: LandedTransaction): bigint {
  return (meta.preBalances[0] ?? 0n) - (meta.postBalances[0] ?? 0n);
}

/** What the fee payer put into token accounts that the transaction opened. */
export function rentPaid(landed: LandedTransaction): bigint {
  const { preTokenBalances, postTokenBalances, preBalances, postBalances, fee } = landed.meta;
  const open = new Set(preTokenBalances.map(({ accountIndex }) => accountIndex));
  const rent = sum(
    postTokenBalances
      .filter(({ accountIndex }) => !open.has(accountIndex))
      .map(({ accountIndex: at }) => (postBalances[at] ?? 0n) - (preBalances[at] ?? 0n)),
  );
  return rent > 0n && rent <= spentByPayer(landed) - fee ? rent : 0n;
}

export function signersOf({ transaction }: LandedTransaction): string[] {
  return transaction.message.accountKeys.slice(0, transaction.signatures.length);
}

function coinChanges({ transaction, meta }: LandedTransaction): Change[] {
  const addresses = [...transaction.message.accountKeys, ...(meta.loadedAddresses?.writable ?? [])];
  // Rent that goes into a token account pays nobody.
  const tokenAccounts = new Set(meta.postTokenBalances.map(({ accountIndex }) => accountIndex));
  return addresses.flatMap((owner, index) => {
    if (tokenAccounts.has(index)) return [];
    const gain = (meta.postBalances[index] ?? 0n) - (meta.preBalances[index] ?? 0n);
    return [{ owner, contract: null, units: index === 0 ? gain + meta.fee : gain, index }];
  });
}

function tokenChanges({ meta }: LandedTransaction): Change[] {
  const changes = new Map<string, Change>();
  const sides = [
    [meta.postTokenBalances, 1n],
    [meta.preTokenBalances, -1n],
  ] as const;
  for (const [balances, sign] of sides) {
    for (const { owner, mint, accountIndex, uiTokenAmount } of balances) {
      if (!owner) continue;
      const key = `${owner} ${mint}`;
      const change = changes.get(key) ?? { owner, contract: mint, units: 0n, index: accountIndex };
      change.units += sign * uiTokenAmount.amount;
      changes.set(key, change);
    }
  }
  return [...changes.values()];
}

/**
 * A multisig or a smart wallet writes its memo from inside its program. The transaction's own memo
 * comes first, since a swap may add one that is not the payer's. Null if there are several that
 * differ, because they cannot be matched to their transfers.
 */
function memoIn({ transaction: { message }, meta }: LandedTransaction): string | null {
  const { writable = [], readonly = [] } = meta.loadedAddresses ?? {};
  const addresses = [...message.accountKeys, ...writable, ...readonly];
  const isMemo = ({ programIdIndex }: Instruction): boolean =>
    [MEMO_PROGRAM, OLD_MEMO_PROGRAM].includes(addresses[programIdIndex] ?? '');
  const own = message.instructions.filter(isMemo);
  const inner = (meta.innerInstructions ?? []).flatMap(({ instructions }) => instructions);
  const memos = own.length > 0 ? own : inner.filter(isMemo);

  const [memo, ...others] = new Set(memos.map(({ data }) => data));
  // The decoder's work grows with the square of the length, and it refuses what is far too long.
  if (!memo || others.length > 0 || memo.length > 2000) return null;
  // Anyone can write a memo, and the database cannot hold a NUL.
  return Buffer.from(base58.decode(memo)).toString().replaceAll('\0', '\uFFFD');
}
