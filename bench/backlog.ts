import { success } from '../test/support/api.ts';
import { allReconciled } from './lanes.ts';
import { WALLETS } from './marks.ts';
import { newDatabase, startSite, USERS } from './site.ts';
import { cpuMsOf, cpuMsOfProgram, inParallel, peakMbOf, scoped } from './tools.ts';
import { newRecipients, race, startTrack } from './track.ts';

const BATCH = 1000;
const MEASURED = 10_000;

/** Queues withdrawals behind paused lanes, resumes them, and measures the first ten thousand. */
export function backlogRun(waiting: number) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, WALLETS);
    const site = await startSite(defer, await newDatabase(defer, 'postgres'), track.config, 'ETH');
    const lanes = await allReconciled(site);
    const switchAll = (action: 'pause' | 'resume') =>
      Promise.all(lanes.map(({ id }) => site.call('operator', `/v1/lanes/${id}/${action}`, {})));

    await switchAll('pause');
    await inParallel(waiting / BATCH, 2, () => {
      const items = newRecipients(BATCH).map((to, index) => site.orderOf(to, index % USERS));
      return site.call('service', '/v1/withdrawals/batch', { items });
    });
    const { data } = await success(site.api.as('viewer').GET('/v1/chains'));
    if (data[0]?.queueDepth !== waiting) throw new Error('Not all of the backlog was accepted');

    const cpuMs = () => cpuMsOf(site.pid) + cpuMsOfProgram('postgres');
    const before = cpuMs();
    const rate = await race(track, MEASURED, () => switchAll('resume'));
    const spentUs = (cpuMs() - before) * 1000;
    // With more behind them the lanes have run on, and that work is counted too.
    const { data: after } = await success(site.api.as('viewer').GET('/v1/lanes'));
    const sent = after.reduce((total, lane) => total + Number(lane.nextReservedNonce), 0);
    return { rate, cpuUsEach: spentUs / sent, peakMb: peakMbOf(site.pid) };
  });
}
