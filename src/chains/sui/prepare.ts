import { reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Draft, PrepareContext, Prepared, Refusal } from '../../core/sender.ts';
import { beforeDeadline } from '../kit/unanswered.ts';
import { SUI } from './address.ts';
import type { Lane } from './lane.ts';
import { planRound, type Round } from './planner.ts';
import { readState } from './planning-state.ts';
import { paymentLabel, upkeepLabel } from './reference.ts';
import { dataOf } from './slot-data.ts';
import { build } from './transaction.ts';
import { verify } from './verify.ts';
import { cosign } from './wallet.ts';

const MAX_UNITS = 2n ** 64n - 1n;
const LATE = { code: 'deadline', message: 'Preparing took too long' };

type Obstacle = Omit<Refusal, 'withdrawalId'>;

const never = (code: string, message: string): Obstacle => ({
  retry: 'never',
  reason: { code, message },
});

export async function prepare(
  lane: Lane,
  payments: readonly Payment[],
  context: PrepareContext,
): Promise<Prepared> {
  lane.knownCoins.merge(context.memory);
  const reading = lane.nodes.read((rpc) =>
    Promise.all([
      readState(lane, rpc, payments, context),
      rpc.versions(payments.map(({ destination }) => destination.address)),
    ]),
  );
  const [state, objects] = await beforeDeadline(reading, context.signal, LATE);

  const refusals: Refusal[] = [];
  const payable = payments.filter((payment) => {
    const obstacle = unpayable(lane, payment, objects.found);
    if (obstacle) refusals.push({ withdrawalId: payment.withdrawalId, ...obstacle });
    return !obstacle;
  });
  const round = planRound(payable, state);

  const drafts: Draft[] = [];
  let upkeepObstacle: Obstacle | undefined;
  const blocked = new Map<string, Obstacle>();
  const signing = round.plans.map(async (planned) => ({
    ...planned,
    result: await draft(lane, planned, context.signal),
  }));
  const results = await beforeDeadline(Promise.all(signing), context.signal, LATE);
  for (const { payment, collection, result } of results) {
    if ('attempt' in result) drafts.push(result);
    else if (payment) refusals.push({ withdrawalId: payment.withdrawalId, ...result });
    else if (collection) blocked.set(collection.withdrawalId, result);
    else upkeepObstacle = { ...result, retry: result.retry === 'never' ? 'wait' : result.retry };
  }
  // What waits for upkeep that cannot be made would otherwise be offered again at once, for ever.
  const idle = drafts.length === 0 && context.live.length === 0;
  for (const refusal of round.refusals) {
    const obstacle = refusal.retry === 'next' && idle ? upkeepObstacle : undefined;
    refusals.push({ ...refusal, ...obstacle, ...blocked.get(refusal.withdrawalId) });
  }
  return { drafts, refusals };
}

function unpayable(
  { wallet, depositKey }: Lane,
  { destination, units, source }: Payment,
  objects: ReadonlyMap<string, number>,
): Obstacle | undefined {
  if (units > MAX_UNITS) return never('amount_too_large', 'A Sui coin cannot hold this much');
  if (destination.memo !== null) return never('invalid_memo', 'Sui has no memos');
  if (source) {
    const isOurs = depositKey?.(source.salt).toSuiAddress() === source.address;
    if (isOurs && destination.address === wallet.address) return undefined;
    return never('address_mismatch', 'This wallet and its seed cannot collect from that address');
  }
  if (destination.address === wallet.address) {
    return never('destination_is_source', 'The destination is the paying wallet itself');
  }
  if (objects.has(destination.address)) {
    const message = 'The destination is the id of an object or a package, and not an account';
    return never('destination_is_object', message);
  }
  return undefined;
}

async function draft(
  lane: Lane,
  { plan, payment, collection }: Round['plans'][number],
  signal: AbortSignal,
): Promise<Draft | Obstacle> {
  const { wallet, ceiling } = lane;
  const label = payment ? paymentLabel(payment.reference) : upkeepLabel(lane.runtime.clock.now());
  const bytes = await build(plan, wallet.address, label);
  verify(bytes, { wallet: wallet.address, payment, ceiling, lease: plan });

  const denial = plan.type !== SUI && (await denialOf(lane, bytes));
  // A deposit address may be denied for good, and its collection is made anew in any case.
  if (denial) return collection ? { ...denial, retry: 'never' } : denial;
  try {
    const sender = collection?.source && lane.depositKey?.(collection.source.salt);
    const signed = await wallet.sign(bytes, plan.budget, signal);
    const attempt = sender ? await cosign(signed, sender) : signed;
    const withdrawalIds = payment ? [payment.withdrawalId] : [];
    return { withdrawalIds, nonce: null, attempt, data: dataOf(plan) };
  } catch (error) {
    return { retry: 'elsewhere', reason: reasonOf(error) };
  }
}

/**
 * A token's issuer may deny an address or pause the token, and a transaction that validators refuse
 * for that holds its coins until the epoch ends. Any other answer may only mean that the node lags.
 */
async function denialOf({ nodes }: Lane, bytes: Uint8Array): Promise<Obstacle | undefined> {
  const answer = await nodes.read((rpc) => rpc.simulate(bytes));
  const said = 'text' in answer ? answer.text : (answer.failure ?? '');
  if (said === 'ADDRESS_DENIED_FOR_COIN') {
    return never('destination_denied', "The token's issuer has denied the destination");
  }
  if (!/denied for coin|global.{0,3}pause/i.test(said)) return undefined;
  const message = "The token's issuer has paused it, or has denied the sender";
  return { retry: 'wait', reason: { code: 'token_unavailable', message } };
}
