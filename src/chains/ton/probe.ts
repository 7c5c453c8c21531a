import { Address } from '@ton/core';
import type { Probe } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import { AFTER_A_LONGER_STOP, explainFailure, type Finding, roughDuration } from '../kit/probe.ts';
import type { Nodes } from './nodes.ts';
import { masterchainBlock, shardsAt } from './queries.ts';
import * as replies from './replies.ts';
import { notFound, type Rpc } from './rpc.ts';

/** An account that nobody has, since an empty answer shows that the call works. */
const NOBODY = new Address(0, Buffer.alloc(32, 0x51)).toString();
/** A batch's block is searched for among the newest few. */
const RECENT_BLOCKS = 16;
/** Toncenter tells an archival liteserver by one of the first blocks too. */
const FIRST_BLOCK = 3;
const DAY_SECONDS = 86_400;
/** Finds the oldest block to within a millionth of the chain. */
const SEARCH_STEPS = 20;

export function probe(nodes: Nodes): Promise<Probe[]> {
  return nodes.endpoints.probe({
    state: explainFailure(
      'Sluice cannot read a balance at a known block, so no lane opens',
      probeState,
    ),
    history: explainFailure('Sluice cannot follow a payment, so nothing settles', probeHistory),
    shards: probeShards,
  });
}

async function probeState(rpc: Rpc): Promise<Finding> {
  const newest = await heightOn(rpc);
  const hasState = async (seqno: number): Promise<boolean> => {
    const params = { address: NOBODY, seqno };
    const state = await rpc
      .call('getAddressInformation', params, replies.accountState)
      .catch(notFound);
    return state?.block_id.seqno === seqno;
  };
  if (await hasState(newest - RECENT_BLOCKS))
    return { result: 'ok', detail: 'Reads accounts at recent blocks' };
  if (!(await hasState(await heightOn(rpc)))) {
    throw new BackendError('endpoint_unavailable', 'It does not read an account at a given block');
  }
  return {
    result: 'warning',
    detail: `Keeps state for under ${RECENT_BLOCKS} blocks, so a payment may be booked at a later block than its own`,
  };
}

async function probeHistory(rpc: Rpc): Promise<Finding> {
  await rpc.call('getTransactions', { address: NOBODY, limit: 1 }, replies.transactions);
  const timeOf = async (seqno: number) =>
    (await rpc.call('getBlockHeader', masterchainBlock(seqno), replies.blockHeader)).gen_utime;
  let kept = (await heightOn(rpc)) - 1;
  const now = await timeOf(kept);
  if (await timeOf(FIRST_BLOCK).catch(notFound)) return { result: 'ok', detail: 'Is archival' };

  let [pruned, since] = [FIRST_BLOCK, now];
  for (let step = 0; step < SEARCH_STEPS && kept - pruned > 1; step += 1) {
    const middle = Math.floor((pruned + kept) / 2);
    const time = await timeOf(middle).catch(notFound);
    if (time === undefined) pruned = middle;
    else [kept, since] = [middle, time];
  }
  const detail = `Is not archival, and keeps about ${roughDuration(now - since)} of transactions`;
  if (now - since >= DAY_SECONDS) return { result: 'ok', detail };
  return { result: 'warning', detail: `${detail}. ${AFTER_A_LONGER_STOP}` };
}

async function probeShards(rpc: Rpc): Promise<Finding> {
  const listed = await shardsAt((await heightOn(rpc)) - 1, rpc.call.bind(rpc)).catch(notFound);
  if (listed) return { result: 'ok', detail: "Lists a block's shards" };
  return {
    result: 'warning',
    detail:
      'Lists no shards, so Sluice can neither prove that a message expired nor watch for deposits',
  };
}

async function heightOn(rpc: Rpc): Promise<number> {
  return (await rpc.call('getMasterchainInfo', {}, replies.masterchainInfo)).last.seqno;
}
