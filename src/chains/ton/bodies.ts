import { type Address, beginCell, type Cell, comment, type Slice } from '@ton/core';

// The message bodies of a payment: a text comment, and those of the jetton standard, TEP-74.

const COMMENT = 0;
const TRANSFER = 0x0f8a7ea5;
const INTERNAL_TRANSFER = 0x178d4519;
const TRANSFER_NOTIFICATION = 0x7362d09c;
const EXCESSES = 0xd53276db;

/** An owner's request to its own jetton wallet. */
interface JettonTransfer {
  queryId: bigint;
  units: bigint;
  /** The recipient itself, not its jetton wallet. */
  to: Address;
  /** Who gets back the coin that was attached and not used. */
  excessTo: Address | null;
  forwardCoins: bigint;
  memo: string | null;
}

export function jettonTransferBody(transfer: JettonTransfer): Cell {
  return beginCell()
    .storeUint(TRANSFER, 32)
    .storeUint(transfer.queryId, 64)
    .storeCoins(transfer.units)
    .storeAddress(transfer.to)
    .storeAddress(transfer.excessTo)
    .storeMaybeRef(null)
    .storeCoins(transfer.forwardCoins)
    .storeMaybeRef(transfer.memo === null ? null : comment(transfer.memo))
    .endCell();
}

export function readJettonTransfer(body: Cell): JettonTransfer | undefined {
  return read(body, TRANSFER, (slice) => {
    const queryId = slice.loadUintBig(64);
    const units = slice.loadCoins();
    const to = slice.loadAddress();
    const excessTo = slice.loadMaybeAddress();
    slice.loadMaybeRef();
    const forwardCoins = slice.loadCoins();
    return { queryId, units, to, excessTo, forwardCoins, memo: forwardedComment(slice) };
  });
}

/** The units that one jetton wallet hands to another. */
export function readCredit(body: Cell): bigint | undefined {
  return read(body, INTERNAL_TRANSFER, (slice) => slice.skip(64).loadCoins());
}

/** The comment that comes with those units, whether or not their owner is notified. */
export function readCreditComment(body: Cell): string | null {
  const memo = read(body, INTERNAL_TRANSFER, (slice) => {
    slice.skip(64).loadCoins();
    slice.loadAddressAny();
    slice.loadAddressAny();
    slice.loadCoins();
    return forwardedComment(slice);
  });
  return memo ?? null;
}

/** Whether its coin is only what a jetton transfer forwarded or left over. */
export function isJettonGas(body: Cell): boolean {
  return [TRANSFER_NOTIFICATION, EXCESSES].some((op) => read(body, op, () => true));
}

/** The units that a jetton wallet tells its owner it has received. */
export function readNotification(body: Cell): bigint | undefined {
  return read(body, TRANSFER_NOTIFICATION, (slice) => slice.skip(64).loadCoins());
}

export function readComment(body: Cell): string | null {
  const text = read(body, COMMENT, (slice) => slice.loadStringTail());
  // Anyone can write a comment, and the database cannot hold a NUL.
  return text ? text.replaceAll('\0', '\uFFFD') : null;
}

function forwardedComment(slice: Slice): string | null {
  const inRef = slice.remainingBits > 0 && slice.loadBit();
  return readComment(inRef ? slice.loadRef() : slice.asCell());
}

function read<Result>(body: Cell, op: number, rest: (slice: Slice) => Result): Result | undefined {
  try {
    const slice = body.beginParse();
    return slice.remainingBits >= 32 && slice.loadUint(32) === op ? rest(slice) : undefined;
  } catch {
    return undefined;
  }
}
