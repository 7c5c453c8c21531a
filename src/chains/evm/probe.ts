import type { Probe } from '../../core/chain.ts';
import type { Network } from './network.ts';
import { blockCall, requireBlock } from './nodes.ts';
import { TRANSFER_TOPIC } from './receipt.ts';
import { idOf, toQuantity, type WireBlock } from './replies.ts';
import { type Rpc, type RpcCall, unlessAnswered } from './rpc.ts';

type Answer = Pick<Probe, 'result' | 'detail'>;

const NOBODY = `0x${'0'.repeat(40)}`;
const LOG_RANGES = [100, 10, 5, 1];
const BATCH = 20;

/** Asks each endpoint for what payments and deposits will need, in a few dozen calls. */
export function probe({ nodes, settings }: Network): Promise<Probe[]> {
  const token = [...settings.assets.values()].find(({ contract }) => contract)?.contract;
  return nodes.probe({
    finality,
    state,
    batches,
    fees,
    ...(token && { logs: (rpc: Rpc) => logs(rpc, token) }),
    traces,
  });
}

async function finality(rpc: Rpc): Promise<Answer> {
  const [head, finalized] = [await headOn(rpc), await finalizedOn(rpc)];
  if (!finalized) return warning('It names no finalized block, so it cannot work alone');
  if (idOf(finalized).height === 0) {
    return warning(
      'It has finalised no block, so payments stay CONFIRMING until it does. ' +
        'Start anvil with --block-time 1 --slots-in-an-epoch 1',
    );
  }
  const behind = Math.max(0, idOf(head).height - idOf(finalized).height);
  return ok(`The finalized block is ${behind} behind the head`);
}

async function state(rpc: Rpc): Promise<Answer> {
  const { number } = (await finalizedOn(rpc)) ?? (await headOn(rpc));
  if (await answers(rpc, ['eth_getBalance', NOBODY, number])) {
    return ok('It has the state of the finalized block');
  }
  return warning(
    'It has no state at the finalized block. Payments are proved as usual. Balances are compared ' +
      'with the books only once a reading is final, which after each start takes as long as finality',
  );
}

async function batches(rpc: Rpc): Promise<Answer> {
  await rpc.batch(Array.from({ length: BATCH }, (): RpcCall => ['eth_chainId']));
  if (rpc.batchSize >= BATCH) return ok(`It takes batches of ${BATCH} calls`);
  const takes = rpc.batchSize > 1 ? `batches of ${rpc.batchSize}, and not ${BATCH}` : 'no batches';
  return warning(`It takes ${takes}, so bursts take more round trips`);
}

async function fees(rpc: Rpc): Promise<Answer> {
  if (await answers(rpc, ['eth_feeHistory', '0x1', 'latest', [50]])) {
    return ok('It shows what recent blocks paid');
  }
  return warning("It has no fee history, so a payment is first offered at the node's suggestion");
}

async function logs(rpc: Rpc, address: string): Promise<Answer> {
  const { height } = idOf(await headOn(rpc));
  for (const blocks of LOG_RANGES) {
    const fromBlock = toQuantity(Math.max(0, height - blocks + 1));
    // Nothing matches, so only the range can be refused.
    const topics = [TRANSFER_TOPIC, `0x${'f'.repeat(64)}`];
    const filter = { address, topics, fromBlock, toBlock: toQuantity(height) };
    if (!(await answers(rpc, ['eth_getLogs', filter]))) continue;
    if (blocks === LOG_RANGES[0]) return ok(`It lists logs for ${blocks} blocks at a time`);
    return warning(`It lists logs for ${blocks} blocks at a time, so deposits take more calls`);
  }
  return warning('It lists no logs, so token deposits are read from receipts, at many more calls');
}

async function traces(rpc: Rpc): Promise<Answer> {
  const { hash, number } = await headOn(rpc);
  const has =
    (await answers(rpc, ['debug_traceBlockByHash', hash, { tracer: 'callTracer' }])) ||
    (await answers(rpc, ['trace_block', number]));
  if (has) return ok('It traces blocks');
  return warning(
    'It has no traces, so coin that a contract sends to a deposit address is found by the ' +
      'balance: later, and with no sender to screen',
  );
}

async function headOn(rpc: Rpc): Promise<WireBlock> {
  return requireBlock(await rpc.call(...blockCall('latest')));
}

function finalizedOn(rpc: Rpc): Promise<WireBlock | undefined> {
  return rpc
    .call(...blockCall('finalized'))
    .then((answer) => requireBlock(answer))
    .catch(unlessAnswered);
}

async function answers(rpc: Rpc, call: RpcCall): Promise<boolean> {
  return Boolean(await rpc.call(...call).catch(unlessAnswered));
}

function ok(detail: string): Answer {
  return { result: 'ok', detail };
}

function warning(detail: string): Answer {
  return { result: 'warning', detail };
}
