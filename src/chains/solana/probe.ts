import { randomBytes } from 'node:crypto';
import { base58 } from '@scure/base';
import type { Probe } from '../../core/chain.ts';
import { reasonOf } from '../../core/errors.ts';
import { AFTER_A_LONGER_STOP, explainFailure, type Finding, roughDuration } from '../kit/probe.ts';
import { findLimit } from '../kit/split.ts';
import { listBlocks } from './blocks.ts';
import { readScannedBlock } from './deposits/block.ts';
import { holdingsOf } from './deposits/holdings.ts';
import { readBlock } from './expiry.ts';
import type { Network } from './network.ts';
import * as replies from './replies.ts';
import { MOST_PER_CALL, type Rpc } from './rpc.ts';

const SLOT_SECONDS = 0.4;
const DAY_SLOTS = 216_000;

const unused = (bytes: number): string => base58.encode(randomBytes(bytes));

export function probe({ nodes, settings }: Network): Promise<Probe[]> {
  const token = [...settings.assets.values()].find(({ contract }) => contract !== null);
  return nodes.endpoints.probe({
    accounts: explainFailure('Sluice cannot read a wallet, so nothing is signed', probeAccounts),
    fees: explainFailure('Sluice cannot price a transaction, so nothing is signed', probeFees),
    blocks: explainFailure(
      'Sluice cannot prove an expiry, so that withdrawal is not signed again',
      probeBlocks,
    ),
    history: explainFailure(
      'Sluice cannot see what a wallet paid, so nothing settles',
      probeHistory,
    ),
    deposits: (rpc) => probeDeposits(rpc, token?.contract),
  });
}

async function probeAccounts(rpc: Rpc): Promise<Finding> {
  const addresses = Array.from({ length: MOST_PER_CALL.accounts }, () => unused(32));
  const most = await findLimit(addresses.length, (size) =>
    rpc.call(
      'getMultipleAccounts',
      [addresses.slice(0, size), { encoding: 'base64' }],
      replies.accounts(size),
    ),
  );
  const detail = `Reads ${most} at once`;
  if (most === addresses.length) return { result: 'ok', detail };
  return {
    result: 'warning',
    detail: `${detail}, so Sluice splits its reads and a burst takes more calls`,
  };
}

async function probeFees(rpc: Rpc): Promise<Finding> {
  await rpc.call('getRecentPrioritizationFees', [[]], replies.priorityFees);
  return { result: 'ok', detail: 'Gives recent priority fees' };
}

async function probeBlocks(rpc: Rpc): Promise<Finding> {
  const slot = await recentBlock(rpc);
  await readBlock(rpc, slot);
  const most = await findLimit(MOST_PER_CALL.blocks, (size) => listBlocks(rpc, slot - 1, size));
  const detail = `Serves blocks, and lists ${most} at once`;
  if (most === MOST_PER_CALL.blocks) return { result: 'ok', detail };
  return { result: 'warning', detail: `${detail}, so proving an expiry takes more calls` };
}

async function probeHistory(rpc: Rpc): Promise<Finding> {
  const search = { searchTransactionHistory: true };
  await rpc.call('getSignatureStatuses', [[unused(64)], search], replies.statuses(1));
  await rpc.call('getSignaturesForAddress', [unused(32), { limit: 1 }], replies.signatureList);
  const oldest = await rpc.call('getFirstAvailableBlock', [], replies.slot);
  if (oldest <= 1) return { result: 'ok', detail: 'Keeps every transaction' };
  const slots = (await finalizedOn(rpc)).slot - oldest;
  const detail = `Keeps about ${roughDuration(slots * SLOT_SECONDS)} of transactions`;
  if (slots >= DAY_SLOTS) return { result: 'ok', detail };
  return { result: 'warning', detail: `${detail}. ${AFTER_A_LONGER_STOP}` };
}

/** Only a warning, since a site may take no deposits here. */
async function probeDeposits(rpc: Rpc, mint: string | null | undefined): Promise<Finding> {
  try {
    await readScannedBlock(rpc, await recentBlock(rpc), 'finalized', new Set());
    if (mint) await holdingsOf(rpc, unused(32), mint, 'finalized');
    return { result: 'ok', detail: "Serves blocks' balances, and an address's token accounts" };
  } catch (error) {
    const consequence = 'With this endpoint alone, deposits are not seen or not collected';
    return { result: 'warning', detail: `${reasonOf(error).message}. ${consequence}` };
  }
}

/** Behind a load balancer, the next node may not have finalized the very newest. */
async function recentBlock(rpc: Rpc): Promise<number> {
  const after = (await finalizedOn(rpc)).slot - MOST_PER_CALL.blocks;
  const [slot = after] = await listBlocks(rpc, Math.max(after, 0), 1);
  return slot;
}

function finalizedOn(rpc: Rpc): Promise<replies.Position> {
  return rpc.call('getEpochInfo', [{ commitment: 'finalized' }], replies.epochInfo);
}
