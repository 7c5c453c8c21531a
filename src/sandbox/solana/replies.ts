import { base58 } from '@scure/base';
import { formatUnits } from '../../core/amount.ts';
import type { Landed, Snapshot } from './ledger.ts';
import type { Account } from './vm.ts';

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

/** The `json` encoding. */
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
        addressTableLookups: message.version === 0 ? message.addressTableLookups : undefined,
      },
    },
    meta: {
      ...simpleMeta(landed),
      innerInstructions: innerInstructions(landed),
      logMessages: landed.logs,
      loadedAddresses: loadedAddresses(landed),
      computeUnitsConsumed: landed.computeUnits,
    },
  };
}

/** As a block shows it with `transactionDetails: 'accounts'`. */
export function encodeAccountsOnly(landed: Landed): object {
  const { message, signatures, version } = landed.transaction;
  const accountKeys = landed.addresses.map((pubkey, index) => ({
    pubkey,
    signer: message.isAccountSigner(index),
    source: index < message.staticAccountKeys.length ? 'transaction' : 'lookupTable',
    writable: message.isAccountWritable(index),
  }));
  return {
    transaction: { signatures: signatures.map((one) => base58.encode(one)), accountKeys },
    meta: simpleMeta(landed),
    version,
  };
}

function simpleMeta(landed: Landed): object {
  return {
    ...encodeStatus(landed),
    fee: landed.fee,
    preBalances: landed.before.map(({ lamports }) => lamports),
    postBalances: landed.after.map(({ lamports }) => lamports),
    preTokenBalances: tokenBalances(landed.before),
    postTokenBalances: tokenBalances(landed.after),
  };
}

function loadedAddresses({ addresses, transaction: { message } }: Landed): object {
  const loaded = addresses.slice(message.staticAccountKeys.length);
  const writable = message.addressTableLookups.flatMap((table) => table.writableIndexes).length;
  return { writable: loaded.slice(0, writable), readonly: loaded.slice(writable) };
}

function innerInstructions({ inner = [] }: Landed): object[] {
  return inner.flatMap((calls, index) => {
    const instructions = calls.map((call) => ({ ...call, data: base58.encode(call.data) }));
    return calls.length > 0 ? [{ index, instructions }] : [];
  });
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
