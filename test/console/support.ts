import { expect, test } from 'vitest';
import { fund } from '../../src/cli/dev/world.ts';
import { depositsAt, payIn } from '../deposits/scene.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { go, region, search, see } from './browser.ts';
import type { Site } from './site.ts';

/** What support does: find things, and explain one user's money. */
export function testSupport(siteOf: () => Site): void {
  test('finds withdrawals and deposits by any spelling of an address or a hash', async () => {
    const site = siteOf();
    const { id, requestId, destination } = await site.withdraw('12');
    const hex = (await site.api.ended(id)).txHash?.slice(2) as string;
    const deposit = await site.quarantine('13');
    const page = await site.open('viewer');
    const found = (list: string) => region(page, list).locator('tbody tr').allInnerTexts();

    const address = destination.address.slice(2);
    const base64 = Buffer.from(hex, 'hex').toString('base64');
    for (const text of [hex, `0X${hex.toUpperCase()}`, base64, address.toLowerCase()]) {
      await search(page, text);
      expect(await found('Withdrawals'), text).toEqual([expect.stringContaining(requestId)]);
      expect(await found('Deposits')).toEqual([]);
    }
    for (const text of [deposit.id, deposit.txHash.slice(2), deposit.to.toLowerCase()]) {
      await search(page, text);
      expect(await found('Deposits'), text).toEqual([expect.stringContaining('13 USDC')]);
    }
    const params = { query: { address: `0x${address.toUpperCase()}` } };
    const { data } = await success(site.api.as('viewer').GET('/v1/withdrawals', { params }));
    expect(data.map((one) => one.id)).toEqual([id]);

    await search(page, requestId);
    await page.getByLabel('Last day').fill('2021-01-01');
    await see(page, 'No withdrawal matches');
    await page.getByLabel('Last day').fill(data[0]?.createdAt.slice(0, 10) as string);
    await page.getByRole('link', { name: requestId }).waitFor();
  });

  test("shows a user's balances, holds, limits, addresses and history", async () => {
    const site = siteOf();
    const userId = 'a/b?c#d';
    await site.api.ended((await site.withdraw('14', { userId })).id);
    await site.freeze({ userId });
    await site.withdraw('15', { userId, requestId: 'held-back' });
    await site.api.credit(userId, 'USDC', '1000.5');
    const body = { chain: 'ethereum', userId };
    const { address } = await success(
      site.api.as('ledger').POST('/v1/deposit-addresses', { body }),
    );
    await fund(site.evm, site.blockedSender.address);
    const { txHash } = await payIn(site.evm, site.blockedSender, { to: address, amount: '16' });
    await depositsAt(site.api).found(txHash, 'QUARANTINED');

    const page = await site.open('viewer');
    await search(page, userId);
    await region(page, 'User').getByRole('link').click();
    const rows = async (card: string) => {
      const all = region(page, card).locator('tbody tr');
      await all.first().waitFor();
      return (await all.allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());
    };
    expect(await rows('Balances')).toEqual(['USDC 1,000.5 15']);
    expect(await rows('Limits')).toEqual(['USDC 100,000 900,000 29']);
    expect(await rows('Holds')).toEqual([expect.stringContaining('held-back')]);
    expect(await rows('Withdrawals')).toHaveLength(2);
    expect(await rows('Deposits')).toEqual([expect.stringContaining('16 USDC Quarantined')]);
    expect(await rows('Deposit addresses')).toEqual([expect.stringContaining(address)]);
    await see(page, `Everything is frozen for ${userId}`);

    await page.goto('/console/deposits/uncollected');
    await page.getByRole('row', { name: new RegExp(`${address}.*16 USDC`) }).waitFor();
    await page.goto('/console/user?id=nobody');
    await see(page, 'Sluice has never seen the user "nobody"');
  });

  test("shows each process's config, its endpoints' limits and the watchers' lag", async () => {
    const site = siteOf();
    const [process] = (await success(site.api.as('viewer').GET('/v1/processes'))).data;
    const page = await site.open('viewer', 'system');
    await region(page, 'Processes')
      .getByText(process?.digest.slice(0, 12) as string)
      .waitFor();
    await page.getByRole('row', { name: /ethereum.*Healthy 5,000 calls a second/ }).waitFor();
    await page.getByRole('row', { name: /ethereum Blocks Keeping up \d+ \d+/ }).waitFor();

    const params = { path: { chain: 'ethereum', name: 'outage' } };
    const outage = (active: boolean) =>
      success(
        site.api
          .as('operator')
          .PUT('/dev/chains/{chain}/faults/{name}', { params, body: { active } }),
      );
    await outage(true);
    try {
      await region(page, 'Endpoints').getByText('Failing').waitFor();
      await go(page, 'Deposits');
      await see(page, 'A deposit watcher on ethereum is failing');
    } finally {
      await outage(false);
    }
    await eventually(site.api.reconcile.bind(site.api), ({ ok }) => ok);
  });
}
