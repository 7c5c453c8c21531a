import { AssertionError } from 'node:assert';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { evm } from '../../src/chains/evm/plugin.ts';
import { solana } from '../../src/chains/solana/plugin.ts';
import { sui } from '../../src/chains/sui/plugin.ts';
import { ton } from '../../src/chains/ton/plugin.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { Driver } from '../conformance/driver.ts';
import { type Harness, selfManaged } from '../conformance/harness.ts';
import { show, testRuntime } from '../conformance/open.ts';
import { Scene } from '../conformance/scene.ts';
import { harnessOf } from '../providers/fireblocks/setup.ts';
import { Dice } from '../simulation/machine/dice.ts';
import { damage } from './damage.ts';

const STEPS = 40;
const unitsOf = (coin: bigint) => ({ units: { coin, token: 1_000_000n } });

/** BitGo signs its replies, so a damaged one never reaches a parser. */
const BACKENDS: Record<string, () => Promise<Harness>> = {
  evm: async () => selfManaged(evm, await startEvm({ blockMs: 30 }), unitsOf(10n ** 15n)),
  solana: async () => selfManaged(solana, await startSolana({ blockMs: 20 }), unitsOf(10n ** 6n)),
  ton: async () => selfManaged(ton, await startTon({ blockMs: 20 }), unitsOf(10n ** 8n)),
  sui: async () => selfManaged(sui, await startSui({ checkpointMs: 20 }), unitsOf(10n ** 8n)),
  async fireblocks() {
    const [standIn, local] = await Promise.all([startFireblocks(), startEvm({ blockMs: 30 })]);
    return harnessOf({ standIn, family: evm, local, ...unitsOf(10n ** 15n) });
  },
};

test.for(Object.keys(BACKENDS))(
  'damaged replies of %s decide nothing wrongly',
  async (name, context) => {
    const harness = await BACKENDS[name]();
    onTestFinished(() => harness.close());

    let damaged = 0;
    async function payThroughDamage(seed: number) {
      const dice = new Dice(seed);
      const wallet = await harness.newWallet();
      const driver = await Driver.start(() => wallet.open(testRuntime()));
      const scene = new Scene(harness, wallet, driver, context);
      const withdrawals = [scene.pay('coin'), scene.pay('token'), scene.pay('coin')];
      const rewrite = (body: Buffer) => {
        damaged += 1;
        return damage(body, dice);
      };
      scene.faults.choose = () => (dice.chance(0.5) ? { kind: 'rewrite', rewrite } : undefined);
      let steps = 0;
      // The engine logs what an adapter throws, and asks again.
      const step = () =>
        driver.step().catch((error) => {
          if (error instanceof AssertionError) throw error;
        });
      await driver
        .until(() => steps++ === STEPS || driver.queue.length + driver.live.length === 0, step)
        .finally(() => scene.faults.heal());

      // One that is unclear goes to a person, which decides nothing.
      const isOpen = ({ outcome, verdict }) => outcome === 'pending' && verdict?.kind !== 'unclear';
      await driver.run(() => !withdrawals.some(isOpen));
      const marker = scene.pay('coin');
      await driver.run(() => !isOpen(marker));
      for (const withdrawal of withdrawals.filter(({ outcome }) => outcome !== 'pending')) {
        const { outcome, payment, verdict } = withdrawal;
        const due = outcome === 'paid' ? payment.units : 0n;
        expect(await scene.received(withdrawal), show(verdict)).toBe(due);
      }
    }

    const property = fc.asyncProperty(fc.noBias(fc.nat()), payThroughDamage);
    await fc.assert(property, { seed: 22, numRuns: 3, endOnFailure: true });
    expect(damaged).toBeGreaterThan(0);
  },
);
