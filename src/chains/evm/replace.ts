import { largest, smallest } from '../../core/amount.ts';
import { invariant, type Reason, reasonOf } from '../../core/errors.ts';
import type { PrepareContext, Replacement, ReplaceRequest } from '../../core/sender.ts';
import { dropCall } from './calls.ts';
import { maxFeeOf, type Prices, pricesFor, replacementFees } from './fees.ts';
import { gasLimits, MAX_GAS } from './gas.ts';
import type { Network } from './network.ts';
import { PLAIN_GAS } from './plain-transfers.ts';
import { dataOf } from './slot-data.ts';
import { type Call, deserialize, type Fees, sizeOf } from './transaction.ts';
import type { VerifiedSigner } from './verify.ts';

const REASONS = {
  used: { code: 'nonce_used', message: 'A transaction with this nonce is already in a block' },
  ceiling: { code: 'fee_above_ceiling', message: 'A higher fee would not fit under the ceiling' },
  settled: { code: 'not_replaceable', message: 'Others in its batch are already settled as paid' },
  funds: { code: 'insufficient_gas', message: 'The wallet cannot afford a higher fee' },
};

interface Plan {
  gas: bigint;
  fees: Fees;
  /** The most that the slot can then cost, whichever attempt lands. */
  maxFee: bigint;
  /** What that takes from the spare coin. */
  added: bigint;
}

export async function replace(
  network: Network,
  key: VerifiedSigner,
  requests: readonly ReplaceRequest[],
  context: PrepareContext,
): Promise<Replacement[]> {
  const calls = requests.map((one) => (isDrop(one) ? dropCall(key.address) : originalCall(one)));
  // A batch's limit is the sum of its items' limits, which are in its data and so do not change.
  const estimated = calls.filter((_, index) => !isBatchBoost(requests[index] as ReplaceRequest));
  const head = await network.blocks.head();
  const [chainPrices, mined, limits] = await Promise.all([
    network.feeOracle.forReplacement(),
    network.nodes.nonceAt(key.address, head.height),
    gasLimits(network.nodes, key.address, estimated),
  ]);
  const estimates = new Map(estimated.map((call, index) => [call, limits[index]]));

  const { chainId } = network.options;
  let spareCoin = context.spareCoin;
  const replacements = requests.map(async (request, index): Promise<Replacement> => {
    const { slot, ceiling } = request;
    const { nonce } = slot;
    if (nonce === null || nonce < mined) return { refused: REASONS.used };
    // Only after a reorg deeper than `finality`, which the same call must then put right.
    const partlySettled = slot.payments.length < (dataOf(slot).items?.length ?? 0);
    if (isDrop(request) && partlySettled) return { refused: REASONS.settled };

    const call = calls[index] as Call;
    const prices = pricesFor(chainPrices, sizeOf(call));
    const plan = planFor(request, estimates.get(call), prices, spareCoin);
    if ('code' in plan) return { refused: plan };
    spareCoin -= plan.added;

    const { legacy, extraFee } = prices;
    const transaction = { legacy, chainId, nonce, gas: plan.gas, ...call, ...plan.fees };
    const asStored = isDrop(request) || partlySettled || slot.payments.length === 0;
    const terms = { chainId, nonce, purpose: asStored ? call : slot.payments, extraFee, ceiling };
    return key.sign(transaction, terms, context.signal).then(
      (attempt) => ({ attempt: { ...attempt, maxFee: plan.maxFee } }),
      (error: unknown) => ({ refused: reasonOf(error) }),
    );
  });
  return Promise.all(replacements);
}

/** After a drop, only the drop is boosted. */
function isDrop({ slot, kind }: ReplaceRequest): boolean {
  return kind === 'drop' || slot.attempts.some((attempt) => attempt.kind === 'drop');
}

function isBatchBoost(request: ReplaceRequest): boolean {
  return !isDrop(request) && dataOf(request.slot).items !== undefined;
}

function originalCall({ slot }: ReplaceRequest): Call {
  const payload = slot.attempts[0]?.payload;
  invariant(payload, 'a slot that Sluice signed has its bytes');
  const { to, value, data } = deserialize(payload).transaction;
  return { to, value, data };
}

function planFor(
  request: ReplaceRequest,
  estimate: bigint | Reason | undefined,
  prices: Prices,
  spareCoin: bigint,
): Plan | Reason {
  const { slot, ceiling } = request;
  const earlier = slot.attempts.flatMap(({ payload }) =>
    payload ? [deserialize(payload).transaction] : [],
  );
  const dropping = isDrop(request);
  const needed = typeof estimate === 'bigint' && estimate <= MAX_GAS ? estimate : PLAIN_GAS;
  const gas = dropping ? needed : largest([needed, ...earlier.map((one) => one.gas)]);

  const promised = largest(slot.attempts.map(({ maxFee }) => maxFee));
  // If a drop lands the amount stays, so a wallet that this payment would empty can still drop it.
  const freed = dropping ? (earlier[0]?.value ?? 0n) : 0n;
  const affordable = promised + freed + spareCoin;
  const fees = replacementFees(earlier, prices, gas, smallest([ceiling, affordable]));
  if (!fees)
    return replacementFees(earlier, prices, gas, ceiling) ? REASONS.funds : REASONS.ceiling;

  const cost = maxFeeOf(fees, gas, prices);
  const maxFee = largest([cost, smallest([promised, ceiling])]);
  return { gas, fees, maxFee, added: largest([cost - promised - freed, 0n]) };
}
