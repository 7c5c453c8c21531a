import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { unwrap } from '../../src/client/index.ts';
import { serveWithFaults } from '../../src/sandbox/faults.ts';
import { type CliSandbox, type RunOptions, startCliSandbox } from '../support/cli.ts';

const ROWS = process.env.SLUICE_FULL ? 5000 : 30;
const folder = mkdtempSync(join(tmpdir(), 'sluice-pay-'));
let box: CliSandbox;

beforeAll(async () => {
  box = await startCliSandbox(({ config }) => {
    config.chains.ethereum.assets.USDC.fee = '0.5';
    return {};
  });
});
afterAll(async () => {
  await box.stop();
  rmSync(folder, { recursive: true });
});

/** A user with a balance, and some recipients. */
async function payer(userId: string, amount: string, recipients: number) {
  const body = { requestId: userId, userId, asset: 'USDC', amount };
  await unwrap(box.client.POST('/v1/credits', { body }));
  const to = Array.from({ length: recipients }, () => box.evm.newAddress());
  const file = join(folder, `${userId}.csv`);
  const pay = (content: string | Buffer, flags: string, options?: RunOptions) => {
    writeFileSync(file, content);
    const defaults = `--user ${userId} --chain ethereum --asset USDC ${flags}`;
    return box.sluice(['pay', file, ...defaults.trim().split(' ')], options);
  };
  const received = () => Promise.all(to.map((address) => box.evm.balanceOf(address, 'USDC')));
  const stored = async () => (await box.json(`withdrawals --user ${userId}`)).data.length;
  return { to, pay, received, stored };
}

test('shows totals, asks first, and pays once however often it runs', async () => {
  const { to, pay, received, stored } = await payer('ann', '2000', 2);
  const text = `Request ID\tAddress\tAmount\r\nann-1\t${to[0]}\t1.234,50\r\nann-2\t${to[1]}\t0,25\r\n`;
  const file = Buffer.from(`\ufeff${text}`, 'utf16le');

  expect((await pay(file, '--dry-run')).out).toMatch(/ethereum +USDC +2 +1234.75 +1\n/);
  expect((await pay(file, '', { input: 'n\n' })).code).toBe(1);
  expect((await pay(file, '')).code).toBe(2);
  expect(await stored()).toBe(0);

  const paid = { code: 0, out: '2 of 2 paid, 0 not paid, 0 pending.\n' };
  expect(await pay(file, '', { input: 'y\n' })).toMatchObject(paid);
  expect(await pay(file, '')).toMatchObject(paid);
  expect(await received()).toEqual([1_234_500_000n, 250_000n]);
});

test('a batch may be sorted and added to, and a changed amount is refused', async () => {
  const { to, pay, received } = await payer('bob', '100', 3);
  const [a, b, c] = to;
  const flags = '--batch march --yes';
  await pay(`to,amount\n${a},1\n${b},2\n${a},1\n`, flags);
  const sorted = await pay(`to,amount\n${c},3\n${b.toLowerCase()},2.00\n${a},1\n${a},1\n`, flags);
  expect(sorted).toMatchObject({ code: 0, err: expect.stringContaining('Rows to send: 1.') });

  const changed = await pay(`to,amount\n${b},20\n`, flags);
  expect(changed).toMatchObject({ code: 2, err: expect.stringMatching(/^Row 2: .*conflict/m) });
  expect(await received()).toEqual([2_000_000n, 2_000_000n, 3_000_000n]);
});

test('the same payments under another name are warned of, and results are written', async () => {
  const { to, pay, received, stored } = await payer('fay', '100', 2);
  const file = `Payroll\nWallet Address,Amount (usdc)\n${to[0]},1\n${to[1]},2\n${to[1]},2\nTotal,5\n`;
  const first = await pay(file, '--batch dec --yes');
  expect(first).toMatchObject({
    code: 0,
    err: expect.stringContaining('Row 5 is the same payment as row 4'),
  });
  const [headings, ...rows] = readFileSync(join(folder, 'fay.results.csv'), 'utf8')
    .trim()
    .split('\r\n');
  expect(headings).toMatch(/^row,requestId,.*,address,memo,outcome,status,txHash/);
  const { hash } = box.evm.sent.find(({ payee }) => payee === to[0]);
  expect(rows).toHaveLength(3);
  expect(rows[0]).toContain(`USDC,1,${to[0]},,paid,FINALIZED,${hash},`);

  const cased = await pay(file, '--batch Dec --yes');
  expect(cased).toMatchObject({ code: 2, err: expect.stringContaining('as the batch "dec"') });
  const renamed = await pay(file, '--batch december', { input: 'n\n' });
  expect(renamed.err).toMatch(/Row 3 is the same payment as dec:.*in spite of the warnings/s);
  expect([await stored(), await received()]).toEqual([3, [1_000_000n, 4_000_000n]]);
});

test('a dry run of many rows adds up what they need across its requests', async () => {
  const { pay, stored } = await payer('gus', '2251.5', 0);
  const rows = Array.from({ length: 1502 }, () => `${box.evm.newAddress()},1\n`);
  const run = (count: number) =>
    pay(`to,amount\n${rows.slice(0, count).join('')}`, '--batch many --dry-run');
  expect((await run(1501)).out).toMatch(/ethereum +USDC +1501 +1501 +750.5\n/);
  expect((await run(1502)).err).toContain(
    "gus's 1502 rows need 2253 USDC with fees, and 2251.5 is",
  );
  expect(await stored()).toBe(0);
});

test('any row at fault stops the whole file', async () => {
  const { to, pay, stored } = await payer('cat', '10', 1);
  const rows = [`${to},5`, `${to},4.5`, '0x1234,1', `${to},0.0000001`];
  const { code, err } = await pay(`to,amount\n${rows.join('\n')}`, '--batch x --yes');
  expect(err).toMatch(
    /Row 2: .*need 10.5 USDC.*\nRow 4: .*invalid_address.*\nRow 5: .*invalid_amount/,
  );
  expect([code, await stored()]).toEqual([2, 0]);
});

test('exits 5 while rows are pending, and 1 once one has ended unpaid', async () => {
  const { to, pay } = await payer('dan', '10', 1);
  const file = `requestId,to,amount\ndan-1,${to},1`;
  await box.sluice('freeze --user dan --note test');
  expect((await pay(file, '--yes --wait 0')).code).toBe(5);
  await box.sluice('cancel dan-1');
  const { code, out } = await pay(file, '--json');
  expect([code, JSON.parse(out).results]).toMatchObject([1, [{ row: 2, status: 'CANCELLED' }]]);
});

test(`${ROWS} rows are paid once when replies are lost`, {
  timeout: 90_000 + ROWS * 200,
}, async () => {
  const { to, pay, received } = await payer('eve', '100000', ROWS);
  const proxy = await serveWithFaults({
    kindOf: ({ path }) => (path.endsWith('/batch') ? 'send' : 'read'),
    async answer({ method, path, headers: { authorization }, body }) {
      const init = { method, headers: { authorization }, body: body.length > 0 ? body : undefined };
      const reply = await fetch(box.url + path, init);
      return { status: reply.status, body: await reply.text() };
    },
  });
  onTestFinished(proxy.close);
  let sends = 0;
  proxy.faults.choose = (kind) =>
    kind === 'send' && sends++ % 2 === 0 ? { kind: 'lose-reply' } : undefined;

  const file = `to,amount\n${to.map((address) => `${address},1.5`).join('\n')}`;
  expect((await pay(file, `--batch big --yes --url ${proxy.url}`)).code).toBe(0);
  expect(await received()).toEqual(to.map(() => 1_500_000n));
});
