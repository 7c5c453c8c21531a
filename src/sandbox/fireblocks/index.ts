import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { SelfManaged } from '../../core/chain.ts';
import { invariant } from '../../core/errors.ts';
import { localSigner } from '../../signers/local.ts';
import { LocalEvm } from '../evm/index.ts';
import { type Faults, type LocalEndpoint, serveWithFaults } from '../faults.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';
import { EvmRail } from './evm-rail.ts';
import { Gate } from './gate.ts';
import { plainRail } from './rail.ts';
import { render } from './render.ts';
import { JWKS_PATH, Service } from './service.ts';
import {
  type Account,
  type Draft,
  type Network,
  type Quirks,
  type Transaction,
  USUAL,
} from './state.ts';
import { type Delivery, newRsaKey, Webhooks } from './webhooks.ts';
import { Workspace } from './workspace.ts';

export { type LedgerFamily, LocalLedger } from './ledger.ts';
export { CONTRARY, type Quirks, type Transaction, USUAL } from './state.ts';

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
  signer: { type: 'fireblocks-raw'; provider: string; ref: string; assetId: string };
}

/** A Fireblocks workspace on loopback, which the real SDK talks to and which really pays. */
export async function startFireblocks(options: FireblocksOptions = {}): Promise<LocalFireblocks> {
  const [apiUser, webhookKey] = await Promise.all([newRsaKey(), newRsaKey()]);
  const service = new Service(
    new Workspace({ ...USUAL, ...options.quirks }),
    new Gate(randomUUID(), apiUser.publicKey),
    new Webhooks(randomUUID(), webhookKey),
  );
  const secretKey = apiUser.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const endpoint = await serveWithFaults(service);
  return new LocalFireblocks(options.name ?? 'fireblocks', service, endpoint, secretKey);
}

export class LocalFireblocks {
  /** The provider's section of a config. Scalars are text, as the loader sees them. */
  readonly config: Readonly<Record<string, string>>;
  readonly faults: Faults;
  /** Its transactions, policy and quirks, and what a person can do in the console. */
  readonly workspace: Workspace;
  /** Its rate limit. */
  readonly gate: Gate;
  readonly webhooks: Webhooks;

  readonly #endpoint: LocalEndpoint;
  readonly #networks = new Map<LocalChain, Network>();
  readonly #timer: NodeJS.Timeout;

  constructor(
    readonly name: string,
    { workspace, gate, webhooks }: Service,
    endpoint: LocalEndpoint,
    secretKey: string,
  ) {
    this.workspace = workspace;
    this.gate = gate;
    this.webhooks = webhooks;
    this.faults = endpoint.faults;
    this.#endpoint = endpoint;
    this.config = {
      type: 'fireblocks',
      url: `${endpoint.url}/v1`,
      jwksUrl: endpoint.url + JWKS_PATH,
      apiKey: gate.apiKey,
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
    const [ref, { address }] = [`${this.workspace.vaults.size}`, wallet];
    this.workspace.vaults.set(ref, { ref, wallet, network, signer });
    const assetId = network.assets[0]?.id ?? '';
    return {
      ref,
      address,
      config: { backend: this.name, ref, address },
      signer: { type: 'fireblocks-raw', provider: this.name, ref, assetId },
    };
  }

  /** A payment that someone makes in the console. */
  transfer(vault: LocalVault, payment: LocalPayment): Transaction {
    return this.workspace.create(this.#draft(this.#account(vault), payment));
  }

  /** A funded outsider pays a vault, and Fireblocks notices. */
  deposit(from: LocalWallet, vault: LocalVault, payment: Omit<LocalPayment, 'to'>): Transaction {
    const destination = this.#account(vault);
    const outsider = { ref: null, wallet: from, network: destination.network };
    const draft = this.#draft(outsider, { ...payment, to: vault.address });
    return this.workspace.create({ ...draft, destination });
  }

  /** A signed webhook about a transaction as it is now. `changes` go in its envelope. */
  notification(transaction: Transaction, changes?: object): Delivery {
    return this.webhooks.compose(render(transaction, this.workspace.quirks), changes);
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
    const rail = local instanceof LocalEvm ? new EvmRail(local) : plainRail(local, coinDecimals);
    const network: Network = { id, local, rail, coinDecimals, assets: [] };
    // The coin comes first.
    for (const symbol of new Set([local.coin, local.token])) {
      const { decimals, contract } = sections[symbol] ?? {};
      const asset = {
        id: `${symbol}_${id}`,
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
