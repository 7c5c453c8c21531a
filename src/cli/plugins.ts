import type { FamilyPlugin, ProviderPlugin, SignerPlugin } from '../core/plugin.ts';

export const families: FamilyPlugin[] = [];

export const providers: ProviderPlugin[] = [];

export const signers: SignerPlugin[] = [];
