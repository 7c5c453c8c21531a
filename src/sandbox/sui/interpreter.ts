import { bcs } from '@mysten/sui/bcs';
import { GrpcTypes } from '@mysten/sui/grpc';
import { fromBase64, normalizeStructTag, normalizeSuiAddress } from '@mysten/sui/utils';
import { type BalanceChange, type CoinObject, hashOf } from './state.ts';
import type { Program, Submission } from './submission.ts';

const Kind = GrpcTypes.ExecutionError_ExecutionErrorKind;
const REDEEM = `${normalizeSuiAddress('0x2')}::coin::redeem_funds`;
const DESTROY_ZERO = `${normalizeSuiAddress('0x2')}::coin::destroy_zero`;

type Command = Program['commands'][number];
type Call = NonNullable<Command['MoveCall']>;
type Argument = typeof bcs.Argument.$inferType;

/** Execution stopped. The transaction still lands, and still pays for its gas. */
export class Abort extends Error {
  constructor(readonly kind: GrpcTypes.ExecutionError_ExecutionErrorKind) {
    super(Kind[kind]);
  }
}

/** Runs the commands that move coins: split, merge, transfer, destroy, and redeem an address balance. */
export class Interpreter {
  /** Every coin that still exists, by id. */
  readonly coins: Map<string, CoinObject>;
  readonly funds: BalanceChange[] = [];
  readonly #submission: Submission;
  readonly #results: CoinObject[][] = [];
  readonly #moved = new Set<string>();
  readonly #redeemed = new Set<number>();
  #created = 0;

  constructor(submission: Submission, inputs: CoinObject[]) {
    this.#submission = submission;
    this.coins = new Map(inputs.map((coin) => [coin.id, { ...coin }]));
  }

  run(): void {
    for (const command of this.#submission.commands) this.#results.push(this.#step(command));
    if (this.#results.flat().some((coin) => !this.#moved.has(coin.id))) {
      throw new Abort(Kind.UNUSED_VALUE_WITHOUT_DROP);
    }
  }

  #step(command: Command): CoinObject[] {
    if (command.SplitCoins) {
      const source = this.#coin(command.SplitCoins.coin);
      return command.SplitCoins.amounts.map((amount) => {
        const units = BigInt(bcs.U64.parse(this.#pure(amount, 8)));
        if (units > source.balance) throw new Abort(Kind.INSUFFICIENT_COIN_BALANCE);
        source.balance -= units;
        return this.#create(source.type, units);
      });
    }
    if (command.MergeCoins) {
      const target = this.#coin(command.MergeCoins.destination);
      for (const argument of command.MergeCoins.sources) {
        const source = this.#take(argument);
        if (argument.GasCoin || source === target || source.type !== target.type) {
          throw new Abort(Kind.COMMAND_ARGUMENT_ERROR);
        }
        target.balance += source.balance;
        this.coins.delete(source.id);
      }
      return [];
    }
    if (command.TransferObjects) {
      const owner = bcs.Address.parse(this.#pure(command.TransferObjects.address, 32));
      for (const argument of command.TransferObjects.objects) this.#take(argument).owner = owner;
      return [];
    }
    if (command.MoveCall) return this.#call(command.MoveCall);
    throw new Abort(Kind.FEATURE_NOT_YET_SUPPORTED);
  }

  #call(call: Call): CoinObject[] {
    const target = `${call.package}::${call.module}::${call.function}`;
    if (target === REDEEM) return [this.#redeem(call)];
    const [argument] = call.arguments;
    if (target !== DESTROY_ZERO) throw new Abort(Kind.FUNCTION_NOT_FOUND);
    if (!argument || argument.GasCoin) throw new Abort(Kind.COMMAND_ARGUMENT_ERROR);
    const coin = this.#take(argument);
    if (call.typeArguments.map(normalizeStructTag).join() !== coin.type) {
      throw new Abort(Kind.COMMAND_ARGUMENT_ERROR);
    }
    if (coin.balance > 0n) throw new Abort(Kind.MOVE_ABORT);
    this.coins.delete(coin.id);
    return [];
  }

  #redeem(call: Call): CoinObject {
    const index = call.arguments[0]?.Input ?? -1;
    const withdrawal = this.#submission.inputs[index]?.FundsWithdrawal;
    if (!withdrawal || this.#redeemed.has(index)) throw new Abort(Kind.COMMAND_ARGUMENT_ERROR);
    const type = normalizeStructTag(withdrawal.typeArg.Balance);
    if (call.typeArguments.map(normalizeStructTag).join() !== type) {
      throw new Abort(Kind.TYPE_ARGUMENT_ERROR);
    }
    const units = BigInt(withdrawal.reservation.MaxAmountU64);
    this.#redeemed.add(index);
    this.funds.push({ address: this.#submission.sender, type, units: -units });
    return this.#create(type, units);
  }

  #create(type: string, balance: bigint): CoinObject {
    const { digest, sender: owner } = this.#submission;
    const id = `0x${hashOf(digest, this.#created++).toString('hex')}`;
    const coin = { id, version: 0n, digest: '', owner, type, balance, storagePaid: 0n };
    this.coins.set(id, coin);
    return coin;
  }

  #coin(argument: Argument): CoinObject {
    const coin = this.coins.get(this.#idOf(argument) ?? '');
    if (!coin || this.#moved.has(coin.id)) throw new Abort(Kind.COMMAND_ARGUMENT_ERROR);
    return coin;
  }

  #take(argument: Argument): CoinObject {
    const coin = this.#coin(argument);
    this.#moved.add(coin.id);
    return coin;
  }

  #idOf(argument: Argument): string | undefined {
    switch (argument.$kind) {
      case 'GasCoin':
        return this.#submission.gasData.payment[0]?.objectId;
      case 'Input':
        return this.#submission.inputs[argument.Input]?.Object?.ImmOrOwnedObject?.objectId;
      case 'Result': {
        const results = this.#results[argument.Result];
        return results?.length === 1 ? results[0]?.id : undefined;
      }
      case 'NestedResult':
        return this.#results[argument.NestedResult[0]]?.[argument.NestedResult[1]]?.id;
    }
  }

  #pure(argument: Argument, length: number): Uint8Array {
    const bytes = fromBase64(this.#submission.inputs[argument.Input ?? -1]?.Pure?.bytes ?? '');
    if (bytes.length !== length) throw new Abort(Kind.COMMAND_ARGUMENT_ERROR);
    return bytes;
  }
}
