import { addressesOf, ENTERPRISE_ID, maxFee, type Network, owns } from '../model.ts';
import { walletView } from '../views.ts';
import { addressView, labelIn, listAddresses } from './addresses.ts';
import { found, notFound, type Route, walletRoute } from './route.ts';

const WALLET = '/:coin/wallet/:walletId';

/** The token's session, wallets, keys, fees and the gas tank. */
export const accountRoutes: Route[] = [
  {
    method: 'GET',
    path: '/user/session',
    answer: ({ token }) => [200, { session: token.session() }],
  },
  walletRoute('GET', WALLET, 'wallet_view', async ({ enterprise, wallet, coin, query }) => [
    200,
    await walletView(enterprise, wallet, { coin, allTokens: query.get('allTokens') === 'true' }),
  ]),
  walletRoute('POST', `${WALLET}/address`, 'wallet_view', async (call) => {
    const made = await call.enterprise.openReceiveAddress(call.wallet, labelIn(call));
    return [200, addressView(call, made)];
  }),
  walletRoute('GET', `${WALLET}/addresses`, 'wallet_view', listAddresses),
  walletRoute('GET', `${WALLET}/address/:address`, 'wallet_view', (call) => {
    const { wallet, coin, enterprise } = call;
    const { address = '' } = call.params;
    if (!owns(wallet, address)) throw notFound(enterprise.quirks.notFoundStatus);
    const index = addressesOf(wallet).indexOf(address);
    return [200, { address, coin, wallet: wallet.id, chain: 0, index }];
  }),
  {
    method: 'GET',
    path: '/:coin/key/:id',
    answer({ enterprise, token, params }) {
      const wallets = [...enterprise.wallets.values()];
      const wallet = found(wallets.find(({ keychain }) => keychain.id === params.id));
      token.requireScope('wallet_view', wallet);
      return [200, { source: 'user', type: 'independent', ...wallet.keychain }];
    },
  },
  {
    method: 'GET',
    path: '/:coin/tx/fee',
    answer: ({ enterprise, params }) => [200, feeView(enterprise.networkOf(params.coin ?? ''))],
  },
  {
    method: 'GET',
    path: '/:coin/enterprise/:id/feeAddressBalance',
    async answer({ enterprise, token, params }) {
      const network = enterprise.networkOf(params.coin ?? '');
      const address = found(params.id === ENTERPRISE_ID ? network.gasTank : undefined);
      token.requireScope('enterprise_view');
      const balance = await network.balance(address, network.coin);
      return [200, { address: address.toLowerCase(), balance: String(balance) }];
    },
  },
];

function feeView(network: Network): object {
  const fees = network.fees();
  if (network.coin.includes('btc')) return { feePerKb: Number(maxFee(fees)), numBlocks: 2 };
  const feeEstimate = String(maxFee(fees));
  if (!network.contractWallets) return { feeEstimate };
  return {
    feeEstimate,
    minGasPrice: '1000000000',
    minGasLimit: '30000',
    maxGasLimit: '20000000',
    minGasIncreaseBy: '10000000000',
  };
}
