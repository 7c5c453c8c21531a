import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cursorOf, pageFromAll, pageQuery } from './paging.ts';

const positions = fc.array(fc.integer({ min: 0, max: 2 ** 47 }), { minLength: 1, maxLength: 3 });
const holds = (property) => fc.assert(property, { seed: 1, numRuns: 300 });

test('a cursor gives back its position, in its own list only', () => {
  holds(
    fc.property(positions, (position) => {
      const cursor = cursorOf('events', position);
      expect(encodeURIComponent(cursor)).toBe(cursor);
      expect(pageQuery('events', { cursor }).after).toEqual(position);
      expect(() => pageQuery('entries', { cursor })).toThrow('cursor');
    }),
  );
});

test('a cursor with a character changed, added or lost is refused', () => {
  const edits = fc.tuple(fc.nat(), fc.nat(1), fc.string({ maxLength: 1 }));
  holds(
    fc.property(positions, edits, (position, [place, removed, added]) => {
      const given = cursorOf('events', position);
      const cursor = [...given].toSpliced(place % given.length, removed, added).join('');
      fc.pre(cursor !== given);
      expect(() => pageQuery('events', { cursor })).toThrow('cursor');
    }),
  );
});

test('following cursors reads each item once, whatever the page size', () => {
  holds(
    fc.property(fc.array(fc.nat()), fc.integer({ min: 1, max: 12 }), (all, limit) => {
      const read = [];
      let cursor: string | undefined;
      do {
        const page = pageFromAll('lanes', all, { cursor, limit });
        read.push(...page.data);
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      expect(read).toEqual(all);
    }),
  );
});
