import { evm } from '../../../../src/chains/evm/plugin.ts';
import { solana } from '../../../../src/chains/solana/plugin.ts';
import { sui } from '../../../../src/chains/sui/plugin.ts';
import { ton } from '../../../../src/chains/ton/plugin.ts';
import { startBitgo } from '../../../../src/sandbox/bitgo/index.ts';
import { startEvm } from '../../../../src/sandbox/evm/index.ts';
import { startSolana } from '../../../../src/sandbox/solana/index.ts';
import { startSui } from '../../../../src/sandbox/sui/index.ts';
import { startTon } from '../../../../src/sandbox/ton/index.ts';
import { opener } from '../setup.ts';

export const FULL = Boolean(process.env.SLUICE_FULL);

const TOKENS = 1_000_001n;

export const FAMILIES = {
  evm: { plugin: evm, start: () => startEvm({ blockMs: 50 }), coin: 10n ** 15n + 1n },
  solana: { plugin: solana, start: () => startSolana({ finalityBlocks: 2 }), coin: 10n ** 7n + 1n },
  ton: { plugin: ton, start: () => startTon(), coin: 10n ** 9n + 1n },
  sui: { plugin: sui, start: () => startSui(), coin: 10n ** 7n + 1n },
};

export type MpcWorld = Awaited<ReturnType<typeof startMpc>>;
export type MpcWallet = Awaited<ReturnType<MpcWorld['newWallet']>>;

/** A local chain, and the stand-in with MPC wallets on it. */
export async function startMpc(family: keyof typeof FAMILIES) {
  const { plugin, start, coin } = FAMILIES[family];
  const local = await start();
  const bitgo = await startBitgo();
  const units = { coin, token: TOKENS };
  /** `changes` alters config sections, as for `opener`. */
  const open = (wallet, changes) =>
    opener(bitgo, plugin, bitgo.withRefs(local.config, wallet), wallet, changes);
  return {
    local,
    bitgo,
    units,
    opener: open,
    async newWallet(options = {}, changes = {}) {
      const wallet = await bitgo.mpc.createWallet(local, options);
      await Promise.all([
        local.fund(wallet.address, local.coin, units.coin * 1000n),
        local.fund(wallet.address, local.token, units.token * 1000n),
      ]);
      const secrets = [bitgo.accessToken.slice(0, 10), wallet.config.passphrase, 'uShare'];
      return { ...wallet, open: open(wallet, changes), secrets };
    },
    async close() {
      await bitgo.close();
      await local.close();
    },
  };
}
