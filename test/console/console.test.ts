import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { firstWallet } from '../../src/cli/dev/world.ts';
import { keyOf, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { needProgram } from '../support/programs.ts';
import { button, confirm, fact, go, gone, loaded, region, search, see } from './browser.ts';
import { testDecisions } from './decisions.ts';
import { testFinance } from './finance.ts';
import { testHandling } from './handling.ts';
import { at, type Site, startSite } from './site.ts';
import { testStatuses } from './statuses.ts';
import { testSupport } from './support.ts';

vi.setConfig({ testTimeout: 180_000 });

const chromium = needProgram('chromium', 'the console');

describe.skipIf(!chromium || !needPostgres('the console'))('the console', () => {
  let site: Site;
  beforeAll(async () => {
    site = await startSite(chromium as string);
    return site.close;
  });

  const usdcAt = (address: string) => site.evm.balanceOf(address, 'USDC');

  test('signs in by keyboard, says when a key is wrong, and forgets it on signing out', async () => {
    const page = await site.tab();
    await page.goto('/console/withdrawals');
    await page.getByLabel('API key').waitFor();
    await page.keyboard.type('not a kéy\n');
    await see(page, 'Sluice does not know that key');
    await page.getByLabel('API key').fill(keyOf('viewer'));
    await page.keyboard.press('Enter');
    await see(page, 'No withdrawals yet');

    await button(page, 'Sign out').click();
    await page.getByLabel('API key').waitFor();
    expect(await page.evaluate('sessionStorage.length + localStorage.length')).toBe(0);
    await page.goto('/console/lanes#key=revoked');
    await see(page, 'Sluice does not know that key');
    expect(page.url()).toBe(`${site.url}/console/lanes`);
  });

  test('follows a stuck lane to recovery, and pays each withdrawal once', async () => {
    const page = await site.open('operator');
    await see(page, 'Nothing needs a person');
    await go(page, 'Sandbox');
    await button(page, 'Inject: Underpriced lane').click();
    await button(page, 'Heal: Underpriced lane').waitFor();
    const turnOthers = (action: 'pause' | 'resume') =>
      Promise.all(
        ['ethereum:hot-2', 'ethereum:hot-3'].map((id) =>
          success(
            site.api.as('operator').POST(`/v1/lanes/{id}/${action}`, { params: { path: { id } } }),
          ),
        ),
      );
    await turnOthers('pause');
    const created = [await site.withdraw('1')];
    await site.api.until(created[0].id, 'STUCK');
    await turnOthers('resume');
    created.push(await site.withdraw('2'), await site.withdraw('3'));

    await go(page, 'Overview');
    await see(page, 'ethereum:hot-1 is stuck');
    await see(page, /Nonce 0 has waited/);
    await go(page, 'Lanes');
    const lane = page.getByRole('region', { name: 'ethereum:hot-1' });
    await lane.getByRole('link', { name: 'Nonce 0: stuck' }).waitFor();

    const viewer = await site.open('viewer', 'lanes');
    await viewer.getByRole('link', { name: 'See the withdrawal' }).first().waitFor();
    expect(await viewer.getByRole('button', { name: /Boost|Drop|Pause/ }).count()).toBe(0);

    await lane.getByRole('button', { name: 'Boost' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Fee ceiling').fill('cheap');
    await dialog.getByLabel('Note').fill('fee spike');
    await page.keyboard.press('Enter');
    await see(page, /^The fee ceiling must be a decimal/);
    await confirm(page, 'Boost', { 'Fee ceiling': '' });
    await lane.getByRole('link', { name: 'Nonce 0: final, 2 attempts' }).waitFor();
    await go(page, 'Sandbox');
    await button(page, 'Heal: Underpriced lane').click();
    await lane.getByText('is stuck').waitFor({ state: 'detached' });

    await lane.getByRole('link', { name: /^Nonce 0/ }).click();
    await see(page, 'Paid and final');
    await page.getByRole('region', { name: 'Timeline' }).getByText('fee spike').first().waitFor();
    await page.getByRole('region', { name: 'Postings' }).getByText('Settle').waitFor();
    const { txHash } = await site.api.withdrawal(page.url().split('/').at(-1) as string);
    const explorer = page.getByRole('link', { name: 'Open in the explorer' }).first();
    expect(await explorer.getAttribute('href')).toBe(`https://explorer.example/tx/${txHash}`);
    await site.api.drained();
    const received = await Promise.all(created.map((one) => usdcAt(one.destination.address)));
    expect(received).toEqual([1_000_000n, 2_000_000n, 3_000_000n]);
  });

  test('drops a withdrawal only once that is confirmed with a note', async () => {
    site.evm.hold(true);
    onTestFinished(() => site.evm.hold(false));
    const { id, destination } = await site.withdraw('4');
    await site.api.until(id, 'STUCK');
    const page = await site.open('operator', `withdrawals/${id}`);
    await see(page, /Do not pay it another way/);

    await button(page, 'Drop').click();
    await page.getByRole('dialog').getByText(destination.address).waitFor();
    await page.keyboard.press('Enter');
    await page.locator('input[name=note]:user-invalid').waitFor();
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await page.evaluate('document.activeElement.textContent')).toBe('Drop');
    expect((await site.api.withdrawal(id)).attempts).toHaveLength(1);

    await page.keyboard.press('Enter');
    await confirm(page, 'Drop', { Note: 'wrong recipient' });
    await eventually(() => site.evm.sent.some(({ from, to }) => from === to));
    site.evm.hold(false);
    await see(page, 'Not paid, and it never will be');
    expect(await usdcAt(destination.address)).toBe(0n);

    const drop = site.evm.sent.findLast(({ from, to }) => from === to);
    expect(await fact(page, 'Dropped by').locator('code').getAttribute('title')).toBe(drop?.hash);
    const attempts = await region(page, 'Attempts').locator('tbody td:first-child').allInnerTexts();
    expect(attempts.map((text) => text.trim())).toEqual(['Original', 'Drop Landed']);
  });

  testDecisions(() => site);

  test('freezes and lifts, and resends the webhook that was missed', async () => {
    site.receiver.status = 500;
    const page = await site.open('operator');
    await button(page, 'Freeze').click();
    await page.getByLabel('Asset').selectOption('USDC');
    await confirm(page, 'Freeze', { Note: 'issuer incident' });
    await see(page, 'USDC is frozen');
    const [kept, cancelled] = [await site.withdraw('5'), await site.withdraw('6')];

    await page.goto(`/console/withdrawals/${cancelled.id}`);
    await see(page, /Lift the freeze/);
    await button(page, 'Cancel withdrawal').click();
    await confirm(page, 'Cancel withdrawal', { Note: 'the user asked' });

    await go(page, 'Webhooks');
    await page.getByRole('row', { name: /freeze.created.*HTTP 500/ }).waitFor();
    await button(page, 'Resend').click();
    site.receiver.status = 200;
    await confirm(page, 'Resend', { Note: 'it is back' });
    await eventually(() => site.receiver.taken.length);

    await go(page, 'Overview');
    await button(page, 'Lift').click();
    await confirm(page, 'Lift', { Note: 'over' });
    await site.api.drained();
    expect(await usdcAt(kept.destination.address)).toBe(5_000_000n);
    expect(await usdcAt(cancelled.destination.address)).toBe(0n);
  });

  test('pauses and resumes a lane, and says who paused it, when and why', async () => {
    const page = await site.open('operator', 'lanes?lane=ethereum:hot-2');
    await button(page, 'Pause').click();
    await confirm(page, 'Pause', { Note: 'rotating the key' });
    expect((await site.api.lane('ethereum:hot-2')).pausedBy).toEqual(['operator']);
    await see(page, /Paused by operator, \d+s ago: rotating the key/);
    await button(page, 'Resume').click();
    await confirm(page, 'Resume', { Note: 'done' });
    expect(await site.api.lane('ethereum:hot-2')).toMatchObject({ pausedBy: [], pause: null });
  });

  test('follows a payment from outside to its sync, which shows what it writes off', async () => {
    const page = await site.open('operator', 'reconciliation');
    await button(page, 'Reconcile now').click();
    await see(page, 'The ledger and every lane agreed');

    const { address } = firstWallet(site);
    const next = (await site.evm.nonceOf(address)) + 1;
    const to = site.evm.newAddress();
    const txHash = await site.evm.pay(firstWallet(site), {
      to,
      symbol: 'USDC',
      units: 77_000_000n,
    });
    await eventually(async () => (await site.evm.nonceOf(address)) === next);
    await eventually(site.api.reconcile.bind(site.api), ({ findings }) =>
      findings.some(({ code }) => code === 'wallet_shortfall'),
    );
    await see(page, 'ethereum:hot-1 does not match its chain');
    await gone(page, 'The ledger and every lane agreed');

    const body = { expectedNonce: next, expectedWriteOff: [{ asset: 'USDC', amount: '7' }] };
    const unseen = await site.api
      .as('operator')
      .POST('/v1/lanes/{id}/sync', { ...at('ethereum:hot-1'), body });
    expect(unseen.error).toMatchObject({ code: 'write_off_changed' });

    await button(page, 'Reconcile now').click();
    await button(page, 'Reconcile now').waitFor();
    await button(page, 'Sync').click();
    const dialog = page.getByRole('dialog');
    await fact(dialog, 'To write off').getByText('77 USDC').waitFor();
    await fact(dialog, 'To').getByText(to).waitFor();
    const link = dialog.getByRole('link', { name: 'Open in the explorer' });
    expect(await link.getAttribute('href')).toBe(`https://explorer.example/tx/${txHash}`);
    await confirm(page, 'Sync', { 'next nonce': `${next}`, Note: 'a manual refund' });
    expect(await site.api.lane('ethereum:hot-1')).toMatchObject({ nextReservedNonce: next });
    await page.locator('main .bad').first().waitFor({ state: 'detached' });
  });

  test('releases a deposit that resembles that payment only once it is ruled out', async () => {
    const { address } = firstWallet(site);
    const txHash = site.evm.sent.findLast(({ from }) => from === address)?.hash as string;
    const { id } = await site.quarantine('77');
    await site.api.credit('erin', 'ETH', '1');
    const page = await site.open('approver', `deposits/${id}`);
    await button(page, 'Release').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('The user it belongs to').fill('erin');
    await dialog.getByLabel('Note').fill('that refund was of another deposit');
    expect(await dialog.getByLabel('ruled out').count()).toBe(0);
    await page.keyboard.press('Enter');
    await dialog.getByText(`Transaction ${txHash} paid its amount`).waitFor();
    await confirm(page, 'Release', { 'ruled out': txHash });
    await see(page, 'It was credited to its user');
    expect(await site.api.balance('erin', 'USDC')).toMatchObject({ available: '77' });
  });

  test("finds a withdrawal four ways, and shows users' text as text", async () => {
    const userId = '<img src="/x" onerror="alert(1)"> 100%25 & +';
    const requestId = '</a><script>alert(2)</script>';
    const metadata = { '<b>key</b>': 'javascript:alert(3)' };
    const { id } = await site.withdraw('7.000001', { userId, requestId, metadata });
    const { txHash } = await site.api.ended(id);

    const page = await site.open('viewer', 'withdrawals');
    for (const text of [id, requestId, txHash as string, userId]) {
      await search(page, text);
      await page.reload();
      await loaded(page);
      expect(await page.getByRole('searchbox', { name: 'Search' }).inputValue()).toBe(text);
      const rows = await page.locator('tbody tr').allTextContents();
      expect(rows).toEqual([expect.stringContaining(`${requestId}${userId}7.000001 USDC`)]);
    }
    await page.getByRole('link', { name: requestId }).click();
    await see(page, '<b>key</b>: javascript:alert(3)');
    await see(page, `user:${userId}:held`);
    expect(await page.locator('main img, main script, main b').count()).toBe(0);
  });

  testStatuses(() => site);
  testSupport(() => site);
  testFinance(() => site);
  testHandling(() => site);

  test('keeps filters and pages in the URL', async () => {
    const order = { userId: 'pauper', chain: 'ethereum', asset: 'USDC', amount: '1' };
    const destination = { address: site.evm.newAddress() };
    const items = Array.from({ length: 60 }, (_, n) => ({
      ...order,
      destination,
      requestId: `r${n}`,
    }));
    await success(site.api.as('service').POST('/v1/withdrawals/batch', { body: { items } }));

    const page = await site.open('viewer', 'withdrawals?userId=pauper');
    const rows = (count: number) =>
      eventually(
        () => page.locator('tbody tr').count(),
        (n) => n === count,
      );
    await page.getByLabel('Status').selectOption('REJECTED');
    await rows(50);
    await button(page, 'Older').click();
    await rows(10);
    await page.reload();
    await rows(10);
    expect(await page.getByLabel('Status').inputValue()).toBe('REJECTED');
    await page.goBack();
    await rows(50);

    await page.goto('/console/withdrawals?status=LOST');
    await see(page, 'This could not be read');
    await page.goto('/console/withdrawals/nothing');
    await see(page, 'There is no withdrawal with that id');
  });

  test("shows a lane's problem for as long as its endpoint is down", async () => {
    // An idle lane reads its wallet once a minute, and far more often while money is awaited.
    await site.api.credit('whale', 'ETH', '5000');
    const order = { userId: 'whale', chain: 'ethereum', asset: 'ETH', amount: '5000' };
    const destination = { address: site.evm.newAddress() };
    const { id } = await site.api.withdraw({ ...order, destination });
    await site.api.until(id, 'WAITING_FOR_LIQUIDITY');

    const page = await site.open('operator', 'sandbox');
    const lane = page.getByRole('region', { name: 'ethereum:hot-1' });
    await button(page, 'Inject: Endpoint down').click();
    await lane.getByText('ethereum:hot-1 cannot work').waitFor();
    await lane.getByText(/\S\. Fix its endpoint/).waitFor();
    await go(page, 'Reconciliation');
    await page.getByRole('row', { name: /hot-1 Cannot be compared/ }).waitFor();
    await go(page, 'Sandbox');
    await button(page, 'Heal: Endpoint down').click();
    await lane.getByText('Normal', { exact: true }).waitFor();
    const params = { path: { id } };
    await success(site.api.as('service').POST('/v1/withdrawals/{id}/cancel', { params }));
  });

  test('says when Sluice does not answer, and recovers by itself', async () => {
    const page = await site.open('viewer', 'lanes');
    await page.context().setOffline(true);
    await see(page, 'Sluice is not answering');
    await page.context().setOffline(false);
    await page.getByText('Sluice is not answering').waitFor({ state: 'detached' });
  });

  test('draws what was paid in the colours of the moment, and reads it out by keyboard', async () => {
    await site.api.until((await site.withdraw('1')).id, 'FINALIZED');
    const page = await site.open('viewer');
    const chart = page.getByRole('slider', { name: 'Throughput' });
    const shows = (rgb: number[]) =>
      chart.locator('canvas').evaluate((canvas, rgb) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.some((_, at) => at % 4 === 0 && rgb.every((one, n) => data[at + n] === one));
      }, rgb);
    await eventually(() => shows([0x0e, 0x74, 0x90]));
    await page.emulateMedia({ colorScheme: 'dark' });
    await eventually(() => shows([0x4c, 0xc3, 0xdd]));
    expect(await shows([0x0e, 0x74, 0x90])).toBe(false);

    const last = Number(await chart.getAttribute('aria-valuemax'));
    await chart.press('ArrowLeft');
    await eventually(async () => Number(await chart.getAttribute('aria-valuenow')) === last - 1);
    expect(await chart.getAttribute('aria-valuetext')).toMatch(/UTC: Paid \d+, Pending \d+/);
  });

  test('the API reference says how to authenticate, and tries a route with a key', async () => {
    const page = await site.tab();
    await page.goto('/docs');
    await see(page, 'Authorization: Bearer KEY');
    await page.getByPlaceholder('Token').first().fill(keyOf('viewer'));
    await page
      .getByRole('button', { name: /Test Request/ })
      .first()
      .click();
    const called = page.waitForRequest(/\/v1\//);
    await page.getByRole('button', { name: /^Send/ }).first().click();
    expect((await called).headers().authorization).toBe(`Bearer ${keyOf('viewer')}`);
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain(keyOf('viewer'));
  });

  test('fits a phone on every page, and follows the dark setting', async () => {
    const page = await site.open('operator');
    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).not.toBe(light);

    await page.setViewportSize({ width: 360, height: 740 });
    const sections = await page
      .getByRole('navigation', { name: 'Console' })
      .getByRole('link')
      .all();
    expect(sections).toHaveLength(10);
    for (const section of sections) {
      await section.click();
      await loaded(page);
      expect(await page.evaluate('document.documentElement.scrollWidth'), page.url()).toBe(360);
    }
  });

  test('runs no script that is put into the page', async () => {
    const page = await site.browser.newPage();
    onTestFinished(() => page.close());
    const reply = await page.goto(`${site.url}/console`);
    expect(reply?.headers()['content-security-policy']).toContain("default-src 'none'");
    const inject = page.evaluate("document.body.innerHTML = '<img onerror=alert(1)>'");
    await expect(inject).rejects.toThrow(/TrustedHTML/);
  });
});
