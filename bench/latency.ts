import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { type Hex, parseTransaction } from 'viem';
import { httpRequest } from '../src/chains/kit/http.ts';
import { serveWithFaults } from '../src/sandbox/faults.ts';
import { startDatabaseProxy } from '../test/support/database-proxy.ts';
import type { DatabaseKind } from '../test/support/gateway.ts';
import { allReconciled } from './lanes.ts';
import { WALLETS } from './marks.ts';
import { newDatabase, startSite, USERS } from './site.ts';
import { cpuMsOf, percentile, scoped } from './tools.ts';
import { expectPaidOnce, newRecipients, startTrack } from './track.ts';

const SECONDS = 10;
const BARE_COMMITS = 200;

interface Conditions {
  perSecond: number;
  /** Added to each round trip to PostgreSQL. */
  delayMs?: number;
}

/** Passes JSON-RPC through, counting calls and noting when each transaction arrives. */
async function startCounter(upstream: string) {
  const target = { url: new URL(upstream), headers: { 'content-type': 'application/json' } };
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
      const reply = await httpRequest({
        ...target,
        body: JSON.stringify(message),
        timeoutMs: 60_000,
      });
      return { status: 200, headers: target.headers, body: reply.body };
    },
  });
  return { ...endpoint, seen };
}

/** The median time of one insert with its commit, which no acceptance can beat. */
async function bareCommitMs(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query('create table bare_commits (ordinal integer)');
  const times: number[] = [];
  for (let ordinal = 0; ordinal < BARE_COMMITS; ordinal++) {
    const startedAt = performance.now();
    await client.query(`insert into bare_commits values (${ordinal})`);
    times.push(performance.now() - startedAt);
  }
  await client.end();
  return percentile(times, 50);
}

/**
 * Requests leave on a timetable, whether or not earlier ones have been answered. The first ten
 * seconds, while V8 compiles, are reported apart from the next ten.
 */
export function steadyRun(kind: DatabaseKind, { perSecond, delayMs }: Conditions) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, WALLETS);
    const { url, seen, close } = await startCounter(track.anvil.url);
    defer(close);
    const chain = { ...track.config, rpc: [url] };
    const direct = await newDatabase(defer, kind);
    const proxy = delayMs ? await startDatabaseProxy(direct, delayMs) : undefined;
    if (proxy) defer(proxy.close);
    const database = proxy?.url ?? direct;
    const site = await startSite(defer, database, chain, 'ETH');
    await allReconciled(site);

    const measure = async () => {
      const recipients = newRecipients(perSecond * SECONDS);
      Object.assign(seen, { calls: 0, sends: [] });
      proxy?.trips.splice(0);
      const cpuBefore = cpuMsOf(site.pid);
      const timed = recipients.map(async (recipient, index) => {
        await sleep((index * 1000) / perSecond);
        const sentAt = performance.now();
        await site.withdraw(recipient, index % USERS);
        return { recipient, sentAt, acceptedAt: performance.now() };
      });
      const requests = await Promise.all(timed);
      const trips = proxy && { roundTripsEach: proxy.trips.length / recipients.length };
      await site.api.drained();
      const callsEach = seen.calls / recipients.length;
      const gatewayUs = ((cpuMsOf(site.pid) - cpuBefore) * 1000) / recipients.length;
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
        gatewayUs,
        ...trips,
      };
    };
    const [cold, warm] = [await measure(), await measure()];
    const bare = kind === 'postgres' && { bareCommitMs: await bareCommitMs(database) };
    return { cold, warm: { ...warm, ...bare } };
  });
}
