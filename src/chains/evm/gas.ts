import type { Reason } from '../../core/errors.ts';
import type { Nodes } from './nodes.ts';
import { estimateCall, PLAIN_GAS, plainAmong, unusedAddressEstimate } from './plain-transfers.ts';
import { quantity } from './replies.ts';
import { RpcError, unlessAnswered } from './rpc.ts';
import { estimateTokenTransfers } from './token-transfers.ts';
import type { Call } from './transaction.ts';

/** Ample for a common token's transfer. It prices a quote, and a call that cannot be estimated. */
export const TOKEN_GAS = 120_000n;
export const MAX_GAS = 5_000_000n;

/** A balance that is emptied before the transfer lands costs one more storage write. */
const STORAGE_WRITE_GAS = 22_100n;
const FAILS = /revert|invalid (opcode|jump)|out of gas|exceeds allowance|VM (error|exe?c)/i;

/** A gas limit for each call. It is also how a contract recipient is noticed. */
export async function gasLimits(
  nodes: Nodes,
  from: string,
  calls: readonly Call[],
): Promise<(bigint | Reason)[]> {
  const [plain, known] = await Promise.all([
    plainAmong(nodes, from, calls),
    estimateTokenTransfers(nodes, from, calls),
  ]);
  for (const call of plain) known.set(call, PLAIN_GAS);
  const others = calls.filter((call) => !known.has(call));
  const limits = others.length > 0 ? await estimate(nodes, from, others) : [];
  return calls.map((call) => {
    const gas = known.get(call);
    return gas ? withMargin(gas) : (limits.shift() as bigint | Reason);
  });
}

/** The limit for a transfer to a new account, which rollups and EIP-8037 raise above 21,000. */
export async function transferGas(nodes: Nodes, from: string): Promise<bigint> {
  const estimate = await nodes.number(...unusedAddressEstimate(from)).catch(unlessAnswered);
  return withMargin(estimate ?? PLAIN_GAS);
}

async function estimate(
  nodes: Nodes,
  from: string,
  calls: readonly Call[],
): Promise<(bigint | Reason)[]> {
  const estimates = calls.map((call) => estimateCall(from, call));
  let limits: (bigint | Reason)[] | undefined;
  await nodes
    .ask(async (rpc) => {
      limits = (await rpc.batch(estimates)).map(limitFor);
      if (limits.every((limit) => typeof limit !== 'bigint')) throw new RpcError('No estimate');
    })
    .catch((error: unknown) => {
      if (!limits) throw error;
    });
  return limits ?? [];
}

function limitFor(estimate: string | RpcError): bigint | Reason {
  if (!(estimate instanceof RpcError)) return withMargin(quantity(estimate));
  // One node's simulation proves nothing, and waiting on it could last for ever. The chain decides.
  if (fails(estimate)) return TOKEN_GAS;
  return { code: 'gas_estimate_failed', message: estimate.message };
}

export function withMargin(gas: bigint): bigint {
  return gas === PLAIN_GAS ? gas : (gas * 6n) / 5n + STORAGE_WRITE_GAS;
}

/** Whether an estimate was refused because the call itself fails. */
export function fails(refusal: RpcError): boolean {
  return refusal.reverted || FAILS.test(refusal.message);
}
