import type { FamilyPlugin } from '../../core/plugin.ts';
import { longMemo, shortMemo } from '../kit/deposit-memo.ts';
import { providerOnlyChain } from './chain.ts';
import { bitcoinKeys, genericKeys, mainnetOrTestnetKeys } from './config.ts';

export const xrp: FamilyPlugin<typeof mainnetOrTestnetKeys> = {
  family: 'xrp',
  keys: mainnetOrTestnetKeys,
  parseContract: async (contract) => (await import('./xrp.ts')).parseXrpContract(contract),
  async open(settings, { network }) {
    const { parseXrpDestination } = await import('./xrp.ts');
    return providerOnlyChain(
      settings,
      `xrp:${network}`,
      'optional',
      (address, memo) => parseXrpDestination(network, address, memo),
      shortMemo,
    );
  },
};

export const stellar: FamilyPlugin<typeof mainnetOrTestnetKeys> = {
  family: 'stellar',
  keys: mainnetOrTestnetKeys,
  parseContract: async (contract) => (await import('./stellar.ts')).parseStellarContract(contract),
  async open(settings, { network }) {
    const { parseStellarDestination } = await import('./stellar.ts');
    return providerOnlyChain(
      settings,
      `stellar:${network}`,
      'optional',
      parseStellarDestination,
      longMemo,
    );
  },
};

export const bitcoin: FamilyPlugin<typeof bitcoinKeys> = {
  family: 'bitcoin',
  keys: bitcoinKeys,
  parseContract: async () => undefined,
  async open(settings, { network }) {
    const { parseBitcoinDestination } = await import('./bitcoin.ts');
    const chain = providerOnlyChain(settings, `bitcoin:${network}`, 'none', (address) =>
      parseBitcoinDestination(network, address),
    );
    return { ...chain, spendsFromAnyAddress: true };
  },
};

export const generic: FamilyPlugin<typeof genericKeys> = {
  family: 'generic',
  keys: genericKeys,
  parseContract: async (contract) => (/^[!-~]{1,200}$/.test(contract) ? contract : undefined),
  async open(settings, rules) {
    const { parseGenericDestination } = await import('./generic.ts');
    return providerOnlyChain(
      settings,
      `generic:${rules.network}`,
      rules.memo,
      (address, memo) => parseGenericDestination(rules, address, memo),
      rules.memo === 'none' ? undefined : shortMemo,
    );
  },
};
