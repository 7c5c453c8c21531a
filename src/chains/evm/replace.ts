import { largest, smallest } from '../../core/amount.ts';
import { type Reason, reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { PrepareContext, Replacement, ReplaceRequest } from '../../core/sender.ts';
import { dropCall, paymentCall } from './calls.ts';
import { maxFeeOf, type Prices, replacementFees } from './fees.ts';
import { gasLimits, MAX_GAS } from './gas.ts';
import type { Network } from './network.ts';
import { PLAIN_GAS } from './plain.ts';
import type { Key } from './signing.ts';
import { type Call, deserialize, type Fees } from './transaction.ts';

const REASONS = {
  used: { code: 'nonce_used', message: 'A transaction with this nonce is already in a block' },
  ceiling: { code: 'fee_above_ceiling', message: 'A higher fee would not fit under the ceiling' },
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
  key: Key,
  requests: readonly ReplaceRequest[],
  context: PrepareContext,
): Promise<Replacement[]> {
  const calls = requests
    .map(paymentOf)
    .map((one) => (one ? paymentCall(one) : dropCall(key.address)));
  const head = await network.blocks.head();
  const [prices, mined, estimates] = await Promise.all([
    network.market.current(),
    network.nodes.nonceAt(key.address, head.height),
    gasLimits(network.nodes, key.address, calls),
  ]);

  const { chainId } = network.options;
  const { legacy, extraFee } = prices;
  let spareCoin = context.spareCoin;
  const replacements = requests.map(async (request, index): Promise<Replacement> => {
    const { nonce } = request.slot;
    if (nonce === null || nonce < mined) return { refused: REASONS.used };
    const plan = planFor(request, estimates[index], prices, spareCoin);
    if ('code' in plan) return { refused: plan };
    spareCoin -= plan.added;

    const call = calls[index] as Call;
    const transaction = { legacy, chainId, nonce, gas: plan.gas, ...call, ...plan.fees };
    const payment = paymentOf(request);
    const terms = { chainId, nonce, payment, extraFee, ceiling: request.ceiling };
    return key.sign(transaction, terms, context.signal).then(
      (attempt) => ({ attempt: { ...attempt, maxFee: plan.maxFee } }),
      (error: unknown) => ({ refused: reasonOf(error) }),
    );
  });
  return Promise.all(replacements);
}

/** Null for a drop. After a drop, only the drop is boosted. */
function paymentOf({ slot, kind }: ReplaceRequest): Payment | null {
  const dropping = kind === 'drop' || slot.attempts.some((attempt) => attempt.kind === 'drop');
  return dropping ? null : (slot.payments[0] ?? null);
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
  const dropping = paymentOf(request) === null;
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
