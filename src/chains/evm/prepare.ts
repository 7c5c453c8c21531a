import { formatUnits, smallest } from '../../core/amount.ts';
import { invariant, type Reason, reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { AttemptDraft, PrepareContext, Prepared } from '../../core/sender.ts';
import { MAX_UNITS } from './calls.ts';
import { budgetOf, maxFeeOf, originalFees, type Prices, pricesFor } from './fees.ts';
import type { Network } from './network.ts';
import { BUSY, type Planned, refusalsOf } from './plan.ts';
import type { Planner } from './planner.ts';
import { type Fees, sizeOf } from './transaction.ts';
import type { VerifiedSigner } from './verify.ts';

/** Signatures that are asked for together, which is what makes a remote signer fast. */
const WAVE = 32;
const PER_ROUND = { roundTrips: 5, seconds: 5, fewest: 5 };
const MAX_FAILED_WAVES = 3;
const TOO_LARGE: Reason = { code: 'invalid_amount', message: 'It does not fit in 256 bits' };

interface Priced extends Planned {
  fees: Fees;
  extraFee: bigint;
}

export async function prepare(
  network: Network,
  key: VerifiedSigner,
  planner: Planner,
  payments: readonly Payment[],
  context: PrepareContext,
  firstNonce: number,
): Promise<Prepared> {
  const { maxNetworkFee: ceiling, coin } = network.settings;
  invariant(ceiling !== null, 'a self-managed chain has a fee ceiling');
  const pricing = network.feeOracle.forOriginal();
  const [chainPrices, { slots, refusals }] = await Promise.all([
    pricing,
    planner.plan({
      payments: payments.filter(({ units }) => units <= MAX_UNITS),
      live: context.live,
      room: Math.min(context.room, roomForEstimates(network)),
      budget: smallest([budgetOf(ceiling), context.spareCoin]),
      prices: pricing,
    }),
  ]);
  const tooLarge = payments.filter(({ units }) => units > MAX_UNITS);
  refusals.push(...refusalsOf(tooLarge, 'never', TOO_LARGE));

  const queue: Priced[] = [];
  let spareCoin = context.spareCoin;
  for (const slot of slots) {
    const { call, gas } = slot;
    const prices = pricesFor(chainPrices, sizeOf(call));
    const fees = originalFees(prices, gas, ceiling);
    const cost = fees ? call.value + maxFeeOf(fees, gas, prices) : 0n;
    if (!fees || cost > spareCoin) {
      const reason = fees ? shortOfCoin(coin.symbol) : aboveCeiling(prices, gas, coin);
      refusals.push(...refusalsOf(slot.payments, 'wait', reason));
    } else if (slot.payments.length > 0 || network.upkeep.claim(key.address, call)) {
      spareCoin -= cost;
      queue.push({ fees, extraFee: prices.extraFee, ...slot });
    }
  }

  const { chainId } = network.options;
  const { legacy } = chainPrices;
  const sign = (priced: Priced, nonce: number): Promise<AttemptDraft> => {
    const { payments, call, gas, fees, extraFee } = priced;
    const transaction = { legacy, chainId, nonce, gas, ...call, ...fees };
    const purpose = payments.length > 0 ? payments : call;
    return key.sign(transaction, { chainId, nonce, purpose, extraFee, ceiling }, context.signal);
  };
  const prepared: Prepared = { drafts: [], refusals };
  await signInOrder(queue, firstNonce, sign, prepared);
  return prepared;
}

/** A few round trips' or seconds' worth, so that the estimates do not outlast the deadline. */
function roomForEstimates({ nodes }: Network): number {
  const batches = PER_ROUND.roundTrips * (nodes.usable()[0]?.client.batchSize ?? 1);
  const estimates = Math.min(batches, Math.floor(PER_ROUND.seconds * nodes.callsPerSecond));
  return Math.max(estimates, PER_ROUND.fewest);
}

/** A slot that cannot be signed gives up its nonce, so those behind it are signed again. */
async function signInOrder(
  queue: Priced[],
  firstNonce: number,
  sign: (priced: Priced, nonce: number) => Promise<AttemptDraft>,
  { drafts, refusals }: Prepared,
): Promise<void> {
  for (let failedWaves = 0; queue.length > 0 && failedWaves < MAX_FAILED_WAVES; ) {
    const wave = queue.splice(0, WAVE);
    const first = firstNonce + drafts.length;
    const results = await Promise.allSettled(wave.map((one, index) => sign(one, first + index)));
    const again: Priced[] = [];
    let broken = false;
    for (const [index, result] of results.entries()) {
      const priced = wave[index] as Priced;
      if (result.status === 'rejected') {
        broken = true;
        refusals.push(...refusalsOf(priced.payments, 'elsewhere', reasonOf(result.reason)));
      } else if (broken) again.push(priced);
      else {
        const withdrawalIds = priced.payments.map(({ withdrawalId }) => withdrawalId);
        const data = priced.batched ? { items: withdrawalIds } : null;
        drafts.push({ withdrawalIds, nonce: first + index, attempt: result.value, data });
      }
    }
    if (broken) failedWaves += 1;
    queue.unshift(...again);
  }
  for (const { payments } of queue) refusals.push(...refusalsOf(payments, 'next', BUSY));
}

function aboveCeiling(prices: Prices, gas: bigint, coin: Payment['asset']): Reason {
  const fee = formatUnits((prices.baseFee + prices.tip) * gas + prices.extraFee, coin.decimals);
  const message = `It would cost ${fee} ${coin.symbol}, which leaves no room under maxNetworkFee`;
  return { code: 'fee_above_ceiling', message };
}

function shortOfCoin(symbol: string): Reason {
  return { code: 'insufficient_gas', message: `The wallet has too little ${symbol} for the fee` };
}
