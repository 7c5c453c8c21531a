import type { Dice } from '../simulation/machine/dice.ts';
import { type Operation, resolved } from './document.ts';
import type { RawRequest } from './http.ts';

/** Values that mean something to the gateway, by the name of the field that takes them. */
export type Known = (field: string, operation: Operation) => unknown[] | undefined;

const ODD_TEXT = [
  ...['', ' ', '\0', 'a\0b', '\ud800', 'a\udc00', '\uffff', '\r\n', '💸', 'İ', '\u202e'],
  ...["'", '"', '\\', '\\u0000', '%', '_', '{a,b}', '$1', '=1+1', '<b>', 'null', 'NULL'],
  ...['__proto__', 'constructor', 'toString', 'sluice:house', 'now', '..', 'a/b', ':'],
  ...['0', '-1', '1e3', '0x10', '1.', '.5', 'NaN', '٣', '2147483648', '9223372036854775808'],
  ...[17, 59, 60, 61, 78, 128].map((digits) => '9'.repeat(digits)),
  `0.${'0'.repeat(30)}1`,
  ...['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-23:59', '2026-02-30T00:00:00Z'],
  ...['00000000-0000-0000-0000-000000000000', `0x${'0'.repeat(40)}`, `0x${'f'.repeat(64)}`],
  ...[128, 129, 256, 1000].map((length) => '語'.repeat(length)),
];

/** As JSON text, since some of these have no JavaScript value. */
const ODD_JSON = [
  ...['null', 'true', '0', '-0', '-1', '1.5', '2147483648', '9007199254740993', '1e999', '-1e999'],
  ...['[]', '{}', '[null]', '{"":""}', '{"\\u0000":"\\u0000"}', '{"\\ud800":1}'],
  ...['{"__proto__":{"a":1}}', '{"toString":1,"length":1e9}', '9'.repeat(400)],
  ...[14, 17, 20_000].map((depth) => '['.repeat(depth) + ']'.repeat(depth)),
];

const UNSTORABLE = [
  { json: '"a\\u0000b"', escaped: 'a%00b' },
  { json: '"\\ud800"', escaped: '%ed%a0%80' },
  { json: '9'.repeat(400), escaped: '9'.repeat(400) },
];

const ODD_ESCAPES = ['%', '%zz', '%00', '%c0%af', '%ed%a0%80', '%ff', '%2e%2e', '%2f', '%25', '+'];
const ODD_BODIES = ['', '{', '\ufeff{}', '{}{}', '{"a":1,}', Buffer.from([0x22, 0xff, 0x22])];

/**
 * Makes requests from an operation's schemas. A sound one gets past validation and reaches the
 * database. An odd one is a sound one with one part spoiled, so that the other checks pass.
 */
export class Requests {
  #parts = 0;
  #spoiled = -1;
  #forced: (typeof UNSTORABLE)[number] | undefined;

  constructor(
    readonly operation: Operation,
    readonly known: Known,
    readonly dice: Dice,
  ) {}

  sound() {
    return this.#make(-1);
  }

  odd() {
    this.sound();
    return this.#make(this.dice.between(0, Math.max(0, this.#parts - 1)));
  }

  /** One request for each of its parts and each value that PostgreSQL cannot store. */
  *unstorable() {
    for (const text of UNSTORABLE) {
      this.#forced = text;
      // Optional parts are all present meanwhile, so the numbering reaches each of them.
      for (let part = 0; part === 0 || part < this.#parts; part++) yield this.#make(part);
    }
    this.#forced = undefined;
  }

  #make(spoiled: number): RawRequest {
    [this.#parts, this.#spoiled] = [0, spoiled];
    const { method, parameters, body, path: template } = this.operation;
    let path = template;
    const query: string[] = [];
    for (const { name, schema, required, in: place } of parameters) {
      if (!required && !this.#forced && this.dice.chance(0.7)) continue;
      const value = this.#parameter(name, schema);
      if (place === 'path') path = path.replace(`{${name}}`, () => value);
      else query.push(`${name}=${value}`);
    }
    if (this.#spoils()) query.push(this.dice.pick([...query, 'other=1', '=', ...ODD_ESCAPES]));
    if (query.length > 0) path += `?${query.join('&')}`;
    if (method === 'GET') return { method, path };
    if (this.#spoils()) return { method, path, body: this.dice.pick(ODD_BODIES) };
    return { method, path, body: this.#json('', body ?? { type: 'object' }) };
  }

  #spoils() {
    return this.#parts++ === this.#spoiled;
  }

  #parameter(name: string, schema) {
    const { dice } = this;
    if (!this.#spoils()) return encodeURIComponent(this.#scalar(name, schema));
    if (this.#forced) return this.#forced.escaped;
    if (dice.chance(0.2)) return dice.pick(ODD_ESCAPES);
    return encodeURIComponent(dice.pick(ODD_TEXT).toWellFormed());
  }

  #json(name: string, given): string {
    const { dice } = this;
    const schema = resolved(given);
    if (this.#spoils()) {
      if (this.#forced) return this.#forced.json;
      return dice.chance(0.7) ? JSON.stringify(dice.pick(ODD_TEXT)) : dice.pick(ODD_JSON);
    }
    if (schema.anyOf) return this.#json(name, dice.pick(schema.anyOf));
    if (schema.items) {
      const length = this.#forced ? 1 : dice.between(1, 3);
      return `[${Array.from({ length }, () => this.#json(name, schema.items))}]`;
    }
    if (schema.type !== 'object') return JSON.stringify(this.#scalar(name, schema));

    const fields = Object.entries(schema.properties ?? {})
      .filter(([field]) => schema.required?.includes(field) || this.#forced || dice.chance(0.3))
      .map(([field, inner]) => `"${field}":${this.#json(field, inner)}`);
    if (given.$ref?.endsWith('TravelRule')) fields.push('"selfHosted":true');
    if (schema.additionalProperties) {
      fields.push(`${this.#json('key', {})}:${this.#json('value', schema.additionalProperties)}`);
    }
    return `{${fields}}`;
  }

  #scalar(name: string, schema) {
    const { dice } = this;
    const known = schema.enum ?? this.known(name, this.operation);
    if (known) return dice.pick(known);
    if (schema.format === 'date-time') return new Date(dice.between(0, 4e12)).toISOString();
    if ([schema.type].flat().includes('integer')) {
      return dice.pick([schema.minimum ?? 0, 2, schema.maximum ?? Number.MAX_SAFE_INTEGER]);
    }
    return `text-${dice.between(0, 1e9)}`;
  }
}
