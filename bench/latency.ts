import { setTimeout as sleep } from 'node:timers/promises';
import { type Hex, parseTransaction } from 'viem';
import { Transport } from '../src/chains/evm/transport.ts';
import { jsonReply, serveWithFaults } from '../src/sandbox/faults.ts';
import type { DatabaseKind } from '../test/support/gateway.ts';
import { WALLETS } from './marks.ts';
import { newDatabase, startSite, USERS } from './site.ts';
import { percentile, scoped } from './tools.ts';
import { expectPaidOnce, newRecipients, startTrack } from './track.ts';

const PER_SECOND = 150;
const SECONDS = 10;

/** Passes JSON-RPC through, counting calls and noting when each transaction arrives. */
async function startCounter(upstream: string) {
  const transport = new Transport(upstream, Date);
  const seen = { calls: 0, sends: [] as { payload: Hex; at: number }[] };
  const endpoint = await serveWithFaults({
    kindOf: () => 'read',
    async answer({ body }) {
      const message = JSON.parse(body.toString());
      for (const { method, params } of [message].flat()) {
        seen.calls += 1;
        if (method !== 'eth_sendRawTransaction') continue;
        seen.sends.push({ payload: params[0], at: performance.now() });
      }
      return jsonReply((await transport.post(message, 60_000)).body);
    },
  });
  return { ...endpoint, seen };
}

/** Requests leave on a timetable, whether or not earlier ones have been answered. */
export function steadyRun(kind: DatabaseKind) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, WALLETS);
    const { url, seen, close } = await startCounter(track.anvil.url);
    defer(close);
    const chain = { ...track.config, rpc: [url] };
    const site = await startSite(defer, await newDatabase(defer, kind), chain, 'ETH');
    const recipients = newRecipients(PER_SECOND * SECONDS);

    seen.calls = 0;
    const timed = recipients.map(async (recipient, index) => {
      await sleep((index * 1000) / PER_SECOND);
      const sentAt = performance.now();
      await site.withdraw(recipient, index % USERS);
      return { recipient, sentAt, acceptedAt: performance.now() };
    });
    const requests = await Promise.all(timed);
    await site.api.drained();
    const callsEach = seen.calls / recipients.length;
    await expectPaidOnce(track, recipients, 'ETH');

    const arrivals = new Map(
      seen.sends.toReversed().map(({ payload, at }) => [parseTransaction(payload).to, at]),
    );
    const toAccept = requests.map(({ sentAt, acceptedAt }) => acceptedAt - sentAt);
    const toNode = requests.map(({ recipient, acceptedAt }) =>
      Math.max(0, Number(arrivals.get(recipient)) - acceptedAt),
    );
    return {
      acceptP50Ms: percentile(toAccept, 50),
      acceptP99Ms: percentile(toAccept, 99),
      toNodeP50Ms: percentile(toNode, 50),
      callsEach,
    };
  });
}
