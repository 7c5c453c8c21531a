import { BackendError, reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Draft, PrepareContext, Prepared, Refusal } from '../../core/sender.ts';
import { coinTypeOf, SUI } from './address.ts';
import { audit } from './audit.ts';
import { build } from './build.ts';
import { paymentLabel, upkeepLabel } from './label.ts';
import type { Lane } from './lane.ts';
import type { Node } from './node.ts';
import { dataOf, inputsOf, type Plan, planOf } from './plan.ts';
import { planRound, type Situation } from './planner.ts';
import { Pool } from './pool.ts';

const MAX_UNITS = 2n ** 64n - 1n;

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
  lane.memory.join(context.memory);
  const reading = lane.network.read((node) =>
    Promise.all([
      readSituation(lane, node, payments, context),
      node.versions(payments.map(({ destination }) => destination.address)),
    ]),
  );
  const [situation, objects] = await before(context.signal, reading);

  const refusals: Refusal[] = [];
  const payable = payments.filter((payment) => {
    const obstacle = unpayable(payment, situation.wallet, objects.found);
    if (obstacle) refusals.push({ withdrawalId: payment.withdrawalId, ...obstacle });
    return !obstacle;
  });
  const round = planRound(payable, situation);

  const drafts: Draft[] = [];
  let upkeepObstacle: Obstacle | undefined;
  const signing = round.plans.map(async ({ plan, payment }) => ({
    payment,
    result: await draft(lane, plan, payment, context.signal),
  }));
  for (const { payment, result } of await before(context.signal, Promise.all(signing))) {
    if ('attempt' in result) drafts.push(result);
    else if (payment) refusals.push({ withdrawalId: payment.withdrawalId, ...result });
    else upkeepObstacle = { ...result, retry: result.retry === 'never' ? 'wait' : result.retry };
  }
  // What waits for upkeep that cannot be made would otherwise be offered again at once, for ever.
  const idle = drafts.length === 0 && context.live.length === 0;
  for (const refusal of round.refusals) {
    refusals.push(refusal.retry === 'next' && idle ? { ...refusal, ...upkeepObstacle } : refusal);
  }
  return { drafts, refusals };
}

async function readSituation(
  lane: Lane,
  node: Node,
  payments: readonly Payment[],
  { live, room, spareCoin }: PrepareContext,
): Promise<Situation> {
  const { memory, poolSize, ceiling } = lane;
  const wallet = lane.account.address;
  // First, so that the coins are listed at this checkpoint or a later one.
  const { height, epoch } = await node.info();
  const plans = live.map(planOf);
  // A slot that ran and stays live for review no longer holds its coins.
  const leases = plans.map((plan) => inputsOf(plan).filter((coin) => !memory.isSpent(coin)));
  const leased = new Set(leases.flat().map((coin) => coin.id));

  const readPool = async (type: string): Promise<[string, Pool]> => {
    const [listed, { loose }] = await Promise.all([
      node.coins(wallet, type),
      node.balance(wallet, type),
    ]);
    const free = memory.correct(listed, type, height).filter((coin) => !leased.has(coin.id));
    const held = leases.map((coins) => coins.filter((coin) => coin.type === type));
    // A node that is behind may still show an address balance that has been redeemed.
    const redeemable = height >= memory.height ? loose : 0n;
    return [
      type,
      new Pool(
        free,
        held.filter((coins) => coins.length > 0),
        redeemable,
      ),
    ];
  };
  const types = new Set([SUI, ...payments.map(({ asset }) => coinTypeOf(asset))]);
  const [terms, pools] = await Promise.all([
    lane.network.termsAt(node, epoch),
    Promise.all([...types].map(readPool)),
  ]);
  const upkeep = plans.filter((plan) => plan.to === wallet);
  return {
    wallet,
    terms,
    since: Math.max(height, memory.height),
    pools: new Map(pools),
    upkeepLive: new Set(upkeep.map((plan) => plan.type)),
    upkeepAllowed: memory.upkeepFailedIn < terms.epoch,
    poolSize,
    ceiling,
    room,
    spareCoin,
  };
}

function unpayable(
  { destination, units }: Payment,
  wallet: string,
  objects: ReadonlyMap<string, number>,
): Obstacle | undefined {
  if (units > MAX_UNITS) return never('amount_too_large', 'A Sui coin cannot hold this much');
  if (destination.memo !== null) return never('invalid_memo', 'Sui has no memos');
  if (destination.address === wallet) {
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
  plan: Plan,
  payment: Payment | null,
  signal: AbortSignal,
): Promise<Draft | Obstacle> {
  const { account, ceiling } = lane;
  const label = payment ? paymentLabel(payment.reference) : upkeepLabel(lane.runtime.clock.now());
  const bytes = await build(plan, account.address, label);
  audit(bytes, { wallet: account.address, payment, ceiling, lease: plan });

  const denial = plan.type !== SUI && (await denialOf(lane, bytes));
  if (denial) return denial;
  try {
    const attempt = await account.sign(bytes, plan.budget, signal);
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
async function denialOf({ network }: Lane, bytes: Uint8Array): Promise<Obstacle | undefined> {
  const answer = await network.read((node) => node.simulate(bytes));
  const said = 'text' in answer ? answer.text : (answer.failure ?? '');
  if (said === 'ADDRESS_DENIED_FOR_COIN') {
    return never('destination_denied', "The token's issuer has denied the destination");
  }
  if (!/denied for coin|global.{0,3}pause/i.test(said)) return undefined;
  const message = "The token's issuer has paused it, or has denied the paying wallet";
  return { retry: 'wait', reason: { code: 'token_unavailable', message } };
}

/** Stops waiting at the deadline. The reads themselves have their own timeouts. */
function before<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const late = () => reject(new BackendError('deadline', 'Preparing took too long'));
    if (signal.aborted) late();
    signal.addEventListener('abort', late);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', late));
  });
}
