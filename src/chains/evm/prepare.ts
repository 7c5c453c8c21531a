import { formatUnits } from '../../core/amount.ts';
import { invariant, type Reason, reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { AttemptDraft, PrepareContext, Prepared, Refusal } from '../../core/sender.ts';
import { paymentCall } from './calls.ts';
import { maxFeeOf, originalFees, type Prices } from './fees.ts';
import { gasLimits, MAX_GAS } from './gas.ts';
import type { Network } from './network.ts';
import type { Key } from './signing.ts';
import type { Call, Fees } from './transaction.ts';

const MAX_UNITS = 2n ** 256n - 1n;
/** Signatures that are asked for together, which is what makes a remote signer fast. */
const WAVE = 32;
const MAX_FAILED_WAVES = 3;
const BUSY: Reason = { code: 'lane_busy', message: 'The lane has no room for it yet' };

interface Priced {
  payment: Payment;
  call: Call;
  gas: bigint;
  fees: Fees;
}

export async function prepare(
  network: Network,
  key: Key,
  payments: readonly Payment[],
  context: PrepareContext,
  firstNonce: number,
): Promise<Prepared> {
  const { maxNetworkFee: ceiling, coin } = network.settings;
  invariant(ceiling !== null, 'a self-managed chain has a fee ceiling');
  const prepared: Prepared = { drafts: [], refusals: [] };
  const refuse = (payment: Payment, retry: Refusal['retry'], reason: Reason): void => {
    prepared.refusals.push({ withdrawalId: payment.withdrawalId, retry, reason });
  };

  // A few round trips' worth, so that an endpoint without batches does not outlast the deadline.
  const batchSize = network.nodes.usable()[0]?.client.batchSize ?? 1;
  const room = Math.min(context.room, Math.max(16, 5 * batchSize));
  const taken: Payment[] = [];
  for (const payment of payments) {
    if (payment.units > MAX_UNITS) {
      refuse(payment, 'never', { code: 'invalid_amount', message: 'It does not fit in 256 bits' });
    } else if (taken.length < room) taken.push(payment);
    else refuse(payment, 'next', BUSY);
  }
  const calls = taken.map(paymentCall);
  const [prices, limits] = await Promise.all([
    network.market.recent(),
    gasLimits(network.nodes, key.address, calls),
  ]);

  const queue: Priced[] = [];
  let spareCoin = context.spareCoin;
  for (const [index, payment] of taken.entries()) {
    const [call, gas] = [calls[index] as Call, limits[index] as bigint | Reason];
    if (typeof gas !== 'bigint') {
      refuse(payment, 'wait', gas);
      continue;
    }
    const fees = originalFees(prices, gas, ceiling);
    const cost = fees ? call.value + maxFeeOf(fees, gas, prices) : 0n;
    if (gas > MAX_GAS) refuse(payment, 'never', tooMuchGas(gas));
    else if (!fees) refuse(payment, 'wait', aboveCeiling(prices, gas, coin));
    else if (cost > spareCoin) refuse(payment, 'wait', shortOfCoin(coin.symbol));
    else {
      spareCoin -= cost;
      queue.push({ payment, call, gas, fees });
    }
  }

  const { chainId } = network.options;
  const { legacy, extraFee } = prices;
  const sign = ({ payment, call, gas, fees }: Priced, nonce: number): Promise<AttemptDraft> => {
    const transaction = { legacy, chainId, nonce, gas, ...call, ...fees };
    return key.sign(transaction, { chainId, nonce, payment, extraFee, ceiling }, context.signal);
  };
  await signInOrder(queue, firstNonce, sign, prepared);
  return prepared;
}

/** A payment that cannot be signed gives up its nonce, so those behind it are signed again. */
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
      const { withdrawalId } = priced.payment;
      if (result.status === 'rejected') {
        broken = true;
        refusals.push({ withdrawalId, retry: 'elsewhere', reason: reasonOf(result.reason) });
      } else if (broken) again.push(priced);
      else {
        const attempt = result.value;
        drafts.push({ withdrawalIds: [withdrawalId], nonce: first + index, attempt, data: null });
      }
    }
    if (broken) failedWaves += 1;
    queue.unshift(...again);
  }
  for (const { payment } of queue) {
    refusals.push({ withdrawalId: payment.withdrawalId, retry: 'next', reason: BUSY });
  }
}

function aboveCeiling(prices: Prices, gas: bigint, coin: Payment['asset']): Reason {
  const fee = formatUnits((prices.baseFee + prices.tip) * gas + prices.extraFee, coin.decimals);
  const message = `It would cost ${fee} ${coin.symbol}, which leaves no room under maxNetworkFee`;
  return { code: 'fee_above_ceiling', message };
}

function shortOfCoin(symbol: string): Reason {
  return { code: 'insufficient_gas', message: `The wallet has too little ${symbol} for the fee` };
}

function tooMuchGas(gas: bigint): Reason {
  const message = `The transfer needs ${gas} gas, and the limit is ${MAX_GAS}`;
  return { code: 'gas_limit_exceeded', message };
}
