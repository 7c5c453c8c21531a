import { reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Draft, PrepareContext, Prepared, Refusal } from '../../core/sender.ts';
import { beforeDeadline } from '../kit/unanswered.ts';
import { type ChainView, readChain } from './chain-view.ts';
import { collectionItem } from './deposits/collection.ts';
import type { Lane } from './lane.ts';
import { Planner } from './planner.ts';
import { LANE_BUSY, type Obstacle, obstacle, obstacleTo } from './refusals.ts';
import { sign } from './sign.ts';
import { separateFailures } from './simulate.ts';
import { type Item, itemOf, type Plan } from './transaction.ts';

const LATE = { code: 'timeout', message: 'Solana was not read in time' };

export async function prepare(
  lane: Lane,
  payments: readonly Payment[],
  context: PrepareContext,
): Promise<Prepared> {
  const { signal, room } = context;
  const view = await beforeDeadline(readChain(lane, payments), signal, LATE);

  const refusals: Refusal[] = [];
  const planner = new Planner(lane, view, context);
  for (const payment of payments) {
    const item = payment.source
      ? collectionItem(lane, payment, payment.source, view)
      : withdrawalItem(lane, payment, view);
    const refused = 'retry' in item ? item : planner.add(item);
    if (refused) refusals.push({ withdrawalId: payment.withdrawalId, ...refused });
  }

  const simulated = planner.plans.map((plan) => separateFailures(lane.network.queries, plan));
  const plans = (await beforeDeadline(Promise.all(simulated), signal, LATE)).flat();
  const refuse = (plan: Plan, refused: Obstacle): void => {
    refusals.push(...idsIn(plan).map((withdrawalId) => ({ withdrawalId, ...refused })));
  };
  for (const plan of plans.splice(room)) refuse(plan, LANE_BUSY);

  const drafts = await Promise.all(
    plans.map(async (plan): Promise<Draft[]> => {
      try {
        const attempt = await sign(plan, lane.signer, lane.ceiling, signal);
        lane.fees.noteBid(plan.price);
        const data = { price: String(plan.price), ...view.data };
        return [{ withdrawalIds: idsIn(plan), nonce: null, attempt, data }];
      } catch (error) {
        refuse(plan, { retry: 'elsewhere', reason: reasonOf(error) });
        return [];
      }
    }),
  );
  return { drafts: drafts.flat(), refusals };
}

function withdrawalItem(
  { address: wallet }: Lane,
  payment: Payment,
  view: ChainView,
): Item | Obstacle {
  const { asset, units, destination } = payment;
  const token = view.tokens.get(payment);
  if (asset.contract !== null && !token) {
    return obstacle('wait', 'unknown_token', `The mint of ${asset.symbol} is gone`);
  }
  const found = obstacleTo(payment, {
    wallet,
    recipient: view.accounts.get(destination.address),
    rentMinimum: view.rentMinimum,
    token: token && { mint: token.mint, from: token.holdings[0], to: token.recipient },
  });
  if (found) return found;
  if (!token) return itemOf(wallet, payment);

  const { mint, to, rent } = token;
  const from = token.holdings.map(({ account }) => ({ account, units }));
  return itemOf(wallet, payment, { token: { mint, from, to, rent } });
}

function idsIn({ items }: Plan): string[] {
  return items.map(({ payment }) => payment.withdrawalId);
}
