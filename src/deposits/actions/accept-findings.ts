import type { Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Signoff } from '../../events/rules/event.ts';
import { lockHoldings, saveHoldings } from '../queries/holdings.ts';
import type { Holding } from '../rules/holding.ts';

/** An operator has dealt with what was found at an address. Returns its holdings. */
export function acceptFindings(
  { database, clock }: Context,
  { network, settings }: Chain,
  address: string,
  signoff: Signoff,
): Promise<Holding[]> {
  return database.transaction(async (tx) => {
    const holdings = await lockHoldings(tx, network, [address]);
    const findings = holdings.flatMap(({ finding }) => finding?.message ?? []);
    if (findings.length === 0) return holdings;
    const accepted = holdings.map((holding) => ({ ...holding, finding: null }));
    await saveHoldings(tx, accepted);
    const data = { chain: settings.id, address, findings };
    await recordEvents(tx, [{ type: 'deposit_address.accepted', ...signoff, data }], clock.now());
    return accepted;
  });
}
