import type { DatabaseKind } from '../test/support/gateway.ts';
import { WALLETS } from './marks.ts';
import { CONNECTIONS, newDatabase, type Site, startSite, USERS } from './site.ts';
import { cpuMsOf, cpuMsOfProgram, inParallel, peakMbOf, scoped } from './tools.ts';
import {
  type Asset,
  expectPaidOnce,
  newRecipients,
  prepareForBatches,
  race,
  startTrack,
  type Track,
} from './track.ts';

const DRAIN_MS = 300_000;
const PAGES_AT_ONCE = 2;

interface Load {
  count: number;
  asset?: Asset;
  users?: number;
  /** So many to a request, through the batch route. By default each has a request of its own. */
  perRequest?: number;
}

/** Microseconds of processor time for each withdrawal, by program, from the start until settled. */
export async function costOf<Result>(site: Site, count: number, work: () => Promise<Result>) {
  const read = () => {
    const { user, system } = process.cpuUsage();
    const others = { postgres: cpuMsOfProgram('postgres'), node: cpuMsOfProgram('anvil') };
    return { gateway: cpuMsOf(site.pid), ...others, client: (user + system) / 1000 };
  };
  const before = read();
  const result = await work();
  await site.api.drained(DRAIN_MS);
  const after = read();
  const each = (part: keyof typeof after) => ((after[part] - before[part]) * 1000) / count;
  const cpu = {
    gatewayUs: each('gateway'),
    postgresUs: each('postgres'),
    nodeUs: each('node'),
    clientUs: each('client'),
  };
  return { result, cpu };
}

/** As fast as the gateway answers. */
export async function flatOut(track: Track, site: Site, load: Load) {
  const { count, asset = 'ETH', users = USERS, perRequest } = load;
  const recipients = newRecipients(count);
  const sendPage = (size: number) => (page: number) => {
    const own = recipients.slice(page * size, (page + 1) * size);
    const items = own.map((to, index) => site.orderOf(to, (page * size + index) % users));
    return site.call('service', '/v1/withdrawals/batch', { items });
  };
  const send = () =>
    perRequest
      ? inParallel(Math.ceil(count / perRequest), PAGES_AT_ONCE, sendPage(perRequest))
      : inParallel(count, CONNECTIONS, (index) => site.withdraw(recipients[index], index % users));
  const { result: rate, cpu } = await costOf(site, count, () => race(track, count, send, asset));
  await expectPaidOnce(track, recipients, asset);
  return { rate, ...cpu, peakMb: peakMbOf(site.pid) };
}

export function gatewayRun(kind: DatabaseKind, load: Load, wallets = WALLETS, settings = {}) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, wallets);
    if ('batch' in settings) await prepareForBatches(track);
    const chain = { ...track.config, ...settings };
    const site = await startSite(defer, await newDatabase(defer, kind), chain, load.asset ?? 'ETH');
    return flatOut(track, site, load);
  });
}
