import type { Chain, ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { absentSigner } from '../../core/signer.ts';
import { longMemo } from '../kit/deposit-memo.ts';
import { account, canonicalOf, parseAddress, parseDestination } from './address.ts';
import type { TonOptions, WalletOptions } from './config.ts';
import { parseKey } from './keys.ts';
import { openNetwork } from './network.ts';
import { TonReader } from './reader.ts';
import { openSender } from './sender.ts';
import { unsignedVerifier } from './unsigned.ts';
import { openWallet } from './wallet.ts';

const GLOBAL_IDS = { mainnet: -239, testnet: -3 };
const COIN_DECIMALS = 9;

export function openTon(settings: ChainSettings, options: TonOptions, runtime: Runtime): Chain {
  const { coin } = settings;
  if (coin.decimals !== COIN_DECIMALS) {
    const problem = `${coin.symbol} has ${COIN_DECIMALS} decimals, not ${coin.decimals}`;
    throw new BackendError('wrong_decimals', problem);
  }
  const globalId = GLOBAL_IDS[options.network];
  const chain: Chain = {
    settings,
    network: `ton:${globalId}`,
    chainId: globalId,
    memo: 'optional',
    canonicalOf,
    depositMemo: longMemo,
    parseAddress: (address) => parseAddress(address, options.network),
    parseDestination: (address, memo) => parseDestination(address, memo, options.network),
  };
  if (settings.rpc.length === 0) return chain;

  const network = openNetwork(settings, options, globalId, runtime);
  return {
    ...chain,
    reader: new TonReader(network),
    unsigned: unsignedVerifier(network.jettons, network.prices, globalId),
    selfManaged: {
      curve: 'ed25519',
      parseKey,
      openSender(signer, given) {
        const wallet = openWallet(signer.publicKey, given as Partial<WalletOptions>, globalId);
        return openSender({ ...network, wallet, signer });
      },
      openWatcher(address, given) {
        const signer = absentSigner('ed25519');
        const model = openWallet(signer.publicKey, given as Partial<WalletOptions>, globalId);
        return openSender({ ...network, wallet: { ...model, address: account(address) }, signer });
      },
    },
  };
}
