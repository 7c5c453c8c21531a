import { bitcoin, generic, stellar, xrp } from '../chains/provider-only/plugin.ts';
import type { FamilyPlugin, ProviderPlugin, SignerPlugin } from '../core/plugin.ts';
import { awsKms, key, keystore } from '../signers/plugin.ts';

export const families: FamilyPlugin[] = [xrp, stellar, bitcoin, generic];

export const providers: ProviderPlugin[] = [];

export const signers: SignerPlugin[] = [key, keystore, awsKms];
