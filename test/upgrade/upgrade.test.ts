import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { formatUnits, parseUnits } from 'viem';
import { describe, expect, onTestFailed, onTestFinished, test } from 'vitest';
import { success, type TestApi, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, type DatabaseKind, spawnGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { settingsOf } from './config.ts';
import { RELEASES, restoreFixture } from './fixture.ts';
import { ASSETS, CREDIT, depositsOf, recordsOf, USERS, withdrawalsOf } from './story.ts';
import type { World } from './world.ts';

const MINUTE_MS = 60_000;
const TIMEOUT_MS = 4 * MINUTE_MS;
/** By its user, whose name says what state the release left it in. */
const DEPOSIT_ENDS = {
  credited: 'CREDITED',
  quarantined: 'CREDITED',
  screening: 'CREDITED',
  confirming: 'CREDITED',
  'refund-screening': 'REFUNDED',
  'refund-sent': 'REFUNDED',
};

describe.each(RELEASES)(
  'data that release %s left in flight',
  { timeout: 2 * TIMEOUT_MS },
  (release) => {
    test.skipIf(!needPostgres('the upgrade on PostgreSQL'))(
      'reads the same on PostgreSQL, and is finished while its transactions are still valid',
      async () => {
        const { world, records, start } = await open(release, 'postgres', 2 * MINUTE_MS);
        const reader = await start('--only', 'api');
        expect(await recordsOf(reader.api)).toMatchObject(records);
        await reader.stop();

        const { api } = await start();
        // What the network never got is sent again as it was stored.
        const lost = records.withdrawals.filter(({ status }) => status === 'PROVIDER_TIMEOUT');
        await finish(world, api);
        for (const { id, attempts } of lost) {
          expect((await api.withdrawal(id)).attempts).toHaveLength(attempts.length);
        }
        await audit(world, api, records.withdrawals);
      },
    );

    test('is finished on the embedded database, after what was never sent has expired', async () => {
      const { world, records, start } = await open(release, 'embedded', 30 * MINUTE_MS);
      const { solana, ton, sui } = world.chains;
      await world.block();
      solana.advance(200);
      ton.ledger.skewSeconds += 30 * 60;
      sui.endEpoch();
      await world.block();

      const { api } = await start();
      await finish(world, api);
      for (const { id, requestId, txHash } of records.withdrawals) {
        if (!/^(solana|ton|sui)-lost/.test(requestId)) continue;
        expect((await api.withdrawal(id)).txHash, requestId).not.toBe(txHash);
      }
      await audit(world, api, records.withdrawals);
    });
  },
);

async function open(release: string, kind: DatabaseKind, downMs: number) {
  const { world, records, sql, embeddedFormat } = await restoreFixture(release, downMs);
  onTestFinished(world.close);
  const { setting: database, remove } = await createDatabase(kind);
  onTestFinished(remove);
  if (kind === 'postgres') await queryOnce(database, sql);
  else {
    // The fixture is SQL. A user's folder opens only while PGlite keeps the format of its files.
    const folder = join(database, 'pgdata');
    expect((await readFile(join(folder, 'PG_VERSION'), 'utf8')).trim()).toBe(embeddedFormat);
    const embedded = await PGlite.create(folder);
    await embedded.exec(sql);
    await embedded.close();
  }

  const log: string[] = [];
  onTestFailed(() => console.error(log.filter((line) => !line.includes('"info"')).slice(-20)));
  const start = async (...flags: string[]) => {
    const gateway = await spawnGateway(settingsOf(world, database), flags, log);
    onTestFinished(gateway.kill);
    return gateway;
  };
  return { world, records, start };
}

/** Does what people still owed, orders one more payment on each chain, and waits for it all. */
async function finish(world: World, api: TestApi) {
  const { fireblocks, bitgo, chains } = world;
  world.run();
  for (const request of fireblocks.workspace.transactions) fireblocks.workspace.approve(request);
  for (const transfer of bitgo.enterprise.transfers) {
    if (transfer.approval?.state === 'pending') await bitgo.resolve(transfer, 'approved');
  }

  const at = (id: string, body: object) => ({ params: { path: { id } }, body });
  const approver = api.as('approver-2');
  const { id, review } = (await withdrawalsOf(api)).find((one) => one.review?.approvals.length);
  const approval = at(id, { reviewId: review.id, note: 'The second' });
  await success(approver.POST('/v1/withdrawals/{id}/approve', approval));
  const quarantined = (await depositsOf(api)).find(({ userId }) => userId === 'quarantined');
  await success(approver.POST('/v1/deposits/{id}/release', at(quarantined.id, { note: 'Clean' })));
  const [freeze] = (await success(api.as('viewer').GET('/v1/freezes'))).data;
  await success(api.as('operator').POST('/v1/freezes/{id}/lift', at(freeze.id, {})));

  for (const [chain, local] of Object.entries(chains)) {
    const destination = { address: local.newAddress() };
    await api.withdraw({ userId: 'alice', chain, asset: local.token, amount: '1', destination });
  }

  const unfinished = async () => [
    ...(await depositsOf(api)).filter(({ userId, status }) => status !== DEPOSIT_ENDS[userId]),
    ...(await withdrawalsOf(api)).filter(({ outcome }) => outcome === 'pending'),
  ];
  await eventually(unfinished, ({ length }) => length === 0, TIMEOUT_MS);
}

/** Each recipient holds exactly what it was owed, and each user was charged exactly that. */
async function audit(world: World, api: TestApi, stored: Withdrawal[]) {
  const all = await withdrawalsOf(api);
  expect(all.map(({ id }) => id)).toEqual(expect.arrayContaining(stored.map(({ id }) => id)));
  const unpaid = all.filter(({ outcome }) => outcome !== 'paid');
  expect(unpaid).toMatchObject([{ requestId: 'ethereum-drop-token', status: 'DROPPED' }]);
  const count = (list: Withdrawal[], wanted: string) => list.filter(({ kind }) => kind === wanted);
  expect(count(all, 'top_up')).toHaveLength(count(stored, 'top_up').length);
  expect(count(all, 'sweep')).toHaveLength(count(stored, 'sweep').length);
  expect(count(all, 'refund')).toHaveLength(2);

  for (const { requestId, kind, chain, asset, amount, destination, outcome } of all) {
    const balanceOf = (address: string) => world.chains[chain].balanceOf(address, asset);
    const units = outcome === 'paid' ? world.units(chain, asset, amount) : 0n;
    if (kind === 'sweep' && asset === 'TON') {
      // The jetton's sweep forwards a nanoton to the same address, which then pays rent.
      expect(Math.abs(Number((await balanceOf(destination.address)) - units))).toBeLessThan(1000);
    } else if (kind !== 'top_up') {
      expect(await balanceOf(destination.address), requestId).toBe(units);
    } else {
      // Its recipient pays others meanwhile. Its source made this one payment, and paid a small fee.
      const spent =
        world.units(chain, asset, '10') -
        (await balanceOf(world.wallets['solana:reserve'].address));
      expect(spent - units).toBeGreaterThan(0n);
      expect(spent - units).toBeLessThan(world.units(chain, asset, '0.001'));
    }
  }

  for (const userId of USERS) {
    for (const asset of ASSETS) {
      const left = all
        .filter((one) => one.userId === userId && one.asset === asset && one.outcome === 'paid')
        .reduce((rest, { amount }) => rest - parseUnits(amount, 18), parseUnits(CREDIT, 18));
      expect(await api.balance(userId, asset)).toEqual({
        available: formatUnits(left, 18),
        held: '0',
      });
    }
  }
  const deposits = await depositsOf(api);
  expect(deposits.map(({ userId }) => userId).sort()).toEqual(Object.keys(DEPOSIT_ENDS).sort());
  for (const { userId, status, amount } of deposits) {
    const available = status === 'CREDITED' ? amount : '0';
    expect(await api.balance(userId, 'USDC')).toEqual({ available, held: '0' });
  }

  // A caller that repeats an old request gets the old withdrawal.
  const { id, requestId, userId, chain, asset, amount, destination } = count(stored, 'user')[0];
  const again = {
    requestId,
    userId,
    chain,
    asset,
    amount,
    destination: { address: destination.address },
  };
  expect(await api.withdraw(again)).toMatchObject({ id });

  expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
  expect(await api.events({ type: 'reconciliation.finding' })).toEqual([]);
}
