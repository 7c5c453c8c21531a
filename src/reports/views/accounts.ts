import { HOUSE_USER } from '../../core/ids.ts';
import type { Holder } from '../queries/closes.ts';
import type { Total } from '../rules/total.ts';

export type Holders = ReadonlyMap<string, Holder>;

/** As the ledger's entries name it, but that all users' accounts are one. */
export function accountNameOf({ name, holder }: Total, holders: Holders): string {
  if (name === 'available' || name === 'held') {
    return holder === 'users' ? `users:${name}` : `user:${HOUSE_USER}:${name}`;
  }
  if (name === 'wallet') return `wallet:${holders.get(holder)?.name}`;
  return name === 'cold' || name === 'in_transit' ? `${name}:${holder}` : name;
}
