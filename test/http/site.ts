import { randomBytes, randomUUID } from 'node:crypto';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { fundedChain } from '../support/funded-chain.ts';

/** One EVM wallet, and the settings of a gateway that pays from it. */
export async function startChain() {
  const evm = await startEvm({ blockMs: 100 });
  const { config } = await fundedChain(evm, { wallets: 1, coin: 10n ** 20n, token: 10n ** 15n });
  const order = (changes: object = {}) => ({
    requestId: randomUUID(),
    userId: 'alice',
    chain: 'ethereum',
    asset: 'USDC',
    amount: '1',
    destination: { address: `0x${randomBytes(20).toString('hex')}` },
    ...changes,
  });
  return { evm, config, order, settings: { chains: { ethereum: config } } };
}

export type Chain = Awaited<ReturnType<typeof startChain>>;
