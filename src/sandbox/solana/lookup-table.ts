import {
  AddressLookupTableAccount,
  AddressLookupTableProgram,
  type PublicKey,
  type VersionedMessage,
} from '@solana/web3.js';
import type { Vm } from './vm.ts';

const HEADER_BYTES = 56;

/** Writes the table's account directly, since a real one is usable only from the next slot on. */
export function addLookupTable(
  vm: Vm,
  key: PublicKey,
  addresses: PublicKey[],
): AddressLookupTableAccount {
  // Initialized, never deactivated, and with all its addresses older than any slot.
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(1);
  header.fill(0xff, 4, 12);
  header.writeUInt8(addresses.length, 20);
  const data = Buffer.concat([header, ...addresses.map((address) => address.toBuffer())]);
  const owner = AddressLookupTableProgram.programId.toBase58();
  vm.createAccount(key.toBase58(), vm.rentMinimum(data.length), owner, data);
  return new AddressLookupTableAccount({ key, state: AddressLookupTableAccount.deserialize(data) });
}

/** The message's own accounts, then its tables' writable ones, then their read-only ones. */
export function accountsOf(vm: Vm, message: VersionedMessage): string[] | undefined {
  const addressLookupTableAccounts = message.addressTableLookups.flatMap(({ accountKey: key }) => {
    const data = vm.account(key.toBase58())?.data;
    if (!data) return [];
    return new AddressLookupTableAccount({
      key,
      state: AddressLookupTableAccount.deserialize(data),
    });
  });
  if (addressLookupTableAccounts.length < message.addressTableLookups.length) return undefined;
  const keys = message.getAccountKeys({ addressLookupTableAccounts });
  return keys.keySegments().flat().map(String);
}
