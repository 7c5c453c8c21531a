import { evm } from '../chains/evm/plugin.ts';
import { bitcoin, generic, stellar, xrp } from '../chains/provider-only/plugin.ts';
import { solana } from '../chains/solana/plugin.ts';
import { sui } from '../chains/sui/plugin.ts';
import { ton } from '../chains/ton/plugin.ts';
import type { FamilyPlugin, ProviderPlugin, ScreenerPlugin, SignerPlugin } from '../core/plugin.ts';
import { bitgo } from '../providers/bitgo/plugin.ts';
import { chainalysis } from '../providers/chainalysis/plugin.ts';
import { fireblocks } from '../providers/fireblocks/plugin.ts';
import { hook } from '../providers/screening-hook/plugin.ts';
import { fireblocksRaw } from '../signers/fireblocks-raw.ts';
import { awsKms, key, keystore } from '../signers/plugin.ts';

export const families: FamilyPlugin[] = [evm, solana, ton, sui, xrp, stellar, bitcoin, generic];

export const providers: ProviderPlugin[] = [fireblocks, bitgo];

export const signers: SignerPlugin[] = [fireblocksRaw, key, keystore, awsKms];

export const screeners: ScreenerPlugin[] = [chainalysis, hook];
