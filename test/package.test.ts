import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { satisfies } from 'semver';
import { expect, test } from 'vitest';
import { families, providers } from '../src/app/plugins.ts';

// What can be told from the manifests. scripts/check-package.sh installs the package and measures it.

const ROOT = join(import.meta.dirname, '..');
const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const manifest = JSON.parse(read('package.json'));
const locked = Object.entries(JSON.parse(read('package-lock.json')).packages);

function refusing(node: string, packages = locked) {
  return packages
    .filter(([, { engines }]) => engines?.node && !satisfies(node, engines.node))
    .map(([path]) => path);
}

function optionalImportsOf(folder: string) {
  const code = readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => read(join(folder, file)))
    .join('\n');
  return Object.keys(manifest.optionalDependencies).filter((name) =>
    new RegExp(`(from |import\\()'${name}['/]`).test(code),
  );
}

test('no package warns on the versions of Node that the README names', () => {
  const [, first, second] = /With Node (\d+\.\d+) or (\d+),/.exec(read('README.md'));
  expect([...refusing(`${first}.0`), ...refusing(`${second}.0.0`)]).toEqual([]);
});

test('all that users install accepts the oldest Node, where npm would drop an optional package', () => {
  const installed = locked.filter(([, { dev }]) => !dev);
  expect(refusing(`${manifest.engines.node.slice(2)}.0`, installed)).toEqual([]);
});

test.each([
  ...families.filter(({ packages }) => packages).map((one) => [`chains/${one.family}`, one]),
  ...providers.map((one) => [`providers/${one.type}`, one]),
])('%s declares the optional packages that it imports', (folder, { packages }) => {
  expect(packages).toEqual(expect.arrayContaining(optionalImportsOf(`src/${folder}`)));
  expect(Object.keys(manifest.optionalDependencies)).toEqual(expect.arrayContaining(packages));
});

test("litesvm's builds and the client's package have the gateway's versions", () => {
  for (const [name, version] of Object.entries(manifest.optionalDependencies)) {
    if (name.startsWith('litesvm-')) expect(version).toBe(manifest.devDependencies.litesvm);
  }
  const { version, engines, dependencies } = JSON.parse(read('packages/client/package.json'));
  expect(manifest).toMatchObject({ version, engines, dependencies });
});
