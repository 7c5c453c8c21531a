import { encodeFunctionData } from 'viem';
import { expect, onTestFinished } from 'vitest';
import { evm } from '../../../src/chains/evm/plugin.ts';
import type { Signer } from '../../../src/core/signer.ts';
import {
  Caller,
  type EvmOptions,
  type LocalEvm,
  startEvm,
} from '../../../src/sandbox/evm/index.ts';
import { Driver, type Slot, type Withdrawal } from '../../conformance/driver.ts';
import { openChain, openSender, signerFor, testRuntime } from '../../conformance/open.ts';

export const ETH = 10n ** 18n;
export const UNITS = { ETH: ETH / 1000n, USDC: 5_000_000n };

interface SceneOptions extends EvmOptions {
  config?: Record<string, unknown>;
  funds?: bigint;
  /** How many endpoints the chain is given. */
  endpoints?: number;
  signer?(local: Signer): Signer;
}

/** A chain of its own for one test, with one funded lane. A block comes only when asked for. */
export async function startScene(options: SceneOptions = {}) {
  const local = await startEvm({ blockMs: null, ...options });
  onTestFinished(() => local.close());
  const wallet = await local.newWallet();
  await local.fund(wallet.address, 'USDC', 1000n * UNITS.USDC);
  await local.fund(wallet.address, 'ETH', options.funds ?? ETH);

  const endpoints = [local.endpoint];
  while (endpoints.length < (options.endpoints ?? 1)) endpoints.push(await local.addEndpoint());
  const rpc = endpoints.map(({ url }) => url);
  const config = { ...local.config, rpc, pollInterval: '1ms', ...options.config };

  // Every cached reading expires when the test moves on, however fast or slow the machine is.
  let skewMs = 0;
  let frozenAt: number | undefined;
  const runtime = { ...testRuntime(), clock: { now: () => (frozenAt ?? Date.now()) + skewMs } };
  const open = async () => {
    const chain = await openChain(evm, config, runtime);
    const signer = await signerFor(chain, wallet.key);
    return { chain, sender: openSender(evm, chain, options.signer?.(signer) ?? signer) };
  };
  const driver = await Driver.start(open);

  const scene = {
    local,
    node: local.node,
    wallet,
    endpoints,
    driver,
    runtime,
    passTime(ms: number) {
      skewMs += ms;
    },
    /** From now on only `passTime` moves the clock. */
    freezeTime() {
      frozenAt = Date.now();
    },
    async mine(blocks = 1) {
      await local.node.mine(blocks);
      scene.passTime(6000);
    },
    pay: (symbol: 'ETH' | 'USDC' = 'ETH', to: string = local.newAddress()) =>
      driver.pay({ to, symbol, units: UNITS[symbol] }),
    /** Stores and sends whatever is queued. */
    async submit() {
      const slots = await driver.store();
      await driver.send(slots);
      return slots;
    },
    /** Runs the lane, a block a turn, until `done`. */
    run: (done: () => boolean | Promise<boolean>) =>
      driver.until(done, async () => {
        await driver.step();
        await scene.mine();
      }),
    settle: () => scene.run(() => driver.queue.length + driver.live.length === 0),
    turns(count: number) {
      let turn = 0;
      return scene.run(() => turn++ === count);
    },
    received: ({ payment }: Withdrawal) =>
      local.balanceOf(payment.destination.address, payment.asset.symbol),
    /** What came of a `newCaller`'s calls. */
    async callsBy(to: string) {
      const read = async (functionName: 'calls' | 'successes') => {
        const data = encodeFunctionData({ abi: Caller.abi, functionName });
        return BigInt(await local.call('eth_call', { to, data }, 'latest'));
      };
      return { calls: await read('calls'), successes: await read('successes') };
    },
    async expectPaidOnce(...withdrawals: Withdrawal[]) {
      await scene.settle();
      await scene.mine();
      for (const withdrawal of withdrawals) {
        expect(withdrawal.outcome).toBe('paid');
        expect(await scene.received(withdrawal)).toBe(withdrawal.payment.units);
      }
      expect(await local.nonceOf(wallet.address), 'no nonce is a hole').toBe(driver.nextNonce);
    },
  };
  return scene;
}

export async function gasUsedBy(local: LocalEvm, { seen }: Slot) {
  const hash = seen?.inclusion?.key;
  return Number((await local.call<{ gasUsed: string }>('eth_getTransactionReceipt', hash)).gasUsed);
}

export type Scene = Awaited<ReturnType<typeof startScene>>;
