import type { Path } from '../core/config-reader.ts';
import { isMapping, type Tree } from './tree.ts';

/** Each process has its own, so two configs are the same whatever these say. */
const PER_PROCESS = ['listen', 'database'];

/** Anything else may be a secret in the wrong place. */
const NAME = /^[\w.-]{1,40}$/;

/** A config's values by their dotted keys, so that two configs can be compared. */
export function flatten(tree: Tree, path: Path = []): [key: string, value: string][] {
  const children = childrenOf(tree);
  if (!children?.length) return [[path.join('.'), JSON.stringify(tree)]];
  return children
    .filter(([name]) => path.length > 0 || !PER_PROCESS.includes(name))
    .flatMap(([name, child]) => flatten(child, [...path, name]));
}

/** Undefined for what counts as one value. A list's items go by their names where they have them. */
function childrenOf(tree: Tree): [string, Tree][] | undefined {
  if (typeof tree === 'string') return undefined;
  if (isMapping(tree)) {
    return Object.keys(tree).every((key) => NAME.test(key)) ? Object.entries(tree) : undefined;
  }
  if (!tree.every(isMapping)) return undefined;
  const names = tree.flatMap(({ name }) =>
    typeof name === 'string' && NAME.test(name) ? name : [],
  );
  const named = new Set(names).size === tree.length;
  return tree.map((item, index) => [(named && names[index]) || String(index), item]);
}
