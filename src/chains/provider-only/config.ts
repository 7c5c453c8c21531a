import { z } from 'zod';
import { integer, text } from '../../core/fields.ts';

export const mainnetOrTestnetKeys = {
  network: z.enum(['mainnet', 'testnet']).default('mainnet').describe('Lanes are stored under it'),
};

export const bitcoinKeys = {
  network: z
    .enum(['mainnet', 'testnet', 'testnet4', 'signet', 'regtest'])
    .default('mainnet')
    .describe('Lanes are stored under it'),
};

/** Matches a whole text, whether or not it was written with anchors. */
const pattern = text.transform((source, context) => {
  try {
    // Compiled alone first, so that an unbalanced `a)|(b` cannot escape the anchors.
    return new RegExp(`^(?:${new RegExp(source, 'u').source})$`, 'u');
  } catch {
    context.addIssue('must be a regular expression');
    return z.NEVER;
  }
});

export const genericKeys = {
  network: text
    .regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'must be a short name such as eos-mainnet')
    .describe('Any short name. Lanes are stored under it, so keep it'),
  addressPattern: pattern.describe('A JavaScript regular expression for the whole address'),
  memo: z
    .enum(['none', 'optional', 'required'])
    .default('none')
    .describe('Whether a destination has a memo'),
  memoPattern: pattern.optional().describe('A regular expression for the whole memo'),
  maxMemoBytes: integer(1, 4096).default(256).describe('In UTF-8'),
};
