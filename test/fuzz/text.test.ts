import { Address } from '@ton/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { stellar, xrp } from '../../src/chains/provider-only/plugin.ts';
import * as solana from '../../src/chains/solana/address.ts';
import * as ton from '../../src/chains/ton/address.ts';
import { readPayouts } from '../../src/cli/pay/payouts.ts';
import { formatAmount, parseAmount } from '../../src/core/amount.ts';

const holds = (property) => fc.assert(property, { seed: 22, numRuns: 300 });
const textOf = (units: Iterable<string>, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...units), maxLength });

async function memoParserOf(plugin, address: string) {
  const chain = await plugin.open({ rpc: [] }, z.strictObject(plugin.keys).parse({}), {});
  return (memo: string) => chain.parseDestination(address, memo);
}

const fits = (bytes: number) => (memo: string) =>
  memo !== '' && memo.isWellFormed() && !/\p{Cc}/u.test(memo) && Buffer.byteLength(memo) <= bytes;

const TON = new Address(0, Buffer.alloc(32, 7)).toString();
const MEMOS = {
  solana: [
    (memo) => solana.parseDestination('EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v', memo),
    fits(256),
  ],
  ton: [(memo) => ton.parseDestination(TON, memo, 'mainnet'), fits(512)],
  stellar: [
    await memoParserOf(stellar, 'GA7QYNF7SOWQ3GLR2BGMZEHXAVIRZA4KVWLTJJFC7MGXUA74P7UJVSGZ'),
    fits(28),
  ],
};

const memos = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 150, size: 'max' }),
  textOf(['0', '1', '9', 'é', '😀', ' ', '-', '.', '\n', '\0', '\u0085', '\ud83d'], 16),
);

test.for(Object.keys(MEMOS))('a %s memo is kept as written if it fits, or else refused', (name) => {
  const [parse, isValid] = MEMOS[name];
  holds(
    fc.property(memos, (memo) => {
      const parsed = parse(memo);
      expect(parsed.memo ?? parsed.refused.code).toBe(isValid(memo) ? memo : 'invalid_memo');
    }),
  );
});

test('an XRP tag is the number that was written, or else refused', async () => {
  const parse = await memoParserOf(xrp, 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh');
  holds(
    fc.property(fc.oneof(memos, textOf('0123456789', 11)), (memo) => {
      const { refused, memo: tag } = parse(memo);
      if (refused) return void expect(refused.code).toBe('invalid_memo');
      expect(memo).toMatch(/^\d+$/);
      expect(BigInt(tag)).toBe(BigInt(memo));
      expect(BigInt(tag)).toBeLessThan(2n ** 32n);
    }),
  );
});

test('an amount that is accepted is a plain decimal, and keeps every digit', () => {
  holds(
    fc.property(textOf('0000112359..e-+,_ x١\n', 24), (text) => {
      const parsed = parseAmount(text);
      if (parsed === undefined) return;
      expect(text).toMatch(/^\d+(\.\d+)?$/);
      const trimmed = text.replace(/^0+(?=\d)/, '').replace(/(\.\d*?)0*$/, '$1');
      expect(formatAmount(parsed)).toBe(trimmed.replace(/\.$/, ''));
    }),
  );
});

test('a payout file with a slip is refused with a cause, or pays its other rows as written', () => {
  const rows = ['first,1.5', 'second,20.25', 'third,300'];
  const slips = textOf(['"', ',', ';', '\t', '\n', '\r', '=', ' ', '#', '\0', '\ufeff', '7'], 3);
  const defaults = { user: 'u', chain: 'c', asset: 'A', batch: 'b' };
  holds(
    fc.property(fc.nat(2), fc.nat(12), fc.nat(2), slips, (row, place, cut, slip) => {
      const spoiled = [...rows[row]].toSpliced(place, cut, slip).join('');
      let read: string[];
      try {
        const payouts = readPayouts(`to,amount\n${rows.with(row, spoiled).join('\n')}\n`, defaults);
        read = payouts.map(({ request }) => `${request.destination.address},${request.amount}`);
      } catch (error) {
        return void expect(error.constructor.name).toBe('CommandError');
      }
      expect(read).toEqual(expect.arrayContaining(rows.toSpliced(row, 1)));
      expect(read.length).toBeGreaterThanOrEqual(rows.length);
    }),
  );
});
