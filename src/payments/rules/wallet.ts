import type { Chain, ParsedDestination } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { AnySender } from '../../core/sender.ts';
import type { Abilities } from './lane.ts';

/** A configured hot wallet. Its lane is stored under its network and address. */
export interface Wallet extends Signing {
  name: string;
  chain: Chain;
  /** `self`, or a provider's name. */
  backend: string;
  /** The provider's id for it. Null when self-managed. */
  ref: string | null;
  /** Its share of new withdrawals. Zero drains it. */
  weight: number;
  /** Where a sweep sends its funds. */
  cold?: ParsedDestination;
}

/** The part of a wallet that its lane replaces when a signer opens after start-up. */
export interface Signing {
  sender: AnySender;
  /** `Signer.check`, where the signer has one. */
  checkSigner?: () => Promise<void>;
  /** Set while the signer cannot be opened. Until it can, `sender` signs nothing. */
  unopened?: {
    reason: Reason;
    /** A sender that watches an address without its key. */
    watch(address: string): AnySender;
    /** Throws a `BackendError` if it still cannot. */
    open(): Promise<Signing>;
  };
}

/** Stands in, with the wallet's name after it, for the address of a key that has never been read. */
export const UNKNOWN_ADDRESS = 'unknown:';

export function isUnknownAddress(address: string): boolean {
  return address.startsWith(UNKNOWN_ADDRESS);
}

/** Its weight, if its backend is one that takes new withdrawals. */
export function shareOf({ chain, backend, weight }: Wallet): number {
  return chain.settings.backend.includes(backend) ? weight : 0;
}

export function abilitiesOf({ sender, cold }: Wallet): Abilities {
  const { boost, drop, cancel } = sender.capabilities();
  return { boost, drop, cancel, sweep: cold !== undefined };
}
