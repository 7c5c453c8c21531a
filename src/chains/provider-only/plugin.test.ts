import { base32nopad, base58, base58xrp, bech32, bech32m } from '@scure/base';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { base58Checksum, crc16, withChecksum } from './encoding.ts';
import { bitcoin, generic, stellar, xrp } from './plugin.ts';

async function open(plugin, keys = {}) {
  const chain = await plugin.open({ rpc: [] }, z.strictObject(plugin.keys).parse(keys), {});
  const parse = (address, memo = null) => chain.parseDestination(address, memo);
  return { chain, parse, refusal: (address, memo) => parse(address, memo).refused?.code };
}

const XRP = 'rGWrZyQqhTp9Xu7G5Pkayo7bXjH4k4QYpf';
const STELLAR = 'GA7QYNF7SOWQ3GLR2BGMZEHXAVIRZA4KVWLTJJFC7MGXUA74P7UJVSGZ';
const MUXED = 'MA7QYNF7SOWQ3GLR2BGMZEHXAVIRZA4KVWLTJJFC7MGXUA74P7UJUAAAAAAAAAAAACJUQ';
const SEGWIT = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const TAPROOT = 'bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0';
const P2PKH = '1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa';
const filled = (length) => Buffer.alloc(length, 7);

describe('xrp', async () => {
  const { chain, parse, refusal } = await open(xrp);
  const xAddress = (prefix, tail) =>
    withChecksum(base58xrp, base58Checksum).encode(
      Buffer.from(prefix + '07'.repeat(20) + tail, 'hex'),
    );

  test('has a network of its own, and no way to read or sign', () => {
    expect(chain).toMatchObject({ network: 'xrp:mainnet', memo: 'optional', chainId: null });
    expect([chain.reader, chain.selfManaged]).toEqual([undefined, undefined]);
  });

  test.each([
    [XRP, null, null],
    [XRP, '0', '0'],
    [XRP, '0042', '42'],
    [XRP, '4294967295', '4294967295'],
    ['XVLhHMPHU98es4dbozjVtdWzVrDjtV5fdx1mHp98tDMoQXb', null, null],
    ['XVLhHMPHU98es4dbozjVtdWzVrDjtV5fdx1mHp98tDMoQXb', '9', '9'],
    ['XVLhHMPHU98es4dbozjVtdWzVrDjtV8AqEL4xcZj5whKbmc', null, '0'],
    ['XVLhHMPHU98es4dbozjVtdWzVrDjtV8xvjGQTYPiAx6gwDC', '1', '1'],
    ['XVLhHMPHU98es4dbozjVtdWzVrDjtV18pX8yuPT7y4xaEHi', null, '4294967295'],
  ])('%s with memo %s is the classic address with tag %s', (address, memo, tag) => {
    expect(parse(address, memo)).toEqual({ address: XRP, canonical: XRP, memo: tag });
  });

  test.each(['', '-1', '1.0', '1e3', ' 1', '4294967296', 'alice'])('refuses tag %j', (memo) => {
    expect(refusal(XRP, memo)).toBe('invalid_memo');
  });

  test('refuses a tag that contradicts the X-address', () => {
    expect(refusal('XVLhHMPHU98es4dbozjVtdWzVrDjtV8AqEL4xcZj5whKbmc', '1')).toBe('invalid_memo');
  });

  test.each([
    ['a tag in the address', `${XRP}?dt=1`],
    ['account zero', 'rrrrrrrrrrrrrrrrrrrrrhoLvTp'],
    ['account one', 'rrrrrrrrrrrrrrrrrrrrBZbvji'],
    ['a Bitcoin address', P2PKH],
    ['a 64-bit tag', xAddress('0544', '020100000001000000')],
    ['reserved bytes in use', xAddress('0544', '010100000001000000')],
    ['a tag without its flag', xAddress('0544', '000100000000000000')],
  ])('refuses %s', (_, address) => {
    expect(refusal(address)).toBe('invalid_address');
  });

  test('keeps test X-addresses to the test network', async () => {
    const address = xAddress('0493', '010500000000000000');
    expect(refusal(address)).toBe('invalid_address');
    expect((await open(xrp, { network: 'testnet' })).parse(address).memo).toBe('5');
  });

  test('reads issued currencies', async () => {
    expect(await xrp.parseContract(`USD.${XRP}`)).toBe(`USD.${XRP}`);
    for (const text of [`XRP.${XRP}`, XRP, `USD.${XRP}x`]) {
      expect(await xrp.parseContract(text)).toBeUndefined();
    }
  });
});

describe('stellar', async () => {
  const { parse, refusal } = await open(stellar);
  const strkey = (version, bytes) =>
    withChecksum(base32nopad, crc16).encode(Buffer.of(version, ...bytes));

  test.each([null, '0', '007', '18446744073709551615', 'é'.repeat(14)])('keeps memo %j', (memo) => {
    expect(parse(STELLAR, memo)).toEqual({ address: STELLAR, canonical: STELLAR, memo });
  });

  test.each(['', `${'é'.repeat(14)}x`, 'a\0b', '\ud800'])('refuses memo %j', (memo) => {
    expect(refusal(STELLAR, memo)).toBe('invalid_memo');
  });

  test('pays a muxed address as written, and knows its account', () => {
    expect(parse(MUXED)).toEqual({
      address: MUXED,
      canonical: STELLAR,
      memo: null,
      subaccount: '0',
    });
    expect(refusal(MUXED, '1')).toBe('invalid_memo');
  });

  test.each([
    ['lower case', STELLAR.toLowerCase()],
    ['a spare bit set', `${MUXED.slice(0, -1)}R`],
    ['padding', `${MUXED}===`],
    ['a secret seed', strkey(18 << 3, filled(32))],
    ['a contract', strkey(2 << 3, filled(32))],
    ['an account with an id', strkey(6 << 3, filled(40))],
    ['the zero key', strkey(6 << 3, Buffer.alloc(32))],
  ])('refuses %s', (_, address) => {
    expect(refusal(address)).toBe('invalid_address');
  });

  test('reads issued assets', async () => {
    expect(await stellar.parseContract(`USDC:${STELLAR}`)).toBe(`USDC:${STELLAR}`);
    expect(await stellar.parseContract(`USDC:${MUXED}`)).toBeUndefined();
  });
});

describe('bitcoin', async () => {
  const { parse, refusal } = await open(bitcoin);
  const witness = (coder, version, length, prefix = 'bc') =>
    coder.encode(prefix, [version, ...coder.toWords(filled(length))]);

  test.each([P2PKH, '3J98t1WpEZ73CNmQviecrnyiWrnqRhWNLy', SEGWIT, witness(bech32, 0, 32), TAPROOT])(
    'accepts %s',
    (address) => expect(parse(address)).toEqual({ address, canonical: address, memo: null }),
  );

  test('writes an upper-case address in lower case', () => {
    expect(parse(SEGWIT.toUpperCase())).toMatchObject({ address: SEGWIT, canonical: SEGWIT });
  });

  test.each([
    ['mixed case', SEGWIT.replace('q', 'Q')],
    ['version 0 in bech32m', witness(bech32m, 0, 20)],
    ['version 1 in bech32', witness(bech32, 1, 32)],
    ['an undefined length', witness(bech32m, 1, 20)],
    ['an undefined version', witness(bech32m, 2, 32)],
    ['a Litecoin address', witness(bech32, 0, 20, 'ltc')],
    ['the zero hash', '1111111111111111111114oLvT2'],
    ['a URI', `bitcoin:${P2PKH}`],
  ])('refuses %s', (_, address) => {
    expect(refusal(address)).toBe('invalid_address');
  });

  test('keeps each address to its network', async () => {
    const signet = await open(bitcoin, { network: 'signet' });
    const legacy = withChecksum(base58, base58Checksum).encode(Buffer.of(0x6f, ...filled(20)));
    for (const address of [legacy, witness(bech32, 0, 20, 'tb')]) {
      expect([refusal(address), signet.refusal(address)]).toEqual(['invalid_address', undefined]);
    }
    expect(signet.refusal(P2PKH)).toBe('invalid_address');
  });

  test('refuses a memo', () => expect(refusal(P2PKH, '1')).toBe('invalid_memo'));
});

describe('generic', async () => {
  const eos = { network: 'eos', addressPattern: '[a-z1-5.]{1,12}', memo: 'required' };
  const { chain, parse, refusal } = await open(generic, eos);

  test('matches the whole address and applies the memo rule', () => {
    expect(chain).toMatchObject({ network: 'generic:eos', memo: 'required' });
    expect(parse('alice', '0')).toEqual({ address: 'alice', canonical: 'alice', memo: '0' });
    for (const address of ['Alice', 'alice\n', 'thirteenchars', '']) {
      expect(refusal(address, '0')).toBe('invalid_address');
    }
    for (const memo of [null, '', 'x'.repeat(257)])
      expect(refusal('alice', memo)).toBe('invalid_memo');
  });

  test('reads an address by itself, whatever the memo rule', async () => {
    const strict = await open(generic, { ...eos, memoPattern: '[a-z]+' });
    expect(strict.chain.parseAddress('bob')).toEqual({
      address: 'bob',
      canonical: 'bob',
      memo: null,
    });
    expect(strict.chain.parseAddress('Bob').refused.code).toBe('invalid_address');
  });

  test('applies a memo pattern', async () => {
    const strict = await open(generic, { ...eos, memoPattern: '\\d+|none' });
    expect([strict.refusal('bob', '12'), strict.refusal('bob', '12x')]).toEqual([
      undefined,
      'invalid_memo',
    ]);
  });

  test('lets no pattern smuggle a memo into the address', async () => {
    const loose = await open(generic, { network: 'any', addressPattern: '.*' });
    expect(loose.refusal('bob?memoId=1')).toBe('invalid_address');
    expect(loose.refusal('x'.repeat(201))).toBe('invalid_address');
  });

  test.each(['[a-', 'a)|(b'])('refuses the pattern %s', async (addressPattern) => {
    await expect(open(generic, { ...eos, addressPattern })).rejects.toThrow('regular expression');
  });
});

test.each([
  [XRP, xrp],
  [MUXED, stellar],
  [P2PKH, bitcoin],
  [TAPROOT, bitcoin],
])('one wrong character spoils %s', async (address, plugin) => {
  const { refusal } = await open(plugin);
  fc.assert(
    fc.property(fc.nat(address.length - 1), fc.constantFrom(...address, ' ', 'é'), (at, wrong) => {
      fc.pre(address[at] !== wrong);
      expect(refusal(address.slice(0, at) + wrong + address.slice(at + 1))).toBe('invalid_address');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an rpc that would never be used is refused', async () => {
  const settings = { family: 'xrp', rpc: ['http://127.0.0.1:1'] };
  await expect(xrp.open(settings, { network: 'mainnet' }, {})).rejects.toThrow('remove rpc');
});
