import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Address } from '@ton/core';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { openBackends } from '../../src/app/backends.ts';
import * as plugins from '../../src/app/plugins.ts';
import { openScreening } from '../../src/app/screening.ts';
import { parseConfig } from '../../src/config/index.ts';
import { readTextFile } from '../../src/config/text-file.ts';
import { BlockedListFile } from '../../src/screeners/blocked-list/file.ts';
import { readAddressList } from '../../src/screeners/blocked-list/parse.ts';
import { API_KEYS } from '../support/api.ts';
import { recordingLog } from '../support/log.ts';

const A = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';
const B = '0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359';
const SOLANA = '9WzDXwBbmkg8ZTbNMqUxvQRAyrZzDsGYdLVL9zYtAWWM';
const BITCOIN = '1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2';
const TON = new Address(0, Buffer.alloc(32, 0xfb));

const chain = (family: string, coin: string, more = {}) => ({
  family,
  rpc: 'http://127.0.0.1:1',
  maxNetworkFee: '1',
  assets: { [coin]: { decimals: family === 'evm' ? 18 : 9 } },
  wallets: { hot: { signer: { type: 'key', key: 'never read' } } },
  ...more,
});
const configWith = (policy: object) => {
  const all = {
    eth: chain('evm', 'ETH', { chainId: 1 }),
    sol: chain('solana', 'SOL', { cluster: 'mainnet' }),
    ton: chain('ton', 'TON'),
  };
  return parseConfig(stringify({ apiKeys: API_KEYS, chains: all, policy }), plugins);
};

const log = recordingLog();
const runtime = { clock: { now: Date.now }, random: Math.random, log };
const { chains } = await openBackends(await configWith({}), runtime, { keys: false });
const folder = mkdtempSync(join(tmpdir(), 'sluice-list-'));
const file = join(folder, 'blocked.csv');
afterAll(() => rmSync(folder, { recursive: true }));

function listOf(content: string | Buffer) {
  writeFileSync(file, content);
  return BlockedListFile.open(file, chains, readTextFile);
}

describe('the blocked list', () => {
  test.each<[string, string | Buffer]>([
    ['one to a line', `${A}\n${B}`],
    ['a BOM, CRLF and blank lines', `\uFEFF${A}\r\n\r\n  ${B} \r\n\r\n`],
    ['bare CR', `${A}\r${B}\r`],
    [
      'a title and a header',
      `Sanctions list, March 2026\n\nName,Address,Added\n"Doe, J",${A},2026-03-01\nB,"${B}",x\n,,\n`,
    ],
    ['semicolons', `sep=;\nAdresse;Grund\n${A};Betrug\n${B};Diebstahl`],
    ['tabs in UTF-16', Buffer.from(`\uFEFFaddress\twhy\r\n${A}\tx\r\n${B}\ty`, 'utf16le')],
    ['Windows-1252', Buffer.from(`Adresse,Société\n${A},Café\n${B}\xa0,x`, 'latin1')],
    ['one line', `${A}, ${B}`],
    ['any letter case', `${A.toUpperCase()}\n${B.replace('fB', 'Fb')}`],
    ['comments', `# reviewed\n${A} # ticket 7\n// more\n${B}`],
    ['a ticket in the first cell', `ticket,address\n#4411,${A}\n4412,${B}`],
    ["a spreadsheet's error in the first cell", `#N/A;${A}\n#REF!;${B}`],
    ['a note with a line break', `address,note\n${A},"seen twice,\nin May"\n${B},x`],
    ['a quote that is never closed', `${A},"5 inch\n${B},x`],
    ['a quote that opens in a comment', `# see,"this\n${A}\n${B} "`],
    ['case ids', `case,address\n507f1f77bcf86cd799439011,${A}\n${'ab12'.repeat(8)},${B}`],
    ['a total', `address\n${A}\n${B}\n\nTotal: 2`],
    [
      'JSON objects',
      JSON.stringify({ title: 'x', list: [A, B].map((address) => ({ address, at: 1 })) }, null, 2),
    ],
    ['a JSON map', JSON.stringify({ [A]: 'theft', [B]: { case: 7 } }, null, 2)],
    ['a JSON array', JSON.stringify([A, B], null, 2)],
    ['letters before them', `ETH${A}\n\u001b[32m${B}\u001b[0m`],
    ['a Markdown table', `| address |\n|---|\n| \`${A}\` |\n| ${B} |`],
    ['prefixes and links', `eip155:1:${A}\nhttps://explorer.example/address/${B}#tokens`],
    [
      'other networks among them',
      `${A}\n${BITCOIN}\nbc1qar0srrr7xfkvy5l643lydnw9re59gtzzwf5mdq\n${B}`,
    ],
  ])('reads %s', async (_, content) => {
    const list = await listOf(content);
    expect(list.problem).toBeNull();
    expect([A, B.toLowerCase(), `0x${'12'.repeat(20)}`].map((one) => list.has('eth', one))).toEqual(
      [true, true, false],
    );
  });

  test.each([
    [`${A.slice(0, -1)}\n${B}`, 1],
    [`address\n${A}\n\n${B}0`, 4],
    [`${A},${B.slice(2)}`, 1],
    [`address\n${A.replace('5', 'O')}`, 2],
    [`address\n5.17E+47\n${B}`, 2],
    [`${A}\nask Dana for the rest`, 2],
    [`address\n${TON.toString().toLowerCase()}`, 2],
    [`address\n0x5a…eAed\n${B}`, 2],
  ])('names the line that it cannot read in %j', async (content, line) => {
    expect((await listOf(content)).problem).toContain(`blocked.csv line ${line}: `);
  });

  test.each([
    [`# ${A}\n${B}`, `line 1: ${A} is commented out`, false],
    [`address,note\n#${A},cleared\n${B},x`, `line 2: ${A} is commented out`, false],
    [`${B}\n// cleared in May, ${A}`, `line 2: ${A} is commented out`, false],
    [`ticket,address\n# 4411,${A}\n4412,${B}`, 'line 2 starts like a comment', true],
    [`${A}\n${B}\nTotal: 3`, 'line 3 gives a total of 3, and 2 rows', true],
    ['address\n', 'holds no address', false],
    [JSON.stringify([{ address: null }, { address: A }]), 'item 1 holds no address', true],
  ])('warns of %j', async (content, warning, blocked) => {
    const list = await listOf(content);
    expect([list.problem, list.has('eth', A)]).toEqual([null, blocked]);
    expect(list.warnings).toEqual([expect.stringContaining(warning)]);
  });

  test('does not take JSON that is cut short for whole, wherever it ends', async () => {
    const entries = [A, B].map((address) => ({ address, note: 'x' }));
    const problemsOf = async (text) => (await readAddressList(text, [...chains.values()])).problems;
    for (const whole of [entries, { entries }, [A, B]].map((one) => JSON.stringify(one))) {
      expect(await problemsOf(whole)).toEqual([]);
      for (let end = 2; end < whole.length; end += 1) {
        expect((await problemsOf(whole.slice(0, end)))[0]).toMatch(/cut short/);
      }
    }
    expect(await problemsOf(entries.map((one) => JSON.stringify(one)).join('\n'))).toEqual([]);
  });

  test('passes over no address in silence, whatever stands around it', async () => {
    const noise = fc.string({ unit: fc.constantFrom(...'#/,;"|\t\n []{}:ab'), maxLength: 8 });
    const property = fc.asyncProperty(noise, noise, noise, async (before, between, after) => {
      const text = `${before} ${A} ${between} ${B} ${after}`;
      const { spellings, warnings } = await readAddressList(text, [...chains.values()]);
      for (const address of [A, B]) {
        expect(spellings.has(address.toLowerCase()) || warnings.join().includes(address)).toBe(
          true,
        );
      }
    });
    await fc.assert(property, { seed: 19, numRuns: 500 });
  });

  test.each([TON.toRawString(), TON.toString(), TON.toString({ urlSafe: false, testOnly: true })])(
    'knows every spelling of %s',
    async (spelling) => {
      const list = await listOf(spelling);
      for (const bounceable of [true, false])
        expect(list.has('ton', TON.toString({ bounceable }))).toBe(true);
    },
  );

  test.each([SOLANA, SOLANA.toLowerCase(), SOLANA.toUpperCase(), `solana:${SOLANA}`])(
    'matches base58 written as %s',
    async (spelling) => {
      expect((await listOf(spelling)).has('sol', SOLANA)).toBe(true);
    },
  );

  test('reloads a file that has settled, and a faulty one unblocks nothing', async () => {
    const list = await listOf(A);
    const save = async (text: string | null) => {
      if (text === null) rmSync(file);
      else writeFileSync(file, text);
      expect([await list.reload(), await list.reload(), await list.reload()]).toEqual([
        false,
        true,
        false,
      ]);
      return [list.has('eth', A), list.has('eth', B), list.problem !== null];
    };
    expect(await save('')).toEqual([true, false, true]);
    expect(await save(null)).toEqual([true, false, true]);
    expect(await save(`${B}\n0x12345`)).toEqual([true, true, true]);
    expect(await save(B)).toEqual([false, true, false]);
    expect(await save('# nobody')).toEqual([false, false, false]);
  });
});

describe('the config', () => {
  const open = async (policy: object) => openScreening(await configWith(policy), chains, log);
  const kyt = {
    type: 'chainalysis',
    apiKey: 'k',
    url: 'http://127.0.0.1:1',
    networks: { eth: 'Ethereum' },
  };

  test.each<[object, string]>([
    [{ limit: {} }, 'policy.limit is an unknown key'],
    [{ limits: { EHT: { perDay: 1 } } }, 'EHT is not an asset of any chain'],
    [{ limits: { ETH: { daily: 1 } } }, 'daily is an unknown key'],
    [{ limits: { ETH: { perDay: '1,000' } } }, 'must be a plain decimal'],
    [
      { approval: { above: { ETH: 1 }, quorum: 4 } },
      'needs 4 of apiKeys to have the approver role, and 3 do',
    ],
    [{ travelRule: { above: { ETH: 1 } } }, 'key is required'],
    [{ addressBook: { waitingPeriod: '1h' } }, 'needs "required: true"'],
    [{ blockedList: join(folder, 'missing.csv') }, 'missing.csv does not exist'],
    [{ screening: { kyt } }, 'networks has no name for sol'],
    [{ screening: { kyt: { ...kyt, chains: 'base' } } }, 'must be one of: eth, sol, ton'],
    [
      { screening: { own: { type: 'http', url: 'http://a:b@127.0.0.1:1' } } },
      'must not hold a user name',
    ],
  ])('refuses %j', async (policy, message) => {
    await expect(open(policy)).rejects.toThrow(message);
  });

  test('has a version that follows the rules, and not their order or the secrets', async () => {
    const version = async (limits: object, changes = {}) =>
      (await configWith({ limits, screening: { kyt: { ...kyt, ...changes } } })).policy?.version;
    const limits = { ETH: { perDay: '1' }, SOL: { perDay: '2' } };
    const first = await version(limits);
    expect(await version({ SOL: { perDay: '2.0' }, ETH: { perDay: '1' } }, { apiKey: 'new' })).toBe(
      first,
    );
    expect(await version({ ...limits, SOL: { perDay: '3' } })).not.toBe(first);
    expect(await version(limits, { hitLevel: 'HIGH' })).not.toBe(first);
  });
});
