import type { LocalChain, LocalWallet } from '../../src/sandbox/local-chain.ts';

/** A funded pool of self-managed wallets, named hot-1 and so on, and its chain's config. */
export async function fundedChain(
  chain: LocalChain,
  pool: { wallets: number; coin: bigint; token: bigint },
  settings: object = {},
) {
  const wallets: LocalWallet[] = [];
  while (wallets.length < pool.wallets) {
    const wallet = await chain.newWallet();
    if (pool.coin > 0n) await chain.fund(wallet.address, chain.coin, pool.coin);
    if (pool.token > 0n) await chain.fund(wallet.address, chain.token, pool.token);
    wallets.push(wallet);
  }
  const signers = wallets.map(({ key }, n) => [`hot-${n + 1}`, { signer: { type: 'key', key } }]);
  const config = {
    ...chain.config,
    pollInterval: '100ms',
    wallets: Object.fromEntries(signers),
    ...settings,
  };
  return { wallets, config };
}
