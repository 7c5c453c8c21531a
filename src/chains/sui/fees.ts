import type { GrpcTypes } from '@mysten/sui/grpc';
import { SUI } from './address.ts';
import { required } from './grpc-web.ts';

/** Moving coins takes the minimum of 1,000. What is not used is not charged. */
const COMPUTATION_UNITS = 2500n;
const SUI_COIN_BYTES = 130;
const STORAGE_MARGIN_PERCENT = 120n;

/** What holds throughout one epoch. */
export interface Terms {
  epoch: number;
  gasPrice: bigint;
  /** In MIST. */
  bytePrice: bigint;
  /** Whether, of two transactions on one coin, one wins. If not, both may be locked out. */
  conflictsResolve: boolean;
}

export function parseTerms(epoch: GrpcTypes.Epoch): Terms {
  const config = required(epoch.protocolConfig, 'protocol config');
  // Nodes are moving these settings from two older maps into `configs`.
  const setting = (name: string): string | undefined => {
    const kind = config.configs[name]?.kind;
    if (kind?.oneofKind === 'stringValue') return kind.stringValue;
    if (kind?.oneofKind === 'numberValue') return String(kind.numberValue);
    if (kind?.oneofKind === 'boolValue') return String(kind.boolValue);
    return config.attributes[name] ?? config.featureFlags[name]?.toString();
  };
  const number = (name: string) => BigInt(required(setting(name), name));
  return {
    epoch: Number(required(epoch.epoch, 'epoch')),
    gasPrice: required(epoch.referenceGasPrice, 'reference gas price'),
    bytePrice: number('storage_gas_price') * number('obj_data_cost_refundable'),
    conflictsResolve: setting('disable_preconsensus_locking') === 'true',
  };
}

/**
 * The gas budget of a transaction that makes `created` new coins of `type`. It is worked out and
 * not simulated, since a node cannot simulate on versions that it has not caught up with.
 */
export function budgetFor(terms: Terms, type: string, created: number): bigint {
  // A token's coin also stores its type, whose address is half as long as its hex.
  const coinBytes = SUI_COIN_BYTES + (type === SUI ? 0 : type.length - 32);
  const bytes = SUI_COIN_BYTES + coinBytes * (created + (type === SUI ? 0 : 1));
  const storage = (BigInt(bytes) * terms.bytePrice * STORAGE_MARGIN_PERCENT) / 100n;
  return COMPUTATION_UNITS * terms.gasPrice + storage;
}

/** What stays at the deposit address is a coin of its own, even where it is SUI. */
export function collectionBudget(terms: Terms, type: string): bigint {
  return budgetFor(terms, type, type === SUI ? 2 : 1);
}
