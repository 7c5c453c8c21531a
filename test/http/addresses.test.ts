import { base32nopad, base58, base58xrp, bech32, bech32m } from '@scure/base';
import { Address } from '@ton/core';
import fc from 'fast-check';
import { getAddress } from 'viem';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { parseAddress } from '../../src/chains/evm/address.ts';
import { base58Checksum, crc16, withChecksum } from '../../src/chains/provider-only/encoding.ts';
import { bitcoin, stellar, xrp } from '../../src/chains/provider-only/plugin.ts';
import * as solana from '../../src/chains/solana/address.ts';
import * as sui from '../../src/chains/sui/address.ts';
import * as ton from '../../src/chains/ton/address.ts';

// What must hold for the addresses of every family. Each family's own rules are tested beside it.

async function parserOf(plugin) {
  const chain = await plugin.open({ rpc: [] }, z.strictObject(plugin.keys).parse({}), {});
  return (text: string) => chain.parseDestination(text, null);
}

const hex = (bytes: Buffer) => bytes.toString('hex');
const withUpperCase = (text: string) => [text, text.toUpperCase()];

/** `spell` gives the ways to write the account that its bytes name. */
const FAMILIES = Object.entries({
  evm: {
    size: 20,
    parse(text) {
      const parsed = parseAddress(text);
      return { ...parsed, canonical: parsed.address };
    },
    spell: (bytes) => [getAddress(`0x${hex(bytes)}`), `0x${hex(bytes)}`],
  },
  solana: {
    size: 32,
    parse: (text) => solana.parseDestination(text, null),
    spell: (bytes) => [base58.encode(bytes)],
  },
  ton: {
    size: 32,
    parse: (text) => ton.parseDestination(text, null, 'mainnet'),
    spell: (bytes) =>
      [{ bounceable: true }, { bounceable: false }, { urlSafe: false }].map((form) =>
        new Address(0, bytes).toString(form),
      ),
  },
  sui: {
    size: 32,
    parse: (text) => sui.parseDestination(text, null),
    spell: (bytes) => withUpperCase(hex(bytes)).map((digits) => `0x${digits}`),
  },
  xrp: {
    size: 20,
    parse: await parserOf(xrp),
    spell: (bytes) =>
      [Buffer.of(0, ...bytes), Buffer.of(5, 0x44, ...bytes, ...Buffer.alloc(9))].map(
        withChecksum(base58xrp, base58Checksum).encode,
      ),
  },
  stellar: {
    size: 32,
    parse: await parserOf(stellar),
    spell: (bytes) => [withChecksum(base32nopad, crc16).encode(Buffer.of(6 << 3, ...bytes))],
  },
  segwit: {
    size: 20,
    parse: await parserOf(bitcoin),
    spell: (bytes) => withUpperCase(bech32.encode('bc', [0, ...bech32.toWords(bytes)])),
  },
  taproot: {
    size: 32,
    parse: await parserOf(bitcoin),
    spell: (bytes) => withUpperCase(bech32m.encode('bc', [1, ...bech32m.toWords(bytes)])),
  },
}).map(([name, family]) => ({ name, ...family }));

const holds = (property) => fc.assert(property, { seed: 1 });

/** Nonzero throughout, since families refuse the zero address and its neighbours. */
const accountsOf = (size: number) =>
  fc.uint8Array({ min: 1, minLength: size, maxLength: size }).map((bytes) => Buffer.from(bytes));

describe.for(FAMILIES)('$name', ({ name, size, parse, spell }) => {
  const accounts = accountsOf(size);

  test('every spelling of an account has one canonical form, which no other account has', () => {
    holds(
      fc.property(accounts, fc.nat(size - 1), (bytes, index) => {
        const [first, ...others] = spell(bytes).map((text) => parse(text).canonical);
        expect(first).toBeTypeOf('string');
        for (const canonical of [...others, parse(first).canonical]) expect(canonical).toBe(first);
        const neighbour = Buffer.from(bytes.with(index, bytes[index] ^ 1));
        expect(parse(spell(neighbour)[0]).canonical).not.toBe(first);
      }),
    );
  });

  test('a stray character is refused, and never skipped', () => {
    const strays = fc.constantFrom(...' \n\t\0.,=:é\u200b\u212a\ud800');
    holds(
      fc.property(accounts, fc.nat(), fc.nat(1), strays, (bytes, place, removed, stray) => {
        for (const text of spell(bytes)) {
          const spoiled = [...text].toSpliced(place % (text.length + 1), removed, stray).join('');
          expect(parse(spoiled).refused?.code).toBe('invalid_address');
        }
      }),
    );
  });

  test("any text is refused without an exception, and so is another family's address", () => {
    const foreign = FAMILIES.filter(
      (other) => ![name, 'segwit', 'taproot'].includes(other.name),
    ).map((other) => accountsOf(other.size).map((bytes) => other.spell(bytes)[0]));
    holds(
      fc.property(fc.oneof(fc.string({ unit: 'binary', maxLength: 256 }), ...foreign), (text) => {
        expect(parse(text).refused?.code).toBe('invalid_address');
      }),
    );
  });
});
