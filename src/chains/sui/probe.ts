import { randomBytes } from 'node:crypto';
import type { Probe } from '../../core/chain.ts';
import { AFTER_A_LONGER_STOP, explainFailure, type Finding, roughDuration } from '../kit/probe.ts';
import { SUI } from './address.ts';
import type { Nodes } from './nodes.ts';
import { BATCH, type Rpc } from './rpc.ts';

const CHECKPOINT_SECONDS = 0.25;
const DAY_SECONDS = 86_400;

const unusedId = (): string => `0x${randomBytes(32).toString('hex')}`;

export function probe(nodes: Nodes): Promise<Probe[]> {
  return nodes.endpoints.probe({
    state: explainFailure("Sluice cannot read a wallet's coins, so nothing is signed", probeState),
    batches: explainFailure(
      'Sluice cannot look a transaction up, so nothing settles',
      probeBatches,
    ),
    index: explainFailure(
      "Sluice cannot list a wallet's transactions, so no lane opens",
      probeIndex,
    ),
    simulation: explainFailure(
      "Sluice cannot check a token's deny list, so it signs only SUI",
      probeSimulation,
    ),
    history: probeHistory,
    checkpoints: probeCheckpoints,
  });
}

async function probeState(rpc: Rpc): Promise<Finding> {
  const owner = unusedId();
  await Promise.all([rpc.coins(owner, SUI), rpc.balance(owner, SUI), rpc.terms()]);
  return { result: 'ok', detail: 'Gives coins, balances and the gas price' };
}

async function probeBatches(rpc: Rpc): Promise<Finding> {
  await rpc.versions(Array.from({ length: BATCH }, unusedId));
  const detail = `Sluice looks up ${rpc.batchLimit.size} at once`;
  if (rpc.batchLimit.size === BATCH) return { result: 'ok', detail };
  return {
    result: 'warning',
    detail: `Refuses ${BATCH}, so ${detail} and a burst takes more calls`,
  };
}

async function probeIndex(rpc: Rpc): Promise<Finding> {
  await rpc.listTransactions({ of: { address: unusedId() }, from: (await rpc.info()).height });
  return { result: 'ok', detail: "Lists an address's transactions" };
}

/** A node that declines an empty transaction has the call. */
async function probeSimulation(rpc: Rpc): Promise<Finding> {
  await rpc.simulate(new Uint8Array());
  return { result: 'ok', detail: 'Simulates transactions' };
}

async function probeHistory(rpc: Rpc): Promise<Finding> {
  const { height, oldest } = await rpc.info();
  if (oldest === 0) return { result: 'ok', detail: 'Keeps every transaction' };
  const seconds = (height - oldest) * CHECKPOINT_SECONDS;
  const detail = `Keeps about ${roughDuration(seconds)} of transactions`;
  if (seconds >= DAY_SECONDS) return { result: 'ok', detail };
  return { result: 'warning', detail: `${detail}. ${AFTER_A_LONGER_STOP}` };
}

async function probeCheckpoints(rpc: Rpc): Promise<Finding> {
  if (await rpc.checkpoints((await rpc.info()).height, 1))
    return { result: 'ok', detail: 'Lists checkpoints' };
  return { result: 'warning', detail: 'Lists no checkpoints, so Sluice cannot watch for deposits' };
}
