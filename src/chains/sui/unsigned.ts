import { bcs } from '@mysten/sui/bcs';
import { messageWithIntent } from '@mysten/sui/cryptography';
import { Ed25519PublicKey } from '@mysten/sui/keypairs/ed25519';
import { fromBase64, normalizeStructTag, normalizeSuiAddress } from '@mysten/sui/utils';
import { blake2b } from '@noble/hashes/blake2.js';
import { demand, type UnsignedVerifier } from '../../core/unsigned.ts';
import { coinTypeOf, SUI } from './address.ts';
import type { Nodes } from './nodes.ts';

const REDEEM = `${normalizeSuiAddress('0x2')}::coin::redeem_funds`;

type Program = typeof bcs.ProgrammableTransaction.$inferType;
type Argument = typeof bcs.Argument.$inferType;

/** A coin as the program runs. Null where the bytes and the wallet's listing do not say. */
interface Coin {
  type: string | null;
  units: bigint | null;
}

/** The key signs a digest of the transaction's bytes. */
export function unsignedVerifier(nodes: Nodes, genesis: string): UnsignedVerifier {
  return {
    curve: 'ed25519',
    addressOf: (publicKey) => new Ed25519PublicKey(publicKey).toSuiAddress(),
    async verify({ signable, serialized }, source, payment) {
      const digest = blake2b(messageWithIntent('TransactionData', serialized), { dkLen: 32 });
      demand(Buffer.from(digest).equals(signable), 'encoding');
      const { sender, gasData, expiration, kind } = bcs.TransactionData.parse(serialized).V1;
      // Whatever is merged into a sponsor's gas coin would be the sponsor's.
      demand(sender === source && gasData.owner === source, 'source');
      demand(kind.ProgrammableTransaction, 'instructions');

      // The bytes name coins by id alone, so their types and their network come from the chain.
      const type = coinTypeOf(payment.asset);
      const listings = [...new Set([SUI, type])].map((one) =>
        nodes.read(async (rpc) => (await rpc.coins(source, one)).coins),
      );
      const types = new Map((await Promise.all(listings)).flat().map((one) => [one.id, one.type]));
      const hasOwnGas = gasData.payment.some(({ objectId }) => types.get(objectId) === SUI);
      demand(hasOwnGas || expiration.ValidDuring?.chain === genesis, 'network');

      const transfers = transfersOf(kind.ProgrammableTransaction, types);
      const [paid, ...others] = transfers.filter(({ to }) => to !== source);
      demand(paid && others.length === 0, 'instructions');
      demand(paid.type === type, 'asset');
      demand(paid.to === payment.destination.address, 'recipient');
      demand(paid.units === payment.units, 'amount');
      return { maxFee: BigInt(gasData.budget), nonce: null };
    },
  };
}

/** Runs a program that only redeems, merges, splits and transfers coins. */
function transfersOf(
  { inputs, commands }: Program,
  types: ReadonlyMap<string, string>,
): (Coin & { to: string })[] {
  const gas: Coin = { type: SUI, units: null };
  const owned = inputs.map(({ Object: object }): Coin | undefined => {
    const id = object?.ImmOrOwnedObject?.objectId;
    return id === undefined ? undefined : { type: types.get(id) ?? null, units: null };
  });
  const results: Coin[][] = [];
  const transfers: (Coin & { to: string })[] = [];
  const inputOf = (argument: Argument | undefined) => inputs[argument?.Input ?? -1];
  const pure = (argument: Argument) => fromBase64(inputOf(argument)?.Pure?.bytes ?? '');
  const coinOf = (argument: Argument): Coin => {
    const [command = -1, index = 0] = argument.NestedResult ?? [argument.Result];
    const coin = argument.GasCoin
      ? gas
      : (owned[argument.Input ?? -1] ?? results[command]?.[index]);
    demand(coin, 'instructions');
    return coin;
  };

  for (const { SplitCoins, MergeCoins, TransferObjects, MoveCall } of commands) {
    const made: Coin[] = [];
    if (SplitCoins) {
      const coin = coinOf(SplitCoins.coin);
      for (const amount of SplitCoins.amounts) {
        const units = BigInt(bcs.U64.parse(pure(amount)));
        if (coin.units !== null) coin.units -= units;
        made.push({ type: coin.type, units });
      }
    } else if (MergeCoins) {
      // Coins of two types cannot be merged, so one that is listed tells the type of all.
      const coin = coinOf(MergeCoins.destination);
      for (const merged of MergeCoins.sources.map(coinOf)) coin.type ??= merged.type;
      coin.units = null;
    } else if (TransferObjects) {
      const to = bcs.Address.parse(pure(TransferObjects.address));
      transfers.push(...TransferObjects.objects.map((one) => ({ ...coinOf(one), to })));
    } else {
      const target = MoveCall && `${MoveCall.package}::${MoveCall.module}::${MoveCall.function}`;
      const withdrawal = inputOf(MoveCall?.arguments[0])?.FundsWithdrawal;
      demand(target === REDEEM && withdrawal, 'instructions');
      const type = normalizeStructTag(withdrawal.typeArg.Balance);
      made.push({ type, units: BigInt(withdrawal.reservation.MaxAmountU64) });
    }
    results.push(made);
  }
  return transfers;
}
