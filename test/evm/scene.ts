import { expect, onTestFinished } from 'vitest';
import { evm } from '../../src/chains/evm/plugin.ts';
import type { Signer } from '../../src/core/signer.ts';
import { type EvmOptions, startEvm } from '../../src/sandbox/evm/index.ts';
import { Driver, type Withdrawal } from '../conformance/driver.ts';
import { openChain, openSender, signerFor, testRuntime } from '../conformance/open.ts';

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
  const runtime = { ...testRuntime(), clock: { now: () => Date.now() + skewMs } };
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

export type Scene = Awaited<ReturnType<typeof startScene>>;
