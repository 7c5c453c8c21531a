import type { AssetSettings } from '../../core/chain.ts';
import { BackendError, type Reason, reasonOf } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import type { AssetFaults } from '../../core/sender.ts';
import { Cached } from './cached.ts';

const CONTRADICTIONS = ['unknown_token', 'wrong_decimals'];
/** The node may have been behind, or the token not deployed yet. */
const ASK_AGAIN_MS = 10_000;

/** Holds each configured asset against its chain, until it has passed once. */
export class TokenProofs {
  readonly #assets: readonly AssetSettings[];
  readonly #prove: (asset: AssetSettings) => Promise<unknown>;
  readonly #asking: Cached<AssetFaults>;
  #faults: AssetFaults | undefined;

  /** `prove` throws `unknown_token` or `wrong_decimals` where the chain contradicts the config. */
  constructor(
    assets: ReadonlyMap<string, AssetSettings>,
    prove: (asset: AssetSettings) => Promise<unknown>,
    clock: Clock,
  ) {
    this.#assets = [...assets.values()];
    this.#prove = prove;
    this.#asking = new Cached(() => this.#ask(), clock);
  }

  /** Throws if the chain cannot be asked, or contradicts the coin, which every payment needs. */
  async faults(): Promise<AssetFaults> {
    return this.#faults?.size === 0 ? this.#faults : this.#asking.get(ASK_AGAIN_MS);
  }

  /** `faults`, and the assets that have none. */
  async sorted(): Promise<{ proved: AssetSettings[]; faults: AssetFaults }> {
    const faults = await this.faults();
    return { proved: this.#assets.filter(({ symbol }) => !faults.has(symbol)), faults };
  }

  async requireAll(): Promise<void> {
    const faults = [...(await this.faults()).values()];
    if (!faults[0]) return;
    throw new BackendError(faults[0].code, faults.map(({ message }) => message).join('\n'));
  }

  async #ask(): Promise<AssetFaults> {
    const faults = new Map<string, Reason>();
    for (const asset of this.#assets) {
      if (this.#faults && !this.#faults.has(asset.symbol)) continue;
      await this.#prove(asset).catch((error: unknown) => {
        const reason = reasonOf(error);
        if (asset.contract === null || !CONTRADICTIONS.includes(reason.code)) throw error;
        faults.set(asset.symbol, reason);
      });
    }
    this.#faults = faults;
    return faults;
  }
}
