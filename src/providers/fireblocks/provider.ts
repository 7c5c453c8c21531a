import type { Chain } from '../../core/chain.ts';
import type { Collector } from '../../core/collector.ts';
import type { Json } from '../../core/json.ts';
import type { Incoming, Notification, Provider, ProviderWallet } from '../../core/provider.ts';
import type { Runtime } from '../../core/runtime.ts';
import type { Sender } from '../../core/sender.ts';
import type { Curve, Signer } from '../../core/signer.ts';
import type { RawOptions } from '../../signers/fireblocks-raw.ts';
import { ProviderSender } from '../sender.ts';
import { FireblocksApi } from './api.ts';
import { Assets } from './assets.ts';
import { VaultClient } from './client.ts';
import { openCollector } from './collector.ts';
import type { FireblocksOptions } from './config.ts';
import { depositOf, listDeposits } from './deposits.ts';
import { openRawSigner } from './raw-signer.ts';
import { WebhookReader } from './webhook.ts';

/** One workspace, through one API user. */
export class FireblocksProvider implements Provider {
  readonly name: string;
  readonly #options: FireblocksOptions;
  readonly #runtime: Runtime;
  readonly #api: FireblocksApi;
  readonly #webhooks: WebhookReader;

  constructor(name: string, options: FireblocksOptions, runtime: Runtime) {
    this.name = name;
    this.#options = options;
    this.#runtime = runtime;
    this.#api = new FireblocksApi(name, options, runtime);
    this.#webhooks = new WebhookReader(options);
  }

  openSender(chain: Chain, wallet: ProviderWallet): Sender {
    const assets = new Assets(this.name, chain);
    // An asset without an id stops the start, and not only this lane.
    for (const asset of chain.settings.assets.values()) assets.idOf(asset);
    const client = new VaultClient(this.#api, assets, wallet, this.#options, this.#runtime.clock);
    return new ProviderSender(client, chain, wallet.address, this.#runtime);
  }

  openCollector(chain: Chain, wallet: ProviderWallet): Collector {
    return openCollector(this.#api, new Assets(this.name, chain), wallet, this.#runtime.clock);
  }

  openSigner(curve: Curve, options: Readonly<Record<string, unknown>>): Promise<Signer> {
    return openRawSigner(this.#api, curve, options as RawOptions);
  }

  available(): boolean {
    return this.#api.throttle.available();
  }

  readWebhook(body: Uint8Array, headers: Headers): Promise<Notification | null> {
    return this.#webhooks.read(body, headers);
  }

  async incoming(chains: readonly Chain[], { subject }: Notification): Promise<Incoming[]> {
    const transaction = typeof subject === 'string' ? await this.#api.byId(subject) : null;
    if (!transaction) return [];
    return chains.flatMap((chain) => depositOf(new Assets(this.name, chain), transaction));
  }

  listIncoming(chain: Chain, cursor: Json): Promise<{ incoming: Incoming[]; cursor: Json }> {
    return listDeposits(this.#api, new Assets(this.name, chain), cursor, this.#runtime.clock.now());
  }
}
