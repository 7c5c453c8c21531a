import { GrpcTypes } from '@mysten/sui/grpc';
import { normalizeStructTag, normalizeSuiAddress } from '@mysten/sui/utils';
import { required } from './grpc-web.ts';

export const EXECUTED_FIELDS = [
  'digest',
  'checkpoint',
  'transaction.sender',
  'transaction.gas_payment',
  'effects.status',
  'effects.gas_used',
  'effects.changed_objects',
  'balance_changes',
];

/** A transaction that validators have run. */
export interface Executed {
  digest: string;
  /** Null until the node has it in a certified checkpoint. */
  checkpoint: number | null;
  sender: string;
  gasOwner: string;
  /** The kind of its execution error, or null if it succeeded. */
  failure: string | null;
  /** Negative when the rebate for deleted objects is more than the cost. */
  netGas: bigint;
  objects: ObjectChange[];
  /** Net, by address and coin type, and in that order. */
  balances: BalanceChange[];
  /** Only where they were asked for. */
  bytes: Uint8Array | undefined;
}

export type Checkpointed = Executed & { checkpoint: number };

export interface ObjectChange {
  id: string;
  /** The version that was consumed. Null for a new object. */
  consumed: number | null;
  /** Null for an object that is gone. */
  written: { version: number; digest: string; owner: string | null } | null;
}

export interface BalanceChange {
  address: string;
  type: string;
  units: bigint;
}

export function isCheckpointed(executed: Executed | undefined): executed is Checkpointed {
  return executed !== undefined && executed.checkpoint !== null;
}

/** Gas changes a balance, so a node that shows no change has not indexed the transaction yet. */
export function isIndexed(executed: Executed | undefined): executed is Checkpointed {
  return isCheckpointed(executed) && (executed.balances.length > 0 || executed.netGas === 0n);
}

export function parseExecuted(message: GrpcTypes.ExecutedTransaction): Executed {
  const { transaction, effects, checkpoint } = message;
  const gas = required(effects?.gasUsed, 'gas summary');
  const balances = message.balanceChanges.map((change) => ({
    address: normalizeSuiAddress(required(change.address, 'address')),
    type: normalizeStructTag(required(change.coinType, 'coin type')),
    units: BigInt(required(change.amount, 'amount')),
  }));
  return {
    digest: required(message.digest, 'digest'),
    checkpoint: checkpoint === undefined ? null : Number(checkpoint),
    sender: normalizeSuiAddress(required(transaction?.sender, 'sender')),
    gasOwner: normalizeSuiAddress(required(transaction?.gasPayment?.owner, 'gas owner')),
    failure: failureOf(effects?.status),
    netGas:
      required(gas.computationCost, 'computation cost') +
      required(gas.storageCost, 'storage cost') -
      required(gas.storageRebate, 'storage rebate'),
    objects: (effects?.changedObjects ?? []).map(parseChange),
    balances: balances.sort((a, b) => (a.address + a.type < b.address + b.type ? -1 : 1)),
    bytes: transaction?.bcs?.value,
  };
}

/** A certified checkpoint. Its transactions come without their objects. */
export interface Checkpoint {
  height: number;
  /** How many transactions the network has had, up to and including these. */
  total: number;
  transactions: Checkpointed[];
}

export const CHECKPOINT_FIELDS = [
  'sequence_number',
  'summary.total_network_transactions',
  'transactions.digest',
  'transactions.transaction.sender',
  'transactions.transaction.gas_payment',
  'transactions.effects.status',
  'transactions.effects.gas_used',
  'transactions.balance_changes',
];

export function parseCheckpoint(message: GrpcTypes.Checkpoint): Checkpoint {
  const height = Number(required(message.sequenceNumber, 'checkpoint number'));
  return {
    height,
    total: Number(required(message.summary?.totalNetworkTransactions, 'transaction count')),
    transactions: message.transactions.map((one) => ({
      ...parseExecuted(one),
      checkpoint: height,
    })),
  };
}

export function failureOf(status: GrpcTypes.ExecutionStatus | undefined): string | null {
  if (required(status?.success, 'execution status')) return null;
  return GrpcTypes.ExecutionError_ExecutionErrorKind[status?.error?.kind ?? 0] ?? 'UNKNOWN';
}

function parseChange(change: GrpcTypes.ChangedObject): ObjectChange {
  const { inputVersion, outputVersion, outputDigest, outputOwner } = change;
  const held = outputOwner?.kind === GrpcTypes.Owner_OwnerKind.ADDRESS && outputOwner.address;
  const owner = held ? normalizeSuiAddress(held) : null;
  const exists = change.outputState === GrpcTypes.ChangedObject_OutputObjectState.OBJECT_WRITE;
  return {
    id: normalizeSuiAddress(required(change.objectId, 'object id')),
    consumed: inputVersion === undefined ? null : Number(inputVersion),
    written: exists
      ? {
          version: Number(required(outputVersion, 'object version')),
          digest: required(outputDigest, 'object digest'),
          owner,
        }
      : null,
  };
}
