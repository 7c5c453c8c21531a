import type { ChainSettings } from '../core/chain.ts';
import type { Path } from '../core/config-reader.ts';
import type { FamilyPlugin, ProviderPlugin, ScreenerPlugin, SignerPlugin } from '../core/plugin.ts';
import type { DatabaseLocation } from '../db/connect/connection.ts';
import type { ApiKey } from '../http/roles.ts';
import type { ConfigError } from './errors.ts';

export interface Plugins {
  families: readonly FamilyPlugin[];
  providers: readonly ProviderPlugin[];
  signers: readonly SignerPlugin[];
  screeners?: readonly ScreenerPlugin[];
}

type Options = Record<string, unknown>;

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** All but the sections in sections.ts. It holds credentials: never log it. */
export interface BaseConfig {
  listen: { host: string; port: number };
  database: DatabaseLocation;
  namespace: string;
  balances: 'sluice' | 'external';
  /** Users who pay no withdrawal fee. */
  feeExempt: string[];
  leaseMs: number;
  apiKeys: ApiKey[];
  limits: { backlog: number; requestsPerSecond: number | null };
  logLevel: (typeof LOG_LEVELS)[number];
  chains: ChainConfig[];
  providers: ProviderConfig[];
  /** Where relative paths start. */
  folder: string;
  /** Names the file and the line, for a fault that shows only when a part is opened. */
  errorAt(path: Path, message: string): ConfigError;
}

export interface ProviderConfig {
  name: string;
  plugin: ProviderPlugin;
  options: Options;
}

export interface ChainConfig {
  settings: ChainSettings;
  plugin: FamilyPlugin;
  /** The keys that the family declared. */
  options: Options;
  wallets: WalletConfig[];
  /** Fetches `collect.seed` only now, so a process that never signs needs none. May throw. */
  readSeed?(): Uint8Array;
}

export type WalletConfig = {
  name: string;
  backend: string;
  weight: number;
  /** Where a sweep goes, as written. */
  cold?: string;
  coldMemo?: string;
  /** The wallet keys that the family or the provider declared. */
  options: Options;
} & (
  | { signer: SignerConfig; ref: null; address: string | null }
  | { signer: null; ref: string; address: string }
);

export interface SignerConfig {
  plugin: SignerPlugin;
  /** Fetches the secrets only now, so a process that never signs needs none. May throw. */
  readOptions(): Options;
}

/** The backend of the wallets that Sluice signs for itself. */
export const SELF = 'self';
