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

const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\[]{}');

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function invalidRequest(message: string): Problem {
  return new Problem(400, 'invalid_request', message.slice(0, MAX_DETAIL));
}

export function tooLarge(maxBytes: number): Problem {
  return new Problem(413, 'body_too_large', `The body may have at most ${maxBytes} bytes`);
}

export function readBytes(incoming: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const cut = (): void => reject(invalidRequest('The connection closed before the body ended'));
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
  if (nestsDeeperThan(LIMITS.nesting, bytes)) {
    throw invalidRequest(`The body may nest at most ${LIMITS.nesting} levels`);
  }
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(bytes));
  } catch {
    // The parser's message quotes the body, which may hold Travel Rule data.
    throw invalidRequest('The body is not JSON in UTF-8');
  }
  refuseProto(value);
  return value;
}

/** It reads the bytes, because the parser would build all the levels before any could be counted. */
function nestsDeeperThan(limit: number, bytes: Uint8Array): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < bytes.length && depth <= limit; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) inString = !inString;
    else if (inString) index += byte === BACKSLASH ? 1 : 0;
    else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) depth += 1;
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth -= 1;
  }
  return depth > limit;
}

/** A schema would drop this key without a word. */
function refuseProto(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  if (Object.hasOwn(value, '__proto__')) throw invalidRequest('No field may be named __proto__');
  for (const inner of Object.values(value)) refuseProto(inner);
}

export function parseQuery(url: string): Record<string, string> {
  const query: Record<string, string> = Object.create(null);
  const start = url.indexOf('?');
  for (const [name, value] of new URLSearchParams(start < 0 ? '' : url.slice(start))) {
    if (name in query) throw invalidRequest(`${name} is given twice`);
    if (name === '__proto__') throw invalidRequest('No parameter may be named __proto__');
    query[name] = value;
  }
  return query;
}

/** Throws a 400 that names each field at fault. It never repeats a value. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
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
