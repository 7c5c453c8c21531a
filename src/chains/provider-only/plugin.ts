import { z } from 'zod';
import { integer, text } from '../../core/fields.ts';
import type { FamilyPlugin } from '../../core/plugin.ts';
import { providerOnlyChain } from './chain.ts';

const ledgerKeys = { network: z.enum(['mainnet', 'testnet']).default('mainnet') };

export const xrp: FamilyPlugin<typeof ledgerKeys> = {
  family: 'xrp',
  keys: ledgerKeys,
  parseContract: async (contract) => (await import('./xrp.ts')).parseXrpContract(contract),
  async open(settings, { network }) {
    const { parseXrpDestination } = await import('./xrp.ts');
    return providerOnlyChain(settings, `xrp:${network}`, 'optional', (address, memo) =>
      parseXrpDestination(network, address, memo),
    );
  },
};

export const stellar: FamilyPlugin<typeof ledgerKeys> = {
  family: 'stellar',
  keys: ledgerKeys,
  parseContract: async (contract) => (await import('./stellar.ts')).parseStellarContract(contract),
  async open(settings, { network }) {
    const { parseStellarDestination } = await import('./stellar.ts');
    return providerOnlyChain(settings, `stellar:${network}`, 'optional', parseStellarDestination);
  },
};

const bitcoinKeys = {
  network: z.enum(['mainnet', 'testnet', 'testnet4', 'signet', 'regtest']).default('mainnet'),
};

export const bitcoin: FamilyPlugin<typeof bitcoinKeys> = {
  family: 'bitcoin',
  keys: bitcoinKeys,
  parseContract: async () => undefined,
  async open(settings, { network }) {
    const { parseBitcoinDestination } = await import('./bitcoin.ts');
    return providerOnlyChain(settings, `bitcoin:${network}`, 'none', (address) =>
      parseBitcoinDestination(network, address),
    );
  },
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

const genericKeys = {
  network: text.regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'must be a short name such as eos-mainnet'),
  addressPattern: pattern,
  memo: z.enum(['none', 'optional', 'required']).default('none'),
  memoPattern: pattern.optional(),
  maxMemoBytes: integer(1, 4096).default(256),
};

export const generic: FamilyPlugin<typeof genericKeys> = {
  family: 'generic',
  keys: genericKeys,
  parseContract: async (contract) => (/^[!-~]{1,200}$/.test(contract) ? contract : undefined),
  async open(settings, rules) {
    const { parseGenericDestination } = await import('./generic.ts');
    return providerOnlyChain(settings, `generic:${rules.network}`, rules.memo, (address, memo) =>
      parseGenericDestination(rules, address, memo),
    );
  },
};
