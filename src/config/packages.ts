import type { Path } from '../core/config-reader.ts';
import { name } from '../core/fields.ts';
import type { DatabaseLocation } from '../db/connect/connection.ts';
import type { Plugins, ProviderConfig } from './config.ts';
import { installCommand, isInstalled } from './install.ts';
import type { ConfigSource } from './source.ts';

const EMBEDDED_DATABASE = ['@electric-sql/pglite', 'fs-native-extensions'];

interface Need {
  path: Path;
  packages?: readonly string[];
}

/**
 * Throws if the config uses an optional package that is not installed. It must run before the chains
 * are read, since a family's SDK reads its contracts' addresses.
 */
export function requirePackages(
  source: ConfigSource,
  { families }: Plugins,
  providers: readonly ProviderConfig[],
  database: DatabaseLocation | undefined,
): void {
  const needs: Need[] = [
    { path: ['database'], packages: database?.kind === 'embedded' ? EMBEDDED_DATABASE : [] },
    ...providers.map(({ name, plugin }) => ({
      path: ['providers', name],
      packages: plugin.packages,
    })),
    ...source.names(['chains'], name).map((id) => ({
      path: ['chains', id],
      packages: source.choose(['chains', id, 'family'], families, ({ family }) => family)?.packages,
    })),
  ];
  const unmet = needs.find(({ packages = [] }) => !packages.every(isInstalled));
  if (!unmet) return;
  // All that the config needs, so that one command is enough, and npm prunes none of it.
  const all = new Set(needs.flatMap(({ packages = [] }) => packages));
  source.fault(unmet.path, missingPackages([...all]));
  source.throwIfFaulty();
}

/** Reads after the name of what needs them. */
export function missingPackages(names: readonly string[]): string {
  return `needs a package that is not installed. Where you installed Sluice, run: ${installCommand(names)}`;
}
