import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import * as plugins from '../../src/app/plugins.ts';
import { ConfigError, parseConfig } from '../../src/config/index.ts';
import { readTextFile } from '../../src/config/text-file.ts';
import { yamlDocument } from '../../src/config/yaml.ts';
import { ROLES } from '../../src/http/roles.ts';

const live = z.record(
  z.string(),
  z.strictObject({
    to: z.string().optional(),
    memo: z.string().optional(),
    depositAt: z.record(z.string(), z.string()).optional(),
    amounts: z.record(z.string(), z.string().regex(/^\d+(\.\d+)?$/)).optional(),
  }),
);

export type LiveOptions = z.output<typeof live>[string];

/**
 * Takes only `chains`, `providers` and `live` from the file, so a run never touches a site's database,
 * webhooks or screeners. The namespace is new, because a provider never takes an id twice.
 */
export async function loadLiveConfig(file: string, database: string) {
  const refuse = (message: string, path = []) =>
    new ConfigError(file, [{ line: null, path, message }]);
  const read = readTextFile(file);
  if ('problem' in read) throw refuse(read.problem);
  const written = yamlDocument(read.text, file).tree ?? {};

  const key = randomBytes(24).toString('hex');
  const settings = {
    chains: written.chains ?? {},
    providers: written.providers ?? {},
    listen: '127.0.0.1:0',
    database,
    namespace: `live-${randomBytes(8).toString('hex')}`,
    apiKeys: [{ name: 'live', key, roles: ROLES }],
    deposits: { listInterval: '5s' },
  };
  const config = await parseConfig(settings, plugins, process.env, file);
  if (config.chains.length === 0) throw refuse('has no chain');
  for (const { settings, wallets } of config.chains) {
    settings.backend = [...new Set(wallets.map(({ backend }) => backend))];
  }

  const { data: options, error } = live.safeParse(written.live ?? {});
  if (error) throw refuse(error.issues[0].message, ['live', ...error.issues[0].path]);
  for (const [id, { amounts = {}, depositAt = {} }] of Object.entries(options)) {
    const chain = config.chains.find(({ settings }) => settings.id === id);
    if (!chain) throw refuse('is not one of the chains', ['live', id]);
    const unknown = Object.keys(amounts).find((symbol) => !chain.settings.assets.has(symbol));
    if (unknown) throw refuse('is not one of its assets', ['live', id, 'amounts', unknown]);
    const stranger = Object.keys(depositAt).find((name) => !chain.settings.backend.includes(name));
    if (stranger) throw refuse('has no wallet on this chain', ['live', id, 'depositAt', stranger]);
  }
  return { config, options, key };
}
