import {
  ACCOUNT_SIZE,
  AccountState,
  ExtensionType,
  getAccountLen,
  getAssociatedTokenAddressSync,
  getDefaultAccountState,
  getExtensionTypes,
  getMemoTransfer,
  getPausableConfig,
  getTransferFeeConfig,
  getTransferHook,
  type Mint as RawMint,
  TOKEN_2022_PROGRAM_ID,
  TOKEN_PROGRAM_ID,
  unpackAccount,
  unpackMint,
} from '@solana/spl-token';
import { PublicKey } from '@solana/web3.js';
import { LRUCache } from 'lru-cache';
import type { Account } from './replies.ts';

/** The SDK has no name for it. It touches only confidential transfers. */
const CONFIDENTIAL_TRANSFER_FEE_CONFIG = 16;

/** Extensions that cannot change what a plain transfer delivers, or that are checked apart. */
const HARMLESS = new Set<number>([
  ExtensionType.Uninitialized,
  ExtensionType.MintCloseAuthority,
  ExtensionType.ConfidentialTransferMint,
  CONFIDENTIAL_TRANSFER_FEE_CONFIG,
  ExtensionType.DefaultAccountState,
  ExtensionType.PermanentDelegate,
  ExtensionType.MetadataPointer,
  ExtensionType.TokenMetadata,
  ExtensionType.GroupPointer,
  ExtensionType.TokenGroup,
  ExtensionType.GroupMemberPointer,
  ExtensionType.TokenGroupMember,
  ExtensionType.PausableConfig,
  ExtensionType.PermissionedBurn,
]);

/** What a mint's extension adds to each new token account. */
const ACCOUNT_EXTENSIONS = new Map([
  [ExtensionType.TransferFeeConfig, ExtensionType.TransferFeeAmount],
  [ExtensionType.TransferHook, ExtensionType.TransferHookAccount],
  [ExtensionType.PausableConfig, ExtensionType.PausableAccount],
]);

const PROGRAMS = new Map([TOKEN_PROGRAM_ID, TOKEN_2022_PROGRAM_ID].map((id) => [`${id}`, id]));

/** Deriving a token account's address costs more than signing, and a payment needs it thrice. */
const derived = new LRUCache<string, string>({ max: 8192 });

export interface Mint {
  address: string;
  program: string;
  decimals: number;
  /** The size of a new associated token account. */
  accountSize: number;
  /** The names of extensions that would change what arrives, or that Sluice does not know. */
  unsupportedExtensions: string[];
  paused: boolean;
  startsFrozen: boolean;
}

export interface TokenAccount {
  owner: string;
  units: bigint;
  frozen: boolean;
  needsMemo: boolean;
}

/** Undefined unless the account is a mint. */
export function readMint(address: string, account: Account | undefined): Mint | undefined {
  return unpack(account, (info) => {
    const mint = unpackMint(new PublicKey(address), info, info.owner);
    const extensions = getExtensionTypes(mint.tlvData);
    const added = extensions.flatMap((extension) => ACCOUNT_EXTENSIONS.get(extension) ?? []);
    const obstacles = extensions.filter((extension) => !isHarmless(extension, mint));
    return {
      address,
      program: info.owner.toBase58(),
      decimals: mint.decimals,
      accountSize: info.owner.equals(TOKEN_PROGRAM_ID)
        ? ACCOUNT_SIZE
        : getAccountLen([ExtensionType.ImmutableOwner, ...added]),
      unsupportedExtensions: obstacles.map((one) => ExtensionType[one] ?? `${one}`),
      paused: getPausableConfig(mint)?.paused ?? false,
      startsFrozen: getDefaultAccountState(mint)?.state === AccountState.Frozen,
    };
  });
}

/** Undefined unless the account is a token account. */
export function readTokenAccount(account: Account | undefined): TokenAccount | undefined {
  return unpack(account, (info) => {
    const holding = unpackAccount(PublicKey.default, info, info.owner);
    return {
      owner: holding.owner.toBase58(),
      units: holding.amount,
      frozen: holding.isFrozen,
      needsMemo: getMemoTransfer(holding)?.requireIncomingTransferMemos ?? false,
    };
  });
}

/** An owner's associated token account. */
export function tokenAccountOf(owner: string, mint: Pick<Mint, 'address' | 'program'>): string {
  const key = `${owner} ${mint.address} ${mint.program}`;
  let account = derived.get(key);
  if (!account) {
    const [address, program] = [new PublicKey(mint.address), new PublicKey(mint.program)];
    account = `${getAssociatedTokenAddressSync(address, new PublicKey(owner), true, program)}`;
    derived.set(key, account);
  }
  return account;
}

function isHarmless(extension: ExtensionType, mint: RawMint): boolean {
  if (extension === ExtensionType.TransferHook) {
    return getTransferHook(mint)?.programId.equals(PublicKey.default) ?? false;
  }
  if (extension === ExtensionType.TransferFeeConfig) {
    // A new fee is announced in the mint epochs ahead, so two zeros outlast any blockhash.
    const config = getTransferFeeConfig(mint);
    return [config?.olderTransferFee, config?.newerTransferFee].every(
      (fee) => fee?.transferFeeBasisPoints === 0 || fee?.maximumFee === 0n,
    );
  }
  return HARMLESS.has(extension);
}

type AccountInfo = NonNullable<Parameters<typeof unpackMint>[1]>;

function unpack<Value>(
  account: Account | undefined,
  read: (info: AccountInfo) => Value,
): Value | undefined {
  const owner = PROGRAMS.get(account?.owner ?? '');
  if (!account || !owner) return undefined;
  try {
    return read({ data: account.data, executable: false, lamports: 0, owner });
  } catch {
    // The SDK throws when the account is of another kind.
    return undefined;
  }
}
