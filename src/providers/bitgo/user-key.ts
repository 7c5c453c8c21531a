import { Erc20Token, Eth } from '@bitgo/sdk-coin-eth';
import { coins as catalogue } from '@bitgo/statics';
import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Build } from './builder.ts';
import { eip1559Of } from './fees.ts';
import * as replies from './replies.ts';
import type { WalletReader } from './wallet-reader.ts';

/** As long as the SDK's default, which leaves time for an approval. */
const SIGNATURE_LASTS_SECONDS = 7 * 24 * 3600;

/** A hot Ethereum wallet's user key: one of the two signatures that its contract needs. */
export class UserKey {
  readonly #reader: WalletReader;
  readonly #xprv: string;

  private constructor(reader: WalletReader, xprv: string) {
    this.#reader = reader;
    this.#xprv = xprv;
  }

  /** The passphrase is used here, and never sent. */
  static async unlock(reader: WalletReader, keyId: string, password: string): Promise<UserKey> {
    const { api, coins, ref } = reader;
    const { encryptedPrv } = await api.get([coins.native, 'key', keyId], replies.keychain);
    if (!encryptedPrv) {
      throw new BackendError('wallet_unsupported', `BitGo keeps no user key for wallet ${ref}`);
    }
    try {
      return new UserKey(reader, await api.sdk.decryptAsync({ input: encryptedPrv, password }));
    } catch {
      throw new BackendError(
        'wrong_passphrase',
        `The passphrase does not open BitGo wallet ${ref}`,
      );
    }
  }

  /** Signs the payment's own fields. Of the build, only its sequence id and price are used. */
  async sign(
    payment: Payment,
    { price, contractSequenceId }: Build,
    nowMs: number,
  ): Promise<object> {
    const { feeCap, tip } = price;
    const params = {
      prv: this.#xprv,
      expireTime: Math.floor(nowMs / 1000) + SIGNATURE_LASTS_SECONDS,
      txPrebuild: {
        recipients: [{ address: payment.destination.address, amount: payment.units.toString() }],
        nextContractSequenceId: contractSequenceId,
        isBatch: false,
        ...(tip !== null && { eip1559: eip1559Of(feeCap, tip) }),
      },
      ...(tip === null && { gasPrice: Number(feeCap) }),
      gasLimit: Number(price.gasLimit),
    };
    try {
      // The SDK's type also demands the fields of a recovery, which it does not read here.
      type Params = Parameters<Eth['signTransaction']>[0];
      return await this.#coinFor(payment).signTransaction(params as unknown as Params);
    } catch {
      throw new BackendError('signer_failed', "BitGo's SDK could not sign the transaction");
    }
  }

  /** A token's signature names the configured contract, so it can move no other token. */
  #coinFor({ asset }: Payment): Eth {
    const { api, coins } = this.#reader;
    if (asset.contract === null)
      return Eth.createInstance(api.sdk, catalogue.get(coins.native)) as Eth;
    return new Erc20Token(api.sdk, {
      type: coins.idOf(asset),
      name: asset.symbol,
      coin: coins.native,
      network: coins.native === 'eth' ? 'Mainnet' : 'Testnet',
      tokenContractAddress: asset.contract,
      decimalPlaces: asset.decimals,
    });
  }
}
