import { smallest } from '../../../core/amount.ts';
import { type ScannedTransfer, type Spend, UNTRACED } from '../../../core/chain.ts';
import type { LandedTransaction } from '../replies.ts';
import { type Change, changesIn, transfersIn } from '../transfers.ts';

/** The rent of a few token accounts. More than that in one is wrapped SOL, and no fee. */
const MOST_RENT = 10_000_000n;

/** What one transaction did, to any address and in any asset. */
export interface Effects {
  transfers: Omit<ScannedTransfer, 'confirmed'>[];
  spends: Spend[];
}

export function effectsOf(landed: LandedTransaction): Effects {
  const { signatures, message } = landed.transaction;
  const place = { txHash: signatures[0] ?? '', height: landed.slot };
  const [feePayer = ''] = message.accountKeys;
  const fee = { address: feePayer, contract: null, units: landed.meta.fee, to: null };
  const changes = changesIn(landed);
  const losses = changes.filter(({ units }) => units < 0n);
  const spends = [fee, ...losses.flatMap((loss) => spendsOf(loss, changes))];
  return {
    transfers: transfersIn(landed).map((transfer) => ({ ...place, ...transfer })),
    spends: spends.map((spend) => ({ ...place, ...spend })),
  };
}

/** Balances show who paid whom only if there is one payer, or one payee. */
function spendsOf(loss: Change, changes: readonly Change[]): Omit<Spend, 'txHash' | 'height'>[] {
  const { owner: address, contract } = loss;
  const inAsset = changes.filter((change) => change.contract === contract);
  const payers = inAsset.filter(({ units }) => units < 0n);
  const payees = inAsset.filter(({ units }) => units > 0n);

  let left = -loss.units;
  const paid = (payers.length === 1 || payees.length === 1 ? payees : []).map((payee) => {
    const units = smallest([left, payee.units]);
    left -= units;
    return { address, contract, units, to: payee.owner };
  });
  const to = contract === null && left <= MOST_RENT ? null : UNTRACED;
  return [...paid, { address, contract, units: left, to }].filter(({ units }) => units > 0n);
}
