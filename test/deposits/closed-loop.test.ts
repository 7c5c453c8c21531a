import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { eventually } from '../support/eventually.ts';
import { type Family, LOOP_TIMEOUT_MS, newSeed, runClosedLoop } from './closed-loop.ts';

function closing<Local extends LocalChain>(local: Local) {
  onTestFinished(() => local.close());
  return local;
}

const FAMILIES: Record<string, () => Promise<Family>> = {
  async evm() {
    const local = closing(await startEvm({ blockMs: 100 }));
    const included = (txHash: string) =>
      eventually(() => local.call<{ blockNumber: string }>('eth_getTransactionReceipt', txHash));
    return {
      local,
      collect: { guardian: local.newAddress() },
      coinFirst: true,
      included,
      async reorg(pay) {
        local.node.stallFinality(true);
        const height = Number((await included(await pay())).blockNumber);
        await eventually(() => local.node.head > height + 3);
        await local.node.reorg(height);
        local.node.stallFinality(false);
      },
    };
  },
  async solana() {
    const local = closing(await startSolana({ finalityBlocks: 16 }));
    const { ledger } = local;
    return {
      local,
      collect: { seed: newSeed() },
      async reorg(pay) {
        const { height } = ledger.landed(await pay()) as { height: number };
        while (ledger.height < height + 8) await sleep(10);
        ledger.reorg(height);
      },
    };
  },
  sui: async () => ({ local: closing(await startSui()), collect: { seed: newSeed() } }),
  ton: async () => ({ local: closing(await startTon()) }),
};

test.each(Object.keys(FAMILIES))(
  'on %s each deposit is booked once, clean money is collected and quarantined money stays',
  async (name) => runClosedLoop(await (FAMILIES[name] as () => Promise<Family>)()),
  LOOP_TIMEOUT_MS,
);
