import type { LocalEvm } from '../../../evm/index.ts';
import type { LocalChain } from '../../../local-chain.ts';
import type { LocalSolana } from '../../../solana/index.ts';
import type { LocalSui } from '../../../sui/index.ts';
import type { LocalTon } from '../../../ton/index.ts';
import type { MpcChain } from '../model.ts';

/** Loads only the SDK of the chain's own family. */
export async function mpcChainOn(local: LocalChain): Promise<MpcChain> {
  switch (local.config.family) {
    case 'evm':
      return (await import('./evm.ts')).evmChain(local as LocalEvm);
    case 'solana':
      return (await import('./solana.ts')).solanaChain(local as LocalSolana);
    case 'ton':
      return (await import('./ton.ts')).tonChain(local as LocalTon);
    case 'sui':
      return (await import('./sui.ts')).suiChain(local as LocalSui);
    default:
      throw new Error(`The stand-in has no MPC wallets on ${local.config.family}`);
  }
}
