import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';

const SRC = join(import.meta.dirname, '../src');

const FOUNDATIONS = ['core', 'db', 'http'];
const ADAPTERS = ['chains', 'providers', 'signers', 'screeners'];
const FEATURES = [
  'events',
  'processes',
  'ledger',
  'payments',
  'policy',
  'withdrawals',
  'treasury',
  'deposits',
  'reports',
  'archive',
];

/** Each of `folders` may import those before it. */
const inOrder = (folders: string[]) =>
  Object.fromEntries(folders.map((folder, index) => [folder, folders.slice(0, index)]));

/** What each folder of src may import, besides itself. */
const MAY_IMPORT: Record<string, string[]> = {
  ...inOrder([...FOUNDATIONS, ...FEATURES, 'config']),
  chains: ['core'],
  signers: ['core'],
  providers: ['core', 'chains', 'signers'],
  screeners: ['core', 'chains'],
  app: [...FOUNDATIONS, ...ADAPTERS, ...FEATURES, 'config'],
  client: [],
  console: ['client'],
  sandbox: ['core', ...ADAPTERS],
  cli: [...FOUNDATIONS, ...FEATURES, 'chains', 'config', 'app', 'client', 'sandbox'],
};

const BACKEND_NAMES =
  /\b(evm|ethereum|solana|ton|sui|bitcoin|xrp|stellar|fireblocks|bitgo|chainalysis)\b/i;

type Files = Map<string, ts.SourceFile>;
type Import = { target: string; ours: boolean; kind: 'static' | 'dynamic' | 'types' };

function parse(sources: Record<string, string>): Files {
  return new Map(
    Object.entries(sources).map(([path, text]) => [
      path,
      ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true),
    ]),
  );
}

function nodesOf(node: ts.Node, found: ts.Node[] = []): ts.Node[] {
  found.push(node);
  node.forEachChild((child) => void nodesOf(child, found));
  return found;
}

function specifierOf(node: ts.Node): [ts.Node | undefined, Import['kind']] | undefined {
  if (ts.isImportDeclaration(node))
    return [node.moduleSpecifier, node.importClause?.isTypeOnly ? 'types' : 'static'];
  if (ts.isExportDeclaration(node))
    return [node.moduleSpecifier, node.isTypeOnly ? 'types' : 'static'];
  if (ts.isImportTypeNode(node)) return [node.argument.forEachChild((literal) => literal), 'types'];
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
    return [node.arguments[0], 'dynamic'];
  return undefined;
}

function importsOf(file: ts.SourceFile): Import[] {
  return nodesOf(file).flatMap((node) => {
    const [specifier, kind = 'static'] = specifierOf(node) ?? [];
    if (!specifier || !ts.isStringLiteralLike(specifier)) return [];
    const ours = specifier.text.startsWith('.');
    const target = ours ? posix.join(posix.dirname(file.fileName), specifier.text) : specifier.text;
    return [{ target, ours, kind }];
  });
}

const folderOf = (path: string) => path.split('/')[0] ?? '';

function wrongWay(files: Files): string[] {
  return [...files].flatMap(([path, file]) => {
    const listed = MAY_IMPORT[folderOf(path)];
    if (!listed) return [`${path} is in a folder with no rule`];
    const allowed = [folderOf(path), ...listed];
    return importsOf(file)
      .filter(({ ours, target }) => ours && target !== '../package.json')
      .filter(({ target }) => !allowed.includes(folderOf(target)))
      .map(({ target }) => `${path} imports ${target}`);
  });
}

/** Each group of files in which every one leads to every other, by any kind of import. */
function circles(files: Files): string[] {
  const targets = new Map(
    [...files].map(([path, file]) => [path, importsOf(file).map(({ target }) => target)]),
  );
  const reachedFrom = (path: string) => {
    const reached = new Set(targets.get(path));
    for (const next of reached) for (const target of targets.get(next) ?? []) reached.add(target);
    return reached;
  };
  const reach = new Map([...files.keys()].map((path) => [path, reachedFrom(path)]));
  const groups = [...reach].map(([path, reached]) =>
    [...reached]
      .filter((other) => reach.get(other)?.has(path))
      .sort()
      .join(' '),
  );
  return [...new Set(groups)].filter(Boolean);
}

/** The packages that load with a file, however many of our own files lie between. */
function packagesLoadedBy(files: Files, path: string, seen = new Set<string>()): string[] {
  const file = files.get(path);
  if (!file || seen.has(path)) return [];
  seen.add(path);
  return importsOf(file)
    .filter(({ kind }) => kind === 'static')
    .flatMap(({ target, ours }) =>
      ours ? packagesLoadedBy(files, target, seen) : [`${path} loads ${target}`],
    );
}

function eagerSdks(files: Files): string[] {
  const seen = new Set<string>();
  return [...files.keys()]
    .filter((path) => /(^|\/)plugins?\.ts$/.test(path))
    .flatMap((path) => packagesLoadedBy(files, path, seen))
    .filter((line) => !/ loads (zod|node:.*)$/.test(line));
}

const isExample = ({ parent }: ts.Node) =>
  parent && ts.isPropertyAssignment(parent) && parent.name.getText() === 'example';

/** In code and strings. A comment, or the API's reference, may give a chain as an example. */
function namedBackends(files: Files): string[] {
  return [...files]
    .filter(([path]) => [...FOUNDATIONS, ...FEATURES].includes(folderOf(path)))
    .flatMap(([path, file]) =>
      nodesOf(file)
        .filter((node) => !isExample(node))
        .flatMap((node) =>
          ts.isIdentifier(node) || ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)
            ? [node.text]
            : [],
        )
        .filter((text) => BACKEND_NAMES.test(text.replace(/([a-z])([A-Z])|_/g, '$1 $2')))
        .map((text) => `${path} names ${text}`),
    );
}

describe('the source', () => {
  const paths = readdirSync(SRC, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.tsx?$/.test(path) && !path.endsWith('.test.ts'));
  const files = parse(
    Object.fromEntries(paths.map((path) => [path, readFileSync(join(SRC, path), 'utf8')])),
  );

  it('imports in one direction', () => {
    expect(files.has('core/sender.ts')).toBe(true);
    expect(wrongWay(files)).toEqual([]);
  });

  it('imports in no circle, types included', () => {
    expect(circles(files)).toEqual([]);
  });

  it('loads no SDK along with a plugin', () => {
    expect(eagerSdks(files)).toEqual([]);
  });

  it('loads no SDK, and so no sandbox, before a command runs', () => {
    const loaded = packagesLoadedBy(files, 'cli/main.ts');
    expect(loaded.filter((line) => /sandbox|viem|zod/.test(line))).toEqual([]);
  });

  it('names no chain or provider in a foundation or a feature', () => {
    expect(namedBackends(files)).toEqual([]);
  });

  it('does no I/O in core', () => {
    const seen = new Set<string>();
    const loaded = paths
      .filter((path) => folderOf(path) === 'core')
      .flatMap((path) => packagesLoadedBy(files, path, seen));
    expect(loaded.filter((line) => !/ loads (zod|node:crypto)$/.test(line))).toEqual([]);
  });
});

it('catches each kind of breach', () => {
  const files = parse({
    'core/a.ts': `export * from '../db/b.ts'; const isSolana = 1; // such as TON`,
    'ledger/a.ts': `import type { B } from '../payments/b.ts'; import { c } from '../events/c.ts';`,
    'app/a.ts': `await import('../sandbox/a.ts');`,
    'chains/x/plugin.ts': `import './address.ts'; import type { T } from 'a'; import('b');`,
    'chains/x/address.ts': `import 'viem'; import type { Options } from './plugin.ts';`,
  });
  expect(wrongWay(files)).toEqual([
    'core/a.ts imports db/b.ts',
    'ledger/a.ts imports payments/b.ts',
    'app/a.ts imports sandbox/a.ts',
  ]);
  expect(circles(files)).toEqual(['chains/x/address.ts chains/x/plugin.ts']);
  expect(eagerSdks(files)).toEqual(['chains/x/address.ts loads viem']);
  expect(namedBackends(files)).toEqual(['core/a.ts names isSolana']);
});
