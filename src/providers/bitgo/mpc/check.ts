import { BackendError, invariant } from '../../../core/errors.ts';
import type { ProviderWallet } from '../../../core/provider.ts';
import { checkWallet } from '../check.ts';
import type { BitgoOptions, WalletOptions } from '../config.ts';
import type { WalletReader } from '../wallet-reader.ts';
import type { KeyShare } from './key-share.ts';

/** Proves the wallet and, if it is hot, that its key share opens and is that of its address. */
export async function checkMpcWallet(
  reader: WalletReader,
  configured: ProviderWallet,
  environment: BitgoOptions['environment'],
): Promise<KeyShare | null> {
  const { unsigned, settings } = reader.coins.chain;
  const refuse = (code: string, fault: string): BackendError =>
    new BackendError(code, `BitGo wallet ${configured.ref} ${fault}`);

  const wallet = await checkWallet(reader, configured);
  invariant(unsigned, 'an MPC wallet is on a chain that Sluice can read');
  if (wallet.type === 'custodial') return null;

  const { passphrase } = configured.options as WalletOptions;
  if (!passphrase) throw refuse('invalid_config', 'is hot, so it needs a passphrase');
  if (settings.maxNetworkFee === null) {
    throw refuse('invalid_config', `pays its own fees, so ${settings.id} needs maxNetworkFee`);
  }
  const { unlockKeyShare } = await import('./key-share.ts');
  const { curve } = unsigned;
  const keyShare = await unlockKeyShare(reader, wallet, { curve, environment, passphrase });
  if (unsigned.addressOf(keyShare.publicKey) !== configured.address) {
    throw refuse('wallet_mismatch', `has a key that does not control ${configured.address}`);
  }
  return keyShare;
}
