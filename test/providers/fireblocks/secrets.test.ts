import { inspect } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { xrp } from '../../../src/chains/provider-only/plugin.ts';
import { BackendError } from '../../../src/core/errors.ts';
import { jsonReply, type LocalReply, serveWithFaults } from '../../../src/sandbox/faults.ts';
import { LocalLedger, startFireblocks } from '../../../src/sandbox/fireblocks/index.ts';
import { newRsaKey } from '../../../src/sandbox/fireblocks/webhooks.ts';
import { testRuntime } from '../../conformance/open.ts';
import { openProvider, openVault, secretsOf, startLane } from './setup.ts';

const standIn = await startFireblocks();
const stage = {
  standIn,
  local: new LocalLedger('xrp'),
  family: xrp,
  units: { coin: 9n, token: 9n },
};
const lane = await startLane(stage);
await lane.driver.history();
const slot = await lane.driver.stage(lane.pay());
slot.attempts[0].sends = 1;
const context = await lane.driver.context();

let answer: (credentials: string) => LocalReply;
const mock = await serveWithFaults({
  kindOf: () => 'read',
  answer: async ({ headers }) => answer(`${headers['x-api-key']} ${headers.authorization}`),
});
afterAll(() => Promise.all([standIn.close(), mock.close()]));

const RAW = { ref: '0', assetId: 'XRP', addressIndex: 0 };
const CALLS = {
  check: ({ sender }) => sender.check(),
  balances: ({ sender }) => sender.balances('final'),
  quote: ({ sender, chain }) => sender.quote(chain.settings.coin),
  prepare: async ({ sender }) => (await sender.prepare(slot.payments, context)).refusals,
  send: ({ sender }) => sender.send([slot]),
  observe: ({ sender }) => sender.observe([slot]),
  replace: ({ sender }) => sender.replace([{ slot, kind: 'drop', ceiling: 10n ** 9n }], context),
  history: ({ sender }) =>
    sender.history({ cursor: lane.driver.cursor, known: async () => new Set() }),
  incoming: ({ provider, chain }) => provider.incoming([chain], { subject: 'id' }),
  listIncoming: ({ provider, chain }) => provider.listIncoming(chain, null),
  openSigner: ({ provider }) => provider.openSigner('ed25519', RAW),
  async sign({ provider }) {
    const signer = await provider.openSigner('ed25519', { ...RAW, publicKey: '07'.repeat(32) });
    return signer.sign(Buffer.of(1), AbortSignal.timeout(1000));
  },
};

/** Makes every call on a new provider, so that no backoff keeps one from the network. */
async function expectDiscreet(keys) {
  const runtime = testRuntime();
  const outcomes = await Promise.allSettled(
    Object.values(CALLS).map(async (call) =>
      call(await openVault(stage, lane.vault, { provider: keys }, runtime)),
    ),
  );
  const errors = outcomes.filter(({ status }) => status === 'rejected').map(({ reason }) => reason);
  expect(errors.length).toBeGreaterThan(3);
  for (const error of errors) expect(error).toBeInstanceOf(BackendError);
  const said = inspect([outcomes, runtime.lines], {
    depth: null,
    showHidden: true,
    maxStringLength: null,
  });
  for (const secret of [...secretsOf(standIn), keys.apiKey]) {
    if (secret) expect(said).not.toContain(secret);
  }
  return outcomes[Object.keys(CALLS).indexOf('send')].value[0].result;
}

const echo = (status) => (text) => jsonReply({ message: text, code: text }, status);
const record = (text) => ({
  id: 'id',
  status: 'FAILED',
  subStatus: text,
  errorDescription: text,
  createdAt: 1,
});

test.each([
  ['a 400 that echoes them', echo(400), 'unknown'],
  ['a 401 that echoes them', echo(401), 'not-sent'],
  ['a 403 that echoes them', echo(403), 'not-sent'],
  ['a 429 that echoes them', echo(429), 'not-sent'],
  ['a 500 that echoes them', echo(500), 'unknown'],
  ['an error whose body is null', () => jsonReply(null, 400), 'unknown'],
  ['a page of HTML', (text) => ({ status: 200, body: `<p>${text}</p>` }), 'unknown'],
  ['a record that echoes them', (text) => jsonReply(record(text)), 'sent'],
])('no key or token gets out through %s', async (_, reply, result) => {
  answer = reply;
  expect(await expectDiscreet({ url: `${mock.url}/v1` })).toBe(result);
});

test.each([
  ['a cut connection', { kind: 'lose-request' }],
  ['a timeout', { kind: 'delay', ms: 1000 }],
])('no key or token gets out through %s', async (_, fault) => {
  answer = echo(500);
  mock.faults.choose = () => fault;
  expect(await expectDiscreet({ url: `${mock.url}/v1`, timeout: '100ms' })).toBe('unknown');
  mock.faults.heal();
});

test('a redirect is not followed', async () => {
  let followed = 0;
  standIn.faults.choose = () => void followed++;
  answer = () => ({ status: 307, headers: { location: standIn.config.url }, body: '' });
  expect(await expectDiscreet({ url: `${mock.url}/v1` })).toBe('unknown');
  expect(followed).toBe(0);
});

test('the stand-in refuses a wrong API key or secret key, and neither is repeated', async () => {
  const secretKey = (await newRsaKey()).privateKey.export({ type: 'pkcs8', format: 'pem' });
  expect(await expectDiscreet({ apiKey: 'a-wrong-api-key' })).toBe('not-sent');
  expect(await expectDiscreet({ secretKey })).toBe('not-sent');
  expect(standIn.workspace.transactions).toEqual([]);
});

test('a broken secret key is named and not shown', async () => {
  const secretKey = standIn.config.secretKey.slice(0, 400);
  const error = await openProvider(standIn, { secretKey }).catch((thrown) => thrown);
  expect(error.message).toContain('RSA private key');
  expect(inspect(error)).not.toContain(secretKey.split('\n')[1]);
});
