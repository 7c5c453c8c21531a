import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { SelfManaged } from '../../core/chain.ts';
import { invariant } from '../../core/errors.ts';
import { localSigner } from '../../signers/local.ts';
import { LocalEvm } from '../evm/index.ts';
import { type Faults, type LocalEndpoint, serveWithFaults } from '../faults.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';
import { recordTraffic } from '../traffic.ts';
import { Authenticator } from './authentication.ts';
import { plainBroadcaster } from './broadcaster.ts';
import { EvmBroadcaster } from './evm-broadcaster.ts';
import {
  type Account,
  type Draft,
  type Network,
  type Quirks,
  type Transaction,
  USUAL,
} from './model.ts';
import type { RateLimit } from './rate-limit.ts';
import { JWKS_PATH, Service } from './service.ts';
import { transactionView } from './views.ts';
import { type Delivery, newRsaKey, Webhooks } from './webhooks.ts';
import { Workspace } from './workspace.ts';

export { type LedgerFamily, LocalLedger } from './ledger.ts';
export { CONTRARY, type Quirks, type Transaction, USUAL } from './model.ts';

const STEP_MS = 20;

const assetSections = z.record(
  z.string(),
  z.looseObject({
    decimals: z.string(),
    contract: z.string().optional(),
    refs: z.record(z.string(), z.string()).optional(),
  }),
);

export interface FireblocksOptions {
  /** The provider's name in the config. `fireblocks` unless given. */
  name?: string;
  quirks?: Partial<Quirks>;
}

export interface LocalVault {
  ref: string;
  address: string;
  /** The wallet's section of a config, for a lane that Fireblocks orders. */
  config: { backend: string; ref: string; address: string };
  /** A self-managed wallet's `signer`, for a vault that was created with `raw`. */
  signer: {
    type: 'fireblocks-raw';
    provider: string;
    ref: string;
    assetId: string;
    publicKey?: string;
  };
}

/** A Fireblocks workspace on loopback, which the real SDK talks to and which really pays. */
export async function startFireblocks(options: FireblocksOptions = {}): Promise<LocalFireblocks> {
  const [apiUser, webhookKey] = await Promise.all([newRsaKey(), newRsaKey()]);
  const service = new Service(
    new Workspace({ ...USUAL, ...options.quirks }),
    new Authenticator(randomUUID(), apiUser.publicKey),
    new Webhooks(randomUUID(), webhookKey),
  );
  const secretKey = apiUser.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const endpoint = await serveWithFaults(recordTraffic('fireblocks', service));
  return new LocalFireblocks(options.name ?? 'fireblocks', service, endpoint, secretKey);
}

export class LocalFireblocks {
  /** The provider's section of a config. Scalars are text, as the loader sees them. */
  readonly config: Readonly<Record<string, string>>;
  readonly faults: Faults;
  /** Its transactions, policy and quirks, and what a person can do in the console. */
  readonly workspace: Workspace;
  readonly rateLimit: RateLimit;
  readonly webhooks: Webhooks;

  readonly #endpoint: LocalEndpoint;
  readonly #networks = new Map<LocalChain, Network>();
  readonly #timer: NodeJS.Timeout;

  constructor(
    readonly name: string,
    { workspace, authenticator, rateLimit, webhooks }: Service,
    endpoint: LocalEndpoint,
    secretKey: string,
  ) {
    this.workspace = workspace;
    this.rateLimit = rateLimit;
    this.webhooks = webhooks;
    this.faults = endpoint.faults;
    this.#endpoint = endpoint;
    this.config = {
      type: 'fireblocks',
      url: `${endpoint.url}/v1`,
      jwksUrl: endpoint.url + JWKS_PATH,
      apiKey: authenticator.apiKey,
      secretKey,
      workspaceId: webhooks.workspaceId,
      requestsPerMinute: '60000',
    };
    workspace.onChange = (transaction) => {
      if (webhooks.url) void webhooks.deliver(this.notification(transaction));
    };
    this.#timer = setInterval(() => workspace.step(), STEP_MS);
  }

  /** The chain's section of a config, with this workspace's id added to each asset's `refs`. */
  chainConfig(local: LocalChain, section = local.config): Record<string, unknown> {
    const assets = assetSections.parse(section.assets);
    for (const { id, symbol } of this.#network(local).assets) {
      const asset = assets[symbol];
      if (asset) asset.refs = { ...asset.refs, [this.name]: id };
    }
    return { ...section, assets };
  }

  /** An empty vault, to be funded on the chain. With `raw`, it also signs raw messages. */
  async createVault(
    local: LocalChain,
    raw?: Pick<SelfManaged, 'curve' | 'parseKey'>,
  ): Promise<LocalVault> {
    const network = this.#network(local);
    const wallet = await local.newWallet();
    const signer = raw && localSigner(raw.curve, await raw.parseKey(wallet.key));
    const [ref, { address }] = [this.workspace.nextVaultId(), wallet];
    this.workspace.vaults.set(ref, { ref, wallet, network, signer, laterAddresses: [] });
    const assetId = network.assets[0]?.id ?? '';
    const publicKey = signer && Buffer.from(signer.publicKey).toString('hex');
    return {
      ref,
      address,
      config: { backend: this.name, ref, address },
      signer: { type: 'fireblocks-raw', provider: this.name, ref, assetId, publicKey },
    };
  }

  /** Gives the address from which vaults with `autoFuel` then get `units` of the chain's coin. */
  async openGasStation(local: LocalChain, units: bigint): Promise<string> {
    const station = await local.newWallet();
    await local.fund(station.address, local.coin, 10_000n * units);
    const fuel = (to: string) => local.pay(station, { to, symbol: local.coin, units });
    this.workspace.gasStations.set(this.#network(local), fuel);
    return station.address;
  }

  /** A payment that someone makes in the console. */
  transfer(vault: LocalVault, payment: LocalPayment): Transaction {
    return this.workspace.create(this.#draft(this.#account(vault), payment));
  }

  /** A funded outsider pays one of a vault's addresses, and Fireblocks notices. */
  deposit(
    from: LocalWallet,
    vault: LocalVault,
    payment: Omit<LocalPayment, 'to'>,
    to = vault.address,
  ): Transaction {
    const destination = this.#account(vault);
    const outsider = { ref: null, wallet: from, network: destination.network, laterAddresses: [] };
    const draft = this.#draft(outsider, { ...payment, to });
    return this.workspace.create({ ...draft, destination });
  }

  /** A signed webhook about a transaction as it is now. `changes` go in its envelope. */
  notification(transaction: Transaction, changes?: object): Delivery {
    return this.webhooks.compose(transactionView(transaction, this.workspace.quirks), changes);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.webhooks.close();
    await this.#endpoint.close();
  }

  #account({ ref }: LocalVault): Account {
    const account = this.workspace.vaults.get(ref);
    invariant(account, 'the vault is of this workspace');
    return account;
  }

  #draft(source: Account, payment: LocalPayment): Draft {
    const asset = source.network.assets.find(({ symbol }) => symbol === payment.symbol);
    invariant(asset, "the asset is on the vault's chain");
    return { source, asset, payment, terms: {} };
  }

  #network(local: LocalChain): Network {
    const known = this.#networks.get(local);
    if (known) return known;
    const sections = assetSections.parse(local.config.assets);
    const id = `${local.config.family}${this.#networks.size}`.toUpperCase();
    const coinDecimals = Number(sections[local.coin]?.decimals);
    const broadcaster =
      local instanceof LocalEvm ? new EvmBroadcaster(local) : plainBroadcaster(local, coinDecimals);
    const network: Network = { id, local, broadcaster, coinDecimals, assets: [] };
    // The coin comes first.
    for (const symbol of new Set([local.coin, local.token])) {
      const { decimals, contract } = sections[symbol] ?? {};
      const asset = {
        id: `${symbol}_${id}`,
        uuid: randomUUID(),
        symbol,
        decimals: Number(decimals),
        contract,
        network,
      };
      network.assets.push(asset);
      this.workspace.assets.set(asset.id, asset);
    }
    this.#networks.set(local, network);
    return network;
  }
}
