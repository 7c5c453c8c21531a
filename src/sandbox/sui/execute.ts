import { GrpcTypes } from '@mysten/sui/grpc';
import { parseStructTag } from '@mysten/sui/utils';
import { sum } from '../../core/amount.ts';
import { Abort, Interpreter } from './interpreter.ts';
import {
  type BalanceChange,
  type CoinObject,
  type ObjectChange,
  objectDigest,
  SUI,
} from './state.ts';
import type { Submission } from './submission.ts';
import { BASE_COMPUTATION_UNITS, type Conditions, validate } from './validate.ts';

const Kind = GrpcTypes.ExecutionError_ExecutionErrorKind;

export const STORAGE_PRICE = 76n;
export const STORAGE_UNITS_PER_BYTE = 100n;
const SUI_COIN_BYTES = 130;
const REBATE_PERCENT = 99n;

export interface Effects {
  digest: string;
  sender: string;
  /** Absent for the faucet's gifts. */
  submission?: Submission;
  epoch: number;
  abort: Abort | undefined;
  gas: { computationCost: bigint; storageCost: bigint; storageRebate: bigint };
  objects: ObjectChange[];
  /** Changes to address balances. */
  funds: BalanceChange[];
}

export function storageCost(type: string): bigint {
  const { module, name } = parseStructTag(type);
  const tagBytes = type === SUI ? 0 : 36 + module.length + name.length;
  return BigInt(SUI_COIN_BYTES + tagBytes) * STORAGE_UNITS_PER_BYTE * STORAGE_PRICE;
}

/** Works out what a transaction does, and changes nothing. Throws if validators would refuse it. */
export function execute(submission: Submission, conditions: Conditions): Effects {
  const inputs = validate(submission, conditions);
  const { digest, sender, gasData, lamport } = submission;
  const budget = BigInt(gasData.budget);
  const [first, ...smashed] = inputs.slice(0, gasData.payment.length) as [CoinObject];
  const gasBalance = sum([first, ...smashed].map((coin) => coin.balance));
  // Gas coins are merged, and the budget is set aside, whether or not the commands succeed.
  const start = [{ ...first, balance: gasBalance - budget }, ...inputs.slice(1 + smashed.length)];

  const computationCost = BASE_COMPUTATION_UNITS * BigInt(gasData.price);
  const storageRebate = (sum(inputs.map((coin) => coin.storagePaid)) * REBATE_PERCENT) / 100n;
  const costOf = (coins: CoinObject[]) => sum(coins.map((coin) => storageCost(coin.type)));

  let outputs = start;
  let funds: BalanceChange[] = [];
  let abort: Abort | undefined;
  try {
    const interpreter = new Interpreter(submission, start);
    interpreter.run();
    const coins = [...interpreter.coins.values()];
    if (coins.some((coin) => coin.type !== SUI && conditions.denied.has(coin.owner))) {
      throw new Abort(Kind.ADDRESS_DENIED_FOR_COIN);
    }
    if (computationCost + costOf(coins) - storageRebate > budget) {
      throw new Abort(Kind.INSUFFICIENT_GAS);
    }
    outputs = coins;
    funds = interpreter.funds;
  } catch (error) {
    if (!(error instanceof Abort)) throw error;
    abort = error;
  }

  const affordable = budget + storageRebate - computationCost;
  const stored = costOf(outputs) < affordable ? costOf(outputs) : affordable;
  const refund = affordable - stored;
  const written = outputs.map((coin) => ({
    ...coin,
    version: lamport,
    digest: objectDigest(coin.id, lamport, digest),
    balance: coin.balance + (coin.id === first.id ? refund : 0n),
    storagePaid: storageCost(coin.type),
  }));
  const objects = [...new Set([...inputs, ...written].map((coin) => coin.id))].map((id) => ({
    id,
    before: inputs.find((coin) => coin.id === id),
    after: written.find((coin) => coin.id === id),
  }));
  const gas = { computationCost, storageCost: stored, storageRebate };
  return { digest, sender, submission, epoch: conditions.epoch, abort, gas, objects, funds };
}

/** The net change for each owner and coin type, leaving out those that come to nothing. */
export function balanceChanges({ objects, funds }: Effects): BalanceChange[] {
  const net = new Map<string, BalanceChange>();
  const add = (address: string, type: string, units: bigint) => {
    const key = `${address}/${type}`;
    net.set(key, { address, type, units: (net.get(key)?.units ?? 0n) + units });
  };
  for (const { before, after } of objects) {
    if (before) add(before.owner, before.type, -before.balance);
    if (after) add(after.owner, after.type, after.balance);
  }
  for (const { address, type, units } of funds) add(address, type, units);
  return [...net.values()].filter(({ units }) => units !== 0n);
}
