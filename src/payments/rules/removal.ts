import type { Lane } from './lane.ts';
import type { Finding } from './reconciliation.ts';

/** What a wallet held when it was last read, such as "2 ETH, 10 USDC". Empty if nothing. */
export function describeFunds(funds: Lane['funds']): string {
  return Object.entries(funds)
    .filter(([, { balance }]) => balance !== '0')
    .map(([asset, { balance }]) => `${balance} ${asset}`)
    .sort()
    .join(', ');
}

/** One, if the retired lane's wallet holds money. */
export function removalFindings(lane: Pick<Lane, 'label' | 'address' | 'funds'>): Finding[] {
  const held = describeFunds(lane.funds);
  if (!held) return [];
  const message = `${lane.address} left the config with ${held}, and Sluice no longer watches it`;
  return [{ code: 'wallet_removed', message, lane: lane.label }];
}
