import { name as providerName } from '../core/fields.ts';
import { type Plugins, type ProviderConfig, SELF } from './config.ts';
import type { ConfigSource } from './source.ts';

export function readProviders(source: ConfigSource, plugins: Plugins): ProviderConfig[] {
  return source.names(['providers'], providerName).flatMap((name) => {
    const path = ['providers', name];
    if (name === SELF) source.fault(path, 'is reserved for the wallets that Sluice signs for');
    const plugin = source.choose([...path, 'type'], plugins.providers, ({ type }) => type);
    if (!plugin) return [];
    // Kept even with faulty options, so that its wallets are still checked.
    return [{ name, plugin, options: source.fields(path, plugin.keys, ['type']) ?? {} }];
  });
}
