import { encodeFunctionData, type Hex, prepareEncodeFunctionData } from 'viem';
import { intentOf, transferCall } from './calls.ts';
import { GasMeter } from './contracts/gas-meter.generated.ts';
import { gasUsedIn } from './contracts/items.ts';
import type { Nodes } from './nodes.ts';
import { estimateCall, unusedAddress } from './plain-transfers.ts';
import { quantity } from './replies.ts';
import { orThrow, type Rpc, RpcError, unlessAnswered } from './rpc.ts';
import type { Call } from './transaction.ts';

/** Fewer are hardly dearer to estimate one by one. */
const FEWEST = 4;
/** So many fit under the gas that nodes allow one call. */
const MOST = 200;
const OVERRIDES = 'state overrides';

const measure = prepareEncodeFunctionData({ abi: GasMeter.abi, functionName: 'measure' });

interface TokenTransfer {
  call: Call;
  to: Hex;
  units: bigint;
}

/**
 * Estimates for the token transfers among `calls`, from two questions for each token: the node's
 * estimate for paying an unused address, and how much more or less gas each transfer uses than that
 * one. Those that fail are left out, and all are where no node can override an account's code.
 */
export async function estimateTokenTransfers(
  nodes: Nodes,
  from: string,
  calls: readonly Call[],
): Promise<Map<Call, bigint>> {
  const byToken = new Map<string, TokenTransfer[]>();
  for (const call of calls) {
    const { contract, to, units = 0n } = intentOf(call) ?? {};
    if (!contract) continue;
    const transfers = byToken.get(contract) ?? [];
    byToken.set(contract, transfers);
    transfers.push({ call, to: to as Hex, units });
  }

  const estimates = new Map<Call, bigint>();
  for (const [token, transfers] of byToken) {
    while (transfers.length >= FEWEST) {
      const some = transfers.splice(0, MOST);
      const found = await nodes
        .ask((rpc) => estimateTogether(rpc, from, token, some))
        .catch(unlessAnswered);
      for (const [call, gas] of found ?? []) estimates.set(call, gas);
    }
  }
  return estimates;
}

async function estimateTogether(
  rpc: Rpc,
  from: string,
  token: string,
  transfers: readonly TokenTransfer[],
): Promise<[Call, bigint][]> {
  if (rpc.lacks(OVERRIDES)) throw new RpcError('The node overrides no code');
  const model = { to: unusedAddress(), units: transfers[0]?.units ?? 1n };
  const data = encodeFunctionData({ ...measure, args: [token as Hex, [model, ...transfers]] });
  const [measured = '0x', estimate = '0x'] = await rpc.batch([
    ['eth_call', { from, to: from, data }, 'latest', { [from]: { code: GasMeter.code } }],
    // It includes what no code can measure, such as a rollup's data fee.
    estimateCall(from, transferCall(token, model.to, model.units)),
  ]);
  const gasUsed = typeof measured === 'string' && gasUsedIn(measured, 1 + transfers.length);
  if (!gasUsed) {
    rpc.noteMissing(OVERRIDES);
    throw new RpcError('The node overrides no code');
  }

  const [modelUsed = 0n, ...used] = gasUsed;
  const overhead = quantity(orThrow(estimate)) - modelUsed;
  if (modelUsed === 0n || overhead <= 0n) return [];
  return transfers.flatMap(({ call }, index): [Call, bigint][] =>
    used[index] ? [[call, overhead + used[index]]] : [],
  );
}
