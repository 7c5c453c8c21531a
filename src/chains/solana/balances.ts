import type { Asset } from '../../core/payment.ts';
import type { Balances } from '../../core/sender.ts';
import { computeLimit, transactionFee } from './fees.ts';
import type { Lane } from './lane.ts';

const PIN_TRIES = 3;

export async function balances(lane: Lane, view: 'spendable' | 'final'): Promise<Balances> {
  const { queries, tokens } = lane.network;
  const { proved, faults } = await tokens.sorted();
  const addresses = await lane.addresses(proved);
  const final = view === 'final';
  const read = () => queries.accounts([...addresses.values()], final ? 'finalized' : 'confirmed');
  let [{ accounts, slot }, kept] = await Promise.all([read(), final ? 0n : queries.rentMinimum(0)]);
  // More assets than an endpoint reads at once take several calls, which a block may come between.
  for (let tries = 1; slot === null && tries < PIN_TRIES; tries += 1)
    ({ accounts, slot } = await read());

  const unitsIn = (address: string): bigint => {
    const account = accounts.get(address);
    if (address === lane.address) {
      return account && account.lamports > kept ? account.lamports - kept : 0n;
    }
    const holding = lane.ownTokenAccount(account);
    return holding && (final || !holding.frozen) ? holding.units : 0n;
  };
  const units = [...addresses].map(([symbol, address]) => [symbol, unitsIn(address)] as const);
  return { units: new Map(units), height: slot, faults };
}

/** Supposes that the recipient of a token has no account for it yet. */
export async function quote(lane: Lane, asset: Asset): Promise<bigint> {
  const token = await lane.token(asset);
  const rent = token ? await lane.network.queries.rentMinimum(token.mint.accountSize) : 0n;
  const limit = computeLimit({ tokenTransfers: token ? 1 : 0, opens: Boolean(token), memo: null });
  const cost = transactionFee(limit, (await lane.fees.read('quote')).wanted) + rent;
  return cost < lane.ceiling ? cost : lane.ceiling;
}
