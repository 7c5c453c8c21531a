import type { Path } from '../core/config-reader.ts';
import { ConfigError } from './errors.ts';

/** A config before it is read: every scalar is still the text that was written. */
export type Tree = string | Tree[] | { [key: string]: Tree };

export interface Document {
  tree: Tree;
  /** The line of the value, or of the nearest thing above it that exists. */
  lineOf(path: Path): number | null;
}

export const MAX_DEPTH = 20;

export function isMapping(tree: Tree | undefined): tree is { [key: string]: Tree } {
  return typeof tree === 'object' && !Array.isArray(tree);
}

export function valueAt(tree: Tree | undefined, path: Path): Tree | undefined {
  let value = tree;
  for (const key of path) {
    value =
      typeof value === 'object' && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  }
  return value;
}

export function mapText(
  tree: Tree,
  path: Path,
  change: (text: string, path: Path) => string,
): Tree {
  if (typeof tree === 'string') return change(tree, path);
  if (Array.isArray(tree))
    return tree.map((item, index) => mapText(item, [...path, index], change));
  return Object.fromEntries(
    Object.entries(tree).map(([key, item]) => [key, mapText(item, [...path, key], change)]),
  );
}

/** For a config that a program built. Null and undefined leave a key out. */
export function objectDocument(object: object, file: string): Document {
  const refuse = (path: Path, message: string): never => {
    throw new ConfigError(file, [{ line: null, path, message }]);
  };
  const convert = (value: unknown, path: Path): Tree => {
    if (path.length > MAX_DEPTH) refuse(path, `is nested more than ${MAX_DEPTH} deep`);
    if (typeof value === 'number' && !Number.isSafeInteger(value)) {
      refuse(path, 'must be written as text, because a number may have been rounded');
    }
    if (value === null || value === undefined) return refuse(path, 'has no value');
    if (typeof value !== 'object') return String(value);
    if (Array.isArray(value)) return value.map((item, index) => convert(item, [...path, index]));
    const entries = Object.entries(value).filter(([, item]) => item !== null && item !== undefined);
    return Object.fromEntries(entries.map(([key, item]) => [key, convert(item, [...path, key])]));
  };
  return { tree: convert(object, []), lineOf: () => null };
}
