import type { Chain } from '../../core/chain.ts';
import type { Collector } from '../../core/collector.ts';
import type { Json } from '../../core/json.ts';
import type { Incoming, Notification, Provider, ProviderWallet } from '../../core/provider.ts';
import type { Runtime } from '../../core/runtime.ts';
import type { Sender } from '../../core/sender.ts';
import { ProviderSender } from '../sender.ts';
import { BitgoApi } from './api.ts';
import { Coins } from './assets.ts';
import { checkCoins } from './check.ts';
import { MultisigClient } from './client.ts';
import { openCollector } from './collector.ts';
import type { BitgoOptions } from './config.ts';
import { type DepositCursor, findDeposit, firstCursor, listDeposits } from './deposits.ts';
import { FeeEstimate } from './fee-estimate.ts';
import { MpcClient } from './mpc/client.ts';
import { detectingClient } from './mpc/detecting-client.ts';
import { WalletReader } from './wallet-reader.ts';
import { readWebhook } from './webhook.ts';

/** One access token at BitGo. Deposits are read from the wallets that were opened on it. */
export class BitgoProvider implements Provider {
  readonly name: string;
  readonly #api: BitgoApi;
  readonly #options: BitgoOptions;
  readonly #runtime: Runtime;
  /** By `ref`. */
  readonly #readers = new Map<string, WalletReader>();

  constructor(name: string, options: BitgoOptions, runtime: Runtime) {
    this.name = name;
    this.#api = new BitgoApi(name, options, runtime);
    this.#options = options;
    this.#runtime = runtime;
  }

  openSender(chain: Chain, wallet: ProviderWallet): Sender {
    const coins = new Coins(chain, this.name);
    checkCoins(coins, this.#options.environment, this.#runtime.log);
    const reader = new WalletReader(this.#api, coins, wallet.ref, this.#runtime.clock);
    this.#readers.set(wallet.ref, reader);
    const multisig = new MultisigClient(reader, wallet, this.#options, this.#runtime);
    const openMpc = (hot: boolean) => new MpcClient(reader, wallet, this.#options, hot);
    const client = chain.unsigned ? detectingClient(reader, multisig, openMpc) : multisig;
    return new ProviderSender(client, chain, wallet.address, this.#runtime);
  }

  openCollector(chain: Chain, wallet: ProviderWallet): Collector {
    const { clock } = this.#runtime;
    const reader = new WalletReader(this.#api, new Coins(chain, this.name), wallet.ref, clock);
    return openCollector(reader, wallet, new FeeEstimate(reader, clock));
  }

  available(): boolean {
    return this.#api.throttle.available();
  }

  async readWebhook(body: Uint8Array, headers: Headers): Promise<Notification | null> {
    return readWebhook(this.#options.webhookSecret, body, headers);
  }

  async incoming(chains: readonly Chain[], notification: Notification): Promise<Incoming[]> {
    const readers = chains.flatMap((chain) => this.#readersOn(chain));
    const reader = readers.find(({ ref }) => ref === notification.walletRef);
    return reader ? findDeposit(reader, notification.subject) : [];
  }

  async listIncoming(chain: Chain, cursor: Json): Promise<{ incoming: Incoming[]; cursor: Json }> {
    const cursors = { ...(cursor as Record<string, DepositCursor> | null) };
    const incoming: Incoming[] = [];
    for (const reader of this.#readersOn(chain)) {
      const from = cursors[reader.ref];
      // Stored before any call, so that an outage does not move the start.
      const listed = from
        ? await listDeposits(reader, from)
        : { incoming: [], cursor: firstCursor(this.#runtime.clock.now()) };
      incoming.push(...listed.incoming);
      cursors[reader.ref] = listed.cursor;
    }
    return { incoming, cursor: cursors };
  }

  #readersOn({ network }: Chain): WalletReader[] {
    return [...this.#readers.values()].filter(({ coins }) => coins.chain.network === network);
  }
}
