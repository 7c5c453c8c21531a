// What a node sends. Numbers are hex text, and hashes and addresses are lower case.
import { EndpointFailure } from '../kit/failure.ts';

export interface WireBlock<Transaction = string> {
  number: string;
  hash: string;
  parentHash: string;
  timestamp: string;
  logsBloom?: string | null;
  baseFeePerGas?: string | null;
  transactions: Transaction[];
}

export interface WireTransaction {
  hash: string;
  from: string;
  to: string | null;
  nonce: string;
  value: string;
  input: string;
  gas: string;
  gasPrice?: string;
  type?: string;
}

export interface WireLog {
  address: string;
  topics: string[];
  data: string;
  blockHash: string;
  transactionHash: string;
}

export interface WireReceipt {
  transactionHash: string;
  blockNumber: string;
  blockHash: string;
  from: string;
  to: string | null;
  status: string;
  gasUsed: string;
  effectiveGasPrice: string;
  logs: WireLog[];
  l1Fee?: string | null;
  operatorFeeScalar?: string | null;
  operatorFeeConstant?: string | null;
  daFootprintGasScalar?: string | null;
}

export interface WireFeeHistory {
  gasUsedRatio?: number[];
  /** For each block, the tip at each percentile that was asked for. */
  reward?: string[][] | null;
}

export interface BlockId {
  height: number;
  hash: string;
}

export function toQuantity(value: bigint | number): string {
  return `0x${value.toString(16)}`;
}

export function quantity(value: unknown): bigint {
  if (typeof value === 'string' && /^0x[0-9a-f]+$/i.test(value)) return BigInt(value);
  throw new EndpointFailure('The answer was not the number that was asked for');
}

export function idOf(block: Pick<WireBlock, 'number' | 'hash'>): BlockId {
  return { height: Number(quantity(block.number)), hash: block.hash };
}
