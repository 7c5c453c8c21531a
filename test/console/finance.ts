import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { success } from '../support/api.ts';
import { button, confirm, fact, region, see } from './browser.ts';
import { at, type Site } from './site.ts';

/** What finance does: approve credits and payouts, and take reports away. */
export function testFinance(siteOf: () => Site): void {
  test('applies a large credit once it is approved', async () => {
    const site = siteOf();
    const body = {
      requestId: 'big',
      userId: 'heir',
      asset: 'ETH',
      amount: '30000',
      note: 'an estate',
    };
    await success(site.api.as('ledger').POST('/v1/credits', { body }));
    const page = await site.open('approver');
    await see(page, '1 credit or debit waiting for approval');
    await page.goto('/console/reviews');
    await region(page, 'Credit of 30,000 ETH').getByText('an estate').waitFor();
    await button(page, 'Approve').click();
    await confirm(page, 'Approve', { Note: 'saw the will' });
    expect(await site.api.balance('heir', 'ETH')).toMatchObject({ available: '30000' });
  });

  test('pays a payout once its total is approved', async () => {
    const site = siteOf();
    const service = site.api.as('service');
    const { id } = await success(service.POST('/v1/payouts', { body: { requestId: 'december' } }));
    const rows = [
      await site.withdraw('30', { payoutId: id }),
      await site.withdraw('31', { payoutId: id }),
    ];
    await success(service.POST('/v1/payouts/{id}/submit', at(id)));
    for (const name of ['approver', 'approver-2']) {
      const page = await site.open(name, 'reviews');
      await fact(page, 'Total').getByText('61 USDC in 2 rows').waitFor();
      await page.getByRole('link', { name: 'See its rows' }).click();
      await region(page, 'Rows')
        .getByText(rows[1]?.destination.address as string)
        .waitFor();
      await button(page, 'Approve').click();
      await confirm(page, 'Approve', { Note: 'matches the payroll' });
      await button(page, 'Approve').waitFor({ state: 'detached' });
    }
    await site.api.drained();
    const paid = rows.map(({ destination }) => site.evm.balanceOf(destination.address, 'USDC'));
    expect(await Promise.all(paid)).toEqual([30_000_000n, 31_000_000n]);
  });

  test.for([
    ['solvency', 'wallet:ethereum:hot-1'],
    ['trial-balance', 'users:available'],
    ['statement&userId=heir', '30,000'],
    ['fees', 'ethereum'],
    ['audit&actor=approver&type=movement.approved', 'saw the will'],
  ] as const)('shows the report %s, and saves it as CSV and JSON', async ([report, figure]) => {
    const page = await siteOf().open('viewer', `reports?report=${report}`);
    await page.locator('tbody').getByText(figure).first().waitFor();
    const save = async (format: string) => {
      const download = page.waitForEvent('download');
      await button(page, `Save as ${format}`).click();
      return text(await (await download).createReadStream());
    };
    const stored = figure.replace(',', '');
    expect(await save('CSV')).toContain(stored);
    expect(JSON.stringify(JSON.parse(await save('JSON')).data)).toContain(stored);
  });
}
