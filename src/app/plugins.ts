import type { FamilyPlugin, ProviderPlugin, ScreenerPlugin, SignerPlugin } from '../core/plugin.ts';

// Each adapter is one line here, and is named nowhere else. None loads its SDK until it is opened.

export const families: FamilyPlugin[] = [
  (await import('../chains/evm/plugin.ts')).evm,
  (await import('../chains/solana/plugin.ts')).solana,
  (await import('../chains/ton/plugin.ts')).ton,
  (await import('../chains/sui/plugin.ts')).sui,
  (await import('../chains/provider-only/plugin.ts')).xrp,
  (await import('../chains/provider-only/plugin.ts')).stellar,
  (await import('../chains/provider-only/plugin.ts')).bitcoin,
  (await import('../chains/provider-only/plugin.ts')).generic,
];

export const providers: ProviderPlugin[] = [
  (await import('../providers/fireblocks/plugin.ts')).fireblocks,
  (await import('../providers/bitgo/plugin.ts')).bitgo,
];

export const signers: SignerPlugin[] = [
  (await import('../signers/fireblocks-raw.ts')).fireblocksRaw,
  (await import('../signers/plugin.ts')).key,
  (await import('../signers/plugin.ts')).keystore,
  (await import('../signers/plugin.ts')).awsKms,
];

export const screeners: ScreenerPlugin[] = [
  (await import('../screeners/chainalysis/plugin.ts')).chainalysis,
  (await import('../screeners/hook/plugin.ts')).hook,
];
