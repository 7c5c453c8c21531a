import type { Chain } from '../../core/chain.ts';
import type { Json } from '../../core/json.ts';
import type { Incoming, Notification, Provider, ProviderWallet } from '../../core/provider.ts';
import type { Runtime } from '../../core/runtime.ts';
import type { Sender } from '../../core/sender.ts';
import { ProviderSender } from '../sender.ts';
import { BitgoApi } from './api.ts';
import { checkCoins } from './check.ts';
import { BitgoClient } from './client.ts';
import { Coins } from './coins.ts';
import { type DepositCursor, findDeposit, firstCursor, listDeposits } from './deposits.ts';
import type { BitgoOptions } from './plugin.ts';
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
    const reader = new WalletReader(this.#api, coins, wallet.ref);
    this.#readers.set(wallet.ref, reader);
    const client = new BitgoClient(reader, wallet, this.#options, this.#runtime);
    return new ProviderSender(client, chain, wallet.address, this.#runtime);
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
      const from = cursors[reader.ref] ?? firstCursor(this.#runtime.clock.now());
      const listed = await listDeposits(reader, from);
      incoming.push(...listed.incoming);
      cursors[reader.ref] = listed.cursor;
    }
    return { incoming, cursor: cursors };
  }

  #readersOn({ network }: Chain): WalletReader[] {
    return [...this.#readers.values()].filter(({ coins }) => coins.chain.network === network);
  }
}
