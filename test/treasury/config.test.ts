import { expect, test } from 'vitest';
import { openBackends } from '../../src/app/backends.ts';
import * as plugins from '../../src/app/plugins.ts';
import { parseConfig } from '../../src/config/index.ts';
import { API_KEYS } from '../support/api.ts';
import { recordingLog } from '../support/log.ts';

const TOKEN = `0x${'51'.repeat(20)}`;
const signer = (byte: string) => ({ type: 'key', key: `0x${byte.repeat(32)}` });

function read(sections: object, hot: object = {}) {
  const eth = {
    family: 'evm',
    chainId: '1',
    rpc: 'http://127.0.0.1:1',
    maxNetworkFee: '0.01',
    assets: { ETH: { decimals: '18' }, USDC: { decimals: '6', contract: TOKEN } },
    wallets: {
      hot: { signer: signer('11'), ...hot },
      reserve: { signer: signer('22'), weight: '0' },
    },
  };
  return parseConfig({ apiKeys: API_KEYS, chains: { eth }, ...sections }, plugins);
}

const marks = { USDC: { low: '1', high: '2' } };
const sound = { source: 'reserve', dailyCap: { USDC: '9' }, marks };

test.for<[object, string]>([
  [{ source: 'vault' }, 'source is not a wallet of eth'],
  [{ source: 'hot' }, 'must be a wallet with weight 0'],
  [{ source: undefined }, 'needs a source'],
  [{ dailyCap: {} }, 'needs a dailyCap for USDC'],
  [{ marks: { USDC: { low: '2', high: '2' } } }, 'must be more than low'],
  [{ marks: { USDC: { low: '0.0000001' } } }, "has more than USDC's 6 decimals"],
  [{ marks: { DOGE: { low: '1' } } }, 'is not an asset of eth'],
  [{ wallets: { reserve: marks } }, 'cannot be set on the source'],
])('a treasury with %j is refused', async ([change, message]) => {
  await expect(read({ treasury: { eth: { ...sound, ...change } } })).rejects.toThrow(message);
});

test.for(['0x1234', TOKEN])('%s is refused as a cold address at start-up', async (cold) => {
  const runtime = { clock: { now: Date.now }, random: Math.random, log: recordingLog() };
  const opening = openBackends(await read({}, { cold }), runtime, { keys: true });
  await expect(opening).rejects.toThrow('cold cannot be paid');
});

const hook = { url: 'https://app.example/hooks', secret: `whsec_${'A'.repeat(32)}` };

test.for<[object[], string]>([
  [[{ ...hook, secret: 'hunter2 hunter2 hunter2 hunter2' }], 'must be whsec_'],
  [[{ ...hook, url: 'app.example' }], 'must be an http or https URL'],
  [[{ ...hook, types: ['withdrawal.update'] }], 'must be an event type'],
  [[hook, hook], 'needs a name that no other receiver has'],
])('webhooks %j are refused', async ([webhooks, message]) => {
  const error = await read({ webhooks }).catch((thrown: Error) => thrown.message);
  expect(error).toContain(message);
  expect(error).not.toContain('hunter2');
});
