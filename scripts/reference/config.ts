import { z } from 'zod';
import { families, providers, screeners, signers } from '../../src/app/plugins.ts';
import { assetKeys } from '../../src/config/assets.ts';
import { chainKeys } from '../../src/config/chains.ts';
import { collectKeys, seed } from '../../src/config/collect.ts';
import type { Sections } from '../../src/config/sections.ts';
import { serverKeys } from '../../src/config/server.ts';
import { providerKeys, selfKeys, walletKeys } from '../../src/config/wallets.ts';
import { endpoint, text } from '../../src/core/fields.ts';
import { certificates, depositKeys, sagaEngine, temporalKeys } from '../../src/deposits/config.ts';
import { receiver } from '../../src/events/config.ts';
import { apiKey } from '../../src/http/config.ts';
import { policyKeys } from '../../src/policy/config/section.ts';
import { solvencySection } from '../../src/reports/config.ts';
import { treasurySection } from '../../src/treasury/config.ts';
import { rowsOf } from './keys.ts';
import { page, table } from './markdown.ts';

type Mapping = readonly [heading: string, shape: z.ZodRawShape | undefined];

/** The key by which the loader chooses a plugin, before it knows the other keys. */
const choice = (names: string[], meaning: string): z.ZodType => z.enum(names).describe(meaning);
const typesOf = (plugins: readonly { type: string }[]): string[] => plugins.map(({ type }) => type);

const CHAIN = 'chains.NAME';
const WALLET = `${CHAIN}.wallets.NAME`;

const base: Mapping[] = [
  ['Top level', serverKeys('.')],
  ['`apiKeys[]`', apiKey.shape],
  [
    `\`${CHAIN}\``,
    {
      family: choice(
        families.map(({ family }) => family),
        'The kind of chain',
      ),
      ...chainKeys,
    },
  ],
  [`\`${CHAIN}.rpc[]\``, endpoint.out.shape],
  [`\`${CHAIN}.assets.SYMBOL\``, assetKeys],
  [
    `\`${WALLET}\``,
    { backend: text.default('self').describe("Or a provider's name"), ...walletKeys },
  ],
  [
    'A self-managed wallet',
    { ...selfKeys, signer: z.object({ type: choice(typesOf(signers), 'Where the key is') }) },
  ],
  ["A provider's wallet", providerKeys],
  [
    `\`${CHAIN}.collect\``,
    { wallet: text.describe('Receives deposits, and pays the fees of collecting'), ...collectKeys },
  ],
  ...families.flatMap(({ family, keys, walletKeys, collectKeys, collectSeed }): Mapping[] => [
    [
      `Family \`${family}\``,
      {
        ...keys,
        ...under('wallets.NAME', walletKeys),
        ...under('collect', collectSeed ? { ...collectKeys, seed } : collectKeys),
      },
    ],
  ]),
  ...signers.map(({ type, keys }): Mapping => [`Signer \`${type}\``, keys]),
  ['`providers.NAME`', { type: choice(typesOf(providers), 'The custody provider') }],
  ...providers.flatMap(({ type, keys, walletKeys, collectKeys }): Mapping[] => [
    [`Provider \`${type}\``, keys],
    [`A \`${type}\` wallet`, walletKeys],
    [`\`collect\` into a \`${type}\` wallet`, collectKeys],
  ]),
];

/** By the loader's own list, so that a new section cannot be left out. */
const sections: Record<keyof Sections, Mapping[]> = {
  policy: [
    ['`policy`', policyKeys],
    [
      '`policy.screening.NAME`',
      {
        type: choice(typesOf(screeners), 'The screener'),
        chains: text.optional().describe('Only these chains'),
      },
    ],
    ...screeners.map(({ type, keys }): Mapping => [`Screener \`${type}\``, keys]),
  ],
  deposits: [['`deposits`', depositKeys]],
  sagas: [
    ['`sagas`', { engine: sagaEngine }],
    [
      'Engine `temporal`',
      { ...temporalKeys, tls: certificates.optional().describe('`true`, `false` or these keys') },
    ],
  ],
  webhooks: [['`webhooks[]`', receiver.shape]],
  treasury: [['`treasury.CHAIN`', treasurySection.shape]],
  solvency: [['`solvency`', solvencySection.shape]],
};

function under(key: string, shape: z.ZodRawShape | undefined): z.ZodRawShape {
  return shape ? { [key]: z.object(shape).optional() } : {};
}

export function configPage(): string {
  const blocks = [...base, ...Object.values(sections).flat()].flatMap(([heading, shape]) => {
    if (!shape) return [];
    const rows = rowsOf(shape).map(({ key, fallback, meaning }) => [
      `\`${key}\``,
      fallback,
      meaning,
    ]);
    return [`## ${heading}`, table(['Key', 'Default', 'Meaning'], rows)];
  });
  return page('Config keys', "the config's schemas", [
    '[Configuration](../guides/configuration.md) says how values are written, checked and reloaded. ' +
      '"Required here" means required if the mapping around the key is given.',
    ...blocks,
  ]);
}
