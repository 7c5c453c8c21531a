import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { integer, text } from '../core/fields.ts';
import { key, keystore } from '../signers/plugin.ts';
import { ConfigError, hashApiKey, loadConfig, type Plugins, parseConfig } from './index.ts';

const open = () => Promise.reject(new Error('Loading a config must open nothing'));
const parseContract = async (value: string) =>
  /^0x[\da-f]{40}$/i.test(value) ? value.toLowerCase() : undefined;
const plugins: Plugins = {
  families: [{ family: 'plain', keys: { chainId: integer(1, 9999) }, parseContract, open }],
  providers: [{ type: 'vault', keys: { token: text }, walletKeys: { tag: text.optional() }, open }],
  signers: [key, keystore],
};

const SECRET = `0x${'5ec7e7'.repeat(10)}5ec7`;
const CONTRACT = '0x00000000000000000000000000000000000000E1';
const env = { API_KEY: 'an-api-key-that-is-long-enough', HOT_KEY: SECRET };
const ref = (name: string) => `\${${name}}`;

const SAMPLE = `apiKeys:
  - { name: payments, key: "${ref('API_KEY')}", roles: [service] }
providers:
  custody: { type: vault, token: abc }
chains:
  main:
    family: plain
    chainId: 1
    rpc: http://127.0.0.1:1
    maxNetworkFee: 0.01
    assets:
      COIN: { decimals: 9 }
      USD: { decimals: 6, contract: ${CONTRACT}, minimum: 9007199254740993.000001 }
    wallets:
      hot: { signer: { type: key, key: "${ref('HOT_KEY')}" } }
      cold: { backend: custody, ref: 007, address: 1e3, tag: x, weight: 0 }
`;

const folder = mkdtempSync(join(tmpdir(), 'sluice-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

function load(content: string | Buffer, environment: Record<string, string> = env) {
  writeFileSync(join(folder, 'sluice.yaml'), content);
  return loadConfig(join(folder, 'sluice.yaml'), plugins, environment);
}

async function refusal(content: string): Promise<string> {
  const error = await parseConfig(content, plugins, env, 'sluice.yaml').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ConfigError);
  return error.message;
}

describe('a sound config', () => {
  it('gets safe defaults, and keeps unquoted values exact', async () => {
    const config = await load(SAMPLE);
    expect(config).toMatchObject({
      listen: { host: '127.0.0.1', port: 8080 },
      database: { kind: 'embedded', folder: join(folder, 'data') },
      balances: 'sluice',
      leaseMs: 15_000,
      limits: { backlog: 250_000, requestsPerSecond: null },
      apiKeys: [{ name: 'payments', sha256: hashApiKey(env.API_KEY), roles: ['service'] }],
      providers: [{ name: 'custody', options: { token: 'abc' } }],
      chains: [
        {
          settings: {
            backend: ['self'],
            finality: 'finalized',
            maxNetworkFee: 10_000_000n,
            saveUpAfterMs: 600_000,
            explorer: null,
          },
          options: { chainId: 1 },
          wallets: [
            { weight: 1 },
            { ref: '007', address: '1e3', weight: 0, options: { tag: 'x' } },
          ],
        },
      ],
    });
    expect(config.chains[0]?.settings.assets.get('USD')).toMatchObject({
      contract: CONTRACT.toLowerCase(),
      minimum: 9007199254740993_000001n * 10n ** 12n,
    });
  });

  it.each([
    ['a BOM and CRLF', Buffer.from(`\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`)],
    ['CR alone', Buffer.from(SAMPLE.replaceAll('\n', '\r'))],
    ['UTF-16LE', Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le')],
    ['UTF-16BE with no BOM', Buffer.from(SAMPLE, 'utf16le').swap16()],
    ['UTF-16BE', Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le').swap16()],
    ['UTF-16LE with no BOM', Buffer.from(SAMPLE, 'utf16le')],
    ['a Latin-1 comment', Buffer.from(`# café\n${SAMPLE}`, 'latin1')],
  ])('reads the same with %s', async (_name, bytes) => {
    const settingsOf = async (content: string | Buffer) =>
      (await load(content)).chains[0]?.settings;
    expect(await settingsOf(bytes)).toEqual(await settingsOf(SAMPLE));
  });

  it('follows anchors and merges', async () => {
    const yaml = SAMPLE.replace('main:', 'main: &main').concat(
      '  other: { window: 4, <<: *main, chainId: 2 }',
    );
    expect((await load(yaml)).chains[1]).toMatchObject({
      settings: { window: 4 },
      options: { chainId: 2 },
    });
  });

  it('can be an object, unless a number in it may have been rounded', async () => {
    const apiKeys = [{ name: 'a', key: env.API_KEY, roles: 'viewer' }];
    const config = await parseConfig(
      { apiKeys, listen: '[::1]:0', limits: { backlog: 5 } },
      plugins,
    );
    expect(config).toMatchObject({ listen: { host: '::1', port: 0 }, limits: { backlog: 5 } });
    await expect(parseConfig({ apiKeys, lease: 0.1 }, plugins)).rejects.toThrow('written as text');
  });
});

describe('secrets', () => {
  it('come from files, less the line ending, and are never expanded again', async () => {
    writeFileSync(join(folder, 'token'), `\uFEFFa: "${ref('API_KEY')}" $&\r\n`);
    const config = await load(SAMPLE.replace('abc', () => `"${ref('file:./token')}+$${ref('X')}"`));
    expect(config.providers[0]?.options).toEqual({
      token: `a: "${ref('API_KEY')}" $&+${ref('X')}`,
    });
  });

  it('of a signer are needed only when it is opened', async () => {
    const signerOf = async (environment: Record<string, string>) =>
      (await load(SAMPLE, environment)).chains[0]?.wallets[0]?.signer;
    expect((await signerOf(env))?.readOptions()).toEqual({ key: SECRET });
    expect((await signerOf({ API_KEY: env.API_KEY }))?.readOptions).toThrow(
      'line 15: chains.main.wallets.hot.signer.key needs the environment variable HOT_KEY',
    );
  });

  it('stay out of the message, whatever slip is made around them', async () => {
    const inline = SAMPLE.replace(`"${ref('HOT_KEY')}"`, SECRET);
    const start = inline.indexOf(SECRET);
    const place = fc.oneof(
      fc.integer({ min: start - 30, max: start }),
      fc.integer({ min: start + SECRET.length, max: inline.length }),
    );
    const slip = fc.constantFrom('', ...'"\'{}[]:,*&!|>%@`\\\t\n', ': ', '${');
    await fc.assert(
      fc.asyncProperty(place, fc.nat(1), slip, async (at, cut, typed) => {
        const yaml = inline.slice(0, at) + typed + inline.slice(at + cut);
        const error = await parseConfig(yaml, plugins, env).then(
          () => null,
          (thrown) => thrown,
        );
        if (error) expect(error).toBeInstanceOf(ConfigError);
        expect(String(error)).not.toContain('5ec7e7');
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('a faulty config', () => {
  const second = (entry: string) => `  - { ${entry}, roles: viewer }\nproviders:`;
  const top = (line: string) => `${line}\napiKeys:`;

  it.each([
    ['chainId: 1', 'chainID: 1', 'line 8: chains.main.chainID is an unknown key'],
    ['    chainId: 1\n', '', 'line 6: chains.main.chainId is required'],
    [
      'chainId: 1',
      'chainId: 1\n    chainId: 2',
      'line 9: is not valid YAML: this key appears twice',
    ],
    ['chainId: 1', 'chainId: !!int 1', 'line 8: is not valid YAML: YAML tags'],
    ['    chainId', '\tchainId', 'line 8: is not valid YAML'],
    [`"${ref('HOT_KEY')}"`, ref('HOT_KEY'), 'reference needs quotes'],
    ['API_KEY', 'UNSET', 'line 2: apiKeys[0].key needs the environment variable UNSET'],
    ['API_KEY', 'file:./absent', 'absent, which does not exist'],
    [ref('API_KEY'), 'short', 'apiKeys[0].key must have at least 16 characters'],
    ['service', 'admin', 'apiKeys[0].roles[0] must be one of: service, ledger'],
    [
      'providers:',
      second(`name: Payments, key: ${'k'.repeat(20)}`),
      'line 3: apiKeys[1].name is the name of an earlier key',
    ],
    [
      'providers:',
      second(`name: b, sha256: ${hashApiKey(env.API_KEY).toUpperCase()}`),
      'is the same key as apiKeys[0]',
    ],
    ['providers:', second('name: b'), 'needs either key or sha256'],
    ['apiKeys:', top('database: postgress://db/x'), 'must be a folder or a postgres:// URL'],
    ['apiKeys:', top('database: postgres://u:12#3@db/x'), 'percent-encode'],
    ['apiKeys:', top('lease: 15'), 'line 1: lease must be a duration'],
    ['apiKeys:', top('listen: 127.0.0.1:70000'), 'must be a host and a port'],
    ['family: plain', 'family: other', 'family must be one of: plain'],
    [
      'http://127.0.0.1:1',
      'ws://127.0.0.1',
      'line 9: chains.main.rpc must be an http or https URL',
    ],
    ['    maxNetworkFee: 0.01\n', '', 'maxNetworkFee is required where a wallet has a signer'],
    ['0.01', '1e-2', 'maxNetworkFee must be a plain decimal'],
    ['0.01', '0.0000000001', "maxNetworkFee has more than COIN's 9 decimals"],
    [
      'chainId: 1',
      'chainId: 1\n    backend: [self, other]',
      'a wallet on this chain: self, custody',
    ],
    ['chainId: 1', 'chainId: 1\n    explorer: "javascript:{txHash}"', 'explorer must be an http'],
    ['decimals: 9', 'decimals: 19', 'decimals must be a whole number from 0 to 18'],
    ['.000001', '.0000001', "USD.minimum has more than the asset's 6 decimals"],
    [`contract: ${CONTRACT}, `, '', 'line 13: chains.main.assets.USD needs a contract'],
    [CONTRACT, '', 'USD.contract has no value'],
    [CONTRACT, '0x12', 'USD.contract is not a valid plain contract'],
    ['      COIN: { decimals: 9 }\n', '', 'must include the native coin'],
    ['backend: custody', 'backend: other', 'cold.backend must be one of: self, custody'],
    ['type: key,', 'type: key, file: a,', 'hot.signer.file is an unknown key'],
    ['chainId: 1', 'chainId:\u00A01', 'line 8: is not valid YAML: the line has a no-break space'],
    ['apiKeys:', 'listen:\u00A08080\n\napiKeys:', 'line 1: is not valid YAML: the line has a no-b'],
    ['hot:', 'hot/1:', 'must be a name'],
  ])('with %j changed to %j says %j', async (from, to, message) => {
    expect(await refusal(SAMPLE.replace(from, () => to))).toContain(message);
  });

  it('reports every fault at once, in the order of the file', async () => {
    const message = await refusal(`${SAMPLE.replace('decimals: 9', 'decimals: x')}colour: red`);
    expect(message).toMatch(
      /^sluice.yaml, line 12: .*\nsluice.yaml, line 17: colour is an unknown key.*$/,
    );
  });

  it('is refused when it is empty, too large, too deep or endless', async () => {
    const doubling = Array.from(
      { length: 7 },
      (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`,
    );
    expect(await refusal('# nothing')).toContain('is empty');
    expect(await refusal('#'.repeat(2 ** 20 + 1))).toContain('larger than 1 MiB');
    expect(await refusal(`a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`)).toContain(
      'nested more than 20',
    );
    expect(await refusal('a: &a [*a]')).toContain('nested more than 20');
    expect(await refusal(['a0: &a0 x', ...doubling].join('\n'))).toContain('expands past');
  });
});
