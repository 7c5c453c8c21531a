// As much of RLP as a transfer needs: one flat list. Everything is hex without 0x.

/** Null stands for an empty list, which is all that a transfer's access list ever is. */
export type Item = string | null;

const STRING = 0x80;
const LIST = 0xc0;
const LONGEST_SHORT = 55;

export function fromInteger(value: bigint | number): string {
  const digits = value ? value.toString(16) : '';
  return digits.length % 2 === 0 ? digits : `0${digits}`;
}

export function toInteger(item: Item | undefined): bigint {
  return item ? BigInt(`0x${item}`) : 0n;
}

export function encodeList(items: readonly Item[]): string {
  let body = '';
  for (const item of items) {
    if (item === null) body += prefix(LIST, 0);
    else body += item.length === 2 && item < '80' ? item : prefix(STRING, item.length / 2) + item;
  }
  return prefix(LIST, body.length / 2) + body;
}

export function decodeList(hex: string): Item[] {
  const list = span(hex, 0);
  if (!list.isList || list.end !== hex.length) throw new RangeError('not one RLP list');
  const items: Item[] = [];
  for (let at = list.start; at < hex.length; ) {
    const { isList, start, end } = span(hex, at);
    if (!(end <= hex.length) || (isList && end > start)) throw new RangeError('not a flat list');
    items.push(isList ? null : hex.slice(start, end));
    at = end;
  }
  return items;
}

function prefix(base: number, bytes: number): string {
  if (bytes <= LONGEST_SHORT) return (base + bytes).toString(16);
  const length = fromInteger(bytes);
  return (base + LONGEST_SHORT + length.length / 2).toString(16) + length;
}

function span(hex: string, at: number): { isList: boolean; start: number; end: number } {
  const first = Number.parseInt(hex.slice(at, at + 2), 16);
  if (first < STRING) return { isList: false, start: at, end: at + 2 };
  const isList = first >= LIST;
  const size = first - (isList ? LIST : STRING);
  const start = at + 2 + 2 * Math.max(0, size - LONGEST_SHORT);
  const bytes = size > LONGEST_SHORT ? Number.parseInt(hex.slice(at + 2, start), 16) : size;
  return { isList, start, end: start + 2 * bytes };
}
