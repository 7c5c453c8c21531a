import { setTimeout as sleep } from 'node:timers/promises';
import { privateKeyToAddress } from 'viem/accounts';
import { success } from '../test/support/api.ts';
import { eventually } from '../test/support/eventually.ts';
import { CONNECTIONS, newDatabase, type Site, startSite, USERS } from './site.ts';
import { cpuMsOf, cpuMsOfProgram, inParallel, scoped } from './tools.ts';
import { newRecipients, race, startTrack } from './track.ts';

const WINDOW = 16;
const ROUNDS = 30;
/** One whole `reconcileInterval`, so that every lane reconciles about once. */
const IDLE_MS = 60_000;

/** Transfers a second through the healthy lanes, when the window is what holds each back. */
export function windowedRate(healthy: number, stuck = 0) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, healthy + stuck);
    const jammed = track.keys.slice(healthy).map(privateKeyToAddress);
    const setNonces = (nonce: string) =>
      Promise.all(jammed.map((address) => track.anvil.call('anvil_setNonce', address, nonce)));
    await setNonces('0x5');
    const chain = { ...track.config, window: WINDOW, stuckAfter: '5s' };
    const site = await startSite(defer, await newDatabase(defer, 'postgres'), chain, 'ETH');
    await allReconciled(site);
    // What they send now waits behind nonces that will never come.
    await setNonces('0x0');

    const landing = healthy * WINDOW * ROUNDS;
    const recipients = newRecipients(landing + stuck * WINDOW);
    return race(track, landing, () =>
      inParallel(recipients.length, CONNECTIONS, (index) =>
        site.withdraw(recipients[index], index % USERS),
      ),
    );
  });
}

/** The percentage of one core that lanes with nothing to do cost. */
export function idleCost(lanes: number) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, lanes);
    const site = await startSite(defer, await newDatabase(defer, 'postgres'), track.config, 'ETH');
    await allReconciled(site);
    await sleep(IDLE_MS * 0.75);
    const [gateway, postgres] = [cpuMsOf(site.pid), cpuMsOfProgram('postgres')];
    await sleep(IDLE_MS);
    return {
      gatewayPercent: ((cpuMsOf(site.pid) - gateway) * 100) / IDLE_MS,
      postgresPercent: ((cpuMsOfProgram('postgres') - postgres) * 100) / IDLE_MS,
    };
  });
}

export async function allReconciled({ api }: Site) {
  const params = { query: { limit: 1000 } };
  const { data } = await eventually(
    () => success(api.as('viewer').GET('/v1/lanes', { params })),
    (page) => page.data.every(({ balances }) => balances.length > 0),
  );
  return data;
}
