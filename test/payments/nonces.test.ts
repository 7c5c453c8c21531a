import { EventEmitter, once } from 'node:events';
import { bytesToHex } from 'viem';
import { publicKeyToAddress } from 'viem/accounts';
import { describe, expect, onTestFinished, test } from 'vitest';
import { NodeError } from '../../src/sandbox/evm/index.ts';
import type { Fault } from '../../src/sandbox/faults.ts';
import { startKms } from '../../src/sandbox/kms.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { openSite, prepareSite, RICH, type Site } from '../support/site.ts';

function failSends({ evm }: Site, fault: Fault) {
  evm.faults.choose = (call) => (call === 'send' ? fault : undefined);
}

/** A wallet whose signer can be switched off. */
async function kmsWallet() {
  const kms = await startKms();
  onTestFinished(() => kms.close());
  const key = kms.createKey('secp256k1');
  return { key, address: publicKeyToAddress(bytesToHex(key.publicKey)) };
}

test('nonces 7, 8 and 9 survive a signing failure and a send that times out', async () => {
  const { key, address } = await kmsWallet();
  const site = await prepareSite({ wallets: [], chain: { rpcTimeout: '1s' } });
  const { evm } = site;
  await evm.node.cheat('anvil_setNonce', address, '0x7');
  await site.addWallet({ address, key: '' }, RICH, key.signer);
  await site.start();
  const { api } = site;

  const first = await site.reach('FINALIZED');
  expect(first.attempts).toMatchObject([{ nonce: 7 }]);

  // A freeze keeps the second from being tried again until its turn in the story.
  key.enabled = false;
  const second = await site.reach('FAILED_RETRYABLE', { asset: 'ETH', amount: '1' });
  expect(second).toMatchObject({ reason: { code: 'signer_unavailable' }, attempts: [] });
  const body = { asset: 'ETH', note: 'wait for the others' };
  const freeze = await success(api.as('operator').POST('/v1/freezes', { body }));
  key.enabled = true;
  const third = await site.reach('FINALIZED');
  expect(third.attempts).toMatchObject([{ nonce: 8 }]);

  const stall = new EventEmitter();
  const answered = once(stall, 'over');
  evm.endpoint.quirks.intercept = async ({ method }, proceed) => {
    if (method === 'eth_sendRawTransaction') await answered;
    return proceed();
  };
  const fourth = await site.reach('PROVIDER_TIMEOUT');
  expect(fourth.attempts).toMatchObject([{ nonce: 9 }]);
  await site.lane({ status: 'PAUSED', pausedBy: ['gap'], oldestPendingNonce: 9 });

  const fifth = await site.withdraw();
  await success(api.as('operator').POST('/v1/freezes/{id}/lift', { params: { path: freeze } }));
  await site.blocksPass();
  expect(await api.withdrawal(fifth.id)).toMatchObject({ status: 'HELD', attempts: [] });
  expect(await site.lane()).toMatchObject({ pausedBy: ['gap'], nextReservedNonce: 10 });

  stall.emit('over');
  await site.expectAllPaid(5);
  expect(evm.sent.map(({ nonce }) => nonce)).toEqual([7, 8, 9, 10, 11]);
  await site.lane({ status: 'ACTIVE', confirmedNonce: 11, nextReservedNonce: 12 });
});

test('what one wallet cannot sign goes to another', async () => {
  const { key, address } = await kmsWallet();
  const site = await prepareSite();
  await site.addWallet({ address, key: '' }, RICH, key.signer);
  await site.start();
  await site.ready();
  key.enabled = false;
  await site.withdrawMany(6);

  await site.expectAllPaid(6);
  expect(await site.lane({}, 2)).toMatchObject({ nextReservedNonce: 0 });
});

describe('a send with an unknown result', () => {
  test.each<Fault>([{ kind: 'lose-request' }, { kind: 'refuse', status: 429 }])(
    'keeps its nonce and is sent again unchanged: $kind',
    async (fault) => {
      const site = await openSite();
      failSends(site, fault);
      const lost = await site.reach('PROVIDER_TIMEOUT');
      await site.lane({ pausedBy: ['gap'] });
      await site.withdrawMany(3);
      site.evm.faults.heal();

      await site.expectAllPaid(4);
      expect(site.sentFor(lost)).toMatchObject([{ nonce: 0, hash: lost.txHash }]);
    },
  );

  test('is settled by look-up when only the replies are lost', async () => {
    const site = await openSite({ chain: { window: 2 } });
    failSends(site, { kind: 'lose-reply', status: 502 });
    await site.withdrawMany(4);
    await site.expectAllPaid(4);
    expect(site.evm.sent).toHaveLength(4);
  });

  test('stops only its own lane', async () => {
    const site = await openSite({ wallets: [RICH, { ETH: '1', USDC: '100' }] });
    const { evm } = site;
    await site.ready();
    let lostBytes: unknown;
    evm.endpoint.quirks.intercept = ({ method, params }, proceed) => {
      if (method !== 'eth_sendRawTransaction') return proceed();
      lostBytes ??= params?.[0];
      if (lostBytes === params?.[0]) throw new NodeError('upstream went away', -32603);
      return proceed();
    };
    await site.reach('PROVIDER_TIMEOUT', { amount: '500' });
    await site.lane({ pausedBy: ['gap'] });

    for (const { id } of await site.withdrawMany(4)) {
      expect(await site.api.until(id, 'FINALIZED')).toMatchObject({ lane: 'eth:hot-2' });
    }
    lostBytes = 'none';
    await site.expectAllPaid(5);
  });
});

test('no refusal, in any wording, moves a payment to a new nonce', async () => {
  const site = await openSite();
  const answers = [
    'nonce too low',
    'OldNonce',
    'Known transaction',
    'replacement transaction underpriced',
    'insufficient funds',
  ];
  site.evm.endpoint.quirks.intercept = ({ method }, proceed) => {
    const answer = method === 'eth_sendRawTransaction' && answers.shift();
    if (answer) throw new NodeError(answer, -32603);
    return proceed();
  };
  await site.withdraw();

  const [paid] = await site.expectAllPaid(1);
  expect(answers).toEqual([]);
  expect(paid?.attempts).toMatchObject([{ kind: 'original', nonce: 0 }]);
});

test("a node's stale count hands out no nonce twice", async () => {
  const site = await openSite();
  await site.ready();
  const { quirks } = site.evm.endpoint;
  quirks.intercept = async ({ method, params }, proceed) =>
    method === 'eth_getTransactionCount' && params?.[1] === 'pending' ? '0x0' : proceed();
  for (let paid = 0; paid < 3; paid++) await site.reach('FINALIZED');

  await site.expectAllPaid(3);
  expect(site.evm.sent.map(({ nonce }) => nonce)).toEqual([0, 1, 2]);
});

test('a lane keeps to its window, and waiting for finality takes no room', async () => {
  const site = await openSite({ chain: { window: 3 } });
  const { evm } = site;
  evm.hold(true);
  evm.node.stallFinality(true);
  const created = await site.withdrawMany(8);
  await site.lane({ inFlight: 3 });
  await site.blocksPass();
  expect(evm.sent).toHaveLength(3);

  evm.hold(false);
  for (const { id } of created) await site.api.until(id, 'CONFIRMING');
  evm.node.stallFinality(false);
  await site.expectAllPaid(8);
});

describe('evicted transactions are sent again unchanged', () => {
  test.each(['while it runs', 'across a restart'])('%s', async (when) => {
    const site = await openSite();
    const { evm } = site;
    evm.hold(true);
    await site.withdrawMany(3);
    await eventually(() => evm.node.pool.all.length === 3);

    if (when === 'across a restart') await site.stop();
    evm.evict(({ nonce }) => when === 'across a restart' || nonce === 1);
    evm.hold(false);
    if (when === 'across a restart') await site.start();

    await site.expectAllPaid(3);
    expect(evm.sent).toHaveLength(3);
  });
});

test('a request that is repeated at once, later and after a restart pays once', async () => {
  const site = await openSite();
  const order = site.order();
  const copies = await Promise.all([1, 2, 3].map(() => site.api.withdraw(order)));
  await eventually(() => site.evm.sent.length);
  copies.push(await site.api.withdraw(order));
  await site.stop();
  await site.start();
  copies.push(await site.api.withdraw(order));

  expect(new Set(copies.map(({ id }) => id)).size).toBe(1);
  await site.expectAllPaid(1);
});
