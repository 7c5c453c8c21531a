import type { Chain, ParsedDestination } from './chain.ts';
import type { AnySender } from './sender.ts';

/** A configured hot wallet. Its lane is stored under its network and address. */
export interface Wallet {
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
  sender: AnySender;
}
