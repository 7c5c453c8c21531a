import { coins as catalogue } from '@bitgo/statics';
import type { AssetSettings, Chain } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import type { Logger } from '../../core/runtime.ts';
import type { Coins } from './assets.ts';
import type { BitgoOptions } from './config.ts';
import { hasCode, NOT_FOUND, UNRECOGNISED } from './errors.ts';
import * as replies from './replies.ts';
import type { WalletReader } from './wallet-reader.ts';

const HOT_COINS = ['eth', 'hteth'];
/** BitGo's name for the family of each of ours that is a single chain. */
const FAMILIES: Record<string, string> = {
  xrp: 'xrp',
  stellar: 'xlm',
  bitcoin: 'btc',
  solana: 'sol',
  ton: 'ton',
  sui: 'sui',
};
/** The main networks that are not named so. */
const MAINNETS = [
  'solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp',
  'ton:-239',
  'sui:4btiuiMPvEENsttpZC7CZ53DruC3MAgfznDbASZ7DR6S',
];

/** Holds each coin id against the SDK's catalogue. A wrong one would pay another asset or amount. */
export function checkCoins(
  coins: Coins,
  environment: BitgoOptions['environment'],
  log: Logger,
): void {
  const { chain } = coins;
  const { id: chainName, assets } = chain.settings;
  for (const asset of assets.values()) {
    const id = coins.idOf(asset);
    const fault =
      coins.assetOf(id) === asset
        ? catalogueFault(coins, asset, environment)
        : 'is also the id of another asset';
    if (fault) {
      throw new BackendError('invalid_config', `${asset.symbol} on ${chainName}: ${id} ${fault}`);
    }
    if (!catalogue.has(id) && environment !== 'custom') {
      log.warn({ coin: id }, "BitGo's SDK does not know this coin, so its details are unchecked");
    }
  }
}

function catalogueFault(coins: Coins, asset: AssetSettings, environment: string): string | null {
  const id = coins.idOf(asset);
  if (!catalogue.has(id)) return null;
  const known = catalogue.get(id);
  if (known.decimalPlaces !== asset.decimals) return `has ${known.decimalPlaces} decimals at BitGo`;
  if (known.isToken !== (asset.contract !== null)) {
    return known.isToken ? 'is a token at BitGo' : 'is a native coin at BitGo';
  }
  // A stand-in lends real coin ids to a chain of its own.
  if (environment === 'custom') return null;

  const testnet = known.network.type === 'testnet';
  if (testnet !== (environment === 'test'))
    return `is not a coin of BitGo's ${environment} service`;
  const chainId = 'chainId' in known.network ? known.network.chainId : null;
  const sibling =
    !catalogue.has(coins.native) || catalogue.get(coins.native).family === known.family;
  if (!sibling || !isNetwork(coins.chain, { family: known.family, chainId, testnet })) {
    return 'is on another network at BitGo';
  }
  const contract = coins.contractWallets && 'contractAddress' in known && known.contractAddress;
  if (typeof contract === 'string' && contract.toLowerCase() !== asset.contract?.toLowerCase()) {
    return `is the contract ${contract} at BitGo`;
  }
  return null;
}

function isNetwork(
  chain: Chain,
  known: { family: string; chainId: unknown; testnet: boolean },
): boolean {
  const family = FAMILIES[chain.settings.family];
  if (!family) return chain.chainId === null || known.chainId === chain.chainId;
  const mainnet = chain.network.endsWith(':mainnet') || MAINNETS.includes(chain.network);
  return family === known.family && known.testnet !== mainnet;
}

/** Proves that the wallet is the configured one, and of a kind that Sluice covers. */
export async function checkWallet(
  reader: WalletReader,
  { ref, address }: ProviderWallet,
): Promise<replies.WalletReply> {
  const { api, coins } = reader;
  const refuse = (code: string, fault: string): BackendError =>
    new BackendError(code, `BitGo wallet ${ref} ${fault}`);

  const wallet = await reader.wallet().catch((error: unknown) => {
    throw hasCode(error, NOT_FOUND, UNRECOGNISED)
      ? refuse(
          'wallet_mismatch',
          `is not a ${coins.native} wallet of this token (${error.message})`,
        )
      : error;
  });
  const multisig = wallet.multisigType === 'onchain';
  if (!multisig && !(wallet.multisigType === 'tss' && coins.chain.unsigned)) {
    const covered = 'which Sluice covers only on EVM, Solana, TON and Sui chains that have an rpc';
    throw refuse('wallet_unsupported', `is an MPC wallet, ${covered}`);
  }
  if (wallet.type !== 'hot' && wallet.type !== 'custodial') {
    throw refuse('wallet_unsupported', `is ${wallet.type}, and Sluice covers hot and custodial`);
  }
  if (
    multisig &&
    wallet.type === 'hot' &&
    !(coins.contractWallets && HOT_COINS.includes(coins.native))
  ) {
    throw refuse('wallet_unsupported', 'is hot, which Sluice covers only on Ethereum');
  }

  // A Bitcoin wallet has many addresses and no main one.
  const root = wallet.coinSpecific?.baseAddress ?? wallet.coinSpecific?.rootAddress;
  const owns = root
    ? coins.read(root).address === address
    : (await api.find(reader.path(coins.native, 'address', address), replies.anything)) !== null;
  if (!owns || wallet.coin !== coins.native) {
    throw refuse('wallet_mismatch', `is not the ${coins.native} wallet at ${address}`);
  }
  if (
    multisig &&
    coins.contractWallets &&
    (await coins.chain.reader?.isContract(address)) === false
  ) {
    throw refuse('wallet_mismatch', `has no contract on ${coins.chain.settings.id}`);
  }
  return wallet;
}
