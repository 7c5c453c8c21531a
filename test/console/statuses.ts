import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { queryOnce } from '../support/postgres.ts';
import { button, confirm, fact, field, go, gone, region, see } from './browser.ts';
import { at, type Site } from './site.ts';

/** Nothing is shown as better than it is, and nothing is offered that would be refused. */
export function testStatuses(siteOf: () => Site): void {
  test('warns before it freezes a user whom Sluice has never seen', async () => {
    const site = siteOf();
    const page = await site.open('operator');
    await button(page, 'Freeze').click();
    await field(page, 'User').fill('Alice');
    await field(page, 'Note').fill('her account was taken over');
    await page.keyboard.press('Enter');
    await see(page, 'Sluice has never seen the user "Alice"');
    const params = { query: { active: 'true' } } as const;
    expect((await success(site.api.as('viewer').GET('/v1/freezes', { params }))).data).toEqual([]);

    await field(page, 'I have checked it').check();
    await confirm(page, 'Freeze', {});
    await see(page, 'Everything is frozen for Alice');
    await button(page, 'Lift').click();
    await confirm(page, 'Lift', { Note: 'misspelt' });
  });

  test('shows frozen lanes as frozen, and says when another freeze outlasts a lift', async () => {
    const site = siteOf();
    await site.freeze({ asset: 'USDC' });
    await site.freeze({ chain: 'ethereum' });
    const page = await site.open('operator', 'lanes');
    const lane = region(page, 'ethereum:hot-2');
    await lane.getByText('Frozen', { exact: true }).waitFor();
    expect(await page.getByText(/^(Normal|Recovered)$/).count()).toBe(0);

    await go(page, 'Overview');
    await page.getByRole('row', { name: /ethereum.*Frozen/ }).waitFor();
    await button(page, 'Lift').first().click();
    await page.getByRole('dialog').getByText('stay frozen by 1 other freeze').waitFor();
    await confirm(page, 'Lift', { Note: 'the chain is back' });
    await see(page, /The freeze is lifted. Some or all/);
    await go(page, 'Lanes');
    await lane.getByText('USDC frozen').waitFor();
  });

  test('offers a sweep only where there is a cold address', async () => {
    const site = siteOf();
    const page = await site.open('operator', 'lanes');
    const sweepOf = (lane: string) => region(page, lane).getByRole('button', { name: 'Sweep' });
    await sweepOf('ethereum:hot-1').waitFor();
    expect(await sweepOf('ethereum:hot-2').count()).toBe(0);
    const { error } = await site.api
      .as('operator')
      .POST('/v1/lanes/{id}/sweep', at('ethereum:hot-2'));
    expect(error).toMatchObject({ code: 'no_cold_address' });
  });

  test('compares the fees in a spike, which waits for a boost with a higher ceiling', async () => {
    const site = siteOf();
    const params = { path: { chain: 'ethereum', name: 'fee-spike' } };
    const spike = (active: boolean) =>
      success(
        site.api
          .as('operator')
          .PUT('/dev/chains/{chain}/faults/{name}', { params, body: { active } }),
      );
    await spike(true);
    onTestFinished(async () => void (await spike(false)));
    const { id, destination } = await site.withdraw('8');
    const { lane } = await site.api.until(id, 'STUCK');

    const page = await site.open('operator', 'lanes');
    const fee = async (within: Parameters<typeof fact>[0], label: string) =>
      Number.parseFloat(await fact(within, label).innerText());
    const card = region(page, lane as string);
    await eventually(async () => (await fee(card, 'Market fee')) > 0.01);
    expect(await fee(card, 'Ceiling')).toBe(0.01);
    expect(await fee(card, 'Fee offered')).toBeLessThan(0.01);

    const lift = await site.freeze({ userId: 'alice' });
    await button(page, 'Boost').waitFor({ state: 'detached' });
    expect(await button(page, 'Drop').count()).toBe(1);
    const { error } = await site.api.as('operator').POST('/v1/withdrawals/{id}/boost', at(id));
    expect(error).toMatchObject({ code: 'frozen' });
    await lift();

    await button(page, 'Boost').click();
    expect(await fee(page.getByRole('dialog'), 'Market fee')).toBeGreaterThan(0.01);
    await field(page, 'Fee ceiling').fill('0.2');
    await field(page, 'Note').fill('it cannot wait');
    await page.getByRole('dialog').getByRole('button', { name: 'Boost' }).dblclick();
    expect((await site.api.ended(id)).attempts.map(({ kind }) => kind)).toEqual([
      'original',
      'boost',
    ]);
    expect(await site.evm.balanceOf(destination.address, 'USDC')).toBe(8_000_000n);
  });

  test('shows a backlog that cannot be read as unknown', async () => {
    const site = siteOf();
    const page = await site.open('viewer');
    await page.route('**/v1/statistics/backlog', (route) => route.fulfill({ status: 502 }));
    await page.locator('td[data-label="In flight"]').getByText('Unknown').waitFor();
    await see(page, /It was last read/);
    expect(await page.getByText('Nothing needs a person').count()).toBe(0);
    expect(await page.getByRole('link', { name: /^Reviews/ }).innerText()).toContain('?');
    await page.unrouteAll();
    await gone(page, 'Unknown');
  });

  test('counts all that a receiver lacks, and resends without waiting out its backoff', async () => {
    const site = siteOf();
    const { receiver } = site;
    const receivers = () => success(site.api.as('viewer').GET('/v1/webhooks'));
    await eventually(receivers, ({ data: [one] }) => one?.untried === 0 && one.retrying === 0);
    receiver.status = 500;
    onTestFinished(() => void Object.assign(receiver, { status: 200 }));
    await site.api.credit('spender', 'USDC', '614');
    const debit = (n: number) => {
      const body = { requestId: `debit-${n}`, userId: 'spender', asset: 'USDC', amount: '1' };
      return success(site.api.as('ledger').POST('/v1/debits', { body }));
    };
    for (let start = 0; start < 614; start += 100) {
      await Promise.all(
        Array.from({ length: Math.min(100, 614 - start) }, (_, n) => debit(start + n)),
      );
    }
    const page = await site.open('operator');
    await see(page, 'back-office is 614 events behind');
    await go(page, 'Webhooks');
    await page.getByRole('cell', { name: '614 events' }).waitFor();
    await button(page, 'Resend all').click();

    // One that has failed for an hour is left alone for 30 s at a time.
    await eventually(async () => {
      const { calls } = receiver;
      await queryOnce(
        site.database,
        `update receivers set failing_since = now() - interval '1 hour'`,
      );
      await sleep(2000);
      return receiver.calls === calls;
    });
    Object.assign(receiver, { status: 200, taken: [] });
    await confirm(page, 'Resend all', { Note: 'it is back' });
    await eventually(() => receiver.taken.length, Boolean, 15_000);
    await page.getByRole('cell', { name: '0 events', exact: true }).waitFor();
    expect(new Set(receiver.taken).size).toBe(614);
  });

  test('offers to cancel a withdrawal that waits for Travel Rule data', async () => {
    const site = siteOf();
    await site.api.credit('traveller', 'ETH', '9001');
    const order = { userId: 'traveller', chain: 'ethereum', asset: 'ETH', amount: '9001' };
    const created = await site.api.withdraw({
      ...order,
      destination: { address: site.evm.newAddress() },
    });
    expect(created).toMatchObject({
      reason: { code: 'travel_rule_required' },
      actions: ['cancel'],
    });
    const page = await site.open('operator', `withdrawals/${created.id}`);
    expect(await fact(page, 'Created by').innerText()).toBe('service');
    await button(page, 'Cancel withdrawal').click();
    await confirm(page, 'Cancel withdrawal', { Note: 'the data never came' });
    expect(await site.api.balance('traveller', 'ETH')).toEqual({ available: '9001', held: '0' });
  });
}
