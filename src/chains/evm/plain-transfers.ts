import { randomBytes } from 'node:crypto';
import type { Nodes } from './nodes.ts';
import { toQuantity } from './replies.ts';
import { type RpcCall, unlessAnswered } from './rpc.ts';
import type { Call } from './transaction.ts';

export const PLAIN_GAS = 21_000n;

/** Fewer are no dearer to estimate one by one. */
const FEWEST = 3;
/** A precompile has no code, yet takes gas. Chains put theirs at addresses that are mostly zeros. */
const PRECOMPILE = /0{16}/;

const OPCODES = {
  ISZERO: '15',
  EXTCODESIZE: '3b',
  MSTORE8: '53',
  PUSH2: '61',
  PUSH20: '73',
  RETURN: 'f3',
};

/**
 * The calls that certainly take `PLAIN_GAS`, from two questions however many there are: which
 * recipients have no code, and whether this chain charges just that to pay an unused address.
 */
export async function plainAmong(
  nodes: Nodes,
  from: string,
  calls: readonly Call[],
): Promise<Set<Call>> {
  const transfers = calls.filter(({ to, data }) => data === '0x' && !PRECOMPILE.test(to));
  if (transfers.length < FEWEST) return new Set();

  const program = codeFinder(transfers.map(({ to }) => to));
  const questions: RpcCall[] = [
    ['eth_call', { data: `0x${program}` }, 'latest'],
    unusedAddressEstimate(from),
  ];
  const [flags, gas] = (await nodes.ask((rpc) => rpc.batch(questions)).catch(unlessAnswered)) ?? [];
  const understood = typeof flags === 'string' && flags.length === 2 + 2 * transfers.length;
  if (!understood || gas !== toQuantity(PLAIN_GAS)) return new Set();
  return new Set(transfers.filter((_, index) => flags.startsWith('01', 2 + 2 * index)));
}

export function estimateCall(from: string, { to, value, data }: Call): RpcCall {
  return ['eth_estimateGas', { from, to, value: toQuantity(value), data }, 'latest'];
}

export function unusedAddress(): `0x${string}` {
  return `0x${randomBytes(20).toString('hex')}`;
}

/** What a transfer costs on this chain, with the account that it may have to create. */
export function unusedAddressEstimate(from: string): RpcCall {
  return estimateCall(from, { to: unusedAddress(), value: 1n, data: '0x' });
}

/** A constructor that returns a byte for each address: 1 if it has no code. It is never deployed. */
function codeFinder(addresses: readonly string[]): string {
  const { ISZERO, EXTCODESIZE, MSTORE8, PUSH2, PUSH20, RETURN } = OPCODES;
  const push = (number: number): string => PUSH2 + number.toString(16).padStart(4, '0');
  const looks = addresses.map(
    (address, index) => PUSH20 + address.slice(2) + EXTCODESIZE + ISZERO + push(index) + MSTORE8,
  );
  return looks.join('') + push(addresses.length) + push(0) + RETURN;
}
