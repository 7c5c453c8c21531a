import { deriveId } from '../../core/ids.ts';
import type { Destination } from '../../core/payment.ts';

export const STANDINGS = ['verified', 'unverified', 'blocked'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface User {
  standing: Standing;
  tier: string | null;
}

/** Any user whom the API has said nothing about. */
export const NEW_USER: User = { standing: 'unverified', tier: null };

/** One entry in a user's address book. */
export interface SavedAddress extends Destination {
  id: string;
  userId: string;
  chain: string;
  label: string | null;
  createdAt: number;
  confirmedAt: number | null;
}

/** Equal for every spelling. The memo counts, since it says whose account a shared address credits. */
export function addressId(
  userId: string,
  {
    network,
    recipient,
    destination,
  }: { network: string; recipient: string; destination: Destination },
): string {
  const memo = destination.memo === null ? [] : [destination.memo];
  return deriveId('address', userId, network, recipient, ...memo);
}
