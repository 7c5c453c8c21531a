import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

type Versions = Record<string, string>;

const manifest: { optionalDependencies: Versions; peerDependencies: Versions } = JSON.parse(
  readFileSync(new URL('../../package.json', import.meta.url), 'utf8'),
);

export function isInstalled(name: string): boolean {
  try {
    createRequire(import.meta.url).resolve(`${name}/package.json`);
    return true;
  } catch (error) {
    // A package that hides its manifest is there all the same.
    return (error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND';
  }
}

/** What a default install has and this one lacks. Of litesvm's builds, a machine gets only its own. */
export function omittedPackages(): string[] {
  return Object.keys(manifest.optionalDependencies).filter(
    (name) => !name.startsWith('litesvm-') && !isInstalled(name),
  );
}

/** Adds the packages at the versions that Sluice was tested with, and keeps a slim install slim. */
export function installCommand(names: readonly string[]): string {
  const versions = { ...manifest.peerDependencies, ...manifest.optionalDependencies };
  const packages = names.map((name) => `${name}@${versions[name]?.replace(/^\^(\d+).*/, '$1')}`);
  const flags = omittedPackages().length > 0 ? ['--omit=optional', '--save-exact'] : [];
  return ['npm install', ...flags, ...packages].join(' ');
}
