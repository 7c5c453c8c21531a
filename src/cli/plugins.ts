import { bitcoin, generic, stellar, xrp } from '../chains/provider-only/plugin.ts';
import type { FamilyPlugin, ProviderPlugin, SignerPlugin } from '../core/plugin.ts';
import { fireblocks } from '../providers/fireblocks/plugin.ts';
import { fireblocksRaw } from '../signers/fireblocks-raw.ts';
import { awsKms, key, keystore } from '../signers/plugin.ts';

export const families: FamilyPlugin[] = [xrp, stellar, bitcoin, generic];

export const providers: ProviderPlugin[] = [fireblocks];

export const signers: SignerPlugin[] = [fireblocksRaw, key, keystore, awsKms];
