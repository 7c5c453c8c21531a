import { isDeepStrictEqual } from 'node:util';
import { bcs } from '@mysten/sui/bcs';
import { fromBase64, normalizeStructTag, normalizeSuiAddress } from '@mysten/sui/utils';
import { invariant } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import { coinTypeOf, SUI } from './address.ts';
import type { Coin } from './coins.ts';
import { readLabel } from './reference.ts';
import type { Plan } from './slot-data.ts';

const REDEEM = `${normalizeSuiAddress('0x2')}::coin::redeem_funds`;
const DESTROY_ZERO = `${normalizeSuiAddress('0x2')}::coin::destroy_zero`;

type Program = typeof bcs.ProgrammableTransaction.$inferType;
type Argument = typeof bcs.Argument.$inferType;

/** `units` is null for the whole of an input coin. */
type Value = { type: string; units: bigint | null };

interface Expected {
  wallet: string;
  /** Null where nothing may leave the sender. */
  payment: Payment | null;
  ceiling: bigint;
  /** The coins that the slot leases, and its last epoch. Its proofs rest on both. */
  lease: Pick<Plan, 'source' | 'gas' | 'tokens' | 'epoch'>;
}

/**
 * Reads the bytes back as validators would, and throws unless they do just what was asked. The
 * network needs no check of its own: the digests of the coins hold on only one.
 */
export function verify(bytes: Uint8Array, { wallet, payment, ceiling, lease }: Expected): void {
  const { sender, gasData, expiration, kind } = bcs.TransactionData.parse(bytes).V1;
  const program = kind.ProgrammableTransaction;
  invariant(program, 'a signed transaction is programmable');
  const payer = (payment ? payment.source?.address : lease.source) ?? wallet;
  invariant(sender === payer, 'the wallet sends it, or the deposit address that is collected');
  invariant(gasData.owner === wallet, 'the wallet pays the gas');
  invariant(
    payer === wallet || !payment || payment.destination.address === wallet,
    'a collection goes to the wallet',
  );
  invariant(BigInt(gasData.budget) <= ceiling, 'the gas budget is within the ceiling');
  invariant(expiration.Epoch === lease.epoch, 'a transaction expires with its slot');

  const objects = program.inputs.flatMap(({ Object: object }) =>
    object ? [object.ImmOrOwnedObject] : [],
  );
  invariant(
    lease.gas.length > 0 &&
      isDeepStrictEqual([gasData.payment, objects], [refsOf(lease.gas), refsOf(lease.tokens)]),
    'a transaction uses exactly the coins that its slot leases',
  );

  const transfers = transfersOf(program, lease.tokens, payer === wallet);
  const leaving = transfers.filter(({ to }) => to !== payer);
  const asked = payment && {
    type: coinTypeOf(payment.asset),
    units: payment.units,
    to: payment.destination.address,
  };
  invariant(isDeepStrictEqual(leaving, asked ? [asked] : []), 'only the payment leaves its sender');
  invariant(
    readLabel(bytes)?.reference === (payment?.reference ?? null),
    'a transaction carries its reference',
  );
}

function refsOf(coins: readonly Coin[]) {
  return coins.map(({ id, version, digest }) => ({
    objectId: id,
    version: String(version),
    digest,
  }));
}

function transfersOf(
  { inputs, commands }: Program,
  tokens: Coin[],
  ownsGas: boolean,
): (Value & { to: string })[] {
  const results: Value[][] = [];
  const transfers: (Value & { to: string })[] = [];
  const inputOf = (argument: Argument | undefined) => inputs[argument?.Input ?? -1];
  const pure = (argument: Argument) => fromBase64(inputOf(argument)?.Pure?.bytes ?? '');
  const resolve = (argument: Argument): Value => {
    invariant(ownsGas || !argument.GasCoin, "a sponsor's coin pays only the gas");
    const id = inputOf(argument)?.Object?.ImmOrOwnedObject?.objectId;
    const type = argument.GasCoin ? SUI : tokens.find((coin) => coin.id === id)?.type;
    const [command = -1, index = 0] = argument.NestedResult ?? [argument.Result];
    const value = type ? { type, units: null } : results[command]?.[index];
    invariant(value, 'a command works only on known coins');
    return value;
  };
  const whole = (argument: Argument): Value => {
    const value = resolve(argument);
    invariant(value.units === null, 'a new coin is not changed before it is sent');
    return value;
  };

  for (const { SplitCoins, MergeCoins, TransferObjects, MoveCall } of commands) {
    const made: Value[] = [];
    const target = MoveCall && `${MoveCall.package}::${MoveCall.module}::${MoveCall.function}`;
    if (SplitCoins) {
      const { type } = whole(SplitCoins.coin);
      made.push(
        ...SplitCoins.amounts.map((one) => ({ type, units: BigInt(bcs.U64.parse(pure(one))) })),
      );
    } else if (MergeCoins) {
      for (const argument of [MergeCoins.destination, ...MergeCoins.sources]) whole(argument);
    } else if (TransferObjects) {
      const to = bcs.Address.parse(pure(TransferObjects.address));
      transfers.push(...TransferObjects.objects.map((one) => ({ ...resolve(one), to })));
    } else if (target === DESTROY_ZERO) {
      // It aborts on a coin that holds anything.
      for (const argument of MoveCall?.arguments ?? []) whole(argument);
    } else {
      const withdrawal = inputOf(MoveCall?.arguments[0])?.FundsWithdrawal;
      invariant(
        target === REDEEM && withdrawal?.withdrawFrom.Sender,
        "any other call redeems the sender's address balance",
      );
      const units = BigInt(withdrawal.reservation.MaxAmountU64);
      made.push({ type: normalizeStructTag(withdrawal.typeArg.Balance), units });
    }
    results.push(made);
  }
  return transfers;
}
