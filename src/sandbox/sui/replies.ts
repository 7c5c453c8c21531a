import { GrpcTypes } from '@mysten/sui/grpc';
import { normalizeStructTag } from '@mysten/sui/utils';
import { balanceChanges, type Effects } from './execute.ts';
import { masked } from './grpc-web.ts';
import type { CoinObject, ObjectChange } from './state.ts';

const Input = GrpcTypes.ChangedObject_InputObjectState;
const Output = GrpcTypes.ChangedObject_OutputObjectState;
const Operation = GrpcTypes.ChangedObject_IdOperation;

const coinTag = (type: string) => normalizeStructTag(`0x2::coin::Coin<${type}>`);

function ownerOf(coin: CoinObject | undefined): GrpcTypes.Owner | undefined {
  const { ADDRESS, CONSENSUS_ADDRESS } = GrpcTypes.Owner_OwnerKind;
  return coin && { kind: coin.party ? CONSENSUS_ADDRESS : ADDRESS, address: coin.owner };
}

export function encodeObject(coin: CoinObject, paths: string[]): GrpcTypes.Object {
  const object: GrpcTypes.Object = {
    objectId: coin.id,
    version: coin.version,
    digest: coin.digest,
    owner: ownerOf(coin),
    objectType: coinTag(coin.type),
    storageRebate: coin.storagePaid,
    balance: coin.balance,
  };
  return masked(GrpcTypes.Object, object, paths);
}

function encodeChange({ id, before, after }: ObjectChange): GrpcTypes.ChangedObject {
  const coin = after ?? before;
  const changed = after ? Operation.NONE : Operation.DELETED;
  return {
    objectId: id,
    inputState: before ? Input.EXISTS : Input.DOES_NOT_EXIST,
    inputVersion: before?.version,
    inputDigest: before?.digest,
    inputOwner: ownerOf(before),
    outputState: after ? Output.OBJECT_WRITE : Output.DOES_NOT_EXIST,
    outputVersion: after?.version,
    outputDigest: after?.digest,
    outputOwner: ownerOf(after),
    idOperation: before ? changed : Operation.CREATED,
    objectType: coin && coinTag(coin.type),
  };
}

export function encodeTransaction(
  effects: Effects,
  checkpoint: number | undefined,
  paths: string[],
): GrpcTypes.ExecutedTransaction {
  const { digest, sender, submission, abort } = effects;
  const changedObjects = effects.objects.map(encodeChange);
  const whole = {
    digest,
    checkpoint: checkpoint === undefined ? undefined : BigInt(checkpoint),
    transaction: {
      digest,
      sender,
      bcs: submission && { name: 'TransactionData', value: submission.bytes },
      gasPayment: { owner: submission?.gasData.owner ?? sender },
    },
    effects: {
      transactionDigest: digest,
      epoch: BigInt(effects.epoch),
      status: { success: !abort, error: abort && { kind: abort.kind, description: abort.message } },
      gasUsed: effects.gas,
      gasObject: submission && changedObjects[0],
      lamportVersion: submission?.lamport,
      changedObjects,
    },
    balanceChanges: balanceChanges(effects).map(({ address, type, units }) => ({
      address,
      coinType: type,
      amount: String(units),
    })),
  };
  return GrpcTypes.ExecutedTransaction.create(masked(GrpcTypes.ExecutedTransaction, whole, paths));
}
