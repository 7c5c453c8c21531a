import { expect, test } from 'vitest';
import { DEV_KEYS } from '../../src/cli/dev/sandbox.ts';
import { unwrap } from '../../src/client/client.ts';
import { success } from '../support/api.ts';
import { button, confirm, fact, field, region, see } from './browser.ts';
import { at, type Site } from './site.ts';

/** What approvers do. These share the other tests' site, which is slow to start. */
export function testDecisions(siteOf: () => Site): void {
  test('pays a large withdrawal after two keys approve it', async () => {
    const site = siteOf();
    const { id, destination } = await site.withdraw('25000');
    const operator = await site.open('operator', 'reviews');
    await see(operator, 'For approvers only');
    expect(await operator.getByRole('button', { name: /Approve|Reject/ }).count()).toBe(0);

    const first = await site.open('approver');
    await see(first, '1 withdrawal on ethereum waiting for approval');
    expect(await button(first, 'Freeze').count()).toBe(0);
    await first.getByRole('link', { name: 'Review', exact: true }).click();
    await see(first, 'The amount is above the limit for approval');
    const second = await site.open('approver-2', `withdrawals/${id}`);
    await button(second, 'Approve').click();
    await see(second, 'After yours it needs 1 more approval');

    await button(first, 'Approve').click();
    await confirm(first, 'Approve', { Note: 'called the customer' });
    await see(first, 'Approvals: 1 of 2');
    expect(await button(first, 'Approve').count()).toBe(0);
    expect((await site.api.withdrawal(id)).attempts).toEqual([]);

    await see(second, 'Yours is the last approval');
    await confirm(second, 'Approve', { Note: 'agreed' });
    await see(second, 'Paid and final');
    const timeline = region(second, 'Timeline');
    await timeline.getByText('Approved by approver-2').waitFor();
    expect((await timeline.innerText()).match(/^.* by approver.*$/gm)).toEqual([
      'Approved by approver',
      'Approved by approver-2',
    ]);
    await see(operator, 'Nothing waits for a decision');
    expect(await site.evm.balanceOf(destination.address, 'USDC')).toBe(25_000_000_000n);
  });

  test('resolves a short delivery with two approvers', async () => {
    const site = siteOf();
    await site.evm.setTokenHabit('takes-fee');
    const { id } = await site.withdraw('100', { userId: 'shorted' });
    await site.api.until(id, 'NEEDS_REVIEW');
    await site.evm.setTokenHabit('honest');
    for (const name of ['approver', 'approver-2']) {
      const page = await site.open(name, 'reviews');
      await page.getByText('Arrived').waitFor();
      await button(page, 'Resolve').click();
      await page.getByLabel('Outcome').selectOption('paid');
      await confirm(page, 'Resolve', { Note: 'the token took a fee' });
      await see(page, name === 'approver' ? 'Counted: 1 of 2' : 'Decided: it was paid');
    }
    expect(await site.api.balance('shorted', 'USDC')).toEqual({ available: '0', held: '0' });
  });

  test('refunds a quarantined deposit', async () => {
    const site = siteOf();
    const operator = await site.open('operator', 'sandbox');
    await button(operator, 'Send: A deposit from a blocked address').click();
    const page = await site.open('approver');
    await see(page, '1 deposit in quarantine');
    await page.getByRole('link', { name: 'See which' }).click();
    await page.getByRole('table').getByRole('link').first().click();
    await see(page, 'The address is on the blocked list');

    await operator.goto(page.url());
    await see(operator, 'It is in quarantine');
    expect(await operator.getByText(/What screening found|^Refund$|^Release$/).count()).toBe(0);

    const address = site.evm.newAddress();
    await button(page, 'Refund').click();
    await confirm(page, 'Refund', { 'Send it to': address, Note: 'compliance said so' });
    await see(page, 'It was refunded');
    await page.getByRole('link', { name: 'See its withdrawal' }).click();
    await see(page, 'Paid and final');
    expect(await site.evm.balanceOf(address, 'USDC')).toBe(1_500_000_000n);
  });

  test('shows a large refund as waiting, and its approvers the deposit behind it', async () => {
    const site = siteOf();
    const { id } = await site.quarantine('25001', { from: site.blockedSender, userId: 'gus' });
    const page = await site.open('approver', `deposits/${id}`);
    await button(page, 'Refund').click();
    await confirm(page, 'Refund', { 'Send it to': site.evm.newAddress(), Note: 'not ours' });
    await fact(region(page, 'Refund'), 'Status')
      .getByText('Waiting for approval: 0 of 2')
      .waitFor();
    await region(page, 'Steps').getByText('Await approvers').waitFor();

    const second = await site.open('approver-2', 'reviews');
    await fact(second, 'Sender').getByText(site.blockedSender.address).waitFor();
    await see(second, 'The address is on the blocked list');
    expect(await fact(second, 'Deposit').getByRole('link').getAttribute('href')).toContain(id);
    await button(second, 'Reject').click();
    await confirm(second, 'Reject', { Note: 'the police asked us to keep it' });
    await see(page, 'Not paid, and moved back to quarantine');
  });

  test('keeps a decision with its evidence, and its confidential note for approvers', async () => {
    const site = siteOf();
    const secret = 'report 4411 was filed';
    const { id } = await site.withdraw('26000', { userId: 'suspect' });
    const page = await site.open('approver', `withdrawals/${id}`);
    await button(page, 'Reject').click();
    await see(page, 'Every key and webhook can read it');
    await see(page, 'Only approvers can read it');
    await confirm(page, 'Reject', { Note: 'declined', Confidential: secret });
    const kept = region(page, 'Decisions');
    await kept.getByText(secret).waitFor();
    await kept.getByText('The amount is above the limit for approval').waitFor();

    await page.goto('/console/reviews/decisions?actor=approver');
    await page.getByRole('article').first().getByText(secret).waitFor();
    await see(page, 'Refund ordered by approver');
    const viewer = await site.open('viewer', 'reviews/decisions');
    await viewer.getByRole('article').first().getByText('declined').waitFor();
    const params = { query: { subject: id } };
    const { data } = await success(site.api.as('operator').GET('/v1/decisions', { params }));
    expect(data).toMatchObject([{ ruling: 'reject', confidentialNote: null, evidence: null }]);
    expect(JSON.stringify(await site.api.events())).not.toContain(secret);
  });

  test('warns before it releases a deposit to a user whom Sluice has never seen', async () => {
    const site = siteOf();
    const { id } = await site.quarantine('11');
    const page = await site.open('approver', `deposits/${id}`);
    await button(page, 'Release').click();
    await field(page, 'The user it belongs to').fill('alcie');
    await field(page, 'Note').fill('she wrote in');
    await page.getByRole('dialog').getByRole('button', { name: 'Release' }).dblclick();
    await see(page, 'Sluice has never seen the user "alcie"');
    await confirm(page, 'Release', { 'The user it belongs to': 'alice' });
    const released = await success(site.api.as('approver').GET('/v1/deposits/{id}', at(id)));
    expect(released).toMatchObject({ status: 'CREDITED', userId: 'alice', actions: [] });
    expect(await site.api.balance('alcie', 'USDC')).toEqual({ available: '0', held: '0' });
  });

  test('offers no decision to the key that requested the withdrawal', async () => {
    const site = siteOf();
    await site.api.credit('whale', 'USDC', '30000');
    const order = { userId: 'whale', chain: 'ethereum', asset: 'USDC', amount: '30000' };
    const body = { ...order, requestId: 'own', destination: { address: site.evm.newAddress() } };
    const { id } = await unwrap(site.client.POST('/v1/withdrawals', { body }));

    const creator = await site.tab();
    await creator.goto(`/console/reviews#key=${DEV_KEYS[0].key}`);
    await see(creator, 'Your key requested it');
    expect(await creator.getByRole('button', { name: /Approve|Reject/ }).count()).toBe(0);
    await unwrap(site.client.POST('/v1/withdrawals/{id}/cancel', { params: { path: { id } } }));
  });

  test('shows who has approved the release of a flagged deposit, until two have', async () => {
    const site = siteOf();
    const { id } = await site.quarantine('9', { from: site.blockedSender, userId: 'dora' });
    const first = await site.open('approver', `deposits/${id}`);
    await button(first, 'Release').click();
    await confirm(first, 'Release', { Note: 'a false match' });
    await see(first, 'Await another approver');
    expect(await button(first, 'Release').count()).toBe(0);

    const second = await site.open('approver-2', `deposits/${id}`);
    await see(second, 'Release approved by approver');
    await see(second, 'For dora');
    await button(second, 'Release').click();
    await confirm(second, 'Release', { Note: 'agreed' });
    await see(second, 'Released by approver-2');
    expect(await site.api.balance('dora', 'USDC')).toMatchObject({ available: '9' });
  });
}
