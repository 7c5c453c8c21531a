import { base58 } from '@scure/base';
import { formatUnits } from '../../core/amount.ts';
import type { Landed, Snapshot } from './ledger.ts';
import type { Account } from './runtime.ts';

const NEVER_PAYS_RENT = 2n ** 64n - 1n;

/** A node writes a u64 as a bare JSON number, however large. */
export function stringify(value: unknown): string {
  const marked = JSON.stringify(value, (_, item) =>
    typeof item === 'bigint' ? { $u64: item.toString() } : item,
  );
  return marked.replace(/\{"\$u64":"(\d+)"\}/g, '$1');
}

export function encodeAccount(account: Account | null): object | null {
  if (!account) return null;
  const data = [Buffer.from(account.data).toString('base64'), 'base64'];
  return { ...account, data, space: account.data.length, rentEpoch: NEVER_PAYS_RENT };
}

export function encodeStatus({ err }: Landed): object {
  return { err, status: err === null ? { Ok: null } : { Err: err } };
}

/** The `json` encoding. Inner instructions are not recorded. */
export function encodeTransaction(landed: Landed): object {
  const { message, signatures } = landed.transaction;
  return {
    transaction: {
      signatures: signatures.map((signature) => base58.encode(signature)),
      message: {
        header: message.header,
        accountKeys: message.staticAccountKeys.map(String),
        recentBlockhash: message.recentBlockhash,
        instructions: message.compiledInstructions.map((instruction) => ({
          programIdIndex: instruction.programIdIndex,
          accounts: instruction.accountKeyIndexes,
          data: base58.encode(instruction.data),
        })),
        addressTableLookups: message.version === 0 ? [] : undefined,
      },
    },
    meta: {
      ...encodeStatus(landed),
      fee: landed.fee,
      preBalances: landed.before.map(({ lamports }) => lamports),
      postBalances: landed.after.map(({ lamports }) => lamports),
      preTokenBalances: tokenBalances(landed.before),
      postTokenBalances: tokenBalances(landed.after),
      innerInstructions: null,
      logMessages: landed.logs,
      loadedAddresses: { writable: [], readonly: [] },
      computeUnitsConsumed: landed.computeUnits,
    },
  };
}

function tokenBalances(accounts: Snapshot[]): object[] {
  return accounts.flatMap(({ holding }, accountIndex) => {
    if (!holding) return [];
    const { amount, decimals, ...parties } = holding;
    const uiAmountString = formatUnits(amount, decimals);
    const uiAmount = Number(uiAmountString);
    const uiTokenAmount = { amount: amount.toString(), decimals, uiAmount, uiAmountString };
    return [{ accountIndex, ...parties, uiTokenAmount }];
  });
}
