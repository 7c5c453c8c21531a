import { normalizeStructTag } from '@mysten/sui/utils';
import { sum } from '../../core/amount.ts';
import { invalid, type Status } from './grpc-web.ts';
import { type CoinObject, type State, SUI } from './state.ts';
import type { ObjectRef, Submission } from './submission.ts';

const MAX_GAS_COINS = 256;
const MAX_BUDGET = 50_000_000_000_000n;
export const BASE_COMPUTATION_UNITS = 1000n;

/** What a transaction is judged against. */
export interface Conditions {
  state: State;
  /** The checkpoint whose objects count. Infinity for validators. */
  at: number;
  epoch: number;
  gasPrice: bigint;
  /** Addresses that may neither send nor receive the token. */
  denied: ReadonlySet<string>;
}

function rejected(why: string): Status {
  return invalid(
    'Transaction is rejected as invalid by more than 1/3 of validators by stake (non-retriable). ' +
      `Non-retriable errors: [${why}]`,
  );
}

/** The checks that validators make before they accept a transaction. Returns its objects. */
export function validate(submission: Submission, conditions: Conditions): CoinObject[] {
  const { sender, gasData, objects } = submission;
  checkExpiration(submission, conditions.epoch);
  if (new Set(objects.map((ref) => ref.objectId)).size < objects.length) {
    throw rejected('Mutable object cannot appear more than one in one transaction');
  }
  const coins = objects.map((ref, index) =>
    load(ref, index < gasData.payment.length ? gasData.owner : sender, conditions),
  );
  checkGas(submission, coins.slice(0, gasData.payment.length), conditions.gasPrice);
  checkWithdrawals(submission, conditions);
  const token = coins.find((coin) => coin.type !== SUI);
  if (token && conditions.denied.has(sender)) {
    throw rejected(`Address ${sender} is denied for coin ${token.type}`);
  }
  return coins;
}

function checkExpiration({ expiration }: Submission, epoch: number): void {
  const range = expiration.ValidDuring ?? expiration.Validity;
  const first = Number(range?.minEpoch ?? 0);
  const last = Number(expiration.Epoch ?? range?.maxEpoch ?? Infinity);
  if (epoch < first || epoch > last) throw rejected('Transaction Expired');
}

function load(ref: ObjectRef, owner: string, { state, at }: Conditions): CoinObject {
  const { objectId, version, digest } = ref;
  const coin = state.object(objectId, at);
  if (!coin || coin.version < BigInt(version)) {
    throw rejected(`Could not find the referenced object ${objectId} at version ${version}`);
  }
  if (coin.version > BigInt(version)) {
    throw rejected(
      `Object ID ${objectId} Version ${version} Digest ${digest} is not available for ` +
        `consumption, current version: ${coin.version}`,
    );
  }
  if (coin.digest !== digest) throw rejected(`Invalid Object digest for object ${objectId}`);
  if (coin.party) throw rejected(`Object ${objectId} used as owned is not owned`);
  if (coin.owner !== owner) {
    throw rejected(`Object ${objectId} is owned by account address ${coin.owner}`);
  }
  return coin;
}

function checkGas({ gasData }: Submission, gas: CoinObject[], referencePrice: bigint): void {
  const price = BigInt(gasData.price);
  const budget = BigInt(gasData.budget);
  if (gas.length === 0) throw rejected('Gas from an address balance is not simulated');
  if (gas.length > MAX_GAS_COINS) throw rejected('Size limit exceeded: gas payment objects');
  if (gas.some((coin) => coin.type !== SUI)) throw rejected('Gas object is not a gas coin');
  if (price < referencePrice) {
    throw rejected(`Gas price ${price} under reference gas price (RGP) ${referencePrice}`);
  }
  if (budget < price * BASE_COMPUTATION_UNITS) throw rejected(`Gas budget: ${budget} is too low`);
  if (budget > MAX_BUDGET) throw rejected(`Gas budget: ${budget} is higher than max`);
  const balance = sum(gas.map((coin) => coin.balance));
  if (balance < budget) {
    throw rejected(`Balance of gas object ${balance} is lower than the needed amount: ${budget}`);
  }
}

function checkWithdrawals({ sender, inputs }: Submission, { state, at }: Conditions): void {
  const reserved = new Map<string, bigint>();
  for (const { FundsWithdrawal: withdrawal } of inputs) {
    if (!withdrawal) continue;
    const type = normalizeStructTag(withdrawal.typeArg.Balance);
    const units = (reserved.get(type) ?? 0n) + BigInt(withdrawal.reservation.MaxAmountU64);
    reserved.set(type, units);
    if (!withdrawal.withdrawFrom.Sender || units > state.addressBalance(sender, type, at)) {
      throw rejected('Invalid withdraw reservation: Insufficient address balance');
    }
  }
}
