import type { z } from 'zod';
import type { Chain, ChainSettings, SelfManaged } from './chain.ts';
import type { JsonObject } from './json.ts';
import type { Provider } from './provider.ts';
import type { Runtime } from './runtime.ts';
import type { Screener } from './screening.ts';
import type { Signer } from './signer.ts';

// A plugin declares its own config keys and imports its SDK only inside its async methods, so a
// config can be checked without loading any SDK, and an unused one is never loaded.

type Options<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export interface FamilyPlugin<Shape extends z.ZodRawShape = z.ZodRawShape> {
  family: string;
  /** The optional packages that it needs. A config that uses it is refused without them. */
  packages?: readonly string[];
  /** Keys of the chain's section, beyond `ChainSettings`. */
  keys: Shape;
  /** Keys of a self-managed wallet's section. */
  walletKeys?: z.ZodRawShape;
  /** Its senders follow a chain's `batch`. */
  batches?: true;
  /** Keys of `collect`, beyond `wallet` and `seed`, where that wallet is self-managed. */
  collectKeys?: z.ZodRawShape;
  /** Its deposit addresses have keys, which are derived from `collect.seed`. */
  collectSeed?: true;
  /** The canonical spelling of an asset's `contract`. Undefined if it is not one. */
  parseContract(text: string): Promise<string | undefined>;
  open(settings: ChainSettings, options: Options<Shape>, runtime: Runtime): Promise<Chain>;
}

export interface ProviderPlugin<Shape extends z.ZodRawShape = z.ZodRawShape> {
  type: string;
  /** The optional packages that it needs. A config that uses it is refused without them. */
  packages?: readonly string[];
  keys: Shape;
  /** Keys of a wallet's section, beyond `backend`, `ref`, `address` and `weight`. */
  walletKeys?: z.ZodRawShape;
  /** Keys of `collect`, beyond `wallet`, where that wallet is the provider's. */
  collectKeys?: z.ZodRawShape;
  open(name: string, options: Options<Shape>, runtime: Runtime): Promise<Provider>;
}

export interface SignerPlugin<Shape extends z.ZodRawShape = z.ZodRawShape> {
  type: string;
  /** The optional packages that it needs, in the processes that load keys. */
  packages?: readonly string[];
  keys: Shape;
  /**
   * The key is kept outside the config, so failing to open it stops only its lane, which tries
   * again. `invalid_config` and `invalid_credentials` still stop the start.
   */
  external?: true;
  open(options: Options<Shape>, context: SignerContext): Promise<Signer>;
}

export interface ScreenerPlugin<Shape extends z.ZodRawShape = z.ZodRawShape> {
  type: string;
  keys: Shape;
  /** The options that bear on a verdict, for the policy's version. Never a secret. */
  declare?(options: Options<Shape>): JsonObject;
  /** `chains` are those that it will be asked about. No I/O. */
  open(options: Options<Shape>, chains: readonly Chain[]): Promise<Screener>;
}

interface SignerContext extends Pick<SelfManaged, 'curve' | 'parseKey'> {
  providers: ReadonlyMap<string, Provider>;
  /** A path from the config, made absolute. */
  resolvePath(path: string): string;
}
