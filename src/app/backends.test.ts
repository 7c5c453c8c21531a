import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts';
import { expect, it, vi } from 'vitest';
import { recordingLog } from '../../test/support/log.ts';
import { evm } from '../chains/evm/plugin.ts';
import { type Plugins, parseConfig } from '../config/index.ts';
import type { SignerPlugin } from '../core/plugin.ts';
import type { Signer } from '../core/signer.ts';
import { localSigner } from '../signers/local.ts';
import { openBackends } from './backends.ts';
import * as registered from './plugins.ts';

const runtime = { clock: Date, random: Math.random, log: recordingLog() };
const key = generatePrivateKey();
const address = privateKeyToAddress(key);
const hot = { signer: { type: 'key', key } };

function chain(wallets: object, chainId = 1) {
  const assets = { ETH: { decimals: 18 } };
  // Opening a chain does no I/O, so nothing listens here.
  return { family: 'evm', chainId, rpc: 'http://127.0.0.1:1', maxNetworkFee: '1', assets, wallets };
}

async function open(chains: object, keys = true, plugins: Plugins = registered) {
  const apiKeys = [{ name: 'test', key: 'k'.repeat(32), roles: 'viewer' }];
  return openBackends(await parseConfig({ apiKeys, chains }, plugins), runtime, { keys });
}

it('opens one key on two networks, with or without 0x', async () => {
  const { wallets } = await open({
    a: chain({ hot: { ...hot, address: address.toLowerCase() } }),
    b: chain({ hot: { signer: { type: 'key', key: ` ${key.slice(2)}\n` }, weight: 0 } }, 2),
  });
  expect(
    wallets.map((wallet) => [
      wallet.chain.network,
      wallet.sender.address.toLowerCase(),
      wallet.weight,
    ]),
  ).toEqual([
    ['evm:1', address.toLowerCase(), 1],
    ['evm:2', address.toLowerCase(), 0],
  ]);
});

it("needs no signer's secret without keys", async () => {
  const chains = { a: chain({ hot: { signer: { type: 'key', key: `\${UNSET}` } } }) };
  const backends = await open(chains, false);
  expect([[...backends.chains.keys()], backends.wallets]).toEqual([['a'], []]);
  await expect(open(chains)).rejects.toThrow('needs the environment variable UNSET');
});

it.each([
  ['chains.b is the same network as a', { a: chain({ hot }), b: chain({ hot }) }],
  ['twin has the same address as hot', { a: chain({ hot, twin: hot }) }],
  [
    "address is not its signer's",
    { a: chain({ hot: { ...hot, address: privateKeyToAddress(generatePrivateKey()) } }) },
  ],
  [
    'hot.signer cannot be opened',
    { a: chain({ hot: { signer: { type: 'key', key: key.slice(0, -1) } } }) },
  ],
])('refuses when %s', async (message, chains) => {
  const error = await open(chains).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain(key.slice(2, 20));
});

it('hands a sender only signatures that verify', async () => {
  const [claimed, actual] = [1, 2].map((fill) => localSigner('secp256k1', Buffer.alloc(32, fill)));
  const confused: SignerPlugin = {
    type: 'confused',
    keys: {},
    open: async () => ({ ...claimed, sign: actual.sign }),
  };
  let handed: Signer | undefined;
  const watched: typeof evm = {
    ...evm,
    async open(...args) {
      const opened = await evm.open(...args);
      const selfManaged = opened.selfManaged ?? expect.unreachable();
      const openSender = selfManaged.openSender.bind(selfManaged);
      vi.spyOn(selfManaged, 'openSender').mockImplementation((signer, options) => {
        handed = signer;
        return openSender(signer, options);
      });
      return opened;
    },
  };
  const plugins = { families: [watched], providers: [], signers: [confused] };
  await open({ a: chain({ hot: { signer: { type: 'confused' } } }) }, true, plugins);
  await expect(
    handed?.sign(Buffer.alloc(32, 7), new AbortController().signal),
  ).rejects.toMatchObject({ code: 'bad_signature' });
});
