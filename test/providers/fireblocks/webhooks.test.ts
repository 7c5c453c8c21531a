import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { xrp } from '../../../src/chains/provider-only/plugin.ts';
import { jwksUrlOf } from '../../../src/providers/fireblocks/webhook.ts';
import { jsonReply, serveWithFaults } from '../../../src/sandbox/faults.ts';
import { LocalLedger, startFireblocks } from '../../../src/sandbox/fireblocks/index.ts';
import { fund, fundedVault, openProvider, openVault } from './setup.ts';

const local = new LocalLedger('xrp');
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });
const standIn = await startFireblocks();
const stage = { standIn, local, family: xrp, units: { coin: 2_000_000n, token: 1_500_000n } };
const [vault, outsider] = [await fundedVault(stage), await local.newWallet()];
await fund(stage, outsider.address);

afterEach(() => {
  standIn.faults.heal();
  standIn.webhooks.url = null;
  standIn.workspace.pageSize = 500;
  local.hold(false);
});
afterAll(() => standIn.close());

const read = (provider, { body, headers }) => provider.readWebhook(body, new Headers(headers));
const outgoing = () =>
  standIn.transfer(vault, { to: local.newAddress(), symbol: 'XRP', units: 1n });
const deposit = (units = 7n) =>
  standIn.deposit(outsider, vault, { symbol: 'USD', units, memo: '42' });
const completed = (one) => eventually(() => expect(one.status).toBe('COMPLETED'));

describe('readWebhook', () => {
  test('reads what the stand-in delivers, with one id for every delivery', async () => {
    const provider = await openProvider(standIn);
    const heard = [];
    const receiver = await serveWithFaults({
      kindOf: () => 'read',
      async answer(request) {
        heard.push(await read(provider, request));
        return jsonReply({}, heard.length === 1 ? 503 : 200);
      },
    });
    standIn.webhooks.url = receiver.url;
    outgoing();
    await eventually(() => expect(heard.filter(({ id }) => id === heard[0].id)).toHaveLength(2));
    await receiver.close();
    expect(heard[0]).toMatchObject({ walletRef: vault.ref, subject: null });
  });

  test('refuses what is forged or for another workspace', async () => {
    const provider = await openProvider(standIn);
    const transaction = outgoing();
    const good = standIn.notification(transaction);
    const [head, , signature] = good.headers['fireblocks-webhook-signature'].split('.');
    const signed = (value) => ({ ...good, headers: { 'fireblocks-webhook-signature': value } });
    const withAlg = (alg) => {
      const fields = { ...JSON.parse(Buffer.from(head, 'base64url').toString()), alg };
      return signed(`${Buffer.from(JSON.stringify(fields)).toString('base64url')}..${signature}`);
    };
    for (const bad of [
      { ...good, headers: {} },
      { ...good, body: Buffer.concat([good.body, Buffer.from(' ')]) },
      { ...good, headers: standIn.notification(transaction).headers },
      signed(`${head}.${good.body.toString('base64url')}.${signature}`),
      signed('not..json'),
      withAlg('none'),
      withAlg('HS512'),
      standIn.notification(transaction, { workspaceId: 'another' }),
    ]) {
      expect(await read(provider, bad)).toBeNull();
    }
    expect(await read(provider, good)).not.toBeNull();
  });

  test('follows a key rotation, and never calls the new key forged', async () => {
    const provider = await openProvider(standIn);
    const old = standIn.notification(outgoing());
    expect(await read(provider, old)).not.toBeNull();
    await standIn.webhooks.rotateKey();
    const rotated = standIn.notification(outgoing());
    expect(await eventually(() => read(provider, rotated))).not.toBeNull();
    expect(await eventually(() => read(provider, old))).toBeNull();
  });

  test('throws while the keys cannot be fetched', async () => {
    const provider = await openProvider(standIn);
    const delivery = standIn.notification(outgoing());
    standIn.faults.choose = () => ({ kind: 'refuse', status: 500 });
    await expect(read(provider, delivery)).rejects.toMatchObject({
      code: 'webhook_keys_unavailable',
    });
    standIn.faults.heal();
    expect(await read(provider, delivery)).not.toBeNull();
  });

  test("knows where each of Fireblocks' regions keeps its keys", () => {
    const hostOf = (api) => jwksUrlOf(`https://${api}/v1`)?.split('/')[2];
    expect(hostOf('api.fireblocks.io')).toBe('keys.fireblocks.io');
    expect(hostOf('eu2-api.fireblocks.io')).toBe('eu2-keys.fireblocks.io');
    expect(hostOf('api.fireblocks.io.example')).toBeUndefined();
  });
});

describe('deposits', () => {
  test('come from a look-up, whatever the notification claims', async () => {
    const { provider, chain } = await openVault(stage, vault);
    local.hold(true);
    const transaction = deposit();
    transaction.shown = { status: 'COMPLETED', txHash: 'early', amountInfo: { amount: '1000' } };
    const early = await read(provider, standIn.notification(transaction));
    transaction.shown = undefined;
    expect(await provider.incoming([chain], early)).toEqual([]);

    local.hold(false);
    await completed(transaction);
    expect(await provider.incoming([chain], early)).toEqual([
      {
        chain: 'xrp',
        txHash: transaction.broadcast.hash,
        index: 0,
        from: outsider.address,
        to: vault.address,
        contract: chain.settings.assets.get('USD').contract,
        units: 7n,
        memo: '42',
      },
    ]);
  });

  test.each([
    ['frozen', { status: 'REJECTED', subStatus: 'AUTO_FREEZE' }],
    ['from another vault', { source: { type: 'VAULT_ACCOUNT', id: '9' } }],
    ['of an asset that is not configured', { assetId: 'OTHER' }],
  ])('leave out a transfer that is %s', async (_, shown) => {
    const { provider, chain } = await openVault(stage, vault);
    const transaction = deposit();
    await completed(transaction);
    transaction.shown = shown;
    const notification = await read(provider, standIn.notification(transaction));
    expect(await provider.incoming([chain], notification)).toEqual([]);
  });

  test('are listed when they are unfrozen, long after the cursor has passed them', async () => {
    const { provider, chain } = await openVault(stage, vault);
    let { cursor } = await provider.listIncoming(chain, null);
    const list = async () => {
      const listed = await provider.listIncoming(chain, JSON.parse(JSON.stringify(cursor)));
      cursor = listed.cursor;
      return listed.incoming.filter(({ units }) => units === 55n);
    };
    const frozen = deposit(55n);
    await completed(frozen);
    standIn.workspace.freeze(frozen);
    expect(await list()).toEqual([]);
    frozen.createdAt -= 3_600_000;
    expect(await list()).toEqual([]);
    standIn.workspace.unfreeze(frozen);
    expect([(await list()).length, (await list()).length]).toEqual([1, 0]);
  });

  test('are listed across pages, and one that confirms slowly is not passed over', async () => {
    const { provider, chain } = await openVault(stage, vault);
    let { cursor } = await provider.listIncoming(chain, null);
    const made = Array.from({ length: 10 }, (_, at) => deposit(BigInt(100 + at)));
    for (const one of made) await completed(one);
    const [slow, ...others] = made;
    slow.shown = { status: 'CONFIRMING' };
    for (const one of others) one.createdAt += 3_600_000;

    standIn.workspace.pageSize = 2;
    const found = new Set();
    const pass = async () => {
      for (let calls = 0; calls < 4; calls += 1) {
        const listed = await provider.listIncoming(chain, JSON.parse(JSON.stringify(cursor)));
        for (const { units } of listed.incoming) if (units >= 100n) found.add(units);
        cursor = listed.cursor;
      }
    };
    standIn.workspace.quirks.readDelayMs = -3_600_000;
    await pass();
    expect([found.size, found.has(100n)]).toEqual([9, false]);
    slow.shown = undefined;
    await pass();
    expect(found.size).toBe(10);
  });
});
