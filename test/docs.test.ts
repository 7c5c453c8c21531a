import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { anchorsIn, linksIn, pathsIn } from './support/markdown.ts';

const ROOT = join(import.meta.dirname, '..');
const PAGES = [
  ...readdirSync(ROOT),
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

function resolves(page: string, link: string) {
  const [file, anchor] = link.split('#');
  const target = file ? join(dirname(page), file) : page;
  if (!existsSync(join(ROOT, target))) return false;
  return anchor === undefined || anchorsIn(read(target)).includes(anchor);
}

test.each(PAGES)('every relative link in %s resolves', (page) => {
  expect(linksIn(read(page)).filter((link) => !resolves(page, link))).toEqual([]);
});

test('the README leads to every page', () => {
  const linked = linksIn(read('README.md')).map((link) => link.split('#')[0]);
  expect(PAGES.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});

/** A page may leave out `src/`. */
function isMissing(path: string) {
  const ours = /^(src|test|bench|scripts|docs|drizzle|monitoring)\/|\.tsx?$/.test(path);
  return ours && !['.', 'src'].some((base) => existsSync(join(ROOT, base, path)));
}

test.each(PAGES)('every path of the repository in %s exists', (page) => {
  expect(pathsIn(read(page)).filter(isMissing)).toEqual([]);
});

test('a path that has gone is noticed', () => {
  const page = '`core/chain.ts`, `store/gone.ts`, `src/gone`, `src/chains/NAME` and `text/csv`';
  expect(pathsIn(page).filter(isMissing)).toEqual(['store/gone.ts', 'src/gone']);
});

test('links and anchors are read as GitHub reads them', () => {
  const page = [
    "# Sluice's `own` transfers",
    '## G1. Stuck',
    '## g1 stuck',
    '```sh\n# [code](a.md)\n```',
    '[a\nlink](b.md#c), ![an image](d.png), `[code](e.md)` and [a site](https://f.example)',
  ].join('\n');
  expect(anchorsIn(page)).toEqual(['sluices-own-transfers', 'g1-stuck', 'g1-stuck-1']);
  expect(linksIn(page)).toEqual(['b.md#c', 'd.png']);
  expect(['none.md', '#none'].filter((link) => resolves('README.md', link))).toEqual([]);
});
