import type { IncomingMessage } from 'node:http';
import type { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Problem } from './problem.ts';

const MAX_ISSUES_SHOWN = 3;
const MAX_DETAIL = 500;

/** A wrong value in one of these fields has a code of its own. */
const CODES = new Map<unknown, string>([
  ['amount', 'invalid_amount'],
  ['maxFee', 'invalid_amount'],
  ['maxNetworkFee', 'invalid_amount'],
  ['address', 'invalid_address'],
  ['memo', 'invalid_memo'],
]);

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function invalid(message: string): Problem {
  return new Problem(400, 'invalid_request', message.slice(0, MAX_DETAIL));
}

export function tooLarge(maxBytes: number): Problem {
  return new Problem(413, 'body_too_large', `The body may have at most ${maxBytes} bytes`);
}

export function readBytes(incoming: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const cut = (): void => reject(invalid('The connection closed before the body ended'));
    if (incoming.destroyed) return cut();
    incoming.on('error', cut).on('end', () => resolve(Buffer.concat(chunks)));
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
      else reject(tooLarge(maxBytes));
    });
  });
}

export function parseJson(bytes: Uint8Array): unknown {
  if (bytes.length === 0) return {};
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(bytes));
  } catch {
    // The parser's message quotes the body, which may hold Travel Rule data.
    throw invalid('The body is not JSON in UTF-8');
  }
  checkNesting(value, LIMITS.nesting);
  return value;
}

function checkNesting(value: unknown, levelsLeft: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (levelsLeft === 0) throw invalid(`The body may nest at most ${LIMITS.nesting} levels`);
  // A schema would drop this key without a word.
  if (Object.hasOwn(value, '__proto__')) throw invalid('No field may be named __proto__');
  for (const inner of Object.values(value)) checkNesting(inner, levelsLeft - 1);
}

export function parseQuery(url: string): Record<string, string> {
  const query: Record<string, string> = Object.create(null);
  const start = url.indexOf('?');
  for (const [name, value] of new URLSearchParams(start < 0 ? '' : url.slice(start))) {
    if (name in query) throw invalid(`${name} is given twice`);
    if (name === '__proto__') throw invalid('No parameter may be named __proto__');
    query[name] = value;
  }
  return query;
}

/** Throws a 400 that names each field at fault. It never repeats a value. */
export function check<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, MAX_ISSUES_SHOWN).map((issue) => {
    const { path } = issue;
    const message =
      issue.code === 'invalid_key' ? `as a key: ${issue.issues[0]?.message}` : issue.message;
    const field = path.join('.');
    const given = path.reduce((inner, key) => Reflect.get(Object(inner), key), value);
    if (given === undefined) return { code: 'invalid_request', text: `${field} is required` };
    const code = (path[0] !== 'metadata' && CODES.get(path.at(-1))) || 'invalid_request';
    return { code, text: field ? `${field}: ${message}` : message };
  });
  const detail = faults.map(({ text }) => text).join('; ');
  throw new Problem(400, faults[0]?.code ?? 'invalid_request', detail.slice(0, MAX_DETAIL));
}
