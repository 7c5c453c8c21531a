import type { Chain, ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { canonicalOf, parseDestination } from './address.ts';
import { Jettons } from './jettons.ts';
import { parseKey } from './key.ts';
import { Node } from './node.ts';
import type { TonOptions, WalletOptions } from './plugin.ts';
import { PriceList } from './prices.ts';
import { TonReader } from './reader.ts';
import { TonSender } from './sender.ts';
import { Toncenter } from './toncenter.ts';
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
    parseDestination: (address, memo) => parseDestination(address, memo, options.network),
  };
  if (settings.rpc.length === 0) return chain;

  const node = new Node(new Toncenter(settings, options.requestsPerSecond, globalId, runtime));
  const jettons = new Jettons(node, settings.assets, runtime.log);
  const shared = {
    settings,
    options,
    runtime,
    node,
    jettons,
    prices: new PriceList(node, runtime),
  };
  return {
    ...chain,
    reader: new TonReader(node, jettons, shared.prices),
    selfManaged: {
      curve: 'ed25519',
      parseKey,
      openSender(signer, given) {
        const wallet = openWallet(signer.publicKey, given as Partial<WalletOptions>, globalId);
        return new TonSender({ ...shared, wallet, signer });
      },
    },
  };
}
