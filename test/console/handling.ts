import { expect, test } from 'vitest';
import { keyOf, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { button, field, go, region, see } from './browser.ts';
import { at, type Site } from './site.ts';

/** How dialogs, keys and the keyboard behave. */
export function testHandling(siteOf: () => Site): void {
  test('lets a dialog be closed while Sluice hangs, and says how it ended', async () => {
    const page = await siteOf().open('operator');
    const hung = page.waitForRequest((request) => request.method() === 'POST');
    let fail = () => {};
    await page.route('**/v1/freezes', (route) => {
      fail = () => void route.abort();
    });
    await button(page, 'Freeze').click();
    await field(page, 'Note').fill('everything');
    await page.keyboard.press('Enter');
    await hung;
    await button(page, 'Close').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    fail();
    await see(page, 'Freeze: Sluice did not answer, so this may or may not have happened');
  });

  test('makes one freeze of two quick submits', async () => {
    const site = siteOf();
    const page = await site.open('operator');
    await button(page, 'Freeze').click();
    await field(page, 'Note').fill('twice');
    await page
      .locator('dialog form')
      .evaluate((form) => [form.requestSubmit(), form.requestSubmit()]);
    await see(page, 'Everything is frozen');
    const operator = site.api.as('operator');
    const { data } = await success(
      operator.GET('/v1/freezes', { params: { query: { active: 'true' } } }),
    );
    for (const { id } of data) await success(operator.POST('/v1/freezes/{id}/lift', at(id)));
    expect(data).toHaveLength(1);
  });

  test('closes a dialog on Back', async () => {
    const page = await siteOf().open('operator', 'lanes');
    await go(page, 'Overview');
    await button(page, 'Freeze').click();
    await page.goBack();
    await page.getByRole('heading', { name: 'Lanes' }).waitFor();
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  test('takes a link with a key in an open tab, and says that a key has expired', async () => {
    const page = await siteOf().open('viewer');
    await page.goto(`/console/#key=${keyOf('operator')}`);
    await button(page, 'Freeze').waitFor();
    await page.goto(`/console/#key=${keyOf('former')}`);
    await see(page, 'The key expired at 2020-01-01');
  });

  test("gives each lane's slots one stop for Tab, and moves among them by arrow", async () => {
    const page = await siteOf().open('operator');
    await go(page, 'Lanes');
    const third = region(page, 'ethereum:hot-3');
    await eventually(async () => (await third.locator('a.slot').count()) > 1);
    let presses = 0;
    while (presses < 100 && (await third.locator('a.slot:focus').count()) === 0) {
      await page.keyboard.press('Tab');
      presses += 1;
    }
    expect(presses).toBeLessThan(20);
    await page.keyboard.press('ArrowLeft');
    expect(
      await third
        .locator('a.slot')
        .nth(-2)
        .evaluate((link) => link.matches(':focus')),
    ).toBe(true);
  });

  test('keeps a balance of 18 decimals on one line', async () => {
    const site = siteOf();
    await site.evm.fund((await site.api.lane('ethereum:hot-2')).sourceAddress, 'ETH', 1n);
    await site.api.reconcile();
    const page = await site.open('viewer', 'lanes');
    const balance = page.getByText(/^[\d,]+\.\d{18}$/).first();
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await balance.evaluate((text) => text.getClientRects().length)).toBe(1);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
    }
  });
}
