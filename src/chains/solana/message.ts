import { base58 } from '@scure/base';
import { LRUCache } from 'lru-cache';
import { invariant } from '../../core/errors.ts';

// Solana's legacy wire format. The SDK's encoder costs several times the signature, so it is
// written here, and the SDK then reads every transaction back before it is stored.

export const MAX_TRANSACTION_BYTES = 1232;

/** In the order in which a message lists its accounts. */
const ROLES = ['writable signer', 'signer', 'writable', 'readonly'] as const;

type Role = (typeof ROLES)[number];

export interface Instruction {
  program: string;
  accounts: [address: string, role: Role][];
  data: Uint8Array;
}

/** Instructions name their accounts by place. The first `header[0]` accounts sign. */
export interface Message {
  header: [signers: number, readonlySigners: number, readonlyOthers: number];
  accountKeys: string[];
  instructions: { programIdIndex: number; accounts: number[]; data: Uint8Array }[];
}

const decoded = new LRUCache<string, Uint8Array>({
  max: 4096,
  memoMethod: (address) => base58.decode(address),
});

export function bytesOf(address: string): Uint8Array {
  return decoded.memo(address);
}

export function compile(feePayer: string, instructions: readonly Instruction[]): Message {
  const roles = new Map<string, Role>([[feePayer, 'writable signer']]);
  for (const { program, accounts } of instructions) {
    for (const [address, role] of accounts) roles.set(address, widest(role, roles.get(address)));
    if (!roles.has(program)) roles.set(program, 'readonly');
  }
  const addresses = [...roles.keys()];
  const [payers = [], signers = [], writable = [], readonly = []] = ROLES.map((role) =>
    addresses.filter((address) => roles.get(address) === role),
  );
  const accountKeys = [...payers, ...signers, ...writable, ...readonly];
  return {
    header: [payers.length + signers.length, signers.length, readonly.length],
    accountKeys,
    instructions: instructions.map(({ program, accounts, data }) => ({
      programIdIndex: accountKeys.indexOf(program),
      accounts: accounts.map(([address]) => accountKeys.indexOf(address)),
      data,
    })),
  };
}

/** The bytes that are signed. */
export function encodeMessage(message: Message, blockhash: string): Buffer {
  const { header, accountKeys, instructions } = message;
  return Buffer.concat([
    Buffer.from([...header, ...lengthOf(accountKeys)]),
    ...accountKeys.map(bytesOf),
    bytesOf(blockhash),
    Buffer.from(lengthOf(instructions)),
    ...instructions.flatMap(({ programIdIndex, accounts, data }) => [
      Buffer.from([programIdIndex, ...lengthOf(accounts), ...accounts, ...lengthOf(data)]),
      data,
    ]),
  ]);
}

export function encodeTransaction(signatures: readonly Uint8Array[], message: Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(lengthOf(signatures)), ...signatures, message]);
}

/** With zeros for signatures: it can be measured and simulated, and can never pay. */
export function encodeUnsigned(message: Message, blockhash: string): Buffer {
  const blanks = Array.from({ length: message.header[0] }, () => Buffer.alloc(64));
  return encodeTransaction(blanks, encodeMessage(message, blockhash));
}

function widest(role: Role, other: Role | undefined): Role {
  if (other === undefined || other === 'readonly' || other === role) return role;
  return role === 'readonly' ? other : 'writable signer';
}

/** Seven bits to a byte, the lowest first. */
function lengthOf({ length }: { length: number }): number[] {
  invariant(length < 0x4000, 'a length takes at most two bytes');
  return length < 0x80 ? [length] : [(length & 0x7f) | 0x80, length >> 7];
}
