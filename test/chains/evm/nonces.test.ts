import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { BackendError } from '../../../src/core/errors.ts';
import type { OrderedSender } from '../../../src/core/sender.ts';
import { NodeError } from '../../../src/sandbox/evm/index.ts';
import { localSigner } from '../../../src/signers/local.ts';
import { newest } from '../../conformance/driver.ts';
import { startScene, UNITS } from './scene.ts';

test('a failed signature gives up its nonce, and a send that times out keeps its own', async () => {
  let signatures = 0;
  const scene = await startScene({
    signer: (local) => ({
      ...local,
      sign: (digest, signal) =>
        signatures++ === 1
          ? Promise.reject(new BackendError('signer_unavailable', 'The signer is down'))
          : local.sign(digest, signal),
    }),
  });
  const { driver, local } = scene;
  const [first, second, third] = [scene.pay(), scene.pay(), scene.pay()];
  await scene.submit();
  expect([first.slots[0].nonce, third.slots[0].nonce]).toEqual([0, 1]);
  expect(second.refusals).toMatchObject([{ retry: 'elsewhere' }]);

  local.faults.choose = (call) => (call === 'send' ? { kind: 'lose-request' } : undefined);
  const [slot] = await scene.submit();
  expect(newest(slot).lastSend?.result).toBe('unknown');
  const fourth = scene.pay();
  await scene.turns(3);
  expect(driver.nextNonce).toBe(3);

  local.faults.heal();
  await scene.expectPaidOnce(first, second, third, fourth);
});

test("a remote signer's signature by another key is never stored", async () => {
  const stranger = localSigner('secp256k1', randomBytes(32));
  const scene = await startScene({
    signer: ({ curve, publicKey }) => ({ curve, publicKey, sign: stranger.sign }),
  });
  scene.pay();
  expect(await scene.driver.prepare()).toMatchObject({
    drafts: [],
    refusals: [{ retry: 'elsewhere', reason: { code: 'signature_mismatch' } }],
  });
});

test('a remote signer is asked for several signatures at once', async () => {
  let [active, most] = [0, 0];
  const scene = await startScene({
    signer: ({ curve, publicKey, sign }) => ({
      curve,
      publicKey,
      async sign(digest, signal) {
        most = Math.max(most, ++active);
        await new Promise(setImmediate);
        active -= 1;
        return sign(digest, signal);
      },
    }),
  });
  await scene.expectPaidOnce(scene.pay(), scene.pay(), scene.pay('USDC'));
  expect(most).toBe(3);
});

test('a rate-limited send is sent again with the same bytes', async () => {
  const scene = await startScene();
  let refusals = 0;
  scene.local.faults.choose = (call) =>
    call === 'send' && refusals++ === 0 ? { kind: 'refuse', status: 429 } : undefined;
  const first = scene.pay();
  await scene.submit();
  await scene.expectPaidOnce(first, scene.pay());
  expect(scene.local.sent.map(({ nonce }) => nonce)).toEqual([0, 1]);
});

test('an original is still watched after a boost whose reply was lost', async () => {
  const scene = await startScene();
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  await scene.driver.replace(slot, 'boost');
  scene.local.faults.choose = (call) => (call === 'send' ? { kind: 'lose-request' } : undefined);
  await scene.driver.send([slot]);
  await scene.mine();
  await scene.driver.restart();
  await scene.expectPaidOnce(withdrawal);
  expect(withdrawal.verdict).toMatchObject({ txHash: slot.attempts[0].txHash });
});

test('a sequencer that lost the lowest nonce gets them all again, in order', async () => {
  const scene = await startScene({ mempool: 'sequencer' });
  const withdrawals = Array.from({ length: 6 }, () => scene.pay());
  const [, ...later] = await scene.driver.store();
  const results = await scene.driver.send(later);
  expect(results.map(({ result }) => result)).toEqual(Array(5).fill('not-sent'));
  expect(scene.local.sent, 'it stops at the gap').toHaveLength(1);
  await scene.expectPaidOnce(...withdrawals);
});

test('a private relay gets every send, and gets it again after giving up', async () => {
  const scene = await startScene({ mempool: 'private' });
  const withdrawal = scene.pay();
  scene.local.hold(true);
  const [slot] = await scene.submit();
  await scene.turns(3);
  expect([slot.seen?.progress, newest(slot).sends]).toEqual(['pending', 1]);
  scene.local.evict();
  scene.local.hold(false);
  await scene.expectPaidOnce(withdrawal);
  expect(scene.local.endpoint.calls.has('eth_sendRawTransaction')).toBe(false);
});

test("a node's stale count takes no part in choosing a nonce", async () => {
  const scene = await startScene();
  scene.local.endpoint.quirks.intercept = async ({ method }, answer) =>
    method === 'eth_getTransactionCount' ? '0x0' : answer();
  const withdrawals = [];
  for (let count = 0; count < 3; count += 1) {
    withdrawals.push(scene.pay());
    await scene.turns(1);
  }
  await scene.expectPaidOnce(...withdrawals);
});

test('a restart with an emptied pool resumes from the stored attempts', async () => {
  const scene = await startScene();
  const withdrawals = [scene.pay(), scene.pay('USDC'), scene.pay()];
  await scene.submit();
  scene.local.evict();
  await scene.driver.restart();
  await scene.expectPaidOnce(...withdrawals);
  expect(scene.local.sent).toHaveLength(3);
});

test('evictions are noticed together, and only the lost are sent again', async () => {
  const scene = await startScene();
  const withdrawals = Array.from({ length: 5 }, () => scene.pay());
  const slots = await scene.submit();
  scene.local.evict(({ nonce }) => nonce % 2 === 0);
  await scene.mine(2);
  await scene.driver.observe();
  const progress = slots.map(({ seen }) => seen?.progress);
  expect(progress).toEqual(['unseen', 'pending', 'unseen', 'pending', 'unseen']);
  await scene.expectPaidOnce(...withdrawals);
});

test('a delegated wallet keeps one transaction in flight', async () => {
  const scene = await startScene();
  await scene.local.delegate(scene.wallet.address);
  const withdrawals = [scene.pay(), scene.pay(), scene.pay('USDC')];
  const slots = await scene.submit();
  expect(slots.map((slot) => newest(slot).lastSend?.result)).toEqual([
    'sent',
    'not-sent',
    'not-sent',
  ]);
  expect(scene.driver.sender.capabilities().maxWindow).toBe(1);
  await scene.expectPaidOnce(...withdrawals);

  await scene.driver.restart();
  expect(scene.driver.sender.capabilities().maxWindow).toBe(1);
  expect(await scene.driver.chain.reader?.isContract(scene.wallet.address)).toBe(false);
});

test('a nonce taken from outside frees the payment only when that is final', async () => {
  const scene = await startScene();
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  scene.node.stallFinality(true);
  const outside = { to: scene.local.newAddress(), value: 7n, nonce: 0, feeFactor: 3n };
  const id = await scene.local.send(scene.wallet, outside);
  await scene.run(() => slot.seen?.foreignTx !== undefined);
  expect(slot.seen?.foreignTx).toMatchObject({ id, transfers: [{ to: outside.to, units: 7n }] });
  expect(await scene.driver.replace(slot, 'boost')).toHaveProperty('refused.code', 'nonce_used');
  await scene.turns(5);
  expect(withdrawal.verdict).toBeUndefined();

  scene.node.stallFinality(false);
  await scene.expectPaidOnce(withdrawal);
  expect(slot.seen?.verdicts?.get(withdrawal.payment.withdrawalId)).toMatchObject({
    cause: 'lapsed',
    proof: { txHash: id },
  });
  expect(slot.seen?.networkFee).toBe(0n);
});

test.each(['ETH', 'USDC', 'a contract wallet'] as const)(
  'an outside transaction that paid the recipient in its nonce is unclear: %s',
  async (way) => {
    const scene = await startScene();
    const { local, wallet } = scene;
    const symbol = way === 'USDC' ? way : 'ETH';
    const withdrawal = scene.pay(symbol);
    const contract = await local.newContractWallet();
    await local.fund(contract, 'ETH', UNITS.ETH);
    await scene.driver.store();

    const payment = { to: withdrawal.payment.destination.address, symbol, units: UNITS[symbol] };
    await (way === symbol
      ? local.send(wallet, { ...local.callFor(payment), feeFactor: 2n })
      : local.payThrough(contract, wallet, payment));
    await scene.mine();
    await scene.run(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({
      kind: 'unclear',
      reason: { code: 'possibly_paid_outside' },
    });
    const { verdict } = withdrawal;

    // The evidence outlives the node's memory of old state.
    await scene.mine(3);
    local.endpoint.quirks.intercept = async ({ method, params }, answer) => {
      const old = method === 'eth_getTransactionCount' && Number(params?.[1]) < scene.node.head;
      if (old) throw new NodeError('missing trie node');
      return answer();
    };
    await scene.driver.restart();
    await scene.turns(3);
    expect(withdrawal.verdict).toEqual(verdict);
    expect(await scene.received(withdrawal)).toBe(UNITS[symbol]);
  },
);

test('a nonce that no transaction used is unclear', async () => {
  const scene = await startScene();
  const withdrawal = scene.pay();
  const slot = await scene.driver.stage(withdrawal);
  await scene.mine();
  await scene.node.cheat('anvil_setNonce', scene.wallet.address, '0x1');
  await scene.run(() => withdrawal.verdict !== undefined);
  expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', mayStillLand: false });
  expect(slot.seen?.foreignTx?.id).toBe('nonce:0');
});

test('a payment that the node has no index for is found by its nonce', async () => {
  const scene = await startScene();
  const withdrawal = scene.pay('USDC');
  await scene.submit();
  await scene.mine(20);
  scene.local.endpoint.quirks.intercept = async ({ method }, answer) => {
    if (method !== 'eth_getTransactionReceipt') return answer();
    throw new NodeError('transaction indexing is in progress');
  };
  await scene.driver.restart();
  await scene.expectPaidOnce(withdrawal);
  expect(withdrawal.slots).toHaveLength(1);
});

test('history pages through landed transactions, and names pending ones by nonce', async () => {
  const scene = await startScene();
  const { local, wallet, driver } = scene;
  const ids: string[] = [];
  for (let count = 0; count < 20; count += 1) {
    const symbol = count % 2 ? 'USDC' : 'ETH';
    ids.push(await local.pay(wallet, { to: local.newAddress(), symbol, units: 9n }));
    if (count !== 3) await scene.mine(1 + (count % 3));
  }
  await local.pay(wallet, { to: local.newAddress(), symbol: 'ETH', units: 9n });

  const unknown = await driver.history();
  expect(unknown.map(({ id }) => id)).toEqual([...ids, 'nonce:20']);
  expect(unknown[1].transfers).toMatchObject([{ contract: local.tokenAddress, units: 9n }]);
  driver.nextNonce = 21;
  expect(await driver.history()).toEqual([]);
});

test('a balance that is read after a nonce count includes what it counted', async () => {
  const scene = await startScene({ config: { pollInterval: '1h' } });
  const sender = scene.driver.sender as OrderedSender;
  const before = await sender.balances('spendable');
  await scene.local.send(scene.wallet, { to: scene.local.newAddress(), value: 7n });
  await scene.node.mine();
  expect(await sender.nonces()).toMatchObject({ latest: 1 });
  const after = await sender.balances('spendable');
  expect(after.units.get('ETH')).toBeLessThan(before.units.get('ETH') ?? 0n);
});
