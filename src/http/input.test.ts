import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseJson } from './input.ts';

test('4 MB of brackets are refused at the nesting limit, and never parsed', () => {
  const parse = vi.spyOn(JSON, 'parse');
  onTestFinished(() => parse.mockRestore());
  const body = Buffer.from('['.repeat(2_000_000) + ']'.repeat(2_000_000));
  expect(() => parseJson(body)).toThrow('at most 16 levels');
  expect(parse).not.toHaveBeenCalled();
});

test('only nesting counts, whatever the strings hold', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'[]{}"\\é') });
  const property = fc.property(fc.array(noise, { maxLength: 20, size: 'max' }), (texts) => {
    const value = texts.reduce<unknown>(
      (inner, text, level) => (level % 2 ? [text, inner] : { [text]: inner }),
      null,
    );
    const parse = () => parseJson(Buffer.from(JSON.stringify(value)));
    if (texts.length > 16) expect(parse).toThrow('at most 16 levels');
    else expect(parse()).toEqual(value);
  });
  fc.assert(property, { seed: 18, numRuns: 300 });
});
