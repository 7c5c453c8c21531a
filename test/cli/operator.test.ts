import { randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { unwrap } from '../../src/client/index.ts';
import { serveWithFaults } from '../../src/sandbox/faults.ts';
import { type CliSandbox, startCliSandbox } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';

const APPROVER = { env: { SLUICE_KEY: 'dev-key-of-approver-1' } };
const COLD = `0x${'c0'.repeat(20)}`;
const POLICY = { approval: { above: { ETH: '1' }, quorum: '1' } };
let box: CliSandbox;

beforeAll(async () => {
  box = await startCliSandbox(({ config }) => {
    config.chains.ethereum.autoBoost = false;
    config.chains.ethereum.wallets['hot-2'].cold = COLD;
    return { deposits: {}, policy: POLICY };
  });
  await box.sluice('credit alice 5000000 USDC --request-id opening');
});
afterAll(() => box.stop());

async function withdraw(requestId: string, amount: string, until: string, more = {}) {
  const destination = { address: box.evm.newAddress() };
  const order = { userId: 'alice', chain: 'ethereum', asset: 'USDC', amount, destination };
  const body = { requestId, ...order, ...more };
  const read = () => unwrap(box.client.POST('/v1/withdrawals', { body }));
  const reach = (wanted: string) => eventually(read, ({ status }) => status === wanted);
  return {
    ...(await reach(until)),
    reach,
    received: () => box.evm.balanceOf(destination.address, 'USDC'),
  };
}

test('a waiting withdrawal says why, and the command that it suggests works', async () => {
  const { id } = await withdraw('too-big', '2000000', 'WAITING_FOR_LIQUIDITY');
  const { out } = await box.sluice('withdrawals show too-big');
  expect(out).toMatch(/Why it waits +\S.*\nWhat to do +Send the asset/);
  expect((await box.sluice('withdrawals --status waiting_for_liquidity')).out).toContain(id);

  const [, suggested] = /^ {2}sluice (.*)$/m.exec(out);
  expect((await box.sluice(suggested)).out).toContain('CANCELLED (not_paid)');
  expect((await box.sluice('balances alice')).out).toMatch(/USDC +5000000 +0\n/);
});

test('boost pays once, and drop pays nobody', async () => {
  box.evm.hold(true);
  const boosted = await withdraw('slow', '1', 'BROADCASTED');
  const dropped = await withdraw('unwanted', '2', 'BROADCASTED');
  const { attempts } = await box.json('boost slow --max-network-fee 0.005');
  expect(attempts.map(({ kind }) => kind)).toEqual(['original', 'boost']);
  expect((await box.sluice(`drop ${dropped.id} --note mistaken`)).code).toBe(0);
  await eventually(() => box.evm.sent.length === 4);
  box.evm.hold(false);

  await Promise.all([boosted.reach('FINALIZED'), dropped.reach('DROPPED')]);
  expect([await boosted.received(), await dropped.received()]).toEqual([1_000_000n, 0n]);
  expect((await box.sluice('withdrawals show unwanted')).out).toMatch(/REPLACED +dev +mistaken/);
  expect(await box.sluice('boost slow')).toMatchObject({
    code: 1,
    err: expect.stringContaining('not_replaceable'),
  });
});

test('a freeze needs a scope, and holds a withdrawal until it is lifted', async () => {
  expect((await box.sluice('freeze --note oops')).code).toBe(2);
  const { id } = await box.json('freeze --user alice --note audit');
  const frozen = await withdraw('frozen', '3', 'HELD');
  await eventually(async () =>
    (await box.sluice(`withdrawals show frozen`)).out.includes('Lift the'),
  );
  expect((await box.sluice('freezes')).out).toMatch(/user alice .* audit/);
  await box.sluice(`lift ${id}`);
  await frozen.reach('FINALIZED');
  expect((await box.sluice('freezes')).out).toBe('None.\n');
});

test('a freeze warns of a user whom Sluice has never seen', async () => {
  const { code, out, err } = await box.sluice('freeze --user Alice --note audit --json');
  expect([code, err]).toEqual([0, expect.stringContaining('never seen the user "Alice"')]);
  const known = await box.sluice('freeze --user alice --note audit --json');
  expect(known.err).toBe('');
  for (const reply of [out, known.out]) await box.sluice(`lift ${JSON.parse(reply).id}`);
  const release = await box.sluice(`deposits release ${randomUUID()} --user alcie --note x`);
  expect(release.err).toContain('never seen the user "alcie"');
});

test('a lane is paused and resumed', async () => {
  expect((await box.sluice('pause ethereum:hot-1')).out).toContain('An operator paused it');
  expect((await box.sluice('lanes')).out).toMatch(/hot-1 +self +PAUSED \(operator\)/);
  expect(await box.json('resume ethereum:hot-1')).toMatchObject({ status: 'ACTIVE' });
});

test('reconcile exits 1 on a finding, and 0 after a sync', async () => {
  const { sourceAddress: address } = await box.json('lanes show ethereum:hot-3');
  const { key } = box.config.chains.ethereum.wallets['hot-3'].signer;
  const nonce = (await box.evm.nonceOf(address)) + 1;
  await box.evm.pay({ address, key }, { to: box.evm.newAddress(), symbol: 'USDC', units: 5n });

  const found = await eventually(
    () => box.sluice('reconcile'),
    ({ code }) => code === 1,
  );
  expect(found.out).toContain('ethereum:hot-3');
  expect((await box.sluice('findings')).out).toContain('ethereum:hot-3');
  await eventually(async () => {
    await box.sluice(`sync ethereum:hot-3 --expected-nonce ${nonce}`);
    return (await box.sluice('reconcile')).code === 0;
  });
});

test('an approver sees the withdrawal and is asked, and its creator cannot approve', async () => {
  await box.sluice('credit alice 10 ETH --request-id coins');
  const wanted = await withdraw('wanted', '2', 'POLICY_REVIEW', { asset: 'ETH' });
  const suspect = await withdraw('suspect', '3', 'POLICY_REVIEW', { asset: 'ETH' });
  expect((await box.sluice('approve wanted --note mine', { input: 'y' })).code).toBe(4);
  expect((await box.sluice('approve wanted --note stale --review old', APPROVER)).code).toBe(1);

  const asked = await box.sluice('approve wanted --note fine', { ...APPROVER, input: 'yes\n' });
  expect(asked.err).toMatch(/Amount +2 ETH.*Do you approve it/s);
  await box.sluice(`reject suspect --note no --review ${suspect.review.id}`, APPROVER);
  await Promise.all([wanted.reach('FINALIZED'), suspect.reach('REJECTED')]);
});

test('deposits that belong to nobody are released or refunded', async () => {
  const sender = await box.evm.newWallet();
  await box.evm.fund(sender.address, 'ETH', 10n ** 18n);
  await box.evm.fund(sender.address, 'USDC', 14_000_000n);
  const quarantined = async () => {
    const to = box.evm.newAddress();
    const txHash = await box.evm.pay(sender, { to, symbol: 'USDC', units: 7_000_000n });
    const body = { chain: 'ethereum', txHash, asset: 'USDC', amount: '7', to };
    const report = () => box.client.POST('/v1/deposits', { body });
    return (await eventually(report, ({ data }) => data?.status === 'QUARANTINED')).data.id;
  };
  const [kept, returned] = await Promise.all([quarantined(), quarantined()]);
  expect((await box.sluice('deposits --status quarantined')).out).toContain(kept);
  expect((await box.sluice(`deposits show ${kept}`)).out).toContain('An approver releases it');

  await box.sluice(`deposits release ${kept} --user bob --note his`);
  expect((await box.sluice('balances bob')).out).toMatch(/USDC +7 +0/);
  await box.sluice(`deposits refund ${returned} --to ${sender.address} --request-id r --note x`);
  await eventually(async () => (await box.evm.balanceOf(sender.address, 'USDC')) === 7_000_000n);
});

test('a sweep asks first, and empties the wallet', async () => {
  const { sourceAddress } = await box.json('lanes show ethereum:hot-2');
  expect((await box.sluice('sweep ethereum:hot-2', { input: '\n' })).code).toBe(1);
  expect((await box.sluice('sweep ethereum:hot-2 --assets USDC --yes')).out).toContain('USDC');
  await eventually(async () => (await box.evm.balanceOf(sourceAddress, 'USDC')) === 0n);
  expect(await box.evm.balanceOf(COLD, 'USDC')).toBeGreaterThan(0n);
});

test("a user's text cannot steer the terminal", async () => {
  const metadata = { note: '\u009b2J\u202e' };
  const { id } = await withdraw('a\u001b[2J\nStatus', '1', 'FINALIZED', { metadata });
  const { out } = await box.sluice(`withdrawals show ${id}`);
  expect(out).toContain('a\\u001b[2J\\u000aStatus');
  expect(out.replaceAll('\n', '')).toMatch(/^[ -~]*$/);
});

test('a list stops at its limit and says so', async () => {
  const { out } = await box.sluice('withdrawals --limit 1 --from 2020-01-01');
  expect(out).toMatch(/^ID .*\n.*\nThere may be more/);
});

test('an export is saved whole, or not at all', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await box.sluice(['export', 'entries', '--account', 'external', '-o', join(folder, 'a.csv')]);
  expect(readFileSync(join(folder, 'a.csv'), 'utf8')).toMatch(/credit.*USDC.*5000000/);
  expect(await box.json('export withdrawals --request-id too-big')).toMatchObject({
    amount: '2000000',
  });

  const headers = { 'content-length': '1000', connection: 'close' };
  const answer = async () => ({ status: 200, headers, body: 'id\n' });
  const cutter = await serveWithFaults({ kindOf: () => 'read', answer });
  onTestFinished(cutter.close);
  const cut = await box.sluice([
    'export',
    'events',
    '--url',
    cutter.url,
    '-o',
    join(folder, 'b.csv'),
  ]);
  expect([cut.code, readdirSync(folder)]).toEqual([3, ['a.csv']]);
});

test.each([
  ['withdrawals show nothing', {}, 1, 'No withdrawal has that id'],
  ['resolve slow --outcome paid --note x', APPROVER, 1, 'with no open review'],
  ['webhooks resend nobody', {}, 1, 'no webhook receiver'],
  ['withdrawals --status nonsense', {}, 2, 'status'],
  ['lanes --nonsense', {}, 2, 'unknown option'],
  ['lanes --url gateway:8080', {}, 2, 'must be an address'],
  ['lanes', { env: { SLUICE_KEY: '' } }, 4, 'Set SLUICE_KEY'],
  ['lanes --key wrong', {}, 4, 'does not know this key'],
  ['reconcile', APPROVER, 4, 'needs the role operator'],
])('%s fails with its own exit code', async (args, options, code, message) => {
  const err = expect.stringContaining(message);
  expect(await box.sluice(args, options)).toEqual({ code, out: '', err });
});

test('a change whose reply is lost is not repeated, and exits 3', async () => {
  let calls = 0;
  const answer = async () => ({ status: 200, body: `${++calls}` });
  const lossy = await serveWithFaults({ kindOf: () => 'send', answer });
  onTestFinished(lossy.close);
  lossy.faults.choose = () => ({ kind: 'lose-reply' });
  const { code, out } = await box.sluice(`freeze --everything --note x --json --url ${lossy.url}`);
  expect([code, calls]).toEqual([3, 1]);
  expect(JSON.parse(out).error.message).toContain('It may have been done');
});
