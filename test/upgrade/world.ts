import { setTimeout as sleep } from 'node:timers/promises';
import { parseUnits } from 'viem';
import { startBitgo } from '../../src/sandbox/bitgo/index.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import type { LocalWallet } from '../../src/sandbox/local-chain.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { serve } from './serve.ts';

export const WALLETS = [
  'ethereum:hot',
  'ethereum:retired',
  'ethereum:depositor',
  'solana:hot',
  'solana:reserve',
  'ton:hot',
  'ton:retired',
  'sui:hot',
] as const;
export type Wallets = Record<(typeof WALLETS)[number], LocalWallet>;
export type World = Awaited<ReturnType<typeof startWorld>>;

const GENESIS = 'US517G5965aydkZ46HS38QLi7UQiSojurfbQfKCELFx';
const TON_START_MS = Date.UTC(2025, 0, 1);
const NO_TIMER_MS = 2 ** 31 - 1;
/** The story starts at this height however many blocks the sandbox takes to set up. */
const EVM_START_HEIGHT = 60;

/**
 * Four chains that come out the same every time and make blocks only when told to, both providers,
 * and a screener. Without `known` wallets it makes new ones.
 */
export async function startWorld(known?: { wallets: Wallets; tokenCode: string }) {
  let tonClock = () => TON_START_MS;
  const chains = {
    ethereum: await startEvm({ blockMs: null }),
    solana: await startSolana({ blockMs: NO_TIMER_MS, genesisHash: GENESIS }),
    ton: await startTon({ blockMs: NO_TIMER_MS, clock: () => tonClock() }),
    sui: await startSui({ checkpointMs: NO_TIMER_MS, epochMs: 0, chainId: GENESIS }),
  };
  const { ethereum, solana, ton, sui } = chains;
  // Other code would use other gas than the recorded fees paid for.
  if (known) await ethereum.node.cheat('anvil_setCode', ethereum.tokenAddress, known.tokenCode);
  const fireblocks = await startFireblocks();
  const bitgo = await startBitgo({ evm: ethereum });
  const vault = await fireblocks.createVault(ethereum);
  const custodial = await bitgo.createWallet({ type: 'custodial' });

  const wallets = { ...known?.wallets } as Wallets;
  for (const name of WALLETS) wallets[name] ??= await chains[name.split(':')[0]].newWallet();
  const addresses = (chain: string) =>
    WALLETS.filter((name) => name.startsWith(chain)).map((name) => wallets[name].address);
  await fund(chains, addresses, [vault.address, custodial.address]);

  const verdicts = new Map<string, 'hit' | 'pending'>();
  const screener = await serve((_request, body, response) => {
    const { txHash, address } = JSON.parse(body.toString());
    const verdict = verdicts.get(txHash ?? address) ?? 'clear';
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ verdict }));
  });

  /** One block on each chain. */
  async function block() {
    await ethereum.node.mine();
    solana.advance(1);
    await ton.ledger.produce();
    sui.ledger.checkpoint();
  }

  const closing = new AbortController();
  let running: Promise<void> | undefined;
  async function keepMakingBlocks() {
    const startedAt = Date.now();
    tonClock = () => TON_START_MS + Date.now() - startedAt;
    while (await sleep(200, true, closing).catch(() => false)) await block();
  }

  return {
    ...{ chains, wallets, fireblocks, vault, bitgo, custodial, block },
    /** By a deposit's hash or a destination. It clears everything else. */
    screener: { url: screener.url, verdicts },
    urls: {
      ...Object.fromEntries(Object.entries(chains).map(([id, { config }]) => [id, config.rpc[0]])),
      fireblocks: fireblocks.config.url,
      bitgo: bitgo.config.url,
    } as Record<string, string>,
    units: (chain: string, asset: string, amount: string) =>
      parseUnits(amount, Number(chains[chain].config.assets[asset].decimals)),
    /** From now on, blocks come by themselves and TON's clock runs. */
    run() {
      running = keepMakingBlocks();
    },
    async close() {
      closing.abort();
      await running;
      screener.close();
      await Promise.all([fireblocks.close(), bitgo.close()]);
      await Promise.all(Object.values(chains).map((chain) => chain.close()));
    },
  };
}

/** Each wallet gets 10 of the coin and 1,000 of the token. */
async function fund({ ethereum, solana, ton, sui }, addresses, custodians: string[]) {
  const [coins, tokens] = [10n * 10n ** 9n, 1000n * 10n ** 6n];
  for (const address of [...addresses('ethereum'), ...custodians]) {
    await ethereum.fund(address, 'ETH', coins * 10n ** 9n);
    await ethereum.fund(address, 'USDC', tokens);
  }
  await ethereum.node.mine(EVM_START_HEIGHT - ethereum.node.head);

  for (const address of addresses('solana')) {
    solana.faucet.fund(address, 'SOL', coins);
    solana.faucet.fund(address, 'USDC', tokens);
  }
  solana.advance(10);

  const arriving = addresses('ton').flatMap((address) => [
    ton.fund(address, 'TON', coins),
    ton.fund(address, 'USDT', tokens),
  ]);
  for (let hop = 0; hop < 5; hop++) await ton.ledger.produce();
  await Promise.all(arriving);

  // In several coins, since each payment in flight leases its own.
  for (let part = 0; part < 5; part++) {
    await sui.fund(addresses('sui')[0], 'SUI', coins / 5n);
    await sui.fund(addresses('sui')[0], 'USDC', tokens / 5n);
  }
}
